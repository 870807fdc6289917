// One piece of a move through the air: sliding, and landing.
#include "solver/nearby.h"
#include "solver/piece.h"

// `overlap` is the deepest at the piece's target.
static bool push_out(solver_work *work, lope_vec3 from, lope_vec3 travel, double limit, solver_overlap overlap,
                     solver_piece *piece) {
  lope_vec3 shift = {0, 0, 0};
  do {
    solver_plane plane = {overlap.normal, overlap.depth + point_dot(overlap.normal, shift)};
    if (overlap.pillar && overlap.normal.y > piece->head.y) piece->head = overlap.normal;
    if (overlap.pierced || !solver_planes_add(&piece->planes, plane, &shift)) return false;
    lope_vec3 moved = point_add(travel, shift);
    if (point_dot(moved, moved) > limit * limit) return false;
    piece->stance.feet = point_add(from, moved);
  } while (solver_deepest(work, piece->stance.feet, SOLVER_TOLERANCE_METRES, &overlap));
  solver_planes_keep_touched(&piece->planes, shift);
  return true;
}

static void begin(solver_work *work, lope_vec3 from, lope_vec3 travel, solver_piece *piece) {
  piece->stance = (solver_stance){.feet = point_add(from, travel)};
  piece->planes.count = 0;
  piece->head = (lope_vec3){0, 0, 0};
  piece->stepped = false;
  solver_cover(work, bounds_join(solver_hull_bounds(work, from, SOLVER_TOUCH_METRES),
                                 solver_hull_bounds(work, piece->stance.feet, SOLVER_TOUCH_METRES)));
}

bool solver_slide_piece(solver_work *work, lope_vec3 from, lope_vec3 travel, double limit, solver_piece *piece) {
  begin(work, from, travel, piece);
  solver_overlap overlap;
  return !solver_deepest(work, piece->stance.feet, SOLVER_TOLERANCE_METRES, &overlap) ||
         push_out(work, from, travel, limit, overlap, piece);
}

// Lifting the body straight out of the ground, rather than along its normal, lands it without a slip downhill.
static bool land_straight(solver_work *work, lope_vec3 travel, solver_stance *stance) {
  double climb = point_length(solver_level(travel)) * work->max_gradient;
  double lift = bounds_greater(0, -travel.y) + bounds_lesser(climb, SOLVER_PIECE_SHARE * work->radius);
  solver_footing footing;
  if (!solver_find_landing(work, stance->feet, SOLVER_TOUCH_METRES / 2, lift + SOLVER_TOLERANCE_METRES, travel.y > 0,
                           &footing) ||
      !solver_is_free(work, (lope_vec3){stance->feet.x, footing.feet_y, stance->feet.z}))
    return false;
  solver_stand(stance, &footing);
  return true;
}

static bool any_upward(const solver_planes *planes) {
  for (int i = 0; i < planes->count; i++)
    if (planes->list[i].normal.y > SOLVER_UPWARD_Y) return true;
  return false;
}

// A crease counts as soon as its sides are within touch. The last millimetres are closed now, not by a later creep.
static void seat(solver_work *work, solver_stance *stance) {
  double press = bounds_lesser(5 * SOLVER_TOUCH_METRES, SOLVER_PIECE_SHARE * work->radius);
  solver_piece lower;
  if (solver_slide_piece(work, stance->feet, point_scale(stance->normal, -press), 2 * press, &lower) &&
      solver_find_crease(work, &lower.stance))
    *stance = lower.stance;
}

bool solver_fall_piece(solver_work *work, lope_vec3 from, lope_vec3 travel, double limit, solver_piece *piece) {
  begin(work, from, travel, piece);
  solver_stance *stance = &piece->stance;
  bool rising = travel.y > 0;
  solver_overlap overlap;
  if (!solver_deepest(work, stance->feet, solver_least_for_fall(travel), &overlap)) return true;
  if ((overlap.normal.y > SOLVER_UPWARD_Y && overlap.face) || (overlap.sole && !rising)) {
    if (land_straight(work, travel, stance)) return true;
    if (!solver_deepest(work, stance->feet, SOLVER_TOLERANCE_METRES, &overlap)) return true;
  }
  if (overlap.depth <= SOLVER_TOLERANCE_METRES) return true;
  if (!push_out(work, from, travel, limit, overlap, piece)) return false;
  if (!any_upward(&piece->planes) || solver_find_ground(work, stance, rising)) return true;
  if (!rising && piece->planes.count > 1 && solver_find_crease(work, stance)) seat(work, stance);
  return true;
}
