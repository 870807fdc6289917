// Ladders in a side view, where the body climbs in front of them and the stick's second axis means up and down.
// The ladder motion hands over to these.
#ifndef LOPE_MOTOR_SIDE_LADDER_H
#define LOPE_MOTOR_SIDE_LADDER_H

#include "motor/motions.h"

typedef struct side_ladder {
  double foot, top; // heights in the world
  float off_middle; // along the plane, from the body to where it climbs
  uint32_t id, carrier;
} side_ladder;

// The ladder that the body is in front of, or is standing on top of.
bool side_ladder_find(const actor *a, side_ladder *ladder);

// Whether the stick takes hold of one.
bool side_ladder_is_wanted(const actor *a, const motor_ladder_settings *settings, side_ladder *ladder);

// One tick's climb at an upward `speed`, or with none, along the rungs at `pace`. Gives NULL, or where it leaves the
// ladder for: "top" or "bottom".
const char *side_ladder_climb(actor *a, const side_ladder *ladder, float speed, float pace, motion_request *request);

// From -1 to 1, and 0 for a stick that points more to the side than up or down.
float side_ladder_input(const actor *a);

#endif
