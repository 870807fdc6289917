// Hashes a character, part by part: each field of the record, and each state, stat, var and sensor.
// A part counts by its name and only while it is not zero. So neither the record's layout nor the machine reaches the
// hash, and a field or a declaration that is added later leaves it alone until it is used.
#ifndef LOPE_CHARACTER_PARTS_H
#define LOPE_CHARACTER_PARTS_H

#include "character/fields.h"

typedef struct parts {
  const ruleset_shape *shape;
  int count;
  uint64_t *keys;                          // of each part's name
  uint64_t *name_keys[RULESET_KIND_COUNT]; // of each name of the shape
} parts;

bool parts_create(parts *list, const lope_allocator *memory, const ruleset_shape *shape);
void parts_destroy(parts *list, const lope_allocator *memory);

// "body.position", "stats.energy", "timers" and so on.
void parts_name(const parts *list, int part, text *out);

// `marks`, unless NULL, gets a few bits of each part's digest: 0 for a part that is zero.
uint64_t parts_hash(const parts *list, const character *c, uint16_t *marks);

#endif
