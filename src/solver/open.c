// A short move that meets nothing, as most do: one piece, with no planes, no step and nothing to report.
#include "solver/open.h"

#include "solver/nearby.h"
#include "solver/piece.h"

static inline collide_bounds swept_bounds(const solver_work *work, lope_vec3 from, lope_vec3 to) {
  double reach = work->radius + 2 * SOLVER_TOUCH_METRES;
  collide_bounds way = bounds_join(bounds_at(from), bounds_at(to));
  return (collide_bounds){{way.min.x - reach, way.min.y - 2 * SOLVER_TOUCH_METRES, way.min.z - reach},
                          {way.max.x + reach, way.max.y + work->radius + work->axis_length + reach, way.max.z + reach}};
}

static inline bool gather(solver_work *work, collide_bounds bounds) {
  solver_nearby *nearby = &work->scratch->nearby;
  nearby->covered = bounds;
  solver_gather(work, nearby);
  return !nearby->has_one_way && !work->scratch->failed;
}

static inline bool walk(solver_work *work, lope_vec3 travel, double length, solver_body *body) {
  solver_stance stance = solver_stance_of(body);
  lope_vec3 from = stance.feet, to = point_add(from, point_add(travel, (lope_vec3){0, 0, 0}));
  collide_bounds bounds = swept_bounds(work, from, to);
  double climb = solver_ready_walk(work, &stance, solver_piece_limit(length), &bounds);
  solver_footing footing;
  if (RARELY(stance.creased || !solver_makes_headway(solver_level(point_sub(to, from)), travel, length) ||
             !gather(work, bounds) || !solver_find_floor(work, &stance, to.x, to.z, &footing) || !footing.smooth ||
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
  if (RARELY(!solver_makes_headway(point_sub(to, from), travel, length) ||
             !gather(work, swept_bounds(work, from, to)) ||
             !solver_is_clear(work, to, solver_least_for_fall(travel), (lope_vec3){0, 1, 0})))
    return false;
  solver_take_stance(body, &(solver_stance){.feet = to});
  return true;
}

bool solver_move_in_open(solver_work *work, solver_mode mode, lope_vec3 delta, solver_body *body) {
  bool walking = mode == SOLVER_WALK && body->grounded;
  if (walking) delta.y = 0;
  double length = point_length(delta);
  if (RARELY(mode == SOLVER_FLY || (body->flags & SOLVER_PINNED) || length > SOLVER_PIECE_SHARE * work->radius || (work->cache && work->cache->hindered)))
    return false;
  return walking ? walk(work, delta, length, body) : fall(work, delta, length, body);
}
