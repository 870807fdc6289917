// The flat foot. Its sole is a disc as wide as the hull. A ledge holds up any part of it, but a slope only its centre,
// so the capsule above it starts `lift` higher, where it clears every walkable slope.
#ifndef LOPE_SOLVER_SOLE_H
#define LOPE_SOLVER_SOLE_H

#include "solver/contact.h"
#include "solver/ground.h"

// Whether a face is walkable, and any of it is above that height. This dismisses most.
static inline bool solver_sole_may_bear(const solver_work *work, const collide_face *face, double lowest) {
  const lope_vec3 *c = face->corners;
  return face->normal.y >= work->min_ground_y && (c[0].y > lowest || c[1].y > lowest || c[2].y > lowest);
}

// Where a face that may bear it reaches into the sole, if deeper than `least`.
bool solver_sole_reaches(const solver_work *work, lope_vec3 feet, const solver_face *face, double least,
                         solver_overlap *overlap);

// The same for any face.
static inline bool solver_sole_overlap(const solver_work *work, lope_vec3 feet, const solver_face *face, double least,
                                       solver_overlap *overlap) {
  return solver_sole_may_bear(work, face->shape, feet.y + bounds_lesser(least, 2 * least)) &&
         solver_sole_reaches(work, feet, face, least, overlap);
}

// Measures `overlap->face` from any distance, as though all of its rim were a ledge.
void solver_sole_measure(const solver_work *work, lope_vec3 feet, solver_overlap *overlap);

// The place on a face that is nearest to the sole's centre, as seen from above.
lope_vec3 solver_sole_touch(const collide_face *face, lope_vec3 feet);

// Where the sole rests on the rim of a face that may bear it, if that is above `lowest.y`.
bool solver_sole_rest(const solver_work *work, lope_vec3 lowest, const solver_face *face, solver_footing *footing);

#endif
