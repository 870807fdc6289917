// Allocation through the host's allocator. Any of these may fail, and a failure changes nothing.
#ifndef LOPE_BASE_MEMORY_H
#define LOPE_BASE_MEMORY_H

#include "lope.h"

// The given allocator, or the C library's where it has no function.
lope_allocator memory_allocator(lope_allocator wanted);

// `count` zeroed items, or NULL. A count of 0 still gives a block.
void *memory_new(const lope_allocator *memory, size_t count, size_t size);
// The same, but not zeroed, for a block that may be many megabytes and is about to be filled.
void *memory_new_large(const lope_allocator *memory, size_t count, size_t size);
void *memory_copy(const lope_allocator *memory, const void *source, size_t size);
char *memory_copy_string(const lope_allocator *memory, const char *text);
void memory_free(const lope_allocator *memory, void *block);

// Makes room for `wanted` items in a growing array. `array` is the address of its pointer. New items are not zeroed.
bool memory_reserve(const lope_allocator *memory, void *array, size_t *capacity, size_t wanted, size_t size);

// The same, but it leaves at most an eighth to spare: for a table that has an item for every character.
bool memory_reserve_closely(const lope_allocator *memory, void *array, size_t *capacity, size_t wanted, size_t size);

// Lengthens such an array, which has `*count` items, with zeroed ones until it has at least `wanted`.
bool memory_extend(const lope_allocator *memory, void *array, size_t *count, size_t *capacity, size_t wanted,
                   size_t size);

// Many blocks that are freed together. Starts as `{.memory = allocator}`.
typedef struct memory_arena {
  const lope_allocator *memory;
  struct memory_chunk *chunks;
} memory_arena;

void *memory_arena_new(memory_arena *arena, size_t count, size_t size);
char *memory_arena_string(memory_arena *arena, const char *text);
// Points a pointer, whose address is given, to a copy of what it points to.
bool memory_arena_detach(memory_arena *arena, void *pointer, size_t size);
void memory_arena_free(memory_arena *arena);

#endif
