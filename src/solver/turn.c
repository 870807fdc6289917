// Finds room for a hull that has just been turned a little.
#include "solver/nearby.h"
#include "solver/piece.h"

// Between two walls the way out is longer than the way in was.
#define PUSH_SWINGS 1.25

// Further than any hull reaches.
#define AWAY_METRES 1e6

static void find_ground_again(solver_work *work, solver_stance *stance) {
  solver_piece piece;
  if (!stance->creased && stance->normal.y >= work->min_ground_y &&
      solver_walk_piece(work, stance, (lope_vec3){0, 0, 0}, SOLVER_TOUCH_METRES, &piece) && piece.stance.grounded) {
    *stance = piece.stance;
    return;
  }
  stance->grounded = false;
  if (!solver_find_ground(work, stance, false)) solver_find_crease(work, stance);
}

// A round foot that stays put is as free as it was, and on open ground nothing is near the rest of the hull.
static bool is_in_the_open(solver_work *work, lope_vec3 feet) {
  collide_bounds upper = solver_hull_bounds(work, feet, 0);
  upper.min.y += work->radius;
  return solver_shape_count(solver_cover(work, upper)) == 0 && !work->scratch->failed;
}

bool solver_turn(const solver_context *context, const solver_hull *hull, lope_vec3 from, double swing, bool feet_moved,
                 solver_body *body) {
  if (body->flags & SOLVER_PINNED) return false;
  // Other characters are allowed any overlap that the hull starts with, so unless it had one, it starts elsewhere.
  solver_work work =
      solver_begin(context, hull, solver_above(body->position, body->flags & SOLVER_CROWDED ? 0 : AWAY_METRES));
  work.body = body;
  work.moves_cache = true;
  solver_stance stance = solver_stance_of(body);
  solver_stance earlier = stance;
  earlier.contact_y += from.y - stance.feet.y;
  earlier.feet = from;
  work.stance = &earlier; // or the foot could swing down through a one-way top
  bool may_slip = feet_moved || stance.creased || stance.normal.y < work.min_ground_y;
  if (!may_slip && is_in_the_open(&work, stance.feet)) return true;
  solver_piece piece;
  if (!solver_slide_piece(&work, stance.feet, (lope_vec3){0, 0, 0}, PUSH_SWINGS * swing + SOLVER_TOUCH_METRES, &piece))
    return false;
  stance.contact_y += piece.stance.feet.y - stance.feet.y;
  stance.feet = piece.stance.feet;
  if (stance.grounded && (may_slip || piece.planes.count)) find_ground_again(&work, &stance);
  if (work.scratch->failed) return false;
  solver_take_stance(body, &stance);
  return true;
}
