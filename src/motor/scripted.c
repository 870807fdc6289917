// The motion of a Lua function, which sets the velocity: in the world's frame, or in that of a collider that it rides.
#include "motor/scripted.h"

#include "base/maths.h"
#include "character/character.h"
#include "motor/motor.h"

// This motion has no route, and keeps the collider that it rides in the route's place.
static uint32_t ridden(const character *c) { return c->motion.route.collider; }

static vec3s velocity_of(const actor *a, uint32_t collider) {
  const collide_collider *mount = collide_find(a->stage->scene, collider);
  if (!mount || !mount->moving || a->c->body.grounded) return glms_vec3_zero();
  solver_body rider = {.position = a->c->body.position, .ground = collider, .grounded = true};
  return solver_ground_velocity(a->stage->scene, &rider, a->stage->dt);
}

bool motor_is_scripted(const actor *a) {
  return a->c->mover != NAMES_NONE && a->rules->states[a->c->mover].motion.type == &motor_scripted_motion;
}

void motor_ride(actor *a, uint32_t collider) {
  character *c = a->c;
  if (collider == ridden(c)) return;
  if (ridden(c)) body_take_along(a, velocity_of(a, ridden(c)));
  c->motion.route.collider = collider;
  if (!collider) return;
  c->body.velocity = glms_vec3_sub(c->body.velocity, velocity_of(a, collider));
  c->carried = glms_vec3_zero();
}

static void turn_along(actor *a, const collide_collider *mount) {
  lope_vec3 ahead = point_add(collide_previous(mount).position, vec_widen(body_forward(a->c->facing)));
  lope_vec3 turned = collide_rotate(mount->pose.rotation, collide_to_local(collide_previous(mount), ahead));
  if (turned.x != 0 || turned.z != 0) body_set_facing(a, maths_atan2(0 - turned.x, 0 - turned.z));
}

void motor_carry_rider(actor *a) {
  character *c = a->c;
  const collide_collider *mount = motor_is_scripted(a) ? collide_find(a->stage->scene, ridden(c)) : NULL;
  if (!mount || !mount->moving || c->body.grounded) return;
  // The collider may have pushed the body part of the way already.
  lope_vec3 place = collide_to_world(mount->pose, collide_to_local(collide_previous(mount), c->previous_position));
  vec3s velocity = c->body.velocity;
  motor_nudge(a, point_between(c->body.position, place));
  c->body.velocity = velocity;
  if (collide_turn_bound(collide_previous(mount).rotation, mount->pose.rotation) > 0 &&
      !actor_has_any(a, a->rules->motor.rotation_ban))
    turn_along(a, mount);
}

static bool run_script(actor *a, const ruleset_motion *motion, motion_request *request) {
  if (actor_call(a, motion->function, NULL) == RULESET_ERROR) return false;
  solver_body *body = &a->c->body;
  if (body->grounded) body->velocity.y = 0;
  request->mode = body->grounded ? SOLVER_WALK : SOLVER_FALL;
  request->delta = glms_vec3_scale(body->velocity, a->stage->dt);
  return true;
}

// The collider has carried the body in this tick already, as a platform has one that jumps off it.
static void dismount(actor *a, const ruleset_motion *motion) {
  (void)motion;
  if (ridden(a->c)) a->inherited = velocity_of(a, ridden(a->c));
  motor_ride(a, 0);
}

const motion_type motor_scripted_motion = {.name = "script", .carries = true, .simulate = run_script, .end = dismount};
