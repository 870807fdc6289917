// How a walker gets past those that it sees ahead, before it comes to touch them.
#ifndef LOPE_NAV_AVOIDANCE_H
#define LOPE_NAV_AVOIDANCE_H

#include "nav/neighbours.h"

// The direction to take in place of `direction`. It keeps `task.side`.
vec3s avoidance_direction(const actor *a, const neighbours *near, vec3s direction, float speed);

// Whether the other is ahead of the walker and going the same way, so that the walker belongs behind it.
bool avoidance_is_behind(const character *c, vec3s heading, const neighbour *other);

// The direction in which to make room for `presser`, who has the right of way or is itself making room for `owner`:
// off the owner's route where there is room beside it, and otherwise along it. One who is going that way goes on.
vec3s avoidance_way_out(const actor *a, const neighbour *presser, const character *owner, bool is_under_way);

#endif
