// The flat foot. Its sole is a disc as wide as the hull. A ledge holds up any part of it, but a slope only its centre,
// so the capsule above it starts `lift` higher, where it clears every walkable slope.
#ifndef LOPE_SOLVER_SOLE_H
#define LOPE_SOLVER_SOLE_H

#include "solver/contact.h"
#include "solver/ground.h"

// Where a face reaches into the sole, if deeper than `least`.
bool solver_sole_overlap(const solver_work *work, lope_vec3 feet, const solver_face *face, double least,
                         solver_overlap *overlap);

// Measures `overlap->face` from any distance, as though all of its rim were a ledge.
void solver_sole_measure(const solver_work *work, lope_vec3 feet, solver_overlap *overlap);

// The place on a face that is nearest to the sole's centre, as seen from above.
lope_vec3 solver_sole_touch(const collide_face *face, lope_vec3 feet);

// Where the sole rests on a face, if that is above `lowest.y`.
bool solver_sole_rest(const solver_work *work, lope_vec3 lowest, const solver_face *face, solver_footing *footing);

#endif
