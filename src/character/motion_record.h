// What the built-in motion in force remembers from tick to tick. It is all zero when a motion begins.
// It has no padding and refers to nothing in the rule set by index, so it survives a save and a reload as it is.
#ifndef LOPE_CHARACTER_MOTION_RECORD_H
#define LOPE_CHARACTER_MOTION_RECORD_H

#include "base/vec.h"

// A route over an edge that the feet are following, in the frame of a collider so that it moves with it.
typedef struct character_route {
  lope_vec3 over_front;
  vec3s start, takeoff, over_back, end; // from `over_front`
  uint32_t collider;                    // 0 for the world's frame
  uint32_t tick, approach_ticks, crossing_ticks;
} character_route;

typedef struct character_motion {
  character_route route;
  uint32_t tick;   // ticks run so far; the motor counts them
  uint32_t length; // in ticks, or 0 for a motion with no set end
  float cycle;     // from 0 to 1 through two strokes, or two rungs

  float heading; // the yaw that a root motion follows, or that a climber came onto a ladder with
  float sunk;    // how far its feet are below the ground that they last touched

  uint32_t row_key, action_key, clip_key; // of the names that a traversal's row gave
  float exit_speed;

  uint32_t ladder;
  uint8_t ladder_stage, ladder_grip;

  uint8_t ease;  // of the route
  bool finished; // it ran to its end, and was not cut short
  bool lands;    // the route ends on ground
  uint8_t ladder_trend;
  bool phased; // a rule has set the phase: under this motion, or with none in the last tick
  uint8_t unused[1];
} character_motion;

#endif
