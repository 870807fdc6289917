// One piece of a walk: slopes, stairs and snapping are all the one act of lowering the foot sphere.
#include "solver/nearby.h"
#include "solver/piece.h"

// A surface that a level push would barely leave gives no direction to push in.
#define LEAST_LEVERAGE 1e-4
#define CURVE_ROUNDS 4
#define CEILING_Y (-0.5)
#define SHEER_Y 1e-3

// Gathers all that a walker on its way to `at` may end against or stand on, short of what only a hull on a step would
// meet.
static void gather_for_walk(solver_work *work, const solver_stance *from, lope_vec3 at, double limit) {
  collide_bounds bounds = solver_hull_bounds(work, (lope_vec3){at.x, from->feet.y, at.z}, SOLVER_TOUCH_METRES);
  solver_ready_walk(work, from, limit, &bounds);
  solver_nearby *nearby = &work->scratch->nearby;
  if (bounds_hold(nearby->covered, bounds)) return;
  // It will likely be pushed back toward where it came from.
  nearby->covered = bounds_grow(bounds_join(bounds, solver_hull_bounds(work, from->feet, SOLVER_TOUCH_METRES)),
                                SOLVER_WALK_MARGIN_METRES);
  solver_gather(work, nearby, 0);
}

static inline bool is_blocked(solver_work *work, lope_vec3 feet, solver_overlap *overlap) {
  solver_cover_more(work, solver_hull_bounds(work, feet, SOLVER_TOUCH_METRES));
  return solver_deepest(work, feet, SOLVER_TOLERANCE_METRES, overlap);
}

// How fast a level move leaves a surface, given that the feet rise by `gradient` as they go.
static lope_vec3 leverage(lope_vec3 normal, lope_vec3 gradient) {
  return (lope_vec3){normal.x + normal.y * gradient.x, 0, normal.z + normal.y * gradient.z};
}

// The upright plane that keeps a walker at `at` out of an overlap, measured from `at`.
static bool level_plane(const solver_work *work, lope_vec3 at, lope_vec3 gradient, solver_overlap overlap,
                        solver_plane *plane) {
  lope_vec3 shift = {0, 0, 0};
  for (int round = 0; round < CURVE_ROUNDS; round++) {
    lope_vec3 way = leverage(overlap.normal, gradient);
    double length = point_length(way);
    if (length < LEAST_LEVERAGE) return round > 0;
    plane->normal = point_scale(way, 1 / length);
    plane->push = overlap.depth / length + point_dot(plane->normal, shift);
    // A level push off an edge above or below the axis overshoots, so it is measured again from where it ends.
    if (overlap.flat || fabs(overlap.normal.y) < 1e-3 || fabs(overlap.depth) < 1e-7) break;
    shift = point_scale(plane->normal, plane->push);
    solver_remeasure(work, solver_above(point_add(at, shift), point_dot(gradient, shift)), &overlap);
  }
  return true;
}

static bool wall_plane(const solver_work *work, const solver_stance *from, lope_vec3 at, const solver_footing *footing,
                       const solver_overlap *overlap, solver_plane *plane) {
  lope_vec3 gradient = {0, 0, 0};
  if (footing) {
    lope_vec3 outward = solver_level(footing->touch);
    double lean = point_length(outward);
    if (!footing->smooth && overlap->normal.y < CEILING_Y && at.y > from->feet.y && lean > LEAST_LEVERAGE) {
      // A step that would put the head in the ceiling is a wall, and the walker gets no nearer to it.
      plane->normal = point_scale(outward, 1 / lean);
      plane->push = point_dot(plane->normal, point_sub(from->feet, at));
      if (plane->push > SOLVER_TOLERANCE_METRES) return true;
    }
    if (footing->firm && footing->touch.y >= work->min_ground_y) gradient = point_scale(outward, -1 / footing->touch.y);
  }
  return level_plane(work, at, gradient, *overlap, plane);
}

// A rise or drop longer than the hull could carry it past something thin, so the shaft is checked too.
static bool shaft_is_free(solver_work *work, lope_vec3 from, lope_vec3 to) {
  double rise = to.y - from.y, length = work->axis_length;
  if (fabs(rise) <= length + SOLVER_PIECE_SHARE * work->radius) return true;
  lope_vec3 low = solver_above(rise > 0 ? from : to, work->radius);
  solver_work thin = *work;
  thin.radius = work->radius / 4;
  thin.axis_length = fabs(rise);
  thin.crowd = NULL;
  thin.flat_foot = false;
  thin.lift = 0;
  bool is_free = solver_is_free(&thin, solver_above(low, -thin.radius));
  solver_forget_nearby(work);
  return is_free;
}

// Whether an overlap is with an upright wall that the hull would meet at any height it could step to.
static bool is_sheer(const solver_work *work, const solver_stance *from, lope_vec3 at, const solver_overlap *overlap) {
  if (fabs(overlap->normal.y) > SHEER_Y) return false;
  double clear = from->contact_y + work->step_height + work->radius, top = at.y + work->radius + work->axis_length;
  if (!overlap->face) return overlap->pillar->high >= clear;
  lope_vec3 point = point_sub(at, point_scale(overlap->normal, work->radius - overlap->depth));
  const collide_face *wall = overlap->face->shape;
  return top >= clear && fabs(wall->normal.y) <= SHEER_Y &&
         (collide_face_covers(wall, (lope_vec3){point.x, clear, point.z}) ||
          collide_face_covers(wall, (lope_vec3){point.x, top, point.z}));
}

// Where a walker would stand at one place on the map, and what it would overlap there.
typedef struct attempt {
  lope_vec3 at;
  bool grounded, blocked;
  solver_footing footing;
  solver_overlap overlap;
} attempt;

static void try_standing(solver_work *work, const solver_stance *from, attempt *a) {
  a->grounded = solver_find_floor(work, from, a->at.x, a->at.z, &a->footing);
  if (a->grounded) {
    a->at.y = a->footing.feet_y;
    a->blocked = is_blocked(work, a->at, &a->overlap);
    if (!a->blocked || is_sheer(work, from, a->at, &a->overlap)) return;
  }
  if (solver_find_step(work, from, a->at.x, a->at.z, &a->footing)) {
    a->grounded = true;
    a->at.y = a->footing.feet_y;
  } else if (a->grounded) {
    return;
  }
  a->blocked = is_blocked(work, a->at, &a->overlap);
}

static bool finish(solver_work *work, const solver_stance *from, const attempt *a, lope_vec3 shift,
                   solver_piece *piece) {
  piece->stance = (solver_stance){.feet = a->at};
  if (a->grounded) solver_stand(&piece->stance, &a->footing);
  piece->stepped = a->grounded && !a->footing.smooth;
  if (piece->planes.count > 1) solver_planes_keep_touched(&piece->planes, shift);
  return shaft_is_free(work, from->feet, piece->stance.feet);
}

// Pushes the walker out of what it overlaps, and returns whether that keeps it within the limit.
static bool push_back(solver_planes *planes, solver_plane plane, lope_vec3 travel, double limit, lope_vec3 *shift) {
  plane.push += point_dot(plane.normal, *shift);
  if (!solver_planes_add(planes, plane, shift)) return false;
  lope_vec3 moved = point_add(travel, *shift);
  return point_dot(moved, moved) <= limit * limit;
}

// A walker on its way off a steep bank cannot reach the ground below without being thrown clear. It keeps its height
// while it moves, and then comes down on the bank; with ground in reach under that, it has not left the ground.
static bool walk_level(solver_work *work, const solver_stance *from, lope_vec3 travel, double limit,
                       solver_piece *piece) {
  lope_vec3 shift = {0, 0, 0};
  piece->planes.count = 0;
  attempt a = {.at = point_add(from->feet, travel)};
  while (is_blocked(work, a.at, &a.overlap)) {
    solver_plane plane;
    if (!level_plane(work, a.at, (lope_vec3){0, 0, 0}, a.overlap, &plane) ||
        !push_back(&piece->planes, plane, travel, limit, &shift))
      return false;
    a.at = point_add(from->feet, point_add(travel, shift));
  }
  gather_for_walk(work, from, a.at, limit);
  work->highest_feet = from->feet.y + SOLVER_TOLERANCE_METRES;
  a.grounded = solver_find_floor(work, from, a.at.x, a.at.z, &a.footing);
  a.grounded |= solver_find_step(work, from, a.at.x, a.at.z, &a.footing);
  if (a.grounded) {
    solver_find_perch(work, a.at, &a.footing);
    if (!solver_is_free(work, (lope_vec3){a.at.x, a.footing.feet_y, a.at.z})) return false;
  }
  return finish(work, from, &a, shift, piece);
}

bool solver_walk_piece(solver_work *work, const solver_stance *from, lope_vec3 travel, double limit,
                       solver_piece *piece) {
  lope_vec3 shift = {0, 0, 0};
  piece->planes.count = 0;
  piece->head = shift;
  if (point_dot(travel, travel) > limit * limit) return false;
  bool sank_into_bank = false;
  for (;;) {
    attempt a;
    a.at = point_add(from->feet, point_add(travel, shift));
    gather_for_walk(work, from, a.at, limit);
    try_standing(work, from, &a);
    if (!a.blocked) return finish(work, from, &a, shift, piece);
    sank_into_bank |= a.at.y < from->feet.y - SOLVER_TOLERANCE_METRES && a.overlap.normal.y > SHEER_Y;
    solver_plane plane;
    if (!wall_plane(work, from, a.at, a.grounded ? &a.footing : NULL, &a.overlap, &plane) ||
        !push_back(&piece->planes, plane, travel, limit, &shift))
      return sank_into_bank && walk_level(work, from, travel, limit, piece);
  }
}

// The crease's planes as a walker meets them: upright, and square to its line.
static void level_crease_planes(solver_planes *planes, lope_vec3 line) {
  int kept = 0;
  for (int i = 0; i < planes->count; i++) {
    lope_vec3 way = solver_level(planes->list[i].normal);
    if (point_dot(line, line) > 0)
      way = point_sub(way, point_scale(line, point_dot(way, line) / point_dot(line, line)));
    double length = point_length(way);
    if (length > LEAST_LEVERAGE) planes->list[kept++] = (solver_plane){point_scale(way, 1 / length), 0};
  }
  planes->count = kept;
}

bool solver_crease_piece(solver_work *work, const solver_stance *from, lope_vec3 travel, solver_piece *piece) {
  // Pressing down as hard as it moves keeps the hull at the bottom.
  double press = point_length(travel), limit = bounds_lesser(2 * press + SOLVER_TOUCH_METRES, work->radius);
  lope_vec3 slide, line = {0, 0, 0};
  if (!solver_slide_piece(work, from->feet, solver_above(travel, -press), limit, piece) || piece->planes.count < 2 ||
      !solver_planes_support(work, &piece->planes, &slide))
    return false;
  if (point_dot(slide, slide) > 1e-8) {
    // The press slid it along a sloping crease, so it goes again: along the line, and pressed square to it.
    line = solver_level(slide);
    lope_vec3 along = point_scale(slide, point_dot(travel, line) / point_dot(line, line));
    if (!solver_slide_piece(work, from->feet, point_sub(along, point_scale(solver_above(slide, 1), press)), limit,
                            piece))
      return false;
  }
  level_crease_planes(&piece->planes, line);
  return solver_find_ground(work, &piece->stance, false) || solver_find_crease(work, &piece->stance);
}
