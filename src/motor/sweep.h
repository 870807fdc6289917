// The body's move through the solver, and what passes between it and the ground on leaving and landing.
#ifndef LOPE_MOTOR_SWEEP_H
#define LOPE_MOTOR_SWEEP_H

#include "character/motion.h"

// `before` gets the body as it was. A grounded body's velocity is its own, and an airborne one's is the world's: a
// platform's is added and taken off as the body leaves it and lands on it.
void motor_sweep(actor *a, solver_mode mode, vec3s delta, solver_body *before, solver_report *report);

#endif
