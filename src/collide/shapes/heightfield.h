// Terrain: a surface of samples, with holes. Each cell is split along the diagonal from its lowest X and Z.
#ifndef LOPE_COLLIDE_SHAPES_HEIGHTFIELD_H
#define LOPE_COLLIDE_SHAPES_HEIGHTFIELD_H

#include "collide/shapes/cells.h"

#define COLLIDE_MAX_SAMPLES ((size_t)1 << 27)

extern const collide_shape_type collide_heightfield_type;

lope_status collide_heightfield_create(const lope_allocator *memory, const lope_heightfield_def *def,
                                       collide_shape **shape, lope_error *error);

// Refuses a list that is not whole rows of heights and holes.
lope_status collide_check_heights(const double *heights, size_t count, size_t columns, lope_error *error);

#endif
