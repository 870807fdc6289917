// The tags of colliders, their surfaces and volumes, and the filters that leave some of them out of a query.
#ifndef LOPE_COLLIDE_TAGS_H
#define LOPE_COLLIDE_TAGS_H

#include "base/memory.h"

#define COLLIDE_ONE_WAY_TAG "OneWay"
#define COLLIDE_FILTER_NAMES 64
#define COLLIDE_FILTER_PARTS 4

lope_status collide_check_tags(lope_tags given, lope_error *error);

// Checks the tags, and copies them into one block. With `one_way`, COLLIDE_ONE_WAY_TAG is among them.
lope_status collide_copy_tags(const lope_allocator *memory, lope_tags given, bool one_way, lope_tags *copy,
                              lope_error *error);

// Frees a block that its owner shows as read-only.
void collide_free_const(const lope_allocator *memory, const void *block);

// A child matches its parent: "Surface.Ice" has "Surface".
bool collide_tags_have(lope_tags tags, const char *name);

// One surface of a collider, or with a surface of 0 all of it.
typedef struct collide_part {
  uint32_t collider, surface;
} collide_part;

// What a query passes through. A NULL filter is a body's that passes through nothing.
typedef struct collide_filter {
  const char *const *names;
  uint64_t mask;  // a bit for each of those names that counts
  bool all_sides; // what is one-way is met from any side, as the host's queries meet it
  uint32_t key;   // the same for filters that pass through the same things; 0 when that is not known
  uint32_t part_count;
  collide_part parts[COLLIDE_FILTER_PARTS]; // passed through whatever their tags
} collide_filter;

bool collide_filter_passes(const collide_filter *filter, collide_part part, lope_tags tags);

#endif
