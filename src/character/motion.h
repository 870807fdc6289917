// A way of moving the body. The gate and the motor reach every motion through this table.
#ifndef LOPE_CHARACTER_MOTION_H
#define LOPE_CHARACTER_MOTION_H

#include "character/actor.h"

typedef struct motion_request {
  solver_mode mode;
  vec3s delta;
} motion_request;

// Only `name` and `simulate` are needed.
typedef struct motion_type {
  const char *name;
  bool sets_facing; // the motor leaves facing alone
  bool anchored;    // it is tied to a place, so a teleport ends it
  bool carries;     // in the air it moves on top of the velocity that was taken from a platform
  bool spatial;     // gait speed is measured in three dimensions, not level

  // The gate's last clause. It changes nothing, and adds the reason for a refusal to `why`, which may be NULL.
  bool (*allows)(actor *a, const ruleset_motion *motion, text *why);

  // The state has become the one that moves the body. False ends it.
  bool (*begin)(actor *a, const ruleset_motion *motion);

  // Sets the body's velocity and asks for a move. False ends the state, and the next motion moves the body instead.
  bool (*simulate)(actor *a, const ruleset_motion *motion, motion_request *request);

  // After the move. False ends the state.
  bool (*resolve)(actor *a, const ruleset_motion *motion, const solver_report *report);

  // The state no longer moves the body, for whatever reason.
  void (*end)(actor *a, const ruleset_motion *motion);

  // The collider that takes the body along while it stands on nothing, or 0.
  uint32_t (*carrier)(const actor *a);
} motion_type;

#endif
