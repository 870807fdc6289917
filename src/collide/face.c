// One triangle with its normal.
#include "collide/face.h"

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
