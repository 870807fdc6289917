// The arithmetic of a jump, which the tick shares with the step that needs no world.
#ifndef LOPE_CHARACTER_TAKEOFF_H
#define LOPE_CHARACTER_TAKEOFF_H

#include "base/vec.h"

// How fast ground with this normal lifts a body that moves at `level`. 0 on the way down.
static inline float takeoff_slope_lift(vec3s normal, vec3s level) {
  float into = -(normal.x * level.x + normal.z * level.z);
  return into > 0 && normal.y > 0 ? glm_min(into / normal.y, (float)LOPE_MAX_SPEED) : 0;
}

// A jump outruns the rising ground by at least half its speed.
static inline float takeoff_speed(float jump_speed, float lift) { return glm_max(jump_speed, lift + jump_speed / 2); }

// Holds the rise to `most` above the ground's `lift` once the button is up; a negative `most` never does. Returns
// whether the jump can still be cut later.
static inline bool takeoff_cut(float *rise, float lift, float most, bool held) {
  if (*rise <= glm_min(lift, 0)) return false;
  if (!held && most >= 0 && *rise > most + lift) *rise = most + lift;
  return held;
}

#endif
