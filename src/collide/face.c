// One triangle with its normal, and the triangles of a box.
#include "collide/face.h"

collide_face collide_box_face(lope_vec3 size, int index) {
  // Bits 0, 1 and 2 of a corner say whether it is at the high end of X, Y and Z. They run anticlockwise from outside.
  static const unsigned char CORNERS[COLLIDE_BOX_FACES][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                                              {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                                              {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
  static const lope_vec3 NORMALS[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
  static const double ENDS[] = {-0.5, 0.5};
  collide_face face;
  face.normal = NORMALS[index / 2];
  for (int i = 0; i < 3; i++) {
    unsigned corner = CORNERS[index][i];
    face.corners[i] =
        (lope_vec3){size.x * ENDS[corner & 1], size.y * ENDS[corner >> 1 & 1], size.z * ENDS[corner >> 2]};
  }
  return face;
}

static unsigned ends_met(double half, double min, double max) {
  return (min <= -half ? 1u : 0u) | (max >= half ? 2u : 0u);
}

unsigned collide_box_sides(lope_vec3 size, collide_bounds local) {
  lope_vec3 half = point_scale(size, 0.5);
  if (!bounds_meet(bounds_around((lope_vec3){0, 0, 0}, half), local)) return 0;
  return ends_met(half.x, local.min.x, local.max.x) | ends_met(half.y, local.min.y, local.max.y) << 2 |
         ends_met(half.z, local.min.z, local.max.z) << 4;
}

bool collide_face_cast(const collide_face *face, lope_vec3 from, lope_vec3 delta, double *t) {
  double start = point_dot(face->normal, point_sub(from, face->corners[0]));
  double closing = -point_dot(face->normal, delta);
  if (closing == 0 || start * closing < 0 || fabs(start) > fabs(closing)) return false;
  *t = fabs(start / closing);
  // Measured from the ray's start, so that being far from the origin costs no precision.
  lope_vec3 along = point_scale(delta, *t), corners[3];
  for (int i = 0; i < 3; i++) corners[i] = point_sub(point_sub(face->corners[i], from), along);
  return collide_corners_surround(corners[0], corners[1], corners[2], face->normal);
}
