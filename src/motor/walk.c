// The two motions that every pack has: walking or falling, and a Lua function.
#include "character/character.h"
#include "motor/motor.h"

static void cut_jump(actor *a) {
  character *c = a->c;
  if (c->body.velocity.y <= 0) c->cut_button = NAMES_NONE;
  if (c->cut_button == NAMES_NONE || a->jumped || bits_has(&c->input.down, c->cut_button)) return;
  float most = actor_gait(a)->jump_cut_speed;
  if (most >= 0 && c->body.velocity.y > most) c->body.velocity.y = most;
  c->cut_button = NAMES_NONE;
}

void motor_walk(actor *a, motion_request *request) {
  solver_body *body = &a->c->body;
  if (a->c->cut_button != NAMES_NONE) cut_jump(a);
  request->mode = body->grounded ? SOLVER_WALK : SOLVER_FALL;
  request->delta = motor_velocity_step(&actor_gait(a)->movement, a->c->gait.speed, a->wish, body->grounded,
                                       a->stage->dt, &body->velocity);
}

static bool run_script(actor *a, const ruleset_motion *motion, motion_request *request) {
  if (actor_call(a, motion->function, NULL) == RULESET_ERROR) return false;
  solver_body *body = &a->c->body;
  if (body->grounded) body->velocity.y = 0;
  request->mode = body->grounded ? SOLVER_WALK : SOLVER_FALL;
  request->delta = glms_vec3_scale(body->velocity, a->stage->dt);
  return true;
}

const motion_type motor_scripted_motion = {.name = "script", .simulate = run_script};

const char *motor_motion_name(const character *c, const ruleset *rules) {
  if (c->mover != NAMES_NONE) return rules->states[c->mover].motion.type->name;
  return c->body.grounded ? "walk" : "fall";
}
