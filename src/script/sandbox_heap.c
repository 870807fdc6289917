// Memory for one Lua state: a free list for each small size, cut from pages.
#include "script/sandbox_heap.h"

#include <string.h>

#define PAGE_BYTES 32768
#define LARGEST_SMALL_BYTES ((size_t)SANDBOX_HEAP_STEP_BYTES * SANDBOX_HEAP_SIZES)

typedef struct sandbox_link {
  struct sandbox_link *next;
} sandbox_link;

static size_t steps(size_t size) { return (size + SANDBOX_HEAP_STEP_BYTES - 1) / SANDBOX_HEAP_STEP_BYTES; }

static void *ask_host(sandbox_heap *heap, void *block, size_t size) {
  void *given = heap->memory->reallocate(heap->memory->user, block, size);
  if (!given) heap->host_failed = true;
  return given;
}

static void push(sandbox_link **list, void *block) {
  sandbox_link *first = block;
  first->next = *list;
  *list = first;
}

static void *cut(sandbox_heap *heap, size_t size) {
  if (heap->fresh_bytes < size) {
    char *page = ask_host(heap, NULL, PAGE_BYTES);
    if (!page) return NULL;
    push(&heap->pages, page);
    heap->fresh = page + SANDBOX_HEAP_STEP_BYTES;
    heap->fresh_bytes = PAGE_BYTES - SANDBOX_HEAP_STEP_BYTES;
  }
  heap->fresh += size;
  heap->fresh_bytes -= size;
  return heap->fresh - size;
}

static void *take(sandbox_heap *heap, size_t size) {
  if (size > LARGEST_SMALL_BYTES) return ask_host(heap, NULL, size);
  sandbox_link *block = heap->free[steps(size)];
  if (!block) return cut(heap, steps(size) * SANDBOX_HEAP_STEP_BYTES);
  heap->free[steps(size)] = block->next;
  return block;
}

static void give_back(sandbox_heap *heap, void *block, size_t size) {
  if (size > LARGEST_SMALL_BYTES)
    memory_free(heap->memory, block);
  else
    push(&heap->free[steps(size)], block);
}

static void *move(sandbox_heap *heap, void *block, size_t old_size, size_t size) {
  if (old_size > LARGEST_SMALL_BYTES && size > LARGEST_SMALL_BYTES) return ask_host(heap, block, size);
  if (steps(old_size) == steps(size)) return block;
  void *moved = take(heap, size);
  if (!moved) return NULL;
  memcpy(moved, block, old_size < size ? old_size : size);
  give_back(heap, block, old_size);
  return moved;
}

void *sandbox_heap_resize(sandbox_heap *heap, void *block, size_t old_size, size_t size) {
  if (size == 0) {
    if (block) give_back(heap, block, old_size);
    heap->bytes -= old_size;
    return NULL;
  }
  void *given = block ? move(heap, block, old_size, size) : take(heap, size);
  if (given) heap->bytes = heap->bytes - old_size + size;
  return given;
}

void sandbox_heap_free(sandbox_heap *heap) {
  while (heap->pages) {
    sandbox_link *page = heap->pages;
    heap->pages = page->next;
    memory_free(heap->memory, page);
  }
}
