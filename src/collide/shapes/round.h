// Spheres, capsules and cylinders: solid, round the origin, and along their own Y.
#ifndef LOPE_COLLIDE_SHAPES_ROUND_H
#define LOPE_COLLIDE_SHAPES_ROUND_H

#include "collide/shapes/shape.h"

#define COLLIDE_MAX_RADIUS_METRES 1e5

extern const collide_shape_type collide_sphere_type, collide_capsule_type, collide_cylinder_type;

// `height` is the whole length; a sphere's is not read.
lope_status collide_round_create(const lope_allocator *memory, const collide_shape_type *type, double radius,
                                 double height, collide_shape **shape, lope_error *error);

// Narrows [*enter, *leave] to the values of t for which from + t delta is within `radius` of the origin.
bool collide_ball_clip(double radius, lope_vec3 from, lope_vec3 delta, double *enter, double *leave);

// Moves a point to the nearest place on the scaled shape. False if the point is inside it, or the shape is not round.
bool collide_round_nearest(const collide_shape *shape, lope_vec3 scale, lope_vec3 *point);

#endif
