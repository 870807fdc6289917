// Memory for one Lua state: a free list for each small size, cut from pages.
#include "script/sandbox_heap.h"

#include <string.h>

#define PAGE_BYTES 32768

static void *ask_host(sandbox_heap *heap, void *block, size_t size) {
  void *given = heap->memory->reallocate(heap->memory->user, block, size);
  if (!given) heap->host_failed = true;
  return given;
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
  block = small ? cut(heap, sandbox_heap_steps(size) * SANDBOX_HEAP_STEP_BYTES) : ask_host(heap, NULL, size);
  if (block) heap->bytes += size;
  return block;
}

static void give_back(sandbox_heap *heap, void *block, size_t size) {
  if (size <= SANDBOX_HEAP_SMALL_BYTES) {
    sandbox_heap_recycle(heap, block, size);
    return;
  }
  memory_free(heap->memory, block);
  heap->bytes -= size;
}

void *sandbox_heap_resize(sandbox_heap *heap, void *block, size_t old_size, size_t size) {
  if (old_size > SANDBOX_HEAP_SMALL_BYTES && size > SANDBOX_HEAP_SMALL_BYTES) {
    void *resized = ask_host(heap, block, size);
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
  while (heap->pages) {
    sandbox_link *page = heap->pages;
    heap->pages = page->next;
    memory_free(heap->memory, page);
  }
}
