// Ladders: taking hold from the front or the deck, climbing, sliding, and stepping off at either end.
#include "character/character.h"
#include "collide/volumes.h"
#include "motor/motions.h"
#include "motor/motor.h"
#include "motor/route.h"

#define GRAB_METRES 0.25f     // ahead of the hull
#define HANG_GAP_METRES 0.05f // between the hull and the rungs
#define CENTRING_SPEED 2.0f

// The rails may stand this far above the deck, as those of real ladders do.
#define OVERSHOOT_METRES 1.25

// The stick must point at least this squarely at the ladder, or away from it.
#define MIN_SQUARE_COSINE 0.5f

typedef enum ladder_stage { STAGE_CLIMB, STAGE_HOLD, STAGE_SLIDE, STAGE_ENTER_TOP, STAGE_EXIT_TOP } ladder_stage;
typedef enum ladder_grip { GRIP_NONE, GRIP_LEFT, GRIP_RIGHT, GRIP_RAILS } ladder_grip;

const char *motor_ladder_stage(const character *c) {
  static const char *const stages[] = {"climb", "hold", "slide", "enter_top", "exit_top"};
  return c->motion.ladder_stage <= STAGE_EXIT_TOP ? stages[c->motion.ladder_stage] : NULL;
}

// A ladder, and where the feet are against it.
typedef struct ladder_view {
  const collide_ladder *ladder;
  vec3s inward;        // the way a climber faces
  float behind, aside; // of the middle of its face
  double up;           // from its foot
} ladder_view;

static bool view_ladder(const actor *a, uint32_t id, ladder_view *view) {
  view->ladder = slots_find(&a->stage->scene->ladders, id);
  if (!view->ladder) return false;
  view->inward = body_forward((float)view->ladder->yaw);
  vec3s offset = point_between(view->ladder->position, a->c->body.position);
  view->behind = glms_vec3_dot(offset, view->inward);
  view->aside = offset.z * view->inward.x - offset.x * view->inward.z;
  view->up = a->c->body.position.y - view->ladder->position.y;
  return true;
}

static lope_vec3 ladder_place(const ladder_view *view, float behind, double up) {
  lope_vec3 place = point_offset(view->ladder->position, glms_vec3_scale(view->inward, behind));
  place.y += up;
  return place;
}

static float hang_distance(const character *c) { return c->radius + HANG_GAP_METRES; }

// The range of the feet while the hands hold rungs.
static double highest_hold(const actor *a, const ladder_view *view) {
  return view->ladder->height - (double)a->c->radius;
}
static double lowest_hold(const actor *a) { return -0.8 * (double)a->c->height; }

// How far from the ladder's top a deck may be and still count as level with it.
static double deck_slack(const actor *a) { return (double)a->rules->motor.step_height + 0.05; }

static double lowest_deck(const actor *a, const ladder_view *view) {
  double height = view->ladder->height;
  return height - bounds_greater(bounds_lesser(OVERSHOOT_METRES, height / 2), deck_slack(a));
}

static void notify(const actor *a, const char *name, const char *key, const char *value) {
  lope_field field = {key, {LOPE_STRING, .string = value}};
  actor_emit(a, (lope_event){.type = LOPE_EVENT_NOTIFY, .name = name, .values = &field, .value_count = key ? 1 : 0});
}

// ---- Taking hold

static bool plan_entry(const actor *a, const ladder_view *view, float out, motor_route *route) {
  lope_vec3 feet = a->c->body.position;
  double deck = view->up + (double)a->c->body.contact_rise;
  double top = deck < view->ladder->height - deck_slack(a) ? deck : view->ladder->height;
  double over = bounds_greater(deck, top) + 0.02;
  *route = (motor_route){.start = feet,
                         .takeoff = feet,
                         .over_front = {feet.x, view->ladder->position.y + over, feet.z},
                         .over_back = ladder_place(view, -hang_distance(a->c) - out, over)};
  route->end = route->over_back;
  route->end.y = view->ladder->position.y + bounds_greater(top - (double)a->c->radius - (double)a->c->radius, 0);
  solver_hull hull = actor_hull(a);
  return motor_route_is_clear(&a->solver, &hull, route);
}

// How far the body may go before it is next asked.
static float grab_distance(const actor *a) {
  return a->c->radius + glm_max(GRAB_METRES, vec_flat_length(a->c->body.velocity) * a->stage->dt);
}

static bool can_enter_front(const actor *a, const motor_ladder_settings *settings, const ladder_view *view) {
  if (a->c->body.grounded && actor_has_any(a, settings->no_mount_with)) return false;
  if (view->behind > 0 || view->behind < -grab_distance(a)) return false;
  if (view->up < lowest_hold(a) || view->up > highest_hold(a, view)) return false;
  // Not through a wall or a grating.
  lope_vec3 chest = point_offset(a->c->body.position, vec_new(0, a->c->height / 2, 0));
  float gap = -view->behind - 0.15f;
  lope_hit hit;
  return gap <= 0 || !collide_raycast(a->stage->scene, chest, vec_widen(glms_vec3_scale(view->inward, gap)), &hit);
}

// The ladder may be sunk a little into its wall.
static bool can_enter_top(const actor *a, const ladder_view *view, motor_route *route) {
  return character_senses(a->c, RULESET_FOOTING) && view->behind <= grab_distance(a) &&
         view->behind >= -hang_distance(a->c) && view->up >= lowest_deck(a, view) &&
         view->up <= view->ladder->height + deck_slack(a) &&
         (plan_entry(a, view, 0, route) || plan_entry(a, view, GRAB_METRES, route));
}

// The ladder that the body is walking into, or onto. `route` is filled for an entry from the deck.
static bool find_ladder(const actor *a, const motor_ladder_settings *settings, ladder_view *view, bool *from_top,
                        motor_route *route) {
  const character *c = a->c;
  float push = glms_vec3_norm(a->wish);
  if (push == 0) return false;
  float reach = c->height + grab_distance(a);
  for (uint32_t id = 0; collide_ladders_near(a->stage->scene, c->body.position, reach, id, &id, 1);) {
    if (!view_ladder(a, id, view) || fabsf(view->aside) > (float)view->ladder->width / 2 + 0.01f) continue;
    float square = glms_vec3_dot(a->wish, view->inward) / push;
    *from_top = square < 0;
    if (fabsf(square) < MIN_SQUARE_COSINE) continue;
    if (*from_top ? can_enter_top(a, view, route) : can_enter_front(a, settings, view)) return true;
  }
  return false;
}

static bool ladder_allows(actor *a, const ruleset_motion *motion, text *why) {
  ladder_view view;
  motor_route route;
  bool from_top;
  if (find_ladder(a, motion->settings, &view, &from_top, &route)) return true;
  text_add(why, "not walking into the front of a ladder, or onto one from its deck");
  return false;
}

static bool ladder_begin(actor *a, const ruleset_motion *motion) {
  const motor_ladder_settings *settings = motion->settings;
  ladder_view view;
  motor_route route;
  bool from_top;
  if (!find_ladder(a, settings, &view, &from_top, &route)) return false;
  a->c->motion.ladder = view.ladder->id;
  a->c->motion.ladder_stage = from_top ? STAGE_ENTER_TOP : STAGE_CLIMB;
  if (from_top) motor_route_begin(a, &route, 0, 0, settings->transition_ticks);
  notify(a, "ladder_enter", "from", from_top ? "top" : a->c->body.grounded ? "bottom" : "air");
  return true;
}

// ---- Stepping onto the deck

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
static bool begin_exit(actor *a, const motor_ladder_settings *settings, const ladder_view *view, bool at_top) {
  character *c = a->c;
  double top = at_top ? view->ladder->height : view->up + (double)c->radius;
  if (top < lowest_deck(a, view)) return false;
  for (int i = 0; i < 4; i += at_top ? 1 : 2) {
    float behind = c->radius + (i < 2 ? 0.1f : 0.5f), lift = 0.02f + (i % 2 ? a->rules->motor.step_height : 0);
    motor_route route;
    if (!plan_exit(a, view, top, behind, lift, &route)) continue;
    if (!at_top && route.end.y - view->ladder->position.y >= view->ladder->height - deck_slack(a)) continue;
    motor_route_begin(a, &route, 0, 0, settings->transition_ticks);
    c->motion.ladder_stage = STAGE_EXIT_TOP;
    c->motion.lands = true;
    notify(a, "ladder_exit", "to", "top");
    return true;
  }
  return false;
}

// ---- Climbing

// From -1 to 1. Toward the ladder is up, so that walking on is all it takes at either end. A climber who looks along
// the wall goes up with the stick's forward.
static float climb_input(const actor *a, const ladder_view *view) {
  float push = glms_vec3_norm(a->wish), inward = glms_vec3_dot(a->wish, view->inward);
  if (fabsf(inward) >= MIN_SQUARE_COSINE * push) return inward < 0 ? -push : push;
  float forward = glms_vec3_dot(a->wish, body_forward(a->c->input.yaw));
  return fabsf(forward) < 0.01f ? 0 : forward;
}

static void take_grip(actor *a, const motor_ladder_settings *settings, const ladder_view *view) {
  static const char *const hands[] = {NULL, "left", "right", "rails"};
  character_motion *record = &a->c->motion;
  double cycles = view->up / (2 * (double)settings->rung);
  record->cycle = (float)(cycles - floor(cycles));
  ladder_grip grip = record->ladder_stage == STAGE_SLIDE ? GRIP_RAILS : record->cycle < 0.5f ? GRIP_LEFT : GRIP_RIGHT;
  if (grip != record->ladder_grip) notify(a, "ladder_hand", "hand", hands[grip]);
  record->ladder_grip = (uint8_t)grip;
}

static bool climb(actor *a, const motor_ladder_settings *settings, const ladder_view *view, motion_request *request) {
  character *c = a->c;
  float dt = a->stage->dt, pace = actor_has_any(a, settings->fast_with) ? settings->fast_speed : settings->speed;
  bool slides = actor_has_any(a, settings->slide_with);
  float speed = slides ? -settings->slide_speed : climb_input(a, view) * pace * c->gait.speed_factor;
  float room = (float)(highest_hold(a, view) - view->up);
  if (speed > 0 && begin_exit(a, settings, view, room < 1e-3f)) return motor_route_follow(a, request);
  if (speed > 0 && speed * dt > room) speed = room < 1e-3f ? 0 : room / dt;

  c->motion.ladder_stage = (uint8_t)(slides ? STAGE_SLIDE : speed != 0 ? STAGE_CLIMB : STAGE_HOLD);
  take_grip(a, settings, view);
  vec3s off_line = point_between(c->body.position, ladder_place(view, -hang_distance(c), view->up));
  *request = (motion_request){SOLVER_FLY, motor_approach(glms_vec3_zero(), vec_flat(off_line), CENTRING_SPEED * dt)};
  request->delta.y = speed * dt;
  c->body.velocity = vec_new(0, speed, 0);
  c->motion.lands = speed <= 0;
  return true;
}

static bool in_transition(const character *c) { return c->motion.ladder_stage >= STAGE_ENTER_TOP; }

// A teleport, or a push from a moving collider, takes the body off the ladder.
static bool within_reach(const actor *a, const ladder_view *view) {
  float reach = a->c->radius + 1;
  return fabsf(view->behind) <= reach && fabsf(view->aside) <= (float)view->ladder->width / 2 + GRAB_METRES &&
         view->up >= lowest_hold(a) && view->up <= view->ladder->height + (double)reach;
}

static bool ladder_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  ladder_view view;
  if (!view_ladder(a, a->c->motion.ladder, &view) || !within_reach(a, &view)) return false;
  motor_turn_toward(a, (float)view.ladder->yaw);
  return in_transition(a->c) ? motor_route_follow(a, request) : climb(a, motion->settings, &view, request);
}

static bool ladder_resolve(actor *a, const ruleset_motion *motion, const solver_report *report) {
  (void)motion;
  (void)report;
  character_motion *record = &a->c->motion;
  if (!in_transition(a->c)) {
    record->finished = record->lands && a->c->body.grounded;
    if (record->finished) notify(a, "ladder_exit", "to", "bottom");
  } else if (!motor_route_kept(a)) {
    return false;
  } else if (motor_route_is_done(&record->route)) {
    record->finished = record->ladder_stage == STAGE_EXIT_TOP;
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
    if (view_ladder(a, c->motion.ladder, &view) && within_reach(a, &view) && !in_transition(c))
      c->body.velocity = glms_vec3_scale(view.inward, -settings->push_off_speed);
    notify(a, "ladder_exit", "to", "air");
  }
  notify(a, "ladder_reset", NULL, NULL);
}

const motion_type motor_ladder_motion = {.name = "ladder",
                                         .sets_facing = true,
                                         .anchored = true,
                                         .spatial = true,
                                         .allows = ladder_allows,
                                         .begin = ladder_begin,
                                         .simulate = ladder_simulate,
                                         .resolve = ladder_resolve,
                                         .end = ladder_end};
