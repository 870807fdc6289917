// The planes that hem a body in, and the nearest point that satisfies them all.
#include "solver/planes.h"

#include "solver/work.h"

#define ROUNDING 1e-9
#define PARALLEL 1e-7

static double shortfall(const solver_plane *plane, lope_vec3 shift) {
  return plane->push - point_dot(plane->normal, shift);
}

// Slides the shift along a line until it satisfies the first `count` planes.
static bool solve_on_line(const solver_plane *planes, int count, lope_vec3 along, lope_vec3 *shift) {
  double least = -HUGE_VAL, most = HUGE_VAL;
  for (int i = 0; i < count; i++) {
    double rate = point_dot(planes[i].normal, along), missing = shortfall(&planes[i], *shift);
    if (rate > PARALLEL)
      least = bounds_greater(least, missing / rate);
    else if (rate < -PARALLEL)
      most = bounds_lesser(most, missing / rate);
    else if (missing > PARALLEL)
      return false;
  }
  if (least > most + PARALLEL) return false;
  *shift = point_add(*shift, point_scale(along, bounds_lesser(most, bounds_greater(least, 0))));
  return true;
}

// When the best shift so far breaks a new plane, the next best lies on that plane; and likewise within the plane.
bool solver_planes_add(solver_planes *planes, solver_plane plane, lope_vec3 *shift) {
  if (planes->count == SOLVER_MAX_PLANES) return false;
  int earlier = planes->count++;
  planes->list[earlier] = plane;
  if (shortfall(&plane, *shift) <= ROUNDING) return true;
  lope_vec3 on_plane = *shift = point_scale(plane.normal, plane.push);
  for (int i = 0; i < earlier; i++) {
    const solver_plane *other = &planes->list[i];
    if (shortfall(other, *shift) <= ROUNDING) continue;
    lope_vec3 line = point_cross(plane.normal, other->normal);
    double sine = point_length(line);
    if (sine < PARALLEL) {
      if (shortfall(other, *shift) <= PARALLEL) continue;
      return false;
    }
    line = point_scale(line, 1 / sine);
    *shift = point_add(on_plane, point_scale(point_cross(line, plane.normal), shortfall(other, on_plane) / sine));
    if (!solve_on_line(planes->list, i, line, shift)) return false;
  }
  return true;
}

void solver_planes_keep_touched(solver_planes *planes, lope_vec3 shift) {
  int kept = 0;
  for (int i = 0; i < planes->count; i++)
    if (shortfall(&planes->list[i], shift) > -SOLVER_TOLERANCE_METRES) planes->list[kept++] = planes->list[i];
  planes->count = kept;
}

lope_vec3 solver_planes_clip(const solver_planes *planes, lope_vec3 motion) {
  solver_planes cone;
  cone.count = 0;
  lope_vec3 shift = {0, 0, 0};
  for (int i = 0; i < planes->count; i++) {
    lope_vec3 normal = planes->list[i].normal;
    if (!solver_planes_add(&cone, (solver_plane){normal, -point_dot(normal, motion)}, &shift))
      return (lope_vec3){0, 0, 0};
  }
  lope_vec3 clipped = point_add(motion, shift);
  // What is left of a motion straight into a corner is rounding, which would otherwise linger as a creep.
  return point_dot(clipped, clipped) > 1e-14 * point_dot(motion, motion) ? clipped : (lope_vec3){0, 0, 0};
}
