// A frame is the world's axes, turned about the origin so that some other way is +Y. A character lives in one, and the
// scene is turned into it as it is met. NULL is the world's own frame, in which nothing here changes a bit.
#ifndef LOPE_COLLIDE_FRAME_H
#define LOPE_COLLIDE_FRAME_H

#include "collide/collider.h"

// These serve for places and directions alike.
static inline lope_vec3 collide_into_frame(const lope_quat *frame, lope_vec3 v) {
  return frame ? collide_unrotate(*frame, v) : v;
}

static inline lope_vec3 collide_from_frame(const lope_quat *frame, lope_vec3 v) {
  return frame ? collide_rotate(*frame, v) : v;
}

// Bounds in the world that hold those of the frame.
static inline collide_bounds collide_bounds_from_frame(const lope_quat *frame, collide_bounds bounds) {
  return frame ? collide_bounds_to_local((lope_pose){.rotation = collide_inverse(*frame)}, bounds) : bounds;
}

lope_pose collide_turn_pose(const lope_quat *frame, const lope_pose *pose);

// A pose in the world, as the frame sees it.
static inline lope_pose collide_pose_in(const lope_quat *frame, lope_pose pose) {
  return frame ? collide_turn_pose(frame, &pose) : pose;
}

// The collider with its `pose` and `bounds` as the frame sees them, but not its `motion`. It may be in `room`.
const collide_collider *collide_turn_collider(const lope_quat *frame, const collide_collider *collider,
                                              collide_collider *room);

static inline const collide_collider *collide_collider_in(const lope_quat *frame, const collide_collider *collider,
                                                          collide_collider *room) {
  return frame && collider ? collide_turn_collider(frame, collider, room) : collider;
}

// Refuses an up that is zero or not finite, and makes any other a unit vector.
lope_status collide_check_up(lope_vec3 *up, lope_error *error);

#endif
