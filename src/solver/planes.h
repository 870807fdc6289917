// The planes that hem a body in, and the nearest point that satisfies them all.
#ifndef LOPE_SOLVER_PLANES_H
#define LOPE_SOLVER_PLANES_H

#include "base/vec.h"

// A piece of a move that needs more than this is cut in half instead.
#define SOLVER_MAX_PLANES 12

// A shift satisfies the plane when it goes at least `push` along the normal.
typedef struct solver_plane {
  lope_vec3 normal;
  double push;
} solver_plane;

typedef struct solver_planes {
  int count;
  solver_plane list[SOLVER_MAX_PLANES];
} solver_planes;

// Adds a plane and updates `*shift`, which is the shortest that satisfies the others. False when none is left.
bool solver_planes_add(solver_planes *planes, solver_plane plane, lope_vec3 *shift);

// Drops the planes that the shift does not rest against.
void solver_planes_keep_touched(solver_planes *planes, lope_vec3 shift);

// The nearest direction of travel that goes into none of the planes.
lope_vec3 solver_planes_clip(const solver_planes *planes, lope_vec3 motion);

#endif
