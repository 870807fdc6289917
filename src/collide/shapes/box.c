// A solid box.
#include "collide/shapes/box.h"

void collide_box_side(const lope_pose *pose, lope_vec3 size, int side, collide_face faces[2]) {
  // For each side, its normal and then its corners, anticlockwise from outside, in halves of the size.
  static const lope_vec3 SIDES[][5] = {
      {{-1, 0, 0}, {-1, -1, -1}, {-1, -1, 1}, {-1, 1, 1}, {-1, 1, -1}},
      {{1, 0, 0}, {1, -1, -1}, {1, 1, -1}, {1, 1, 1}, {1, -1, 1}},
      {{0, -1, 0}, {-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}},
      {{0, 1, 0}, {-1, 1, -1}, {-1, 1, 1}, {1, 1, 1}, {1, 1, -1}},
      {{0, 0, -1}, {-1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {1, -1, -1}},
      {{0, 0, 1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}},
  };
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

collide_face collide_box_face(lope_vec3 size, int index) {
  collide_face faces[2];
  collide_box_side(&(lope_pose){.rotation.w = 1}, size, index / 2, faces);
  return faces[index % 2];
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

bool collide_box_cast(collide_bounds box, lope_vec3 from, lope_vec3 delta, double *t, lope_vec3 *normal) {
  double enter = -HUGE_VAL, leave = HUGE_VAL;
  if (!bounds_clip(box, from, delta, &enter, &leave)) return false;
  double first = enter >= 0 ? enter : leave;
  if (first < 0 || first > *t) return false;
  *t = fabs(first);
  // The side that was hit is the nearest one that the ray does not run along.
  lope_vec3 at = point_add(from, point_scale(delta, first)), half = box.max;
  double x = delta.x != 0 ? half.x - fabs(at.x) : HUGE_VAL, y = delta.y != 0 ? half.y - fabs(at.y) : HUGE_VAL;
  double z = delta.z != 0 ? half.z - fabs(at.z) : HUGE_VAL;
  *normal = y <= x && y <= z ? (lope_vec3){0, 1, 0} : x <= z ? (lope_vec3){1, 0, 0} : (lope_vec3){0, 0, 1};
  return true;
}
