// A solid box. There is one such shape, a metre each way, and a box's size is its scale.
#ifndef LOPE_COLLIDE_SHAPES_BOX_H
#define LOPE_COLLIDE_SHAPES_BOX_H

#include "collide/shapes/shape.h"

// The sides are -X, +X, -Y, +Y, -Z and +Z.
#define COLLIDE_ALL_SIDES 63u

extern const collide_shape_type collide_box_type;

// It is never written to or freed.
collide_shape *collide_unit_box(void);

// The two faces of one side of a box, whose normal does not point down.
void collide_box_side(const lope_pose *pose, lope_vec3 size, int side, collide_face faces[2]);

// A bit for each side of the box that the bounds meet.
unsigned collide_box_sides(lope_vec3 size, collide_bounds local);

// Gives a search the faces of those of the sides that meet its bounds.
void collide_box_offer(collide_bounds box, unsigned sides, uint32_t surface, collide_search *search);

// For a box round the origin. A ray that starts inside it meets the side by which it leaves.
void collide_box_cast(collide_bounds box, collide_ray *ray);

#endif
