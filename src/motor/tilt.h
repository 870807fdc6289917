// Turns a character's frame toward the up that it should have.
#ifndef LOPE_MOTOR_TILT_H
#define LOPE_MOTOR_TILT_H

#include "character/up.h"

// False for nearly all: upright, given no other up, and in no volume that might have one.
static inline bool tilt_is_possible(const actor *a) {
  const character_up *up = &a->c->up;
  return a->solver.frame || (a->c->volume_count && a->stage->scene->up_count) || glms_vec3_norm2(up->own) > 0 ||
         up->mirrored || up->tilt[0] != 0 || up->tilt[1] != 0;
}

// Once a tick, after the body has settled.
void tilt_tick(actor *a);

#endif
