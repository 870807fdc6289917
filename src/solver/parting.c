// Takes apart solid characters that overlap, as after a spawn on one spot. Each moves itself, and none is pushed.
#include "solver/parting.h"

#include "solver/escape.h"
#include "solver/move.h"
#include "solver/nearby.h"
#include "solver/piece.h"

// A step that gets less than this share of its way is jammed.
#define JAMMED_SHARE 0.1

static lope_vec3 way_apart(const solver_work *work, lope_vec3 feet) {
  const solver_nearby *nearby = &work->scratch->nearby;
  lope_vec3 away = {0, 0, 0}, own = solver_own_direction(work);
  double deepest = 0;
  for (const solver_pillar *other = nearby->pillars; other < nearby->pillars + nearby->pillar_count; other++) {
    if (other->overlap == 0) continue;
    lope_vec3 line = solver_level(solver_from_pillar(work, feet, other));
    double apart = point_length(line);
    away = point_add(away, point_scale(apart > 1e-6 ? point_scale(line, 1 / apart) : own, other->overlap));
    deepest = bounds_greater(deepest, other->overlap);
  }
  double length = point_length(away);
  double stride = bounds_lesser(deepest + SOLVER_TOUCH_METRES, SOLVER_PIECE_SHARE * work->radius);
  return length > 1e-9 ? point_scale(away, stride / length) : point_scale(own, stride);
}

// Whether the step gets anywhere. `stance` is where it ends.
static bool try_step(solver_work *work, const solver_body *body, lope_vec3 step, solver_stance *stance) {
  *stance = solver_stance_of(body);
  lope_vec3 velocity = {0, 0, 0};
  solver_travel(work, body->grounded ? SOLVER_WALK : SOLVER_FLY, step, stance, &velocity, &(solver_report){0});
  return point_dot(point_sub(stance->feet, body->position), step) > JAMMED_SHARE * point_dot(step, step);
}

static void ignore_crowd(solver_work *work) {
  work->crowd = NULL;
  solver_forget_nearby(work);
}

void solver_part(const solver_context *context, const solver_hull *hull, solver_body *body) {
  solver_work work = solver_begin(context, hull, body->position);
  work.body = body;
  solver_cover(&work, solver_hull_bounds(&work, body->position, 0));
  if (!work.crowded) solver_set_flag(body, SOLVER_CROWDED | SOLVER_WADING | SOLVER_VEERED, false);
  if (!work.crowded || (body->flags & SOLVER_PINNED)) return;
  solver_stance stance, unhindered;
  if (body->flags & SOLVER_WADING) {
    double stride = SOLVER_PIECE_SHARE * work.radius * (body->flags & SOLVER_VEERED ? -1 : 1);
    ignore_crowd(&work);
    if (!try_step(&work, body, point_scale(solver_own_direction(&work), stride), &stance))
      body->flags ^= body->flags & SOLVER_VEERED ? SOLVER_VEERED | SOLVER_WADING : SOLVER_VEERED;
  } else {
    lope_vec3 step = way_apart(&work, body->position);
    if (!try_step(&work, body, step, &stance)) {
      // Those that hem it in will never make room, so it has to go through them.
      ignore_crowd(&work);
      solver_set_flag(body, SOLVER_WADING, try_step(&work, body, step, &unhindered));
    }
  }
  if (!work.scratch->failed) solver_take_stance(body, &stance);
}
