// The flat foot: where its sole meets slopes and ledges.
#include "solver/sole.h"

// A ledge pushes a sole that is over it straight up, but keeps a trace of which way it lies.
#define LEDGE_LEAN 1e-3

// The nearest place of a face to the sole's centre, as seen from above.
typedef struct reach {
  lope_vec3 place, outward; // level, from there toward the centre
  double distance;          // 0 when the centre is over the face
} reach;

static reach reach_of(const collide_face *face, lope_vec3 feet) {
  double on_plane = solver_height_on_plane(face, feet.x, feet.z), least = HUGE_VAL;
  lope_vec3 place = {feet.x, on_plane, feet.z};
  if (solver_lies_over(face, feet.x, feet.z)) return (reach){place};
  for (int i = 0; i < 3; i++) {
    lope_vec3 start = face->corners[i], edge = point_sub(face->corners[(i + 1) % 3], start), level = solver_level(edge);
    double t = point_dot(point_sub(feet, start), level) / (point_dot(level, level) + 1e-100);
    lope_vec3 nearest = point_along(start, edge, bounds_clamp(t, 0, 1)), gap = solver_level(point_sub(feet, nearest));
    if (point_dot(gap, gap) >= least) continue;
    least = point_dot(gap, gap);
    place = nearest;
    // A corner further up a sloping rim is no ledge of its own.
    if (t <= 0 || t >= 1) place.y = bounds_lesser(place.y, on_plane);
  }
  double distance = sqrt(least);
  return (reach){place, point_scale(solver_level(point_sub(feet, place)), 1 / (distance + 1e-100)), distance};
}

lope_vec3 solver_sole_touch(const collide_face *face, lope_vec3 feet) { return reach_of(face, feet).place; }

// A rim is a ledge where the ground drops away in front of it, and does not rise steeply behind it. The seams within a
// floor or a slope are not, nor are the edges of what lies buried under one.
static bool is_ledge(const solver_work *work, const reach *r) {
  double look = bounds_lesser(SOLVER_TREAD_METRES, r->distance), height;
  double slack = look * work->max_gradient + SOLVER_TOLERANCE_METRES;
  lope_vec3 top = solver_above(r->place, work->radius + work->lift);
  const solver_nearby *nearby = &work->scratch->nearby;
  // Ground that is further ahead than the hull reaches may not have been gathered.
  double behind = bounds_clamp(work->radius - r->distance, 0, look);
  return !solver_highest_under(nearby, point_along(top, r->outward, look), r->place.y - slack, &height) &&
         !solver_highest_under(nearby, point_along(top, r->outward, -behind),
                               r->place.y + behind * work->max_gradient + SOLVER_TOLERANCE_METRES, &height);
}

// Whether the face's bounds come within `margin` of the sole's column, and start no higher than `top`.
static bool is_near(const solver_work *work, const collide_face *face, lope_vec3 feet, double top, double margin) {
  collide_bounds box = bounds_of_triangle(face->corners);
  double most = work->radius + margin;
  return box.min.y <= top && box.min.x - feet.x <= most && feet.x - box.max.x <= most && box.min.z - feet.z <= most &&
         feet.z - box.max.z <= most;
}

static void measure(const solver_work *work, lope_vec3 feet, const reach *r, solver_overlap *overlap) {
  double under = r->place.y - feet.y, inside = work->radius - r->distance;
  overlap->flat = overlap->sole = true;
  overlap->normal = r->distance == 0 ? overlap->face->shape->normal : (lope_vec3){0, 1, 0};
  overlap->depth = under * overlap->normal.y;
  if (r->distance == 0 || (under <= inside && inside >= 0) || (under <= SOLVER_TOLERANCE_METRES && inside > 0)) return;
  lope_vec3 gap = solver_above(point_scale(r->outward, -inside), -under);
  bool is_beside = under >= 0;
  overlap->depth = is_beside ? inside : -point_length(gap);
  overlap->normal = is_beside ? r->outward : point_scale(gap, -1 / overlap->depth);
}

void solver_sole_measure(const solver_work *work, lope_vec3 feet, solver_overlap *overlap) {
  reach r = reach_of(overlap->face->shape, feet);
  measure(work, feet, &r, overlap);
}

bool solver_sole_reaches(const solver_work *work, lope_vec3 feet, const solver_face *face, double least,
                         solver_overlap *overlap) {
  double top = feet.y + work->radius + work->lift;
  if (!is_near(work, face->shape, feet, top, fabs(least))) return false;
  reach r = reach_of(face->shape, feet);
  if (r.place.y > top) return false;
  solver_overlap found = {.face = face};
  measure(work, feet, &r, &found);
  if (found.depth <= least || (r.distance > 0 && !is_ledge(work, &r))) return false;
  *overlap = found;
  return true;
}

bool solver_sole_rest(const solver_work *work, lope_vec3 lowest, const solver_face *face, solver_footing *footing) {
  if (!is_near(work, face->shape, lowest, HUGE_VAL, 0)) return false;
  reach r = reach_of(face->shape, lowest);
  if (r.place.y <= lowest.y || r.distance == 0 || r.distance >= work->radius - SOLVER_TOLERANCE_METRES ||
      !is_ledge(work, &r))
    return false;
  lope_vec3 up = {0, 1, 0};
  *footing = (solver_footing){r.place.y, r.place.y, point_along(up, r.outward, LEDGE_LEAN), up, face->collider, true};
  return true;
}
