// The part of a shape that can be edited.
#include "collide/shapes/cells.h"

#include "base/error.h"

lope_status collide_cells_create(const lope_allocator *memory, collide_shape *shape, const collide_cells_type *type,
                                 const uint32_t count[3], lope_vec3 size, lope_error *error) {
  collide_cells *cells = shape->cells = memory_new(memory, 1, sizeof *cells);
  if (!cells) return error_no_memory(error);
  *cells = (collide_cells){type, {count[0], count[1], count[2]}, size};
  size_t total = collide_cell_total(cells);
  cells->changed = memory_new(memory, total / 64 + 1, sizeof *cells->changed);
  if (!cells->changed) return error_no_memory(error);
  for (size_t i = 0; i < total; i++) cells->digest += collide_cell_digest(i, type->get(shape, i));
  if (type->finish) type->finish(shape, 0, total - 1);
  shape->identity = digest_point(digest_add(1, shape->type->kind), size);
  for (int axis = 0; axis < 3; axis++) shape->identity = digest_add(shape->identity, count[axis]);
  collide_shape_tally(shape, shape->bounds, 1);
  return LOPE_OK;
}

void collide_cells_free(const lope_allocator *memory, collide_cells *cells) {
  if (!cells) return;
  memory_free(memory, cells->changes);
  memory_free(memory, cells->changed);
  memory_free(memory, cells);
}

static lope_vec3 corner_of(const collide_cells *cells, size_t x, size_t y, size_t z) {
  return point_times((lope_vec3){(double)x, (double)y, (double)z}, cells->size);
}

collide_bounds collide_cell_surroundings(const collide_cells *cells, size_t cell) {
  size_t row = cell / cells->count[0], x = cell % cells->count[0], y = row % cells->count[1], z = row / cells->count[1];
  // Each corner is worked out as those of faces are, so that no rounding leaves a face out.
  collide_bounds own = {corner_of(cells, x, y, z), corner_of(cells, x + 1, y + 1, z + 1)};
  if (cells->type->at_corners) own.min = point_sub(own.min, cells->size);
  return own;
}
