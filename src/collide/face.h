// One triangle with its normal, and the triangles of a box.
#ifndef LOPE_COLLIDE_FACE_H
#define LOPE_COLLIDE_FACE_H

#include "collide/pose.h"

#define COLLIDE_BOX_FACES 12

typedef struct collide_face {
  lope_vec3 corners[3];
  lope_vec3 normal; // a unit vector, on either side
} collide_face;

// Faces 2n and 2n + 1 make side n of a box around the origin. The sides are -X, +X, -Y, +Y, -Z and +Z.
collide_face collide_box_face(lope_vec3 size, int index);

// A bit for each side of the box that the bounds meet.
unsigned collide_box_sides(lope_vec3 size, collide_bounds local);

static inline collide_face collide_face_to_world(lope_pose pose, const collide_face *local) {
  const lope_vec3 *c = local->corners;
  return (collide_face){{collide_to_world(pose, c[0]), collide_to_world(pose, c[1]), collide_to_world(pose, c[2])},
                        collide_rotate(pose.rotation, local->normal)};
}

// Whether the point lies over or under the face, or within `slack` metres of that.
bool collide_face_covers(const collide_face *face, lope_vec3 point, double slack);

// Whether from + t delta meets the face for some t from 0 to 1. No ray slips between two faces that share an edge.
bool collide_face_cast(const collide_face *face, lope_vec3 from, lope_vec3 delta, double *t);

#endif
