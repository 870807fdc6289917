// A swimmer in a ship's pool and a climber on its mast are carried as a rider is, although they stand on nothing.
#ifndef LOPE_MOTOR_CARRIER_H
#define LOPE_MOTOR_CARRIER_H

#include "character/actor.h"

// Asks the motion in force what carries the body. While something does, the body's velocity is measured against it, so
// a change of carrier hands that velocity over.
void motor_change_carrier(actor *a);

#endif
