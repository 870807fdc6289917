// Allocation through the host's allocator.
#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/os.h"

#define CHUNK_BYTES 8192u
#define LARGE_BYTES ((size_t)8 << 20)

struct memory_chunk {
  struct memory_chunk *next;
  size_t used, capacity;
  alignas(max_align_t) unsigned char bytes[];
};

static void *system_reallocate(void *user, void *block, size_t size) {
  (void)user;
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

static bool too_large(size_t count, size_t size) { return size > 0 && count > SIZE_MAX / 4 / size; }

lope_allocator memory_allocator(lope_allocator wanted) {
  return wanted.reallocate ? wanted : (lope_allocator){system_reallocate, NULL};
}

void *memory_new(const lope_allocator *memory, size_t count, size_t size) {
  if (too_large(count, size)) return NULL;
  size_t bytes = count * size > 0 ? count * size : 1;
  void *block = memory->reallocate(memory->user, NULL, bytes);
  return block ? memset(block, 0, bytes) : NULL;
}

void *memory_new_large(const lope_allocator *memory, size_t count, size_t size) {
  if (too_large(count, size)) return NULL;
  void *block = memory->reallocate(memory->user, NULL, count * size > 0 ? count * size : 1);
  if (block && count * size >= LARGE_BYTES) os_prefer_large_pages(block, count * size);
  return block;
}

void *memory_copy(const lope_allocator *memory, const void *source, size_t size) {
  void *block = memory->reallocate(memory->user, NULL, size > 0 ? size : 1);
  if (block && size > 0) memcpy(block, source, size);
  return block;
}

char *memory_copy_string(const lope_allocator *memory, const char *text) {
  return memory_copy(memory, text, strlen(text) + 1);
}

void memory_free(const lope_allocator *memory, void *block) {
  if (block) memory->reallocate(memory->user, block, 0);
}

static bool grow(const lope_allocator *memory, void *array, size_t *capacity, size_t wanted, size_t size, size_t by) {
  if (too_large(wanted, size)) return false;
  size_t grown = *capacity + by;
  if (grown < wanted) grown = wanted;
  void *block;
  memcpy(&block, array, sizeof block);
  block = memory->reallocate(memory->user, block, grown * size);
  if (!block) return false;
  memcpy(array, &block, sizeof block);
  *capacity = grown;
  return true;
}

bool memory_reserve(const lope_allocator *memory, void *array, size_t *capacity, size_t wanted, size_t size) {
  return wanted <= *capacity || grow(memory, array, capacity, wanted, size, *capacity / 2 + 8);
}

bool memory_reserve_closely(const lope_allocator *memory, void *array, size_t *capacity, size_t wanted, size_t size) {
  return wanted <= *capacity || grow(memory, array, capacity, wanted, size, *capacity / 8 + 4);
}

bool memory_extend(const lope_allocator *memory, void *array, size_t *count, size_t *capacity, size_t wanted,
                   size_t size) {
  if (wanted <= *count) return true;
  if (!memory_reserve(memory, array, capacity, wanted, size)) return false;
  unsigned char *items;
  memcpy(&items, array, sizeof items);
  memset(items + *count * size, 0, (wanted - *count) * size);
  *count = wanted;
  return true;
}

void *memory_arena_new(memory_arena *arena, size_t count, size_t size) {
  if (too_large(count, size)) return NULL;
  size_t bytes = (count * size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
  struct memory_chunk *chunk = arena->chunks;
  if (!chunk || chunk->capacity - chunk->used < bytes) {
    size_t capacity = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
    chunk = memory_new(arena->memory, 1, sizeof *chunk + capacity);
    if (!chunk) return NULL;
    chunk->next = arena->chunks;
    chunk->capacity = capacity;
    arena->chunks = chunk;
  }
  chunk->used += bytes;
  return chunk->bytes + chunk->used - bytes;
}

char *memory_arena_string(memory_arena *arena, const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = memory_arena_new(arena, size, 1);
  return copy ? memcpy(copy, text, size) : NULL;
}

bool memory_arena_detach(memory_arena *arena, void *pointer, size_t size) {
  void *shared, *own = size > 0 ? memory_arena_new(arena, size, 1) : NULL;
  if (!own) return size == 0;
  memcpy(&shared, pointer, sizeof shared);
  memcpy(own, shared, size);
  memcpy(pointer, &own, sizeof own);
  return true;
}

void memory_arena_free(memory_arena *arena) {
  while (arena->chunks) {
    struct memory_chunk *next = arena->chunks->next;
    memory_free(arena->memory, arena->chunks);
    arena->chunks = next;
  }
}
