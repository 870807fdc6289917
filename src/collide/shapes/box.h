// A solid box.
#ifndef LOPE_COLLIDE_SHAPES_BOX_H
#define LOPE_COLLIDE_SHAPES_BOX_H

#include "collide/face.h"

#define COLLIDE_BOX_FACES 12

// The two faces of one side of a box, whose normal does not point down. The sides are -X, +X, -Y, +Y, -Z and +Z.
void collide_box_side(const lope_pose *pose, lope_vec3 size, int side, collide_face faces[2]);

// Faces 2n and 2n + 1 make side n of a box around the origin.
collide_face collide_box_face(lope_vec3 size, int index);

// A bit for each side of the box that the bounds meet.
unsigned collide_box_sides(lope_vec3 size, collide_bounds local);

// As `collide_mesh_cast`. A ray that starts inside a box meets the side by which it leaves.
bool collide_box_cast(collide_bounds box, lope_vec3 from, lope_vec3 delta, double *t, lope_vec3 *normal);

#endif
