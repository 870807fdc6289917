// Holds a body to an upright plane, as a side-scroller does.
#ifndef LOPE_MOTOR_PLANE_H
#define LOPE_MOTOR_PLANE_H

#include "character/actor.h"

// `v` without its part across the plane.
static inline vec3s plane_flatten(ruleset_plane plane, vec3s v) {
  return vec_new(plane == RULESET_PLANE_ZY ? 0 : v.x, v.y, plane == RULESET_PLANE_XY ? 0 : v.z);
}

// Of the two yaws that look along the plane, the one nearer to `yaw`.
float plane_nearest_yaw(ruleset_plane plane, float yaw);

// As `solver_move`, but a slanted face stops the body, or turns it within the plane, and does not lead it out.
void plane_move(actor *a, const solver_hull *hull, solver_mode mode, vec3s delta, solver_report *report);

#endif
