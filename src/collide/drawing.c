// A collider's faces as they are drawn.
#include "collide/drawing.h"

#include "base/maths.h"
#include "collide/columns.h"
#include "collide/shapes/grid.h"

typedef struct drawing {
  collide_search search;
  const collide_collider *collider;
  lope_face_role role;
  collide_drawn_visitor *visit;
  void *user;
} drawing;

static void take(collide_search *search, const collide_face *face, uint32_t surface) {
  const drawing *d = (drawing *)search;
  bool one_way = d->role == LOPE_FACE_SOLID && collide_is_one_way(d->collider, surface);
  lope_face drawn = {.surface = surface, .role = one_way ? LOPE_FACE_ONE_WAY : d->role};
  for (int i = 0; i < 3; i++) drawn.corners[i] = point_times(face->corners[i], d->collider->scale);
  d->visit(d->user, &drawn);
}

static drawing begin(const collide_collider *collider, lope_face_role role, collide_drawn_visitor *visit, void *user) {
  return (drawing){{bounds_grow(collider->shape->bounds, 1), .take = take}, collider, role, visit, user};
}

void collide_each_drawn_face(const collide_collider *collider, collide_drawn_visitor *visit, void *user) {
  drawing d = begin(collider, LOPE_FACE_SOLID, visit, user);
  collider->shape->type->faces(collider->shape, &d.search);
}

// The sides on which the water ends.
static void draw_water(const collide_scene *scene, const collide_grid *grid, drawing *d, uint32_t x, uint32_t y,
                       uint32_t z) {
  uint32_t kind = collide_grid_cell(grid, x, y, z);
  if (!grid->kinds[kind].water) return;
  unsigned sides = 0;
  for (int side = 0; side < 6; side++) {
    int64_t beside[] = {x, y, z};
    beside[side / 2] += side % 2 ? 1 : -1;
    sides |= (unsigned)!collide_filling_at(scene, d->collider, beside[0], beside[1], beside[2]).water << side;
  }
  collide_bounds cell = {point_times((lope_vec3){x, y, z}, grid->cell),
                         point_times((lope_vec3){x + 1, y + 1, z + 1}, grid->cell)};
  collide_box_offer(cell, sides, kind, &d->search);
}

// The part of it that is within this grid.
static void draw_column(void *user, const collide_ladder *column) {
  const drawing *d = user;
  double low = bounds_greater(column->position.y, 0);
  double high = bounds_lesser(column->position.y + column->height, collide_local_bounds(d->collider).max.y);
  lope_vec3 half = point_scale((lope_vec3){maths_cos(column->yaw), 0, -maths_sin(column->yaw)}, column->width / 2);
  lope_vec3 left = point_sub(column->position, half), right = point_add(column->position, half);
  lope_vec3 foot = {left.x, low, left.z}, top = {right.x, high, right.z};
  d->visit(d->user, &(lope_face){{foot, {right.x, low, right.z}, top}, 0, LOPE_FACE_LADDER});
  d->visit(d->user, &(lope_face){{foot, top, {left.x, high, left.z}}, 0, LOPE_FACE_LADDER});
}

void collide_each_open_face(const collide_scene *scene, const collide_collider *collider, collide_drawn_visitor *visit,
                            void *user) {
  const collide_grid *grid = collide_grid_of(collider->shape);
  if (!grid) return;
  drawing d = begin(collider, LOPE_FACE_WATER, visit, user);
  for (uint32_t z = 0; grid->has_water && z < grid->count[2]; z++)
    for (uint32_t y = 0; y < grid->count[1]; y++)
      for (uint32_t x = 0; x < grid->count[0]; x++) draw_water(scene, grid, &d, x, y, z);
  collide_each_column(scene, collider, collide_local_bounds(collider), draw_column, &d);
}
