// One triangle with its normal.
#ifndef LOPE_COLLIDE_FACE_H
#define LOPE_COLLIDE_FACE_H

#include "collide/pose.h"

typedef struct collide_face {
  lope_vec3 normal; // a unit vector, on either side
  lope_vec3 corners[3];
} collide_face;

static inline collide_face collide_face_to_world(lope_pose pose, const collide_face *local) {
  const lope_vec3 *c = local->corners;
  return (collide_face){collide_rotate(pose.rotation, local->normal),
                        {collide_to_world(pose, c[0]), collide_to_world(pose, c[1]), collide_to_world(pose, c[2])}};
}

// Whether the signed areas that a point makes with a triangle's edges put it inside, or on the rim but for rounding.
static inline bool collide_shares_agree(double first, double second, double third) {
  double whole = first + second + third;
  return bounds_lesser(bounds_lesser(first * whole, second * whole), third * whole) > -1e-10 * whole * whole;
}

// Whether a point lies over or under a triangle, given the corners as seen from that point. The rim counts.
static inline bool collide_corners_surround(lope_vec3 a, lope_vec3 b, lope_vec3 c, lope_vec3 normal) {
  double first = point_dot(point_cross(a, point_sub(b, a)), normal);
  double second = point_dot(point_cross(b, point_sub(c, b)), normal);
  double third = point_dot(point_cross(c, point_sub(a, c)), normal);
  return collide_shares_agree(first, second, third);
}

static inline bool collide_face_covers(const collide_face *face, lope_vec3 point) {
  const lope_vec3 *c = face->corners;
  return collide_corners_surround(point_sub(c[0], point), point_sub(c[1], point), point_sub(c[2], point), face->normal);
}

// Points to the side from which the corners run anticlockwise, and is twice as long as the face's area.
static inline lope_vec3 collide_face_front(const collide_face *face) {
  const lope_vec3 *c = face->corners;
  return point_cross(point_sub(c[1], c[0]), point_sub(c[2], c[0]));
}

// The point of the face that is nearest to another.
lope_vec3 collide_face_nearest(const collide_face *face, lope_vec3 point);

// Whether from + t delta meets the face for some t from 0 to 1. No ray slips between two faces that share an edge.
bool collide_face_cast(const collide_face *face, lope_vec3 from, lope_vec3 delta, double *t);

#endif
