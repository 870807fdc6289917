// A short move that meets nothing, as most do: one piece, with no planes, no step and nothing to report.
#include "solver/open.h"

#include "solver/nearby.h"
#include "solver/piece.h"

// The floor is looked for this far below where its slope would lead, for each metre of the move.
#define DIP_SHARE 0.25

// Gathers what the hull meets with its feet at `to`, or higher up to `top`. False when it takes the whole solver.
static inline bool gather(solver_work *work, lope_vec3 to, double top) {
  solver_nearby *nearby = &work->scratch->nearby;
  double margin = 2 * SOLVER_TOUCH_METRES;
  nearby->covered = solver_hull_bounds(work, to, margin);
  nearby->covered.max.y = bounds_greater(nearby->covered.max.y, top);
  // Other characters that it overlaps at the start are noticed as they are gathered.
  if (RARELY(work->crowd))
    nearby->covered = bounds_join(nearby->covered, solver_hull_bounds(work, work->start, margin));
  solver_gather(work, nearby, RARELY(work->flat_foot) ? 0 : work->radius + margin);
  return !nearby->has_one_way && !work->scratch->failed;
}

// Any floor above the lowest that it tries reaches into the hull there, so nothing else need be gathered.
static inline bool walk(solver_work *work, lope_vec3 travel, double length, solver_body *body) {
  solver_stance stance = solver_stance_of(body);
  lope_vec3 from = stance.feet, to = point_add(from, point_add(travel, (lope_vec3){0, 0, 0})), n = stance.normal;
  collide_bounds reach = solver_hull_bounds(work, from, SOLVER_TOUCH_METRES);
  double climb = solver_ready_walk(work, &stance, solver_piece_limit(length), &reach);
  double lowest = from.y - (n.x * travel.x + n.z * travel.z) * (2 - n.y) - DIP_SHARE * length;
  solver_footing footing;
  if (RARELY(stance.creased || !solver_makes_headway(solver_level(point_sub(to, from)), travel, length) ||
             !gather(work, (lope_vec3){to.x, lowest, to.z}, reach.max.y) ||
             !solver_find_floor(work, &stance, to.x, to.z, &footing) || !footing.smooth || footing.feet_y < lowest ||
             fabs(footing.feet_y - from.y) > bounds_lesser(climb, SOLVER_PIECE_SHARE * work->radius)))
    return false;
  solver_stance stood = {.feet = {to.x, 0, to.z}};
  solver_stand(&stood, &footing);
  if (RARELY(!solver_is_clear(work, stood.feet, SOLVER_TOLERANCE_METRES, footing.normal))) return false;
  solver_take_stance(body, &stood);
  return true;
}

static inline bool fall(solver_work *work, lope_vec3 travel, double length, solver_body *body) {
  lope_vec3 from = body->position, to = point_add(from, travel);
  if (RARELY(!solver_makes_headway(point_sub(to, from), travel, length) || !gather(work, to, to.y) ||
             !solver_is_clear(work, to, solver_least_for_fall(travel), (lope_vec3){0, 1, 0})))
    return false;
  solver_take_stance(body, &(solver_stance){.feet = to});
  return true;
}

bool solver_move_in_open(solver_work *work, solver_mode mode, lope_vec3 delta, solver_body *body) {
  bool walking = mode == SOLVER_WALK && body->grounded;
  if (walking) delta.y = 0;
  double length = point_length(delta);
  if (RARELY(mode == SOLVER_FLY || (body->flags & SOLVER_PINNED) || length > SOLVER_PIECE_SHARE * work->radius ||
             (work->cache && work->cache->hindered)))
    return false;
  if (walking ? walk(work, delta, length, body) : fall(work, delta, length, body)) return true;
  solver_forget_nearby(work);
  return false;
}
