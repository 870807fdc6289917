// Vectors: cglm's float `vec3s` for directions and local frames, `lope_vec3` doubles for places in the world.
#ifndef LOPE_BASE_VEC_H
#define LOPE_BASE_VEC_H

#include <math.h>

#include "base/plain_cglm.h"
#include "lope.h"

#define VEC_PI 3.14159265358979323846

static inline vec3s vec_new(float x, float y, float z) { return (vec3s){{x, y, z}}; }
static inline vec3s vec_flat(vec3s v) { return vec_new(v.x, 0, v.z); }
static inline float vec_flat_length(vec3s v) { return sqrtf(v.x * v.x + v.z * v.z); }
static inline vec3s vec_along(vec3s from, vec3s direction, float distance) {
  return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}
static inline vec3s vec_narrow(lope_vec3 v) { return vec_new((float)v.x, (float)v.y, (float)v.z); }
static inline lope_vec3 vec_widen(vec3s v) { return (lope_vec3){v.x, v.y, v.z}; }

static inline lope_vec3 point_add(lope_vec3 a, lope_vec3 b) { return (lope_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline lope_vec3 point_sub(lope_vec3 a, lope_vec3 b) { return (lope_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline lope_vec3 point_scale(lope_vec3 a, double s) { return (lope_vec3){a.x * s, a.y * s, a.z * s}; }
static inline lope_vec3 point_times(lope_vec3 a, lope_vec3 b) { return (lope_vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline lope_vec3 point_over(lope_vec3 a, lope_vec3 b) { return (lope_vec3){a.x / b.x, a.y / b.y, a.z / b.z}; }
static inline double point_dot(lope_vec3 a, lope_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline lope_vec3 point_cross(lope_vec3 a, lope_vec3 b) {
  return (lope_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double point_length(lope_vec3 a) { return sqrt(point_dot(a, a)); }
static inline lope_vec3 point_unit(lope_vec3 a) { return point_scale(a, 1 / point_length(a)); }
static inline lope_vec3 point_along(lope_vec3 from, lope_vec3 delta, double t) {
  return point_add(from, point_scale(delta, t));
}
static inline lope_vec3 point_lerp(lope_vec3 a, lope_vec3 b, double t) {
  return point_add(a, point_scale(point_sub(b, a), t));
}
static inline lope_vec3 point_offset(lope_vec3 a, vec3s by) { return point_add(a, vec_widen(by)); }
static inline vec3s point_between(lope_vec3 from, lope_vec3 to) { return vec_narrow(point_sub(to, from)); }
static inline bool point_equal(lope_vec3 a, lope_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline bool point_finite(lope_vec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

#endif
