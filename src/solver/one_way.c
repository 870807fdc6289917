// Decides which faces of what is one-way a body meets.
#include "solver/one_way.h"

// A walker goes on over a joint this high, and a faller has not passed a top that is this far above its feet.
#define WALKER_SLACK_METRES 0.03
#define FALLER_SLACK_METRES 1e-3

// On a slope, faces this far ahead still count as the same slope.
#define AHEAD_METRES 1.0

// A rim that is further than 60 degrees from straight under the foot does not hold it.
#define RIM_Y 0.5

// A mover may lift a faller by its rim, round which the foot sphere hangs a little lower than the top.
static bool rests_on_rim(const solver_work *work, const collide_face *face, lope_vec3 feet) {
  lope_vec3 center = solver_above(feet, work->radius), away = point_sub(center, collide_face_nearest(face, center));
  return fabs(point_length(away) - work->radius) <= SOLVER_TOUCH_METRES && away.y >= RIM_Y * work->radius;
}

// What counts is how the two lay before the collider moved. A turn keeps the distance of the foot's centre from a face.
static lope_vec3 taken_along(const solver_work *work, const collide_collider *collider, const lope_pose *pose,
                             lope_vec3 feet) {
  double height = work->flat_foot ? 0 : work->radius;
  lope_pose previous = collide_pose_in(work->frame, collider->motion->previous);
  return solver_above(collide_to_world(*pose, collide_to_local(previous, solver_above(feet, height))), -height);
}

bool solver_is_over(const solver_work *work, const collide_collider *collider, const lope_pose *pose,
                    const collide_face *face) {
  if (work->filter && work->filter->all_sides) return true;
  const solver_body *body = work->body;
  solver_stance stance = work->stance ? *work->stance : body ? solver_stance_of(body) : (solver_stance){work->start};
  lope_vec3 feet = stance.feet, normal = face->normal;
  bool is_placed = body && (body->flags & SOLVER_PLACED);
  if (collider->moving && (work->riding || is_placed)) {
    lope_vec3 along = taken_along(work, collider, pose, feet);
    // A body may have been placed for where the collider was, or for where it is now.
    if (work->riding || along.y > feet.y) feet = along;
  }
  bool walks = stance.grounded;
  double level = feet.y + (walks ? WALKER_SLACK_METRES : FALLER_SLACK_METRES);
  double gradient =
      walks ? point_length(solver_level(stance.normal)) / bounds_greater(stance.normal.y, COLLIDE_TOP_Y) : 0;
  collide_bounds bounds = bounds_of_triangle(face->corners);
  if (bounds.max.y <= level + (walks ? stance.contact_y - stance.feet.y + gradient * work->radius : 0)) return true;
  if (collider->moving && !walks && !work->flat_foot && rests_on_rim(work, face, feet)) return true;
  // A slope counts while the foot sphere is on or above its plane. Feet that were placed on it have yet to be lifted.
  lope_vec3 to_face = point_sub(face->corners[0], feet);
  double lift = work->flat_foot || is_placed ? 0 : work->radius * (1 - normal.y);
  return feet.y + (point_dot(normal, to_face) + lift) / normal.y <= level &&
         bounds.min.y <= level + work->radius * (1 - normal.y) + gradient * AHEAD_METRES;
}
