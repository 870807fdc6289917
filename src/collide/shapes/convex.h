// The convex hull of some points: a mesh that is solid.
#ifndef LOPE_COLLIDE_SHAPES_CONVEX_H
#define LOPE_COLLIDE_SHAPES_CONVEX_H

#include "collide/shapes/mesh.h"

#define COLLIDE_MAX_HULL_POINTS ((size_t)1 << 20)

extern const collide_shape_type collide_convex_type;

// `points` has the x, y and z of each.
lope_status collide_convex_create(const lope_allocator *memory, const double *points, size_t count,
                                  collide_shape **shape, lope_error *error);

#endif
