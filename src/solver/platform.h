// Moving colliders: they carry riders, push what they hit, and crush what cannot give way.
#ifndef LOPE_SOLVER_PLATFORM_H
#define LOPE_SOLVER_PLATFORM_H

#include "solver/work.h"

// Takes the body through this tick's motion of the colliders. Returns false when none of them comes near it.
bool solver_ride(solver_work *work, solver_body *body, solver_report *report);

// How much of the tick may pass before the body has to be looked at again; 0 when no moving collider is near.
double solver_next_slice(solver_work *work, const solver_stance *stance);

// Walks a free body along with the conveyor that it stands on, as far as walls and the crowd allow. Returns whether it
// moved.
bool solver_convey(solver_work *work, const solver_crowd *crowd, solver_body *body);

// Whether the hull touches the collider that its stance names as ground.
bool solver_touches_ground(solver_work *work, const solver_stance *stance);

#endif
