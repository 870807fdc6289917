// Memory for one Lua state. Small blocks are recycled, so a rule's vectors and tables never reach the host's allocator.
#ifndef LOPE_SCRIPT_SANDBOX_HEAP_H
#define LOPE_SCRIPT_SANDBOX_HEAP_H

#include "base/memory.h"

#define SANDBOX_HEAP_STEP_BYTES 16
#define SANDBOX_HEAP_SIZES 48

// Starts as `{.memory = allocator}`.
typedef struct sandbox_heap {
  const lope_allocator *memory;
  size_t bytes;     // in use
  bool host_failed; // stays set until its reader clears it
  struct sandbox_link *free[SANDBOX_HEAP_SIZES + 1], *pages;
  char *fresh; // the unused end of the newest page
  size_t fresh_bytes;
} sandbox_heap;

// As realloc. `old_size` is 0 for a NULL block, and a `size` of 0 frees.
void *sandbox_heap_resize(sandbox_heap *heap, void *block, size_t old_size, size_t size);

// Once every block is freed.
void sandbox_heap_free(sandbox_heap *heap);

#endif
