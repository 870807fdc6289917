// A table of items behind ids that carry a generation, so that a stale id finds nothing.
#ifndef LOPE_BASE_SLOTS_H
#define LOPE_BASE_SLOTS_H

#include "base/memory.h"

// An id is its slot's index plus one, with the generation above it. 0 is no id.
#define SLOTS_INDEX_BITS 20
#define SLOTS_MAX ((1u << SLOTS_INDEX_BITS) - 1)

// Starts as `{.memory = allocator, .item_size = sizeof item}`. Items move when the table grows.
typedef struct slots {
  const lope_allocator *memory;
  size_t item_size;
  unsigned char *items;
  struct slots_entry {
    uint32_t id; // the last one given out here
    bool used;
    uint16_t taken_run; // so many slots from here on are known not to be free, or 0
  } * entries;
  size_t item_capacity, entry_capacity;
  uint32_t end; // one past the highest slot ever used
  uint32_t count, first_free;
} slots;

static inline uint32_t slots_index(uint32_t id) { return (id & SLOTS_MAX) - 1; }

// The item in a slot below `end`, or NULL where the slot is free.
static inline void *slots_at(const slots *table, uint32_t index) {
  return table->entries[index].used ? table->items + index * table->item_size : NULL;
}

static inline void *slots_find(const slots *table, uint32_t id) {
  uint32_t index = slots_index(id);
  return index < table->end && table->entries[index].id == id ? slots_at(table, index) : NULL;
}

// A zeroed item in the lowest free slot; NULL when memory or the table is full.
// `*id` is 0, or the id that the item must have, as when a recording rebuilds its world.
void *slots_add(slots *table, uint32_t *id);
void slots_remove(slots *table, uint32_t id);
void slots_free(slots *table);

// Makes the table at least `end` slots long, which changes no id that it will give out.
bool slots_reserve(slots *table, uint32_t end);

// The slot that `slots_add` would take for an id of 0.
uint32_t slots_next_free(slots *table);

// The id that it would give out there.
uint32_t slots_next_id(slots *table);

// Of a free slot below `end`: the id that counts as the last one given out there, or 0.
void slots_set_last_id(slots *table, uint32_t index, uint32_t id);

#endif
