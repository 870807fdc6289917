// Memory for one Lua state. Small blocks are recycled, so a rule's vectors and tables never reach the host's allocator.
#ifndef LOPE_SANDBOX_HEAP_H
#define LOPE_SANDBOX_HEAP_H

#include "base/memory.h"

#define SANDBOX_HEAP_STEP_BYTES 16
#define SANDBOX_HEAP_SMALL_BYTES 768

typedef struct sandbox_link {
  struct sandbox_link *next;
} sandbox_link;

// Starts as `{.memory = allocator}`.
typedef struct sandbox_heap {
  const lope_allocator *memory;
  size_t bytes;     // in use
  bool host_failed; // stays set until its reader clears it
  sandbox_link *free[SANDBOX_HEAP_SMALL_BYTES / SANDBOX_HEAP_STEP_BYTES + 1], *pages;
  struct sandbox_large *large; // every block that is not small
  char *fresh;                 // the unused end of the newest page
  size_t fresh_bytes;
} sandbox_heap;

static inline size_t sandbox_heap_steps(size_t size) {
  return (size + SANDBOX_HEAP_STEP_BYTES - 1) / SANDBOX_HEAP_STEP_BYTES;
}

// Frees a small block.
static inline void sandbox_heap_recycle(sandbox_heap *heap, void *block, size_t size) {
  sandbox_link *link = block, **list = &heap->free[sandbox_heap_steps(size)];
  link->next = *list;
  *list = link;
  heap->bytes -= size;
}

// A block that was recycled, or NULL when there is none of that size.
static inline void *sandbox_heap_reuse(sandbox_heap *heap, size_t size) {
  sandbox_link *link = size <= SANDBOX_HEAP_SMALL_BYTES ? heap->free[sandbox_heap_steps(size)] : NULL;
  if (!link) return NULL;
  heap->free[sandbox_heap_steps(size)] = link->next;
  heap->bytes += size;
  return link;
}

// As realloc. `old_size` is 0 for a NULL block, and a `size` of 0 frees.
void *sandbox_heap_resize(sandbox_heap *heap, void *block, size_t old_size, size_t size);

// Frees every block, in use or not.
void sandbox_heap_free(sandbox_heap *heap);

#endif
