// The motion of a Lua function, which sets the velocity: in the world's frame, or in that of a collider that it rides.
#include "motor/scripted.h"

#include "motor/carrier.h"

// This motion has no route, and keeps the collider that it rides in the route's place.
static uint32_t ridden(const actor *a) { return a->c->motion.route.collider; }

bool motor_is_scripted(const actor *a) {
  return a->c->mover != NAMES_NONE && a->rules->states[a->c->mover].motion.type == &motor_scripted_motion;
}

void motor_ride(actor *a, uint32_t collider) {
  a->c->motion.route.collider = collider;
  motor_change_carrier(a);
}

static bool run_script(actor *a, const ruleset_motion *motion, motion_request *request) {
  if (actor_call(a, motion->function, NULL) == RULESET_ERROR) return false;
  solver_body *body = &a->c->body;
  if (body->grounded) body->velocity.y = 0;
  request->mode = body->grounded ? SOLVER_WALK : SOLVER_FALL;
  request->delta = glms_vec3_scale(body->velocity, a->stage->dt);
  return true;
}

const motion_type motor_scripted_motion = {
    .name = "script", .carries = true, .simulate = run_script, .carrier = ridden};
