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

lope_vec3 collide_face_nearest(const collide_face *face, lope_vec3 point) {
  if (collide_face_covers(face, point))
    return point_along(point, face->normal, point_dot(face->normal, point_sub(face->corners[0], point)));
  lope_vec3 nearest = face->corners[0];
  for (int i = 0; i < 3; i++) {
    lope_vec3 start = face->corners[i], edge = point_sub(face->corners[(i + 1) % 3], start);
    double t = point_dot(point_sub(point, start), edge) / (point_dot(edge, edge) + 1e-100);
    lope_vec3 on_edge = point_along(start, edge, bounds_clamp(t, 0, 1));
    if (point_length(point_sub(on_edge, point)) < point_length(point_sub(nearest, point))) nearest = on_edge;
  }
  return nearest;
}
