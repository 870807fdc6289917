// Poses: a place and a rotation, in doubles.
#ifndef LOPE_COLLIDE_POSE_H
#define LOPE_COLLIDE_POSE_H

#include "collide/bounds.h"

// Refuses a place that is not finite or lies out of range. `what` names it in the message.
lope_status collide_check_point(lope_vec3 point, const char *what, lope_error *error);

// The same for a box's full lengths, each of which must be above 0.
lope_status collide_check_size(lope_vec3 size, lope_error *error);

// The same for one length.
lope_status collide_check_length(double length, const char *what, lope_error *error);

// Refuses a bad pose, and normalises the rotation of a good one. Checking a checked pose leaves its bits alone.
lope_status collide_check_pose(lope_pose *pose, lope_error *error);

// The calls below take checked poses.
static inline bool collide_is_turned(lope_quat q) { return fabs(q.x) + fabs(q.y) + fabs(q.z) > 0; }

static inline lope_vec3 collide_rotate(lope_quat q, lope_vec3 v) {
  if (!collide_is_turned(q)) return v;
  lope_vec3 axis = {q.x, q.y, q.z};
  lope_vec3 twice = point_scale(point_cross(axis, v), 2);
  return point_add(point_add(v, point_scale(twice, q.w)), point_cross(axis, twice));
}

static inline lope_quat collide_inverse(lope_quat q) { return (lope_quat){-q.x, -q.y, -q.z, q.w}; }
static inline lope_vec3 collide_unrotate(lope_quat q, lope_vec3 v) { return collide_rotate(collide_inverse(q), v); }

// The rotation `b`, and then `a`.
static inline lope_quat collide_multiply(lope_quat a, lope_quat b) {
  return (lope_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                     a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

lope_quat collide_normalise(lope_quat q);

static inline lope_vec3 collide_to_world(lope_pose pose, lope_vec3 local) {
  return point_add(pose.position, collide_rotate(pose.rotation, local));
}

static inline lope_vec3 collide_to_local(lope_pose pose, lope_vec3 point) {
  return collide_unrotate(pose.rotation, point_sub(point, pose.position));
}

// The pose in the world of what has the pose `own` in its parent's frame.
lope_pose collide_compose(lope_pose parent, lope_pose own);

// Bounds in the other frame that hold the given ones. The local ones have room for rounding.
collide_bounds collide_bounds_to_world(lope_pose pose, collide_bounds local);
collide_bounds collide_bounds_to_local(lope_pose pose, collide_bounds world);

// At least how far a point one metre from the pivot travels, at the fastest rate of the blend between two rotations.
double collide_turn_bound(lope_quat a, lope_quat b);

bool collide_same_pose(lope_pose a, lope_pose b);

// Turns the short way round. Gives exactly `a` at 0 and `b` at 1.
lope_pose collide_blend_pose(lope_pose a, lope_pose b, double t);

#endif
