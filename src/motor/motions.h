// The built-in motions that a state may name, and the settings of each.
#ifndef LOPE_MOTOR_MOTIONS_H
#define LOPE_MOTOR_MOTIONS_H

#include "character/motion.h"

// Follows the look pitch at the gait's speed, through any landing. It has no settings.
extern const motion_type motor_fly_motion;

// Where the stick points once the view's pitch has tilted its forward part. As long as the wish.
vec3s motor_pitched_wish(const actor *a);

#endif
