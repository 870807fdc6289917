// A small world with some of everything in it, and the checks that any world must pass. It does not need cmocka.
#ifndef LOPE_TESTS_PLAYGROUND_H
#define LOPE_TESTS_PLAYGROUND_H

#include "lope.h"

#define PLAYGROUND_RULES "playground.lua"
#define PLAYGROUND_CHARACTERS 5

// What PLAYGROUND_RULES holds. The first two each declare names that the other lacks.
typedef enum playground_edition {
  PLAYGROUND_FIRST,
  PLAYGROUND_SECOND,
  PLAYGROUND_BROKEN,
  PLAYGROUND_EDITION_COUNT
} playground_edition;

// Starts as zeros, and must not move while it has a world.
typedef struct playground {
  lope_world *world;
  playground_edition edition;
  lope_collider platform;
  lope_object object;
  // They face a ledge and a ladder, and stand in water, on the platform and in the open.
  lope_character characters[PLAYGROUND_CHARACTERS];
} playground;

// A def for the playground's rules, with a reader that serves them.
lope_world_def playground_def(playground *ground);

// Each stops at the first failure. The scenery moves its platform by the tick's number.
lope_status playground_add_scenery(playground *ground);
lope_status playground_add_characters(playground *ground);
lope_status playground_open(playground *ground, const lope_world_def *def);

// Runs ticks in which every character walks about and presses buttons, by the tick's number.
lope_status playground_play(lope_world *world, int ticks);
lope_command playground_command(uint64_t tick, uint32_t id);

uint64_t playground_hash(lope_world *world);

// These give NULL, or what is wrong. The first reads all that a host can of each character, and takes the events.
const char *playground_check_values(lope_world *world);
const char *playground_check_save(lope_world *world);

#endif
