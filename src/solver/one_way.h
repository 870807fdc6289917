// Decides which faces of what is one-way a body meets: those that it was already over when the step or the piece began.
#ifndef LOPE_SOLVER_ONE_WAY_H
#define LOPE_SOLVER_ONE_WAY_H

#include "solver/work.h"

// The face is one of the collider's tops, at that pose.
bool solver_is_over(const solver_work *work, const collide_collider *collider, const lope_pose *pose,
                    const collide_face *face);

#endif
