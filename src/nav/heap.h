// A binary heap of what a search has yet to look at, with the least estimate first.
#ifndef LOPE_NAV_HEAP_H
#define LOPE_NAV_HEAP_H

#include "base/memory.h"

typedef struct nav_open {
  double estimate;
  uint32_t index;
  bool is_turn; // or a view; a flood has no use for it
} nav_open;

// Starts as all zero.
typedef struct nav_heap {
  nav_open *items;
  size_t count, capacity;
} nav_heap;

static inline void heap_sift_down(nav_heap *heap, size_t at, nav_open item) {
  nav_open *items = heap->items;
  for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
    child += child + 1 < heap->count && items[child + 1].estimate < items[child].estimate;
    if (item.estimate <= items[child].estimate) break;
    items[at] = items[child];
  }
  items[at] = item;
}

// False when memory runs out.
static inline bool heap_push(nav_heap *heap, const lope_allocator *memory, nav_open item) {
  if (heap->count == heap->capacity &&
      !memory_reserve(memory, &heap->items, &heap->capacity, heap->count + 1, sizeof item))
    return false;
  size_t at = heap->count++;
  for (; at > 0 && heap->items[(at - 1) / 2].estimate > item.estimate; at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = item;
  return true;
}

static inline nav_open heap_pop(nav_heap *heap) {
  nav_open first = heap->items[0];
  heap->count--;
  heap_sift_down(heap, 0, heap->items[heap->count]);
  return first;
}

// After the estimates have changed.
static inline void heap_reorder(nav_heap *heap) {
  for (size_t i = heap->count / 2; i-- > 0;) heap_sift_down(heap, i, heap->items[i]);
}

#endif
