// Lets threads step solid characters at once, while each sees just what it would if all took turns in the order of
// their slots: the earlier ones where they end the tick, and the later ones where they begin it.
#ifndef LOPE_WORLD_TURNS_H
#define LOPE_WORLD_TURNS_H

#include <stdatomic.h>

#include "world/characters.h"

// The round in progress. Starts as all zero.
typedef struct turns_round {
  uint32_t first, end; // slots
  atomic_uint stop;    // the first slot whose turn will not stand
  double leeway;       // metres by which a hull may get beyond its bounds without ending the round
  struct turn *list;
  unsigned char *records; // as they were before their turns
  size_t capacity, record_capacity, record_size;
} turns_round;

// One thread's view.
typedef struct turns_seat {
  lope_world *world;
  solver_crowd *crowd; // for its actors, in place of the world's
  uint32_t slot;       // whose turn it is
} turns_seat;

// The seat must not move. False when memory runs out.
bool turns_seat_init(turns_seat *seat, lope_world *world);
void turns_free(lope_world *world);

// Begins a round of the slots from `first` up to `end`. False when memory runs out.
bool turns_begin(lope_world *world, uint32_t first, uint32_t end);

// These go round each character's tick. Turns must be handed out in rising order, since one may wait for an earlier.
// Once the round has stopped short of a turn, `turns_take` is false.
bool turns_take(turns_seat *seat, uint32_t slot);
void turns_finish(turns_seat *seat, const world_character *entry);

// Places the characters whose turns stand, and takes back the others' turns. Returns the first slot of those.
uint32_t turns_end(lope_world *world);

#endif
