// Ladders: taking hold from the front or a floor, climbing, sliding, and stepping off.
#include "character/character.h"
#include "motor/ladder_run.h"
#include "motor/motions.h"
#include "motor/motor.h"
#include "motor/side_ladder.h"

#define GRAB_METRES 0.25f // ahead of the hull
#define SENSE_METRES 0.5f // beyond the hull, on every side
#define WAIST_SHARE 0.55f // of the hull's height: a floor up to here can be stepped off onto
#define CENTRING_SPEED 2.0f

// The stick must point at least this squarely at the ladder, or away from it.
#define MIN_SQUARE_COSINE 0.5f

typedef enum ladder_stage { STAGE_CLIMB, STAGE_HOLD, STAGE_SLIDE, STAGE_ENTER_TOP, STAGE_EXIT_TOP } ladder_stage;
typedef enum ladder_grip { GRIP_NONE, GRIP_LEFT, GRIP_RIGHT, GRIP_RAILS } ladder_grip;

// What went before decides what a stick means that could mean two things.
typedef enum ladder_trend {
  TREND_NONE,
  TREND_ROSE,    // the last move was upward, so away from the rungs is off onto a floor there, and not down
  TREND_BOARDED, // it came on at the top along `heading`, which means down for as long as it is held
} ladder_trend;

const char *motor_ladder_stage(const character *c) {
  static const char *const stages[] = {"climb", "hold", "slide", "enter_top", "exit_top"};
  return c->motion.ladder_stage <= STAGE_EXIT_TOP ? stages[c->motion.ladder_stage] : NULL;
}

// A ladder, and where the feet are against it.
typedef struct ladder_view {
  collide_ladder run;
  motor_ladder_levels levels;
  vec3s inward;        // the way a climber faces
  float behind, aside; // of the middle of its face
  double up;           // from its foot
} ladder_view;

static bool view_ladder(const actor *a, uint32_t id, ladder_view *view) {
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

static lope_vec3 ladder_place(const ladder_view *view, float behind, double up) {
  lope_vec3 place = point_offset(view->run.position, glms_vec3_scale(view->inward, behind));
  place.y += up;
  return place;
}

static float hang_distance(const character *c) { return c->radius + MOTOR_HANG_GAP_METRES; }

// The range of the feet while the hands hold rungs.
static double highest_hold(const actor *a, const ladder_view *view) { return view->run.height - (double)a->c->radius; }
static double lowest_hold(const actor *a) { return -0.8 * (double)a->c->height; }

// How far from the ladder's top a deck may be and still count as level with it.
static double deck_slack(const actor *a) { return (double)a->rules->motor.step_height + 0.05; }

static vec3s to_line(const actor *a, const ladder_view *view) {
  return vec_flat(point_between(a->c->body.position, motor_ladder_hang(&view->run, a->c->radius, 0)));
}

static bool stick_points(const actor *a, vec3s heading) {
  float push = glms_vec3_norm(a->wish);
  return push > 0 && glms_vec3_dot(a->wish, heading) >= MIN_SQUARE_COSINE * push;
}

static void notify(const actor *a, const char *name, const char *key, const char *value) {
  lope_field field = {key, {LOPE_STRING, .string = value}};
  actor_emit(a, (lope_event){.type = LOPE_EVENT_NOTIFY, .name = name, .values = &field, .value_count = key ? 1 : 0});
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
                         .over_back = ladder_place(view, -hang_distance(a->c) - out, over)};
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
  return a->c->radius + glm_max(GRAB_METRES, vec_flat_length(a->c->body.velocity) * a->stage->dt);
}

static bool can_enter_front(const actor *a, const motor_ladder_settings *settings, const ladder_view *view) {
  if (a->c->body.grounded && actor_has_any(a, settings->no_mount_with)) return false;
  if (!stick_points(a, view->inward) || fabsf(view->aside) > (float)view->run.width / 2 + 0.01f) return false;
  if (view->behind > 0 || view->behind < -grab_distance(a)) return false;
  if (view->up < lowest_hold(a) || view->up > highest_hold(a, view)) return false;
  // Not through a wall or a grating.
  lope_vec3 chest = point_offset(a->c->body.position, vec_new(0, a->c->height / 2, 0));
  float gap = -view->behind - 0.15f;
  lope_hit hit;
  return gap <= 0 || !solver_raycast(&a->solver, chest, vec_widen(glms_vec3_scale(view->inward, gap)), &hit);
}

// Over the rails, from the deck beyond them. The ladder may be sunk a little into its wall.
static bool is_at_rails(const actor *a, const ladder_view *view) {
  return view->up >= view->levels.lowest && stick_points(a, glms_vec3_negate(view->inward)) &&
         fabsf(view->aside) <= (float)view->run.width / 2 + 0.01f && view->behind <= grab_distance(a) &&
         view->behind >= -hang_distance(a->c);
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
         (plan_entry(a, view, 0, route) || plan_entry(a, view, GRAB_METRES, route));
}

static float boarding_reach(const actor *a) {
  return hang_distance(a->c) + MOTOR_LADDER_STEP_METRES + grab_distance(a);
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
    if (view_ladder(a, near.id, &view) && view.behind < c->radius && view.up >= view.levels.first) return true;
  return false;
}

// The ladder that the body is walking into, or onto. `route` is filled for an entry from a floor.
static bool find_ladder(const actor *a, const motor_ladder_settings *settings, ladder_view *view, bool *from_top,
                        motor_route *route) {
  const character *c = a->c;
  if (glms_vec3_norm(a->wish) == 0) return false;
  float reach = glm_max(c->height + grab_distance(a), boarding_reach(a));
  for (collide_ladder near = {0};
       collide_next_ladder(a->stage->scene, a->solver.frame, c->body.position, reach, &near);) {
    if (!view_ladder(a, near.id, view)) continue;
    *from_top = can_board(a, view, route);
    if (*from_top || can_enter_front(a, settings, view)) return true;
  }
  return false;
}

static bool ladder_allows(actor *a, const ruleset_motion *motion, text *why) {
  ladder_view view;
  motor_route route;
  bool from_top;
  bool side_view = a->rules->motor.side_view;
  if (side_view ? side_ladder_is_wanted(a, motion->settings, &(side_ladder){0})
                : find_ladder(a, motion->settings, &view, &from_top, &route))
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
  if (!find_ladder(a, settings, &view, &from_top, &route)) return false;
  a->c->motion.ladder = view.run.id;
  a->c->motion.ladder_stage = from_top ? STAGE_ENTER_TOP : STAGE_CLIMB;
  if (from_top) motor_route_begin(a, &route, view.run.carrier, 0, settings->transition_ticks);
  if (from_top && view.up >= view.levels.lowest && !stick_points(a, glms_vec3_negate(view.inward))) {
    a->c->motion.ladder_trend = TREND_BOARDED;
    a->c->motion.heading = body_yaw_of(a->wish);
  }
  notify(a, "ladder_enter", "from", from_top ? "top" : a->c->body.grounded ? "bottom" : "air");
  return true;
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

static motor_side side_toward(const ladder_view *view, vec3s way) {
  return glms_vec3_dot(way, motor_ladder_heading(&view->run, MOTOR_LEFT)) > 0 ? MOTOR_LEFT : MOTOR_RIGHT;
}

// A climber who can go no higher takes any floor, and the one behind last.
static bool find_any_deck(const actor *a, const ladder_view *view, motor_route *route) {
  motor_side leaning = side_toward(view, a->wish);
  const motor_side sides[] = {MOTOR_AHEAD, leaning, leaning == MOTOR_LEFT ? MOTOR_RIGHT : MOTOR_LEFT, MOTOR_BEHIND};
  for (int i = 0; i < MOTOR_SIDE_COUNT; i++)
    if (find_floor(a, view, sides[i], view->levels.lowest, view->levels.highest, route)) return true;
  return false;
}

// The floor that the stick points at. Ahead is up, so a floor beyond the rungs that they go on past is taken sideways.
static bool find_pointed_floor(const actor *a, const ladder_view *view, motor_route *route) {
  if (glms_vec3_norm(a->wish) == 0 || stick_points(a, view->inward)) return false;
  double low = view->up - deck_slack(a), high = view->up + (double)(WAIST_SHARE * a->c->height);
  if (stick_points(a, glms_vec3_negate(view->inward)))
    return a->c->motion.ladder_trend == TREND_ROSE && find_floor(a, view, MOTOR_BEHIND, low, high, route);
  return find_floor(a, view, side_toward(view, a->wish), low, high, route) ||
         find_floor(a, view, MOTOR_AHEAD, low, bounds_lesser(high, view->levels.lowest), route);
}

static bool begin_exit(actor *a, const motor_ladder_settings *settings, const ladder_view *view, bool rising) {
  bool at_top = (float)(highest_hold(a, view) - view->up) < 1e-3f;
  motor_route route;
  if (!find_pointed_floor(a, view, &route) &&
      !(rising && (find_deck(a, view, at_top, &route) || (at_top && find_any_deck(a, view, &route)))))
    return false;
  motor_route_begin(a, &route, view->run.carrier, 0, settings->transition_ticks);
  a->c->motion.ladder_stage = STAGE_EXIT_TOP;
  a->c->motion.lands = true;
  notify(a, "ladder_exit", "to", "top");
  return true;
}

// One who has stepped off backward waits for the stick to turn, which would otherwise lead straight down the hatch.
static bool faces_hatch(const actor *a) {
  ladder_view view;
  return a->c->body.grounded && view_ladder(a, a->c->motion.ladder, &view) && stick_points(a, view.inward) &&
         view.behind < -hang_distance(a->c) - a->c->radius;
}

// ---- Climbing

// From -1 to 1. Toward the ladder is up, so that walking on is all it takes at either end. A climber who looks along
// the wall goes up with the stick's forward.
static float climb_input(const actor *a, const ladder_view *view) {
  float push = glms_vec3_norm(a->wish), inward = glms_vec3_dot(a->wish, view->inward);
  if (a->c->motion.ladder_trend == TREND_BOARDED) return -push;
  if (fabsf(inward) >= MIN_SQUARE_COSINE * push) return inward < 0 ? -push : push;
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

static bool climb(actor *a, const motor_ladder_settings *settings, const ladder_view *view, motion_request *request) {
  character *c = a->c;
  float dt = a->stage->dt, pace = actor_has_any(a, settings->fast_with) ? settings->fast_speed : settings->speed;
  bool slides = actor_has_any(a, settings->slide_with);
  if (c->motion.ladder_trend == TREND_BOARDED && !stick_points(a, body_forward(c->motion.heading)))
    c->motion.ladder_trend = TREND_NONE;
  float speed = slides ? -settings->slide_speed : climb_input(a, view) * pace * c->gait.speed_factor;
  float room = (float)(highest_hold(a, view) - view->up);
  if (!slides && c->motion.ladder_trend != TREND_BOARDED && begin_exit(a, settings, view, speed > 0))
    return motor_route_follow(a, request);
  if (speed != 0 && c->motion.ladder_trend != TREND_BOARDED)
    c->motion.ladder_trend = speed > 0 ? TREND_ROSE : TREND_NONE;
  if (speed > 0 && speed * dt > room) speed = room < 1e-3f ? 0 : room / dt;

  c->motion.ladder_stage = (uint8_t)(slides ? STAGE_SLIDE : speed != 0 ? STAGE_CLIMB : STAGE_HOLD);
  take_grip(a, settings, view->up);
  vec3s off_line = point_between(c->body.position, ladder_place(view, -hang_distance(c), view->up));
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
  float speed = slides ? -settings->slide_speed : side_ladder_input(a) * pace;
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
  return fabsf(view->behind) <= reach && fabsf(view->aside) <= (float)view->run.width / 2 + GRAB_METRES &&
         view->up >= lowest_hold(a) && view->up <= view->run.height + (double)reach;
}

static bool ladder_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  if (a->rules->motor.side_view) return climb_in_side_view(a, motion->settings, request);
  ladder_view view;
  if (!view_ladder(a, a->c->motion.ladder, &view) || !(in_transition(a->c) || within_reach(a, &view))) return false;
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
  return body->grounded && !(view_ladder(a, a->c->motion.ladder, &view) && view.up >= view.levels.first &&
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
    else if (view_ladder(a, c->motion.ladder, &view) && within_reach(a, &view) && !in_transition(c))
      c->body.velocity = glms_vec3_scale(view.inward, -settings->push_off_speed);
    notify(a, "ladder_exit", "to", "air");
  }
  notify(a, "ladder_reset", NULL, NULL);
}

vec3s motor_ladder_wish(const actor *a, lope_vec3 floor) {
  const character *c = a->c;
  ladder_view view;
  if (in_transition(c) || !view_ladder(a, c->motion.ladder, &view)) return glms_vec3_zero();
  vec3s up = view.inward, down = glms_vec3_negate(up), way = point_between(c->body.position, floor);
  double level = floor.y - view.run.position.y;
  if (level < view.levels.first || way.y < 0) return down;
  if (way.y > 0.8f * WAIST_SHARE * c->height && view.up < highest_hold(a, &view) - 1e-3) return up;
  float inward = glms_vec3_dot(glms_vec3_normalize(vec_flat(way)), view.inward);
  if (inward < -GLM_SQRT1_2f) return c->motion.ladder_trend == TREND_ROSE || way.y < c->radius ? down : up;
  if (inward > GLM_SQRT1_2f && level >= view.levels.lowest) return up;
  return motor_ladder_heading(&view.run, side_toward(&view, way));
}

bool motor_ladder_in_hand(const actor *a, collide_ladder *run) {
  // A client is not told which ladder another player climbs.
  collide_ladder near = {.id = a->c->motion.ladder};
  if (!near.id) collide_next_ladder(a->stage->scene, a->solver.frame, a->c->body.position, a->c->height, &near);
  ladder_view view;
  if (!view_ladder(a, near.id, &view)) return false;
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
