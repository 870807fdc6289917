// Flight: no gravity, and the view's pitch steers.
#include "character/character.h"
#include "motor/motions.h"
#include "motor/motor.h"

vec3s motor_tilt(vec3s wish, float yaw, float pitch) {
  vec3s ahead = body_forward(yaw);
  return vec_along(wish, glms_vec3_sub(body_look(yaw, pitch), ahead), glms_vec3_dot(wish, ahead));
}

vec3s motor_pitched_wish(const actor *a) {
  if (!a->rules->motor.side_view) return motor_tilt(a->wish, a->c->input.yaw, a->c->input.pitch);
  vec3s wish = vec_new(a->wish.x, glm_clamp(a->rise, -1, 1), a->wish.z);
  return glms_vec3_divs(wish, glm_max(glms_vec3_norm(wish), 1));
}

vec3s motor_fly_step(const lope_movement_def *movement, float speed, vec3s wish, float dt, vec3s velocity) {
  vec3s wanted = glms_vec3_scale(wish, speed);
  float rate = glms_vec3_norm2(wanted) > 0 ? movement->acceleration : movement->braking;
  return motor_approach(velocity, wanted, rate * dt);
}

static bool fly_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  (void)motion;
  character *c = a->c;
  lope_movement_def room;
  const lope_movement_def *movement = scales_movement(a, &room);
  body_set_velocity(a, motor_fly_step(movement, c->gait.speed, motor_pitched_wish(a), a->stage->dt, c->body.velocity));
  *request = (motion_request){.mode = SOLVER_FLY, .delta = glms_vec3_scale(c->body.velocity, a->stage->dt)};
  return true;
}

const motion_type motor_fly_motion = {.name = "fly", .spatial = true, .simulate = fly_simulate};
