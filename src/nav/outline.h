// The part of a triangle that lies over a square. x and z are in cells from the square's corner, and y is in metres.
#ifndef LOPE_NAV_OUTLINE_H
#define LOPE_NAV_OUTLINE_H

#include "nav/mesh.h"

#define OUTLINE_MOST_CORNERS 12

typedef struct nav_outline {
  int count;
  lope_vec3 corners[OUTLINE_MOST_CORNERS];
} nav_outline;

// Keeps what lies at least `limit` along `inward`.
static inline void outline_clip(const nav_outline *shape, lope_vec3 inward, double limit, nav_outline *kept) {
  kept->count = 0;
  for (int i = 0; i < shape->count && kept->count < OUTLINE_MOST_CORNERS - 1; i++) {
    lope_vec3 a = shape->corners[i], b = shape->corners[i + 1 < shape->count ? i + 1 : 0];
    double depth_a = point_dot(a, inward) - limit, depth_b = point_dot(b, inward) - limit;
    if (depth_a >= 0) kept->corners[kept->count++] = a;
    if ((depth_a >= 0) != (depth_b >= 0))
      kept->corners[kept->count++] = point_lerp(a, b, depth_a / (depth_a - depth_b));
  }
}

static inline void outline_over(const nav_mesh *mesh, nav_area square, const lope_vec3 corners[3], nav_outline *shape) {
  shape->count = 3;
  for (int i = 0; i < 3; i++) {
    nav_spot spot = spot_sub(nav_spot_of(mesh, corners[i]), square.min);
    shape->corners[i] = (lope_vec3){spot.x, corners[i].y, spot.z};
  }
  double side = square.max.x - square.min.x;
  collide_bounds bounds = bounds_of_triangle(shape->corners);
  if (bounds.min.x >= 0 && bounds.min.z >= 0 && bounds.max.x <= side && bounds.max.z <= side) return;
  nav_outline half;
  outline_clip(shape, (lope_vec3){1, 0, 0}, 0, &half);
  outline_clip(&half, (lope_vec3){0, 0, 1}, 0, shape);
  outline_clip(shape, (lope_vec3){-1, 0, 0}, -side, &half);
  outline_clip(&half, (lope_vec3){0, 0, -1}, -side, shape);
}

// All that lies over or under a square.
static inline collide_bounds outline_column(const nav_mesh *mesh, nav_area square) {
  return (collide_bounds){nav_point_of(mesh, square.min, -4 * LOPE_MAX_COORDINATE),
                          nav_point_of(mesh, square.max, 4 * LOPE_MAX_COORDINATE)};
}

#endif
