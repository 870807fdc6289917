// An allocator that counts the bytes it has given out, and what a crowd of characters comes to by that count.
#ifndef LOPE_TESTS_METER_H
#define LOPE_TESTS_METER_H

#include <stddef.h>
#include <stdlib.h>

#include "lope.h"

typedef struct meter {
  size_t bytes, peak;
} meter;

typedef union meter_header {
  size_t size;
  max_align_t alignment;
} meter_header;

static inline void *meter_reallocate(void *user, void *block, size_t size) {
  meter *count = user;
  meter_header *old = block ? (meter_header *)block - 1 : NULL;
  size_t old_size = old ? old->size : 0;
  meter_header *fresh = size ? realloc(old, sizeof *old + size) : NULL;
  if (size && !fresh) return NULL;
  count->bytes += size - old_size;
  if (count->bytes > count->peak) count->peak = count->bytes;
  if (!size) {
    free(old);
    return NULL;
  }
  fresh->size = size;
  return fresh + 1;
}

// With `action_rpg`. NULL on failure.
static inline lope_world *meter_world(meter *count) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.allocator = (lope_allocator){meter_reallocate, count};
  lope_world *world;
  return lope_world_create(&def, &world, NULL) ? NULL : world;
}

// Spawns up to `most`. Tables grow in jumps, so this is the largest average of any crowd of at least `least`; 0 on
// failure.
static inline double meter_character_bytes(bool solid, int least, int most) {
  meter count = {0};
  lope_world *world = meter_world(&count);
  if (!world) return 0;
  size_t empty = count.bytes;
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  def.solid = solid;
  double largest = 0;
  int spawned = 0;
  for (lope_character handle; spawned < most && !lope_character_spawn(world, &def, &handle); def.position.x += 2) {
    // A tick may find that it needs more, so there are some along the way.
    if (++spawned % (most / 4) == 0) lope_world_step(world, 1);
    double average = (double)(count.bytes - empty) / spawned;
    if (spawned >= least && average > largest) largest = average;
  }
  lope_world_destroy(world);
  return spawned == most ? largest : 0;
}

#endif
