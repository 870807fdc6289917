// Turns what is in the world into a frame.
#include "collide/frame.h"

#include "base/error.h"

// A part of a unit vector or a rotation that is smaller than this is only rounding.
#define ROUNDING 1e-14

static double cleaned(double part) { return fabs(part) < ROUNDING ? 0 : part; }

// What was turned just as the frame was comes out square, so that its floors are level to the last bit.
lope_pose collide_turn_pose(const lope_quat *frame, const lope_pose *pose) {
  lope_quat back = collide_inverse(*frame), q = collide_multiply(back, pose->rotation);
  return (lope_pose){collide_rotate(back, pose->position), {cleaned(q.x), cleaned(q.y), cleaned(q.z), q.w}};
}

const collide_collider *collide_turn_collider(const lope_quat *frame, const collide_collider *collider,
                                              collide_collider *room) {
  *room = *collider;
  room->pose = collide_turn_pose(frame, &collider->pose);
  room->bounds = collide_bounds_to_world(room->pose, collide_local_bounds(collider));
  return room;
}

lope_status collide_check_up(lope_vec3 *up, lope_error *error) {
  double largest = bounds_greater(bounds_greater(fabs(up->x), fabs(up->y)), fabs(up->z));
  if (!point_finite(*up) || largest == 0)
    return error_set(error, LOPE_BAD_ARGUMENT, "up (%g, %g, %g) must be finite and not all zero", up->x, up->y, up->z);
  lope_vec3 unit = point_unit(point_over(*up, (lope_vec3){largest, largest, largest}));
  *up = (lope_vec3){cleaned(unit.x), cleaned(unit.y), cleaned(unit.z)};
  return LOPE_OK;
}
