// A broad phase for things that come, go and move: a tree of bounds whose form does not depend on the order of edits.
// It reports items in no useful order, so callers sort or break ties by id.
#ifndef LOPE_COLLIDE_INDEX_H
#define LOPE_COLLIDE_INDEX_H

#include "base/memory.h"
#include "collide/bounds.h"

// Starts as `{.memory = allocator}`.
typedef struct collide_index {
  const lope_allocator *memory;
  struct collide_index_node *nodes; // node 0 stands for none
  size_t capacity;
  uint32_t end, root, first_free;
} collide_index;

// Makes room for this many items in all. No other call allocates.
bool collide_index_reserve(collide_index *index, size_t items);

// Returns the item's leaf, which names it in the two calls after this one.
uint32_t collide_index_add(collide_index *index, uint32_t id, collide_bounds bounds);
void collide_index_update(collide_index *index, uint32_t leaf, collide_bounds bounds);
void collide_index_remove(collide_index *index, uint32_t leaf);
void collide_index_free(collide_index *index);

// Gives an index that was copied as a struct nodes of its own, which last as the arena does.
bool collide_index_detach(collide_index *index, memory_arena *arena);

// Visits every item that meets the bounds, and perhaps some that are only near.
typedef void collide_index_visitor(void *user, uint32_t id);
void collide_index_query(const collide_index *index, collide_bounds bounds, collide_index_visitor *visit, void *user);

// The same, until the test says yes. Returns whether it did.
typedef bool collide_index_test(void *user, uint32_t id);
bool collide_index_any(const collide_index *index, collide_bounds bounds, collide_index_test *test, void *user);

// Visits those along from + t delta, with t from 0 to `*limit`, which the visitor may lower.
void collide_index_cast(const collide_index *index, lope_vec3 from, lope_vec3 delta, const double *limit,
                        collide_index_visitor *visit, void *user);

#endif
