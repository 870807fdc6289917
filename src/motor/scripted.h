// The motion of a Lua function.
#ifndef LOPE_MOTOR_SCRIPTED_H
#define LOPE_MOTOR_SCRIPTED_H

#include "character/motion.h"

extern const motion_type motor_scripted_motion;

// Whether it is the one that moves the body.
bool motor_is_scripted(const actor *a);

// Until the motion ends, this collider carries the body, whose velocity is relative to it. 0 lets go.
void motor_ride(actor *a, uint32_t collider);

#endif
