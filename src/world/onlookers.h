// The characters whose rules' drawings the host is asking for. Only they have a canvas.
#ifndef LOPE_WORLD_ONLOOKERS_H
#define LOPE_WORLD_ONLOOKERS_H

#include "character/canvas.h"
#include "world/characters.h"

typedef struct world_onlookers {
  struct world_onlooker **list; // by the character's slot
  size_t count, capacity;
} world_onlookers;

// What the character's rules drew in its last tick. Asking keeps them drawing for a while. NULL when memory runs out.
const canvas *world_look_on(lope_world *world, world_character *entry);

// For the tick of a character that is `looked_on`: its canvas, wiped, or NULL once nobody has asked for a while.
canvas *world_fresh_canvas(const lope_world *world, world_character *entry);
void world_free_onlookers(lope_world *world);

#endif
