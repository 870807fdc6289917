// Flight: no gravity, and the view's pitch steers.
#include "character/character.h"
#include "motor/motions.h"
#include "motor/motor.h"

vec3s motor_pitched_wish(const actor *a) {
  vec3s ahead = body_forward(a->c->input.yaw);
  return vec_along(a->wish, glms_vec3_sub(body_aim(a->c), ahead), glms_vec3_dot(a->wish, ahead));
}

static bool fly_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  (void)motion;
  character *c = a->c;
  const lope_movement_def *movement = &actor_gait(a)->movement;
  vec3s wanted = glms_vec3_scale(motor_pitched_wish(a), c->gait.speed);
  float rate = glms_vec3_norm2(wanted) > 0 ? movement->acceleration : movement->braking;
  body_set_velocity(a, motor_approach(c->body.velocity, wanted, rate * a->stage->dt));
  *request = (motion_request){.mode = SOLVER_FLY, .delta = glms_vec3_scale(c->body.velocity, a->stage->dt)};
  return true;
}

const motion_type motor_fly_motion = {.name = "fly", .spatial = true, .simulate = fly_simulate};
