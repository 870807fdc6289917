// Places on the navmesh's plane, in cells. Corners are whole numbers and all else is a multiple of 1/1024, so a test
// of which side a spot lies on is exact.
#ifndef LOPE_NAV_SPOT_H
#define LOPE_NAV_SPOT_H

#include "collide/bounds.h"

typedef struct nav_spot {
  double x, z;
} nav_spot;

typedef struct nav_area {
  nav_spot min, max;
} nav_area;

static inline nav_spot spot_sub(nav_spot a, nav_spot b) { return (nav_spot){a.x - b.x, a.z - b.z}; }
static inline double spot_dot(nav_spot a, nav_spot b) { return a.x * b.x + a.z * b.z; }
static inline bool spot_equal(nav_spot a, nav_spot b) { return a.x == b.x && a.z == b.z; }
static inline double spot_distance(nav_spot a, nav_spot b) { return sqrt(spot_dot(spot_sub(a, b), spot_sub(a, b))); }

// Positive when `b` points to the left of `a`, as seen from above.
static inline double spot_cross(nav_spot a, nav_spot b) { return a.z * b.x - a.x * b.z; }

static inline nav_spot spot_along(nav_spot from, nav_spot way, double share) {
  return (nav_spot){from.x + way.x * share, from.z + way.z * share};
}

static inline nav_spot spot_on_segment(nav_spot near, nav_spot from, nav_spot to) {
  nav_spot way = spot_sub(to, from);
  double along = spot_dot(spot_sub(near, from), way), whole = spot_dot(way, way);
  return along <= 0 ? from : along >= whole ? to : spot_along(from, way, along / whole);
}

static inline nav_area area_at(nav_spot spot) { return (nav_area){spot, spot}; }

static inline nav_area area_grow(nav_area a, double by) {
  return (nav_area){{a.min.x - by, a.min.z - by}, {a.max.x + by, a.max.z + by}};
}

static inline nav_area area_join(nav_area a, nav_area b) {
  return (nav_area){{bounds_lesser(a.min.x, b.min.x), bounds_lesser(a.min.z, b.min.z)},
                    {bounds_greater(a.max.x, b.max.x), bounds_greater(a.max.z, b.max.z)}};
}

static inline bool area_meets(nav_area a, nav_area b) {
  return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.z <= b.max.z && a.max.z >= b.min.z;
}

#endif
