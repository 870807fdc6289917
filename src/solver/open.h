// A short move that meets nothing, as most do.
#ifndef LOPE_SOLVER_OPEN_H
#define LOPE_SOLVER_OPEN_H

#include "solver/work.h"

// Gives exactly what `solver_travel` would, for less work. False, with the body unchanged, for any other move.
bool solver_move_in_open(solver_work *work, solver_mode mode, lope_vec3 delta, solver_body *body);

#endif
