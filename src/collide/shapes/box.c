// A solid box.
#include "collide/shapes/box.h"

#include "base/bits.h"

// For each side, its normal and then its corners, anticlockwise from outside, in halves of the size.
static const lope_vec3 SIDES[][5] = {
    {{-1, 0, 0}, {-1, -1, -1}, {-1, -1, 1}, {-1, 1, 1}, {-1, 1, -1}},
    {{1, 0, 0}, {1, -1, -1}, {1, 1, -1}, {1, 1, 1}, {1, -1, 1}},
    {{0, -1, 0}, {-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}},
    {{0, 1, 0}, {-1, 1, -1}, {-1, 1, 1}, {1, 1, 1}, {1, 1, -1}},
    {{0, 0, -1}, {-1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {1, -1, -1}},
    {{0, 0, 1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}},
};

void collide_box_side(const lope_pose *pose, lope_vec3 size, int side, collide_face faces[2]) {
  const lope_vec3 *signs = SIDES[side] + 1;
  lope_vec3 half = point_scale(size, 0.5), normal = collide_rotate(pose->rotation, SIDES[side][0]), corners[4];
  bool turned = collide_is_turned(pose->rotation);
  for (int i = 0; i < 4; i++) {
    lope_vec3 local = {half.x * signs[i].x, half.y * signs[i].y, half.z * signs[i].z};
    corners[i] = point_add(pose->position, turned ? collide_rotate(pose->rotation, local) : local);
  }
  if (normal.y < 0) normal = point_scale(normal, -1);
  faces[0] = (collide_face){normal, {corners[0], corners[1], corners[2]}};
  faces[1] = (collide_face){normal, {corners[0], corners[2], corners[3]}};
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

void collide_box_offer(collide_bounds box, unsigned sides, uint32_t surface, collide_search *search) {
  const collide_bounds *near = &search->bounds;
  if (!bounds_meet(box, *near)) return;
  sides &=
      (unsigned)((near->min.x <= box.min.x) | (near->max.x >= box.max.x) << 1 | (near->min.y <= box.min.y) << 2 |
                 (near->max.y >= box.max.y) << 3 | (near->min.z <= box.min.z) << 4 | (near->max.z >= box.max.z) << 5);
  for (; sides; sides &= sides - 1) {
    int side = bits_lowest(sides);
    // Each side is the box made flat, and its triangles share the diagonal from its lowest corner to its highest.
    lope_vec3 a = box.min, b = box.max, first, second;
    if (side < 2) {
      a.x = b.x = side & 1 ? b.x : a.x;
      first = (lope_vec3){a.x, b.y, a.z}, second = (lope_vec3){a.x, a.y, b.z};
    } else if (side < 4) {
      a.y = b.y = side & 1 ? b.y : a.y;
      first = (lope_vec3){a.x, a.y, b.z}, second = (lope_vec3){b.x, a.y, a.z};
    } else {
      a.z = b.z = side & 1 ? b.z : a.z;
      first = (lope_vec3){b.x, a.y, a.z}, second = (lope_vec3){a.x, b.y, a.z};
    }
    search->take(search, &(collide_face){SIDES[side][0], {a, side & 1 ? first : second, b}}, surface);
    search->take(search, &(collide_face){SIDES[side][0], {a, b, side & 1 ? second : first}}, surface);
  }
}

void collide_box_cast(collide_bounds box, collide_ray *ray) {
  lope_vec3 delta = ray->delta;
  double enter = -HUGE_VAL, leave = HUGE_VAL;
  if (!bounds_clip(box, ray->from, delta, &enter, &leave)) return;
  double first = enter >= 0 ? enter : leave;
  if (first < 0 || first > ray->t) return;
  // The side that was hit is the nearest one that the ray does not run along.
  lope_vec3 at = point_along(ray->from, delta, first), half = box.max;
  double x = delta.x != 0 ? half.x - fabs(at.x) : HUGE_VAL, y = delta.y != 0 ? half.y - fabs(at.y) : HUGE_VAL;
  double z = delta.z != 0 ? half.z - fabs(at.z) : HUGE_VAL;
  int side = y <= x && y <= z ? 2 + (at.y > 0) : x <= z ? at.x > 0 : 4 + (at.z > 0);
  collide_ray_offer(collide_unit_box(), ray, fabs(first), SIDES[side][0], 0);
}

static void find_faces(const collide_shape *shape, collide_search *search) {
  collide_box_offer(shape->bounds, COLLIDE_ALL_SIDES, 0, search);
}

static void cast(const collide_shape *shape, collide_ray *ray) { collide_box_cast(shape->bounds, ray); }

static bool contains(const collide_shape *shape, lope_vec3 point, collide_sieve *sieve) {
  (void)sieve;
  return bounds_hold(shape->bounds, bounds_at(point));
}

static lope_status read_box(const collide_shape_type *type, bytes_reader *in, memory_arena *arena,
                            collide_shape **shape, lope_error *error) {
  (void)type, (void)in, (void)arena, (void)error;
  *shape = collide_unit_box();
  return LOPE_OK;
}

const collide_shape_type collide_box_type = {LOPE_SHAPE_BOX, find_faces, cast, contains, NULL, NULL, read_box};

collide_shape *collide_unit_box(void) {
  static collide_shape box = {.type = &collide_box_type,
                              .bounds = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}},
                              .triangle_count = 12,
                              .area = 6,
                              .winding = 1};
  return &box;
}
