// A grid's cells among those of the grids that adjoin it, and the ladders that columns of them make.
#include "collide/columns.h"

#include "base/maths.h"
#include "collide/shapes/grid.h"

static lope_vec3 cell_size(const collide_collider *collider) {
  return point_times(collide_grid_of(collider->shape)->cell, collider->scale);
}

static collide_filling filling_of(const collide_kind *kind) {
  return (collide_filling){kind->blocks, kind->water, kind->ladder};
}

typedef struct sample {
  const collide_scene *scene;
  lope_vec3 point, cell;
  collide_filling found;
} sample;

static void sample_grid(void *user, uint32_t id) {
  sample *s = user;
  const collide_collider *other = collide_find(s->scene, id);
  const collide_grid *grid = collide_grid_of(other->shape);
  if (!grid || !point_equal(cell_size(other), s->cell)) return;
  const collide_kind *kind = &grid->kinds[collide_surface_around(other, s->point)];
  s->found.blocks |= kind->blocks;
  s->found.water |= kind->water;
  s->found.ladder |= kind->ladder;
}

collide_filling collide_filling_at(const collide_scene *scene, const collide_collider *collider, int64_t x, int64_t y,
                                   int64_t z) {
  const collide_grid *grid = collide_grid_of(collider->shape);
  if ((uint64_t)x < grid->count[0] && (uint64_t)y < grid->count[1] && (uint64_t)z < grid->count[2])
    return filling_of(&grid->kinds[collide_grid_cell(grid, (uint32_t)x, (uint32_t)y, (uint32_t)z)]);
  lope_vec3 cell = cell_size(collider), middle = {(double)x + 0.5, (double)y + 0.5, (double)z + 0.5};
  sample s = {scene, collide_to_world(collider->pose, point_times(middle, cell)), cell};
  collide_each_near(scene, bounds_at(s.point), sample_grid, &s);
  return s.found;
}

// The whole column through a ladder cell. Its rungs are on the side that has a deck at the top, or else the most wall,
// or else toward -Z.
static collide_ladder column_through(const collide_scene *scene, const collide_collider *collider, int64_t x, int64_t y,
                                     int64_t z) {
  static const int WAYS[4][2] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
  int64_t low = y, high = y + 1, best = 0;
  while (collide_filling_at(scene, collider, x, low - 1, z).ladder) low--;
  while (collide_filling_at(scene, collider, x, high, z).ladder) high++;
  int side = 0;
  for (int way = 0; way < 4; way++) {
    int64_t wall_x = x + WAYS[way][0], wall_z = z + WAYS[way][1], score = 0;
    bool walled = false;
    for (int64_t at = low; at < high; at++) {
      walled = collide_filling_at(scene, collider, wall_x, at, wall_z).blocks;
      score += walled;
    }
    if (walled && !collide_filling_at(scene, collider, wall_x, high, wall_z).blocks) score += high - low;
    if (score > best) best = score, side = way;
  }
  lope_vec3 cell = cell_size(collider);
  lope_vec3 foot = {(double)x + 0.5 + WAYS[side][0] * 0.5, (double)low, (double)z + 0.5 + WAYS[side][1] * 0.5};
  return (collide_ladder){COLLIDE_CELL_LADDER,           point_times(foot, cell),
                          (double)(high - low) * cell.y, maths_wrap_angle(side * VEC_PI / 2),
                          side % 2 ? cell.z : cell.x,    collider->id};
}

static bool is_ladder(const collide_grid *grid, uint32_t x, uint32_t y, uint32_t z) {
  return grid->kinds[collide_grid_cell(grid, x, y, z)].ladder;
}

void collide_each_column(const collide_scene *scene, const collide_collider *collider, collide_bounds bounds,
                         collide_ladder_visitor *visit, void *user) {
  const collide_grid *grid = collide_grid_of(collider->shape);
  uint32_t first[3], last[3];
  bounds = (collide_bounds){point_over(bounds.min, collider->scale), point_over(bounds.max, collider->scale)};
  if (!grid || !grid->ladder_cells || !collide_grid_span(grid, bounds, first, last)) return;
  for (uint32_t z = first[2]; z <= last[2]; z++)
    for (uint32_t y = first[1]; y <= last[1]; y++)
      for (uint32_t x = first[0]; x <= last[0]; x++) {
        if (!is_ladder(grid, x, y, z) || (y > first[1] && is_ladder(grid, x, y - 1, z))) continue;
        collide_ladder column = column_through(scene, collider, x, y, z);
        visit(user, &column);
      }
}
