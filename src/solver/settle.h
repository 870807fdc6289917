// Brings a body up to date with a scene that may have changed around it.
#ifndef LOPE_SOLVER_SETTLE_H
#define LOPE_SOLVER_SETTLE_H

#include "solver/work.h"

// Tells the cache that settling would leave this body as it is, until the scene changes near it.
void solver_note_settled(const solver_context *context, const solver_hull *hull, const solver_body *body, bool stuck);

#endif
