// A character's cache of the still triangles around it, which spares most ticks a walk through the trees.
#ifndef LOPE_SOLVER_REGION_H
#define LOPE_SOLVER_REGION_H

#include "solver/work.h"

// An entry is a face with the number of its mesh above it, or else this mark and a collider's slot.
#define SOLVER_WHOLE_COLLIDER 0x80000000u

// Whether the work's cache holds all that meets the bounds. With `may_move`, it is refilled around them if need be.
// `*met` then gets a bit for each entry that may meet them.
bool solver_region_select(solver_work *work, const collide_bounds *bounds, bool may_move, uint64_t *met);

#endif
