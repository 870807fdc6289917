// Turns a character's frame toward the up that it should have.
#ifndef LOPE_MOTOR_TILT_H
#define LOPE_MOTOR_TILT_H

#include "character/motion.h"
#include "character/up.h"

// False for nearly all: upright, given no other up, and in no volume that might have one.
static inline bool tilt_is_possible(const actor *a) {
  const character *c = a->c;
  bool is_given_up = fabsf(c->up.own.x) + fabsf(c->up.own.y) + fabsf(c->up.own.z) > 0;
  return (a->solver.frame != NULL) | ((c->volume_count > 0) & (a->stage->scene->up_count > 0)) | is_given_up |
         c->mirrored | up_has_tilted(c);
}

// Once a tick, after the body has settled.
void tilt_tick(actor *a);

// Falls as `motor_walk` does, but in the frame that the actor's `turn_to_come` leads to.
void tilt_fall(actor *a, motion_request *request);

// The up that the volumes give at a place, or else +Y.
lope_vec3 tilt_up_at(const collide_scene *scene, lope_vec3 place);

#endif
