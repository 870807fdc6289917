// Walking or falling: what the body does when no state moves it.
#include "character/character.h"
#include "character/takeoff.h"
#include "motor/motor.h"

static void cut_jump(actor *a) {
  character *c = a->c;
  bool held = a->jumped || bits_has(&c->input.down, c->cut_button);
  if (!takeoff_cut(&c->body.velocity.y, c->carried.y, actor_gait(a)->jump_cut_speed, held)) c->cut_button = NAMES_NONE;
}

OUT_OF_LINE static vec3s step_carried(const actor *a, const lope_movement_def *movement, float dt, vec3s *velocity) {
  vec3s carried = vec_flat(a->c->carried), own = glms_vec3_sub(*velocity, carried);
  vec3s moved = motor_velocity_step(movement, a->c->gait.speed, a->wish, false, dt, &own);
  *velocity = glms_vec3_add(own, carried);
  return vec_along(moved, carried, dt);
}

vec3s motor_walk_step(const actor *a, float dt, vec3s *velocity) {
  const character *c = a->c;
  lope_movement_def room;
  const lope_movement_def *movement = scales_movement(a, &room);
  if (RARELY(fabsf(c->carried.x) + fabsf(c->carried.z) > 0)) return step_carried(a, movement, dt, velocity);
  return motor_velocity_step(movement, c->gait.speed, a->wish, c->body.grounded, dt, velocity);
}

ALL_IN_LINE void motor_walk(actor *a, motion_request *request) {
  solver_body *body = &a->c->body;
  if (a->c->cut_button != NAMES_NONE) cut_jump(a);
  request->mode = body->grounded ? SOLVER_WALK : SOLVER_FALL;
  request->delta = motor_walk_step(a, a->stage->dt, &body->velocity);
}

const char *motor_motion_name(const character *c, const ruleset *rules) {
  if (c->mover != NAMES_NONE) return rules->states[c->mover].motion.type->name;
  return c->body.grounded ? "walk" : "fall";
}
