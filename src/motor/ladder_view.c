// Finds where a character can take hold of a ladder, and where it can step off. Nothing here changes the character.
#include "motor/ladder_view.h"

#include "character/character.h"
#include "motor/motor.h"
#include "motor/side_ladder.h"

#define SENSE_METRES 0.5f // beyond the hull, on every side

bool ladder_view_of(const actor *a, uint32_t id, ladder_view *view) {
  collide_ladder section;
  if (!collide_find_ladder(a->stage->scene, a->solver.frame, id, a->c->body.position, &section)) return false;
  view->run = motor_ladder_run(&a->solver, &section, a->c->body.position.y);
  solver_hull hull = actor_hull(a);
  view->levels = motor_ladder_levels_of(&view->run, &hull);
  view->inward = body_forward((float)view->run.yaw);
  vec3s offset = point_between(view->run.position, a->c->body.position);
  view->behind = glms_vec3_dot(offset, view->inward);
  view->aside = offset.z * view->inward.x - offset.x * view->inward.z;
  view->up = a->c->body.position.y - view->run.position.y;
  return true;
}

// How far from the ladder's top a deck may be and still count as level with it.
static double deck_slack(const actor *a) { return (double)a->rules->motor.step_height + 0.05; }

static vec3s to_line(const actor *a, const ladder_view *view) {
  return vec_flat(point_between(a->c->body.position, motor_ladder_hang(&view->run, a->c->radius, 0)));
}

// ---- Taking hold

static bool plan_entry(const actor *a, const ladder_view *view, float out, motor_route *route) {
  lope_vec3 feet = a->c->body.position;
  double deck = view->up + (double)a->c->body.contact_rise;
  double top = deck < view->run.height - deck_slack(a) ? deck : view->run.height;
  double over = bounds_greater(deck, top) + 0.02;
  *route = (motor_route){.start = feet,
                         .takeoff = feet,
                         .over_front = {feet.x, view->run.position.y + over, feet.z},
                         .over_back = ladder_place(view, -ladder_hang_distance(a->c) - out, over)};
  route->end = route->over_back;
  route->end.y = view->run.position.y + bounds_greater(top - (double)a->c->radius - (double)a->c->radius, 0);
  solver_hull hull = actor_hull(a);
  if (motor_route_is_clear(&a->solver, &hull, route)) return true;
  // A tight hatch may be a little out of line.
  lope_vec3 through = route->over_back;
  if (!motor_ladder_thread(&a->solver, &hull, &through, route->end.y - through.y)) return false;
  route->end = through;
  route->over_back = (lope_vec3){through.x, route->over_back.y, through.z};
  return motor_route_is_clear(&a->solver, &hull, route);
}

// How far the body may go before it is next asked.
static float grab_distance(const actor *a) {
  return a->c->radius + glm_max(LADDER_GRAB_METRES, vec_flat_length(a->c->body.velocity) * a->stage->dt);
}

static bool can_enter_front(const actor *a, const motor_ladder_settings *settings, const ladder_view *view) {
  if (a->c->body.grounded && actor_has_any(a, settings->no_mount_with)) return false;
  if (!ladder_stick_points(a, view->inward) || fabsf(view->aside) > (float)view->run.width / 2 + 0.01f) return false;
  if (view->behind > 0 || view->behind < -grab_distance(a)) return false;
  if (view->up < ladder_lowest_hold(a) || view->up > ladder_highest_hold(a, view)) return false;
  // Not through a wall or a grating.
  lope_vec3 chest = point_offset(a->c->body.position, vec_new(0, a->c->height / 2, 0));
  float gap = -view->behind - 0.15f;
  lope_hit hit;
  return gap <= 0 || !solver_raycast(&a->solver, chest, vec_widen(glms_vec3_scale(view->inward, gap)), &hit);
}

// Over the rails, from the deck beyond them. The ladder may be sunk a little into its wall.
static bool is_at_rails(const actor *a, const ladder_view *view) {
  return view->up >= view->levels.lowest && ladder_stick_points(a, glms_vec3_negate(view->inward)) &&
         fabsf(view->aside) <= (float)view->run.width / 2 + 0.01f && view->behind <= grab_distance(a) &&
         view->behind >= -ladder_hang_distance(a->c);
}

// On any floor, heading for the place where a climber would hang, and about to run out of ground.
static bool is_at_rim(const actor *a, const ladder_view *view) {
  const character *c = a->c;
  vec3s gap = to_line(a, view), heading = glms_vec3_normalize(a->wish);
  float ahead = glms_vec3_dot(gap, heading), look = grab_distance(a) - c->radius;
  if (view->up < view->levels.first || ahead <= 0 || ahead > c->radius + MOTOR_LADDER_STEP_METRES + look ||
      vec_flat_length(vec_along(gap, heading, -ahead)) > glm_max((float)view->run.width / 2, c->radius))
    return false;
  lope_vec3 above = point_offset(c->body.position, vec_along(vec_new(0, c->radius, 0), heading, glm_min(look, ahead)));
  lope_hit floor;
  return !solver_raycast(&a->solver, above, (lope_vec3){0, -(double)c->radius - deck_slack(a), 0}, &floor);
}

static bool can_board(const actor *a, const ladder_view *view, motor_route *route) {
  return character_senses(a->c, RULESET_FOOTING) && view->up <= view->levels.highest &&
         (is_at_rails(a, view) || is_at_rim(a, view)) &&
         (plan_entry(a, view, 0, route) || plan_entry(a, view, LADDER_GRAB_METRES, route));
}

static float boarding_reach(const actor *a) {
  return ladder_hang_distance(a->c) + MOTOR_LADDER_STEP_METRES + grab_distance(a);
}

bool motor_ladder_is_near(const actor *a) {
  const character *c = a->c;
  const collide_scene *scene = a->stage->scene;
  if (c->mover != NAMES_NONE && a->rules->states[c->mover].motion.type == &motor_ladder_motion) return true;
  if (a->rules->motor.side_view) return side_ladder_find(a, &(side_ladder){0});
  lope_vec3 middle = point_offset(c->body.position, vec_new(0, c->height / 2, 0));
  if (collide_next_ladder(scene, a->solver.frame, middle, c->height / 2 + SENSE_METRES, &(collide_ladder){0}))
    return true;
  // Across a wide hatch.
  ladder_view view;
  for (collide_ladder near = {0};
       c->body.grounded && collide_next_ladder(scene, a->solver.frame, c->body.position, boarding_reach(a), &near);)
    if (ladder_view_of(a, near.id, &view) && view.behind < c->radius && view.up >= view.levels.first) return true;
  return false;
}

bool ladder_find_hold(const actor *a, const motor_ladder_settings *settings, ladder_view *view, bool *from_top,
                      motor_route *route) {
  const character *c = a->c;
  if (glms_vec3_norm(a->wish) == 0) return false;
  float reach = glm_max(c->height + grab_distance(a), boarding_reach(a));
  for (collide_ladder near = {0};
       collide_next_ladder(a->stage->scene, a->solver.frame, c->body.position, reach, &near);) {
    if (!ladder_view_of(a, near.id, view)) continue;
    *from_top = can_board(a, view, route);
    if (*from_top || can_enter_front(a, settings, view)) return true;
  }
  return false;
}

// ---- Stepping off

static bool plan_exit(const actor *a, const ladder_view *view, double top, float behind, float lift,
                      motor_route *route) {
  solver_hull hull = actor_hull(a);
  lope_vec3 feet = a->c->body.position, above = ladder_place(view, behind, top + (double)lift);
  solver_hit deck;
  if (!motor_lower_hull(&a->solver, &hull, above, lift + hull.step_height + 0.05f, &deck) ||
      deck.normal.y < glm_max(hull.min_ground_y, 0.9f))
    return false;
  *route = (motor_route){.start = feet, .takeoff = feet, .over_front = feet, .over_back = above, .end = deck.position};
  route->over_front.y = route->over_back.y = bounds_greater(above.y - (double)lift, deck.position.y) + 0.02;
  return motor_route_is_clear(&a->solver, &hull, route);
}

// The deck may be a little higher than the ladder says, and the ladder may stand a little off it. Short of the top,
// only a deck that the rails overshoot is stepped onto, as the climber reaches it.
static bool find_deck(const actor *a, const ladder_view *view, bool at_top, motor_route *route) {
  const character *c = a->c;
  double top = at_top ? view->run.height : view->up + (double)c->radius;
  if (top < view->levels.lowest) return false;
  for (int i = 0; i < 4; i += at_top ? 1 : 2) {
    float behind = c->radius + (i < 2 ? 0.1f : 0.5f), lift = 0.02f + (i % 2 ? a->rules->motor.step_height : 0);
    if (plan_exit(a, view, top, behind, lift, route) &&
        (at_top || route->end.y - view->run.position.y < view->run.height - deck_slack(a)))
      return true;
  }
  return false;
}

// `low` and `high` are from the ladder's foot.
static bool find_floor(const actor *a, const ladder_view *view, motor_side side, double low, double high,
                       motor_route *route) {
  solver_hull hull = actor_hull(a);
  double foot_y = view->run.position.y;
  return motor_ladder_step_off(&a->solver, &hull, a->c->body.position, motor_ladder_heading(&view->run, side),
                               foot_y + bounds_greater(low, view->levels.first),
                               foot_y + bounds_lesser(high, view->levels.highest), route);
}

// A climber who can go no higher takes any floor, and the one behind last.
static bool find_any_deck(const actor *a, const ladder_view *view, motor_route *route) {
  motor_side leaning = ladder_side_toward(view, a->wish);
  const motor_side sides[] = {MOTOR_AHEAD, leaning, leaning == MOTOR_LEFT ? MOTOR_RIGHT : MOTOR_LEFT, MOTOR_BEHIND};
  for (int i = 0; i < MOTOR_SIDE_COUNT; i++)
    if (find_floor(a, view, sides[i], view->levels.lowest, view->levels.highest, route)) return true;
  return false;
}

// The floor that the stick points at. Ahead is up, so a floor beyond the rungs that they go on past is taken sideways.
// With a high step, the deck may be above the waist of one who can go no higher.
static bool find_pointed_floor(const actor *a, const ladder_view *view, bool at_top, motor_route *route) {
  if (glms_vec3_norm(a->wish) == 0 || ladder_stick_points(a, view->inward)) return false;
  double low = view->up - deck_slack(a);
  double high = at_top ? view->levels.highest : view->up + (double)(LADDER_WAIST_SHARE * a->c->height);
  if (ladder_stick_points(a, glms_vec3_negate(view->inward)))
    return a->c->motion.ladder_trend == TREND_ROSE && find_floor(a, view, MOTOR_BEHIND, low, high, route);
  return find_floor(a, view, ladder_side_toward(view, a->wish), low, high, route) ||
         find_floor(a, view, MOTOR_AHEAD, low, bounds_lesser(high, view->levels.lowest), route);
}

bool ladder_find_exit(const actor *a, const ladder_view *view, bool rising, motor_route *route) {
  bool at_top = (float)(ladder_highest_hold(a, view) - view->up) < 1e-3f;
  if (find_pointed_floor(a, view, at_top, route)) return true;
  return rising && (find_deck(a, view, at_top, route) || (at_top && find_any_deck(a, view, route)));
}
