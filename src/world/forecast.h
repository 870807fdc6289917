// Runs one character ahead of the world, and then puts it back.
#ifndef LOPE_WORLD_FORECAST_H
#define LOPE_WORLD_FORECAST_H

#include "world/world.h"

// It is begun in place, and holds pointers into itself.
typedef struct forecast {
  lope_world *world;
  world_character *entry;
  character *kept;
  actor_stage stage;
  events unheard; // has no room, so all that the rules say is dropped
  actor_workspace workspace;
  uint32_t ticks, deck; // the last collider that took the body along
  lope_vec3 carried;    // by that, in all
  lope_prediction before, now;
} forecast;

// False when memory runs out. Until it is ended, the character's record is the forecast's.
bool forecast_begin(forecast *ahead, lope_world *world, world_character *entry);

// The times may not go back.
lope_prediction forecast_at(forecast *ahead, double seconds);

// False when memory ran out on the way.
bool forecast_end(forecast *ahead);

#endif
