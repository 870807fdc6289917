// A list of tagged places that is sorted afresh by where they are, so that a search reads its neighbours side by side
// in memory, however many there are in all.
#ifndef LOPE_WORLD_SPATIAL_HASH_H
#define LOPE_WORLD_SPATIAL_HASH_H

#include "collide/bounds.h"
#include "ruleset/ruleset.h"

typedef struct spatial_hash_entry {
  lope_vec3 position;
  const ruleset *rules;
  const uint64_t *tags; // of those rules, with their parents
  uint32_t id;
  uint32_t row; // the table's own
} spatial_hash_entry;

// Starts as all zero.
typedef struct spatial_hash {
  spatial_hash_entry *entries;
  uint64_t *tags;
  uint32_t *starts; // of each bucket's entries, and then their end
  size_t count, bucket_count, entry_capacity, tag_capacity, start_capacity;
} spatial_hash;

// Replaces what it holds with copies of these, whose tags take at most `most_words`. False when memory runs out.
bool spatial_hash_fill(spatial_hash *list, const lope_allocator *memory, const spatial_hash_entry *entries,
                       size_t count, size_t most_words);
void spatial_hash_free(spatial_hash *list, const lope_allocator *memory);

// Visits those that are within the bounds.
typedef void spatial_hash_visitor(void *user, const spatial_hash_entry *entry);
void spatial_hash_search(const spatial_hash *list, collide_bounds bounds, spatial_hash_visitor *visit, void *user);

#endif
