// Takes apart solid characters that overlap, as after a spawn on one spot. Each moves itself, and none is pushed.
#ifndef LOPE_SOLVER_PARTING_H
#define LOPE_SOLVER_PARTING_H

#include "solver/solver.h"

// One tick's step away from the others.
void solver_part(const solver_context *context, const solver_hull *hull, solver_body *body);

#endif
