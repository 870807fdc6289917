// Whether a body is inside a thick wall that is a mesh. The solver cannot tell, since to it a mesh is hollow.
#ifndef LOPE_EXPLORE_WALLED_H
#define LOPE_EXPLORE_WALLED_H

#include "explore/rig.h"

// A closed mesh that faces outward is a wall if there is ground beside it. With none, it is the shell of a room.
bool walled_in(const rig *r);

#endif
