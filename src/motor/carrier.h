// A swimmer in a ship's pool and a climber on its mast are carried as a rider is, although they stand on nothing.
#ifndef LOPE_MOTOR_CARRIER_H
#define LOPE_MOTOR_CARRIER_H

#include "character/actor.h"

// Asks the motion in force what carries the body. While something does, the body's velocity is measured against it, so
// a change of carrier hands that velocity over.
void motor_change_carrier(actor *a);

// The collider that the body moves with, whether it stands on it, is carried or is climbing over it; or 0.
static inline uint32_t motor_moves_with(const character *c) {
  return c->body.grounded ? c->body.ground : c->carrier ? c->carrier : c->motion.route.collider;
}

// The velocity that a collider, which may be gone, has where the body is.
vec3s motor_velocity_of(const actor *a, uint32_t collider);

#endif
