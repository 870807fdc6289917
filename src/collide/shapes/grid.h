// A grid of cells, each empty or of some kind. Only the faces that no solid neighbour hides are offered.
#ifndef LOPE_COLLIDE_SHAPES_GRID_H
#define LOPE_COLLIDE_SHAPES_GRID_H

#include "collide/shapes/cells.h"

#define COLLIDE_MAX_CELLS ((size_t)1 << 30)
#define COLLIDE_MAX_KINDS 255
#define COLLIDE_MAX_CELL_BOXES 64

// Its number is that of its surface too.
typedef struct collide_kind {
  lope_cell_box *boxes; // what is solid of it; none in a cell that is only water or a ladder
  uint8_t box_count;
  bool fills;  // one box fills the cell
  bool blocks; // and stops a body from every side
  bool water, ladder;
} collide_kind;

typedef struct collide_grid {
  collide_shape shape;
  uint32_t count[3];
  lope_vec3 cell, per_metre;
  uint8_t *cells;
  collide_kind *kinds;         // by number; 0 is empty
  bool has_water, has_ladders; // among its kinds
  size_t ladder_cells;
} collide_grid;

extern const collide_shape_type collide_grid_type;

lope_status collide_grid_create(const lope_allocator *memory, const lope_grid_def *def, collide_shape **shape,
                                lope_error *error);

// NULL for a shape of another kind.
static inline const collide_grid *collide_grid_of(const collide_shape *shape) {
  return shape->type == &collide_grid_type ? (const collide_grid *)shape : NULL;
}

// Cells outside the grid are empty. One below 0 has wrapped round to be so too.
static inline uint32_t collide_grid_cell(const collide_grid *grid, uint32_t x, uint32_t y, uint32_t z) {
  const uint32_t *count = grid->count;
  return x < count[0] && y < count[1] && z < count[2] ? grid->cells[((size_t)z * count[1] + y) * count[0] + x] : 0;
}

// The cells that meet the bounds. False when there are none.
bool collide_grid_span(const collide_grid *grid, collide_bounds bounds, uint32_t first[3], uint32_t last[3]);

// Where from + t delta first meets a cell of water, for a t between `*enter` and `*leave`; and where it comes out of
// the water again, however far on that is.
bool collide_grid_water(const collide_grid *grid, lope_vec3 from, lope_vec3 delta, double *enter, double *leave);

#endif
