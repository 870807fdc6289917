// Turns the host's steps and updates into ticks.
#ifndef LOPE_WORLD_CLOCK_H
#define LOPE_WORLD_CLOCK_H

#include "lope.h"

typedef struct world_clock {
  bool interpolate;
  double lag;    // the part of a tick that `update` has been given and not yet run
  bool blending; // the host last called `update`, not `step`
} world_clock;

// The host's ticks: each polls the watched files and calls `before_tick` first.
lope_status world_step(lope_world *world, uint32_t ticks);
lope_status world_update(lope_world *world, double seconds, uint32_t *ticks_run);

// How far the render positions are from the last tick's start to its end.
double world_blend(const lope_world *world);

#endif
