// What a character senses around it: volumes, water, ladders, and the pack's own sensors.
#ifndef LOPE_MOTOR_SURROUNDINGS_H
#define LOPE_MOTOR_SURROUNDINGS_H

#include "character/actor.h"

// For a body that has come from `from`. `at_wall` becomes Body.AtWall.
void surroundings_sense(actor *a, lope_vec3 from, bool at_wall);
void surroundings_run_sensors(actor *a);

// Those that ask to run after the move as well.
void surroundings_rerun_sensors(actor *a);

// The sum of the drifts of its volumes.
vec3s surroundings_drift(const actor *a);

#endif
