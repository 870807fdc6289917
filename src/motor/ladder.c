// The ladder motion: its stages, from taking hold through climbing and sliding to stepping off.
#include "character/character.h"
#include "motor/ladder_view.h"
#include "motor/motor.h"
#include "motor/side_ladder.h"

#define CENTRING_SPEED 2.0f

typedef enum ladder_stage { STAGE_CLIMB, STAGE_HOLD, STAGE_SLIDE, STAGE_ENTER_TOP, STAGE_EXIT_TOP } ladder_stage;
typedef enum ladder_grip { GRIP_NONE, GRIP_LEFT, GRIP_RIGHT, GRIP_RAILS } ladder_grip;

const char *motor_ladder_stage(const character *c) {
  static const char *const stages[] = {"climb", "hold", "slide", "enter_top", "exit_top"};
  return c->motion.ladder_stage <= STAGE_EXIT_TOP ? stages[c->motion.ladder_stage] : NULL;
}

static void notify(const actor *a, const char *name, const char *key, const char *value) {
  lope_field field = {key, {LOPE_STRING, .string = value}};
  actor_emit(a, (lope_event){.type = LOPE_EVENT_NOTIFY, .name = name, .values = &field, .value_count = key ? 1 : 0});
}

// ---- Taking hold

static bool ladder_allows(actor *a, const ruleset_motion *motion, text *why) {
  ladder_view view;
  motor_route route;
  bool from_top;
  bool side_view = a->rules->motor.side_view;
  if (side_view ? side_ladder_is_wanted(a, motion->settings, &(side_ladder){0})
                : ladder_find_hold(a, motion->settings, &view, &from_top, &route))
    return true;
  text_add(why, side_view ? "the stick does not point up or down a ladder"
                          : "not walking into the front of a ladder, or onto one from its deck");
  return false;
}

static bool begin_in_side_view(actor *a, const motor_ladder_settings *settings) {
  side_ladder ladder;
  if (!side_ladder_is_wanted(a, settings, &ladder)) return false;
  a->c->motion.ladder = ladder.id;
  notify(a, "ladder_enter", "from", !a->c->body.grounded ? "air" : side_ladder_input(a) < 0 ? "top" : "bottom");
  return true;
}

static bool ladder_begin(actor *a, const ruleset_motion *motion) {
  const motor_ladder_settings *settings = motion->settings;
  if (a->rules->motor.side_view) return begin_in_side_view(a, settings);
  ladder_view view;
  motor_route route;
  bool from_top;
  if (!ladder_find_hold(a, settings, &view, &from_top, &route)) return false;
  a->c->motion.ladder = view.run.id;
  a->c->motion.ladder_stage = from_top ? STAGE_ENTER_TOP : STAGE_CLIMB;
  if (from_top) motor_route_begin(a, &route, view.run.carrier, 0, settings->transition_ticks);
  if (from_top && view.up >= view.levels.lowest && !ladder_stick_points(a, glms_vec3_negate(view.inward))) {
    a->c->motion.ladder_trend = TREND_BOARDED;
    a->c->motion.heading = body_yaw_of(a->wish);
  }
  notify(a, "ladder_enter", "from", from_top ? "top" : a->c->body.grounded ? "bottom" : "air");
  return true;
}

// ---- Stepping off

static bool begin_exit(actor *a, const motor_ladder_settings *settings, const ladder_view *view, bool rising) {
  motor_route route;
  if (!ladder_find_exit(a, view, rising, &route)) return false;
  motor_route_begin(a, &route, view->run.carrier, 0, settings->transition_ticks);
  a->c->motion.ladder_stage = STAGE_EXIT_TOP;
  a->c->motion.lands = true;
  notify(a, "ladder_exit", "to", "top");
  return true;
}

// One who has stepped off backward waits for the stick to turn, which would otherwise lead straight down the hatch.
static bool faces_hatch(const actor *a) {
  ladder_view view;
  return a->c->body.grounded && ladder_view_of(a, a->c->motion.ladder, &view) && ladder_stick_points(a, view.inward) &&
         view.behind < -ladder_hang_distance(a->c) - a->c->radius;
}

// ---- Climbing

// From -1 to 1. Toward the ladder is up, so that walking on is all it takes at either end. A climber who looks along
// the wall goes up with the stick's forward.
static float climb_input(const actor *a, const ladder_view *view) {
  float push = glms_vec3_norm(a->wish), inward = glms_vec3_dot(a->wish, view->inward);
  if (a->c->motion.ladder_trend == TREND_BOARDED) return -push;
  if (fabsf(inward) >= LADDER_MIN_SQUARE_COSINE * push) return inward < 0 ? -push : push;
  float forward = glms_vec3_dot(a->wish, body_forward(a->c->input.yaw));
  return fabsf(forward) < 0.01f ? 0 : forward;
}

static void take_grip(actor *a, const motor_ladder_settings *settings, double up) {
  static const char *const hands[] = {NULL, "left", "right", "rails"};
  character_motion *record = &a->c->motion;
  double cycles = up / (2 * (double)settings->rung);
  record->cycle = (float)(cycles - floor(cycles));
  ladder_grip grip = record->ladder_stage == STAGE_SLIDE ? GRIP_RAILS : record->cycle < 0.5f ? GRIP_LEFT : GRIP_RIGHT;
  if (grip != record->ladder_grip) notify(a, "ladder_hand", "hand", hands[grip]);
  record->ladder_grip = (uint8_t)grip;
}

// Closing on the ladder's line would hold the hull against the rim of a hatch that it must give way to.
static bool meets_rim(const actor *a, vec3s delta) {
  solver_hull hull = actor_hull(a);
  solver_hit hit;
  return delta.y != 0 && solver_sweep(&a->solver, &hull, a->c->body.position, delta, &hit) &&
         (delta.y > 0 ? -hit.normal.y : hit.normal.y) > 0.05f && fabsf(hit.normal.y) < 0.99f;
}

// A drift carries a climber up or down the ladder, but never off it.
static float with_drift(const actor *a, float speed) {
  float lift = motor_drift(a).y;
  return lift == 0 ? speed : speed + lift;
}

static bool climb(actor *a, const motor_ladder_settings *settings, const ladder_view *view, motion_request *request) {
  character *c = a->c;
  float dt = a->stage->dt, pace = actor_has_any(a, settings->fast_with) ? settings->fast_speed : settings->speed;
  bool slides = actor_has_any(a, settings->slide_with);
  if (c->motion.ladder_trend == TREND_BOARDED && !ladder_stick_points(a, body_forward(c->motion.heading)))
    c->motion.ladder_trend = TREND_NONE;
  float speed = with_drift(a, slides ? -settings->slide_speed : climb_input(a, view) * pace * c->gait.speed_factor);
  float room = (float)(ladder_highest_hold(a, view) - view->up);
  if (!slides && c->motion.ladder_trend != TREND_BOARDED && begin_exit(a, settings, view, speed > 0))
    return motor_route_follow(a, request);
  if (speed != 0 && c->motion.ladder_trend != TREND_BOARDED)
    c->motion.ladder_trend = speed > 0 ? TREND_ROSE : TREND_NONE;
  if (speed > 0 && speed * dt > room) speed = room < 1e-3f ? 0 : room / dt;

  c->motion.ladder_stage = (uint8_t)(slides ? STAGE_SLIDE : speed != 0 ? STAGE_CLIMB : STAGE_HOLD);
  take_grip(a, settings, view->up);
  vec3s off_line = point_between(c->body.position, ladder_place(view, -ladder_hang_distance(c), view->up));
  *request = (motion_request){SOLVER_FLY, motor_approach(glms_vec3_zero(), vec_flat(off_line), CENTRING_SPEED * dt)};
  request->delta.y = speed * dt;
  if (meets_rim(a, request->delta)) request->delta = vec_new(0, speed * dt, 0);
  c->body.velocity = vec_new(0, speed, 0);
  c->motion.lands = speed <= 0;
  return true;
}

static bool climb_in_side_view(actor *a, const motor_ladder_settings *settings, motion_request *request) {
  character *c = a->c;
  side_ladder ladder;
  if (!side_ladder_find(a, &ladder)) return false;
  float pace = (actor_has_any(a, settings->fast_with) ? settings->fast_speed : settings->speed) * c->gait.speed_factor;
  bool slides = actor_has_any(a, settings->slide_with);
  float speed = with_drift(a, slides ? -settings->slide_speed : side_ladder_input(a) * pace);
  const char *left_for = side_ladder_climb(a, &ladder, speed, pace, request);
  c->motion.ladder = ladder.id;
  c->motion.finished = left_for != NULL;
  if (left_for) notify(a, "ladder_exit", "to", left_for);
  c->motion.ladder_stage = (uint8_t)(slides ? STAGE_SLIDE : c->body.velocity.y != 0 ? STAGE_CLIMB : STAGE_HOLD);
  if (!left_for) take_grip(a, settings, c->body.position.y - ladder.foot);
  return !left_for;
}

static bool in_transition(const character *c) { return c->motion.ladder_stage >= STAGE_ENTER_TOP; }

// A teleport, or a push from a moving collider, takes the body off the ladder.
static bool within_reach(const actor *a, const ladder_view *view) {
  float reach = a->c->radius + 1;
  return fabsf(view->behind) <= reach && fabsf(view->aside) <= (float)view->run.width / 2 + LADDER_GRAB_METRES &&
         view->up >= ladder_lowest_hold(a) && view->up <= view->run.height + (double)reach;
}

static bool ladder_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  if (a->rules->motor.side_view) return climb_in_side_view(a, motion->settings, request);
  ladder_view view;
  if (!ladder_view_of(a, a->c->motion.ladder, &view) || !(in_transition(a->c) || within_reach(a, &view))) return false;
  a->c->motion.ladder = view.run.id;
  motor_turn_toward(a, (float)view.run.yaw);
  return in_transition(a->c) ? motor_route_follow(a, request) : climb(a, motion->settings, &view, request);
}

// The round foot also comes to rest on the rim of a tight hatch, which it can slip past.
static bool is_at_bottom(const actor *a) {
  const solver_body *body = &a->c->body;
  solver_hull hull = actor_hull(a);
  lope_vec3 feet = body->position;
  ladder_view view;
  return body->grounded && !(ladder_view_of(a, a->c->motion.ladder, &view) && view.up >= view.levels.first &&
                             motor_ladder_thread(&a->solver, &hull, &feet, -hull.radius));
}

static bool ladder_resolve(actor *a, const ruleset_motion *motion, const solver_report *report) {
  (void)motion;
  (void)report;
  character_motion *record = &a->c->motion;
  if (!in_transition(a->c)) {
    record->finished = record->lands && is_at_bottom(a);
    if (record->finished) notify(a, "ladder_exit", "to", "bottom");
  } else if (!motor_route_kept(a)) {
    return false;
  } else if (motor_route_is_done(&record->route)) {
    record->finished = record->ladder_stage == STAGE_EXIT_TOP;
    if (record->finished) record->cycle = 1;
    if (record->finished && faces_hatch(a)) return true;
    record->ladder_stage = STAGE_HOLD;
  }
  return !record->finished;
}

static void ladder_end(actor *a, const ruleset_motion *motion) {
  const motor_ladder_settings *settings = motion->settings;
  character *c = a->c;
  ladder_view view;
  if (!c->motion.ladder) return;
  c->body.velocity = glms_vec3_zero();
  if (!c->motion.finished) {
    if (a->rules->motor.side_view)
      c->body.velocity = glms_vec3_scale(a->wish, settings->push_off_speed);
    else if (ladder_view_of(a, c->motion.ladder, &view) && within_reach(a, &view) && !in_transition(c))
      c->body.velocity = glms_vec3_scale(view.inward, -settings->push_off_speed);
    notify(a, "ladder_exit", "to", "air");
  }
  notify(a, "ladder_reset", NULL, NULL);
}

vec3s motor_ladder_wish(const actor *a, lope_vec3 floor) {
  const character *c = a->c;
  ladder_view view;
  if (in_transition(c) || !ladder_view_of(a, c->motion.ladder, &view)) return glms_vec3_zero();
  vec3s up = view.inward, down = glms_vec3_negate(up), way = point_between(c->body.position, floor);
  double level = floor.y - view.run.position.y;
  if (level < view.levels.first || way.y < 0) return down;
  if (way.y > 0.8f * LADDER_WAIST_SHARE * c->height && view.up < ladder_highest_hold(a, &view) - 1e-3) return up;
  float inward = glms_vec3_dot(glms_vec3_normalize(vec_flat(way)), view.inward);
  if (inward < -GLM_SQRT1_2f) return c->motion.ladder_trend == TREND_ROSE || way.y < c->radius ? down : up;
  if (inward > GLM_SQRT1_2f && level >= view.levels.lowest) return up;
  return motor_ladder_heading(&view.run, ladder_side_toward(&view, way));
}

bool motor_ladder_in_hand(const actor *a, collide_ladder *run) {
  // A client is not told which ladder another player climbs.
  collide_ladder near = {.id = a->c->motion.ladder};
  if (!near.id) collide_next_ladder(a->stage->scene, a->solver.frame, a->c->body.position, a->c->height, &near);
  ladder_view view;
  if (!ladder_view_of(a, near.id, &view)) return false;
  *run = view.run;
  return true;
}

static uint32_t ladder_carrier(const actor *a) {
  side_ladder seen;
  if (a->rules->motor.side_view) return side_ladder_find(a, &seen) ? seen.carrier : 0;
  collide_ladder ladder;
  return collide_find_ladder(a->stage->scene, a->solver.frame, a->c->motion.ladder, a->c->body.position, &ladder)
             ? ladder.carrier
             : 0;
}

const motion_type motor_ladder_motion = {.name = "ladder",
                                         .sets_facing = true,
                                         .anchored = true,
                                         .spatial = true,
                                         .allows = ladder_allows,
                                         .begin = ladder_begin,
                                         .simulate = ladder_simulate,
                                         .resolve = ladder_resolve,
                                         .end = ladder_end,
                                         .carrier = ladder_carrier};
