// Memory for one Lua state: a free list for each small size, cut from pages.
#include "sandbox/heap.h"

#include <stdalign.h>
#include <string.h>

#define PAGE_BYTES 32768

static void *ask_host(sandbox_heap *heap, void *block, size_t size) {
  void *given = heap->memory->reallocate(heap->memory->user, block, size);
  if (!given) heap->host_failed = true;
  return given;
}

// Comes before a large block.
typedef struct sandbox_large {
  alignas(max_align_t) struct sandbox_large *next;
  struct sandbox_large **link; // the pointer to this one
} sandbox_large;

// As realloc, for a `size` above 0.
static void *resize_large(sandbox_heap *heap, void *block, size_t size) {
  sandbox_large *head = ask_host(heap, block ? (sandbox_large *)block - 1 : NULL, sizeof *head + size);
  if (!head) return NULL;
  if (!block) *head = (sandbox_large){heap->large, &heap->large};
  *head->link = head;
  if (head->next) head->next->link = &head->next;
  return head + 1;
}

static void free_large(sandbox_heap *heap, sandbox_large *head) {
  *head->link = head->next;
  if (head->next) head->next->link = head->link;
  memory_free(heap->memory, head);
}

static void *cut(sandbox_heap *heap, size_t size) {
  if (heap->fresh_bytes < size) {
    sandbox_link *page = ask_host(heap, NULL, PAGE_BYTES);
    if (!page) return NULL;
    page->next = heap->pages;
    heap->pages = page;
    heap->fresh = (char *)page + SANDBOX_HEAP_STEP_BYTES;
    heap->fresh_bytes = PAGE_BYTES - SANDBOX_HEAP_STEP_BYTES;
  }
  heap->fresh += size;
  heap->fresh_bytes -= size;
  return heap->fresh - size;
}

static void *take(sandbox_heap *heap, size_t size) {
  void *block = sandbox_heap_reuse(heap, size);
  if (block) return block;
  bool small = size <= SANDBOX_HEAP_SMALL_BYTES;
  block = small ? cut(heap, sandbox_heap_steps(size) * SANDBOX_HEAP_STEP_BYTES) : resize_large(heap, NULL, size);
  if (block) heap->bytes += size;
  return block;
}

static void give_back(sandbox_heap *heap, void *block, size_t size) {
  if (size <= SANDBOX_HEAP_SMALL_BYTES) {
    sandbox_heap_recycle(heap, block, size);
    return;
  }
  free_large(heap, (sandbox_large *)block - 1);
  heap->bytes -= size;
}

void *sandbox_heap_resize(sandbox_heap *heap, void *block, size_t old_size, size_t size) {
  if (old_size > SANDBOX_HEAP_SMALL_BYTES && size > SANDBOX_HEAP_SMALL_BYTES) {
    void *resized = resize_large(heap, block, size);
    if (resized) heap->bytes = heap->bytes - old_size + size;
    return resized;
  }
  void *moved = size ? take(heap, size) : NULL;
  if (!block || (size && !moved)) return moved;
  if (moved) memcpy(moved, block, old_size < size ? old_size : size);
  give_back(heap, block, old_size);
  return moved;
}

void sandbox_heap_free(sandbox_heap *heap) {
  for (sandbox_large *next; heap->large; heap->large = next) {
    next = heap->large->next;
    memory_free(heap->memory, heap->large);
  }
  while (heap->pages) {
    sandbox_link *page = heap->pages;
    heap->pages = page->next;
    memory_free(heap->memory, page);
  }
}
