// Carries a record from one shape to another by name.
#ifndef LOPE_CHARACTER_REMAP_H
#define LOPE_CHARACTER_REMAP_H

#include "character/actor.h"

typedef struct remap {
  const ruleset_shape *from;
  const ruleset *to;
  int16_t *index[RULESET_KIND_COUNT]; // the new index of each old name, or NAMES_NONE
} remap;

bool remap_create(remap *map, const lope_allocator *memory, const ruleset_shape *from, const ruleset *to);
void remap_destroy(remap *map, const lope_allocator *memory);

// Fills the actor's record, which has the new rules' size, from the old one. What has no name in the new rules is
// dropped, and what is new starts at its default. It runs no rule and gives no event.
void remap_record(const remap *map, const character *old, actor *a);

#endif
