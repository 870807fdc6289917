// Boxes along the axes, in doubles.
#ifndef LOPE_COLLIDE_BOUNDS_H
#define LOPE_COLLIDE_BOUNDS_H

#include "base/vec.h"

typedef struct collide_bounds {
  lope_vec3 min, max;
} collide_bounds;

#if defined(__GNUC__) && defined(__SSE2__) && !defined(__AVX__)
// These instructions mean exactly what the plain forms below do, which GCC tends to compile to unpredictable branches.
static inline double bounds_lesser(double a, double b) {
  __asm__("minsd {%1, %0|%0, %1}" : "+x"(a) : "x"(b));
  return a;
}

static inline double bounds_greater(double a, double b) {
  __asm__("maxsd {%1, %0|%0, %1}" : "+x"(a) : "x"(b));
  return a;
}
#else
static inline double bounds_lesser(double a, double b) { return a < b ? a : b; }
static inline double bounds_greater(double a, double b) { return a > b ? a : b; }
#endif

static inline double bounds_clamp(double value, double low, double high) {
  return bounds_lesser(bounds_greater(value, low), high);
}

static inline collide_bounds bounds_join(collide_bounds a, collide_bounds b) {
  return (collide_bounds){
      {bounds_lesser(a.min.x, b.min.x), bounds_lesser(a.min.y, b.min.y), bounds_lesser(a.min.z, b.min.z)},
      {bounds_greater(a.max.x, b.max.x), bounds_greater(a.max.y, b.max.y), bounds_greater(a.max.z, b.max.z)}};
}

static inline collide_bounds bounds_at(lope_vec3 point) { return (collide_bounds){point, point}; }

// The part that two boxes share; inside out when there is none.
static inline collide_bounds bounds_overlap(collide_bounds a, collide_bounds b) {
  return (collide_bounds){bounds_join(bounds_at(a.min), bounds_at(b.min)).max,
                          bounds_join(bounds_at(a.max), bounds_at(b.max)).min};
}

// The place in the box that is nearest to a point.
static inline lope_vec3 bounds_closest(collide_bounds box, lope_vec3 point) {
  return (lope_vec3){bounds_clamp(point.x, box.min.x, box.max.x), bounds_clamp(point.y, box.min.y, box.max.y),
                     bounds_clamp(point.z, box.min.z, box.max.z)};
}

static inline collide_bounds bounds_around(lope_vec3 center, lope_vec3 half) {
  return (collide_bounds){point_sub(center, half), point_add(center, half)};
}

static inline collide_bounds bounds_grow(collide_bounds a, double by) {
  lope_vec3 margin = {by, by, by};
  return (collide_bounds){point_sub(a.min, margin), point_add(a.max, margin)};
}

static inline lope_vec3 bounds_center(collide_bounds a) { return point_scale(point_add(a.min, a.max), 0.5); }
static inline lope_vec3 bounds_half(collide_bounds a) { return point_scale(point_sub(a.max, a.min), 0.5); }

static inline bool bounds_meet(collide_bounds a, collide_bounds b) {
  return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.z <= b.max.z && a.max.z >= b.min.z && a.min.y <= b.max.y &&
         a.max.y >= b.min.y;
}

static inline bool bounds_hold(collide_bounds outer, collide_bounds inner) {
  return outer.min.x <= inner.min.x && outer.max.x >= inner.max.x && outer.min.z <= inner.min.z &&
         outer.max.z >= inner.max.z && outer.min.y <= inner.min.y && outer.max.y >= inner.max.y;
}

static inline collide_bounds bounds_of_triangle(const lope_vec3 corners[3]) {
  return bounds_join(bounds_join(bounds_at(corners[0]), bounds_at(corners[1])), bounds_at(corners[2]));
}

// The distance between two boxes; 0 when they meet.
double bounds_gap(collide_bounds a, collide_bounds b);

// Narrows [*enter, *leave] to the values of t for which from + t delta is inside. False when none is left.
bool bounds_clip(collide_bounds box, lope_vec3 from, lope_vec3 delta, double *enter, double *leave);

#endif
