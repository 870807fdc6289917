// Poses: a place and a rotation, in doubles.
#include "collide/pose.h"

#include "base/error.h"

// Several times the spacing of doubles at the largest coordinate.
#define ROUNDING_METRES 4e-6

static bool within(lope_vec3 v, double limit) { return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit; }

lope_status collide_check_point(lope_vec3 point, const char *what, lope_error *error) {
  if (within(point, LOPE_MAX_COORDINATE)) return LOPE_OK;
  return error_set(error, LOPE_BAD_ARGUMENT, "%s (%g, %g, %g) must be finite and within %g m of the origin", what,
                   point.x, point.y, point.z, LOPE_MAX_COORDINATE);
}

lope_status collide_check_size(lope_vec3 size, lope_error *error) {
  if (size.x > 0 && size.y > 0 && size.z > 0 && within(size, 2 * LOPE_MAX_COORDINATE)) return LOPE_OK;
  return error_set(error, LOPE_BAD_ARGUMENT, "size (%g, %g, %g) must be above 0 and at most %g m each way", size.x,
                   size.y, size.z, 2 * LOPE_MAX_COORDINATE);
}

lope_status collide_check_length(double length, const char *what, lope_error *error) {
  if (length > 0 && length <= LOPE_MAX_COORDINATE) return LOPE_OK;
  return error_set(error, LOPE_BAD_ARGUMENT, "%s %g must be above 0 and at most %g m", what, length,
                   LOPE_MAX_COORDINATE);
}

static double quat_dot(lope_quat a, lope_quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
static lope_quat quat_divide(lope_quat q, double by) { return (lope_quat){q.x / by, q.y / by, q.z / by, q.w / by}; }
lope_quat collide_normalise(lope_quat q) { return quat_divide(q, sqrt(quat_dot(q, q))); }

// The change from `a` to whichever of `b` and its negative, which is the same rotation, is nearer.
static lope_quat quat_change(lope_quat a, lope_quat b) {
  if (quat_dot(a, b) < 0) b = quat_divide(b, -1);
  return (lope_quat){b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
}

lope_status collide_check_pose(lope_pose *pose, lope_error *error) {
  lope_status status = collide_check_point(pose->position, "position", error);
  if (status) return status;
  lope_quat q = pose->rotation;
  double largest = bounds_greater(bounds_greater(fabs(q.x), fabs(q.y)), bounds_greater(fabs(q.z), fabs(q.w)));
  if (!point_finite((lope_vec3){q.x, q.y, q.z}) || !isfinite(q.w) || largest == 0)
    return error_set(error, LOPE_BAD_ARGUMENT,
                     "rotation (%g, %g, %g, %g) must be finite and not all zero; no rotation is (0, 0, 0, 1)", q.x, q.y,
                     q.z, q.w);
  if (fabs(quat_dot(q, q) - 1) > 4e-15) pose->rotation = collide_normalise(quat_divide(q, largest));
  return LOPE_OK;
}

lope_pose collide_compose(lope_pose parent, lope_pose own) {
  return (lope_pose){collide_to_world(parent, own.position), collide_multiply(parent.rotation, own.rotation)};
}

static lope_vec3 absolute(lope_vec3 v) { return (lope_vec3){fabs(v.x), fabs(v.y), fabs(v.z)}; }

static lope_vec3 turned_half(lope_quat q, lope_vec3 half) {
  if (!collide_is_turned(q)) return half;
  lope_vec3 x = absolute(collide_rotate(q, (lope_vec3){half.x, 0, 0}));
  lope_vec3 y = absolute(collide_rotate(q, (lope_vec3){0, half.y, 0}));
  lope_vec3 z = absolute(collide_rotate(q, (lope_vec3){0, 0, half.z}));
  return point_add(point_add(x, y), z);
}

collide_bounds collide_bounds_to_world(lope_pose pose, collide_bounds local) {
  return bounds_around(collide_to_world(pose, bounds_center(local)), turned_half(pose.rotation, bounds_half(local)));
}

// As `turned_half` for the inverse rotation, worked out more quickly from the absolute values of its matrix.
static lope_vec3 unturned_half(lope_quat q, lope_vec3 half) {
  double xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
  double wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
  return point_scale((lope_vec3){point_dot(absolute((lope_vec3){0.5 - yy - zz, xy + wz, xz - wy}), half),
                                 point_dot(absolute((lope_vec3){xy - wz, 0.5 - xx - zz, yz + wx}), half),
                                 point_dot(absolute((lope_vec3){xz + wy, yz - wx, 0.5 - xx - yy}), half)},
                     2);
}

collide_bounds collide_bounds_to_local(lope_pose pose, collide_bounds world) {
  lope_quat q = pose.rotation;
  if (!collide_is_turned(q))
    return bounds_grow((collide_bounds){point_sub(world.min, pose.position), point_sub(world.max, pose.position)},
                       ROUNDING_METRES);
  lope_vec3 half = unturned_half(q, bounds_half(world));
  return bounds_grow(bounds_around(collide_to_local(pose, bounds_center(world)), half), ROUNDING_METRES);
}

// The blend is fastest halfway, where it turns at 4 tan(angle / 4); that is under three times the chord.
double collide_turn_bound(lope_quat a, lope_quat b) {
  lope_quat change = quat_change(a, b);
  return 3 * sqrt(quat_dot(change, change));
}

static bool same_rotation(lope_quat a, lope_quat b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }

bool collide_same_pose(lope_pose a, lope_pose b) {
  return point_equal(a.position, b.position) && same_rotation(a.rotation, b.rotation);
}

lope_pose collide_blend_pose(lope_pose a, lope_pose b, double t) {
  if (t <= 0) return a;
  if (t >= 1) return b;
  lope_quat q = a.rotation;
  if (!same_rotation(q, b.rotation)) {
    lope_quat by = quat_change(q, b.rotation);
    q = collide_normalise((lope_quat){q.x + by.x * t, q.y + by.y * t, q.z + by.z * t, q.w + by.w * t});
  }
  return (lope_pose){point_lerp(a.position, b.position, t), q};
}
