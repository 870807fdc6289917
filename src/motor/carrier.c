// What carries a body that stands on nothing.
#include "motor/carrier.h"

#include "character/character.h"
#include "character/motion.h"

vec3s motor_velocity_of(const actor *a, uint32_t collider) {
  const collide_collider *carrier = collide_find(a->stage->scene, collider);
  return carrier ? solver_velocity_at(&a->solver, carrier, a->c->body.position, a->stage->dt, false) : glms_vec3_zero();
}

void motor_change_carrier(actor *a) {
  character *c = a->c;
  const motion_type *type = c->mover == NAMES_NONE ? NULL : a->rules->states[c->mover].motion.type;
  uint32_t old = c->carrier;
  c->carrier = type && type->carrier ? type->carrier(a) : 0;
  if (c->carrier == old || c->body.grounded) return;
  body_take_along(a, motor_velocity_of(a, old));
  a->inherited = c->carried;
  if (!c->carrier) return;
  c->body.velocity = glms_vec3_sub(c->body.velocity, motor_velocity_of(a, c->carrier));
  c->carried = glms_vec3_zero();
}
