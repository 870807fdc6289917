// A whole move, cut into pieces.
#ifndef LOPE_SOLVER_MOVE_H
#define LOPE_SOLVER_MOVE_H

#include "solver/work.h"

// Moves a stance whose hull is free, and clips the velocity. Returns whether any piece was taken.
bool solver_travel(solver_work *work, solver_mode mode, lope_vec3 delta, solver_stance *stance, lope_vec3 *velocity,
                   solver_report *report);

#endif
