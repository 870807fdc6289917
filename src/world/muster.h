// A list of tagged places that is sorted afresh by where they are, so that a search reads its neighbours side by side
// in memory, however many there are in all.
#ifndef LOPE_WORLD_MUSTER_H
#define LOPE_WORLD_MUSTER_H

#include "collide/bounds.h"
#include "ruleset/ruleset.h"

typedef struct muster_entry {
  lope_vec3 position;
  const ruleset *rules;
  const uint64_t *tags; // of those rules, with their parents
  uint32_t id;
  uint32_t row; // the muster's own
} muster_entry;

// Starts as all zero.
typedef struct muster {
  muster_entry *entries;
  uint64_t *tags;
  uint32_t *starts; // of each bucket's entries, and then their end
  size_t count, bucket_count, entry_capacity, tag_capacity, start_capacity;
} muster;

// Replaces what it holds with copies of these, whose tags take at most `most_words`. False when memory runs out.
bool muster_fill(muster *list, const lope_allocator *memory, const muster_entry *entries, size_t count,
                 size_t most_words);
void muster_free(muster *list, const lope_allocator *memory);

// Visits those that are within the bounds.
typedef void muster_visitor(void *user, const muster_entry *entry);
void muster_search(const muster *list, collide_bounds bounds, muster_visitor *visit, void *user);

#endif
