// A line through points, measured by distance. A smooth one is kept as short straight pieces too, so that a place and
// its distance always agree.
#ifndef LOPE_COLLIDE_CURVE_H
#define LOPE_COLLIDE_CURVE_H

#include "base/memory.h"
#include "collide/bounds.h"

#define COLLIDE_MAX_CURVE_POINTS 65536

typedef struct collide_knot {
  lope_vec3 place;
  double distance;
  vec3s way; // a unit tangent; zero where the line is straight, and goes by its pieces
} collide_knot;

// Starts as all zero.
typedef struct collide_curve {
  collide_knot *knots; // one more than there are pieces; a closed curve ends where it began
  size_t pieces;
  collide_bounds *boxes; // a tree from index 1, whose node n has the halves of its pieces in 2n and 2n + 1
  bool closed;
} collide_curve;

// Checks the def's points, and reads those, `smooth` and `closed`. Free it even after a failure.
lope_status collide_curve_create(collide_curve *curve, const lope_allocator *memory, const lope_spline_def *def,
                                 lope_error *error);
void collide_curve_free(collide_curve *curve, const lope_allocator *memory);

static inline double collide_curve_length(const collide_curve *curve) { return curve->knots[curve->pieces].distance; }
static inline collide_bounds collide_curve_bounds(const collide_curve *curve) { return curve->boxes[1]; }

// A distance beyond an end is that end, or wraps round a closed curve.
lope_spline_place collide_curve_at(const collide_curve *curve, double distance);

// The distance at which the curve comes nearest to a place; of several, the least.
double collide_curve_along(const collide_curve *curve, lope_vec3 place);

#endif
