// The motion that carries out a planned traversal.
#include "motor/traversal.h"

#include "base/ticks.h"
#include "character/character.h"

static bool plan_now(const actor *a, const ruleset_motion *motion, motor_traversal *plan, text *why) {
  motor_stance stance = motor_stance_of(a);
  return motor_plan_traversal(a, motion->settings, &stance, plan, why);
}

static bool traversal_allows(actor *a, const ruleset_motion *motion, text *why) {
  motor_traversal plan;
  return plan_now(a, motion, &plan, why);
}

static void announce(const actor *a, const motor_traversal *plan) {
  const lope_field values[] = {
      {"row", {LOPE_STRING, .string = plan->row}},
      {"height", {LOPE_NUMBER, .number = plan->ledge.height}},
      {"depth", {LOPE_NUMBER, .number = plan->ledge.depth}},
      {"distance", {LOPE_NUMBER, .number = plan->ledge.distance}},
      {"seconds", {LOPE_NUMBER, .number = (double)a->c->motion.length / a->stage->tick_rate}},
      {"position", {LOPE_VECTOR, .vector = plan->ledge.front}},
      {"normal", {LOPE_VECTOR, .vector = vec_widen(glms_vec3_negate(plan->ledge.inward))}},
      {"animation", {LOPE_STRING, .string = plan->clip}},
  };
  actor_emit(a, (lope_event){.type = LOPE_EVENT_TRAVERSAL,
                             .name = plan->action.name,
                             .collider = {plan->ledge.collider},
                             .values = values,
                             .value_count = sizeof values / sizeof *values - (plan->clip ? 0 : 1)});
}

static bool traversal_begin(actor *a, const ruleset_motion *motion) {
  motor_traversal plan;
  if (!plan_now(a, motion, &plan, NULL)) return false;
  uint32_t approach = ticks_from_seconds(plan.approach_seconds, a->stage->tick_rate);
  uint32_t crossing = ticks_from_seconds((double)plan.action.seconds - 1e-6, a->stage->tick_rate);
  if (crossing == 0) crossing = 1;
  motor_route_begin(a, &plan.route, plan.ledge.collider, approach, crossing);
  character_motion *record = &a->c->motion;
  record->length = approach + crossing;
  record->ease = (uint8_t)plan.action.ease;
  record->lands = plan.action.ends != MOTOR_ENDS_BEYOND;
  record->exit_speed = plan.exit_speed;
  record->row_key = names_key(plan.row);
  record->action_key = names_key(plan.action.name);
  record->clip_key = plan.clip ? names_key(plan.clip) : 0;
  announce(a, &plan);
  return true;
}

static vec3s way_across(const motor_route *route) {
  return glms_vec3_normalize(vec_flat(point_between(route->over_front, route->over_back)));
}

static bool traversal_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  (void)motion;
  motor_route route;
  if (!motor_route_now(a, &route) || !motor_route_follow(a, request)) return false;
  motor_turn_toward(a, body_yaw_of(way_across(&route)));
  return true;
}

static bool traversal_resolve(actor *a, const ruleset_motion *motion, const solver_report *report) {
  (void)motion;
  if (report->crushed || !motor_route_kept(a)) return false;
  a->c->motion.finished = motor_route_is_done(&a->c->motion.route);
  return !a->c->motion.finished;
}

// A body that is cut short simply drops. One that ends in the air takes the ledge's own velocity along.
static void traversal_end(actor *a, const ruleset_motion *motion) {
  (void)motion;
  character *c = a->c;
  motor_route route;
  if (c->motion.route.tick == 0) return;
  if (!c->motion.finished || !motor_route_now(a, &route)) {
    c->body.velocity = glms_vec3_zero();
    return;
  }
  // With the stick still pushed that way, the body does not stop only to start again.
  vec3s across = way_across(&route);
  float asked = glm_min(glms_vec3_dot(a->wish, across) * c->gait.speed, glms_vec3_dot(c->body.velocity, across));
  c->body.velocity = glms_vec3_scale(across, glm_max(c->motion.exit_speed, asked));
  if (c->body.grounded) return;
  solver_body rider = {.position = c->body.position, .ground = c->motion.route.collider, .grounded = true};
  body_take_along(a, solver_ground_velocity(&a->solver, &rider, a->stage->dt));
}

const motion_type motor_traversal_motion = {.name = "traversal",
                                            .sets_facing = true,
                                            .anchored = true,
                                            .allows = traversal_allows,
                                            .begin = traversal_begin,
                                            .simulate = traversal_simulate,
                                            .resolve = traversal_resolve,
                                            .end = traversal_end};
