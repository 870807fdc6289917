// What a character senses around it: volumes, water, ladders, and the pack's own sensors.
#ifndef LOPE_MOTOR_SURROUNDINGS_H
#define LOPE_MOTOR_SURROUNDINGS_H

#include "character/actor.h"

// For a body that has come from `from`. `at_wall` becomes Body.AtWall.
void surroundings_sense(actor *a, lope_vec3 from, bool at_wall);

// After the move, only those run that ask to.
void surroundings_run_sensors(actor *a, bool after_move);

// The sum of the drifts of its volumes, in which equal ones count once.
vec3s surroundings_drift(const actor *a);

#endif
