// The part of a shape that can be edited: a number for each cell of a grid, or each sample of a heightfield.
#ifndef LOPE_COLLIDE_SHAPES_CELLS_H
#define LOPE_COLLIDE_SHAPES_CELLS_H

#include "base/digest.h"
#include "collide/shapes/shape.h"

#define COLLIDE_LEAST_CELL_METRES 1e-3

typedef struct collide_cells_type {
  double (*get)(const collide_shape *shape, size_t cell);
  bool (*admits)(const collide_shape *shape, double value);
  void (*put)(collide_shape *shape, size_t cell, double value);

  // Follows a run of `put`s between these two cells. It may be NULL.
  void (*finish)(collide_shape *shape, size_t first, size_t last);
  bool holds_bytes;
  bool at_corners; // each number lies between cells, and bears on all those round it
} collide_cells_type;

// A cell that has changed since its shape's first tick, and what it held then.
typedef struct collide_change {
  double original;
  uint32_t cell;
} collide_change;

// Cells run along X, then Y, then Z. A heightfield has one along Y.
typedef struct collide_cells {
  const collide_cells_type *type;
  uint32_t count[3];
  lope_vec3 size;  // of one; along Y, a heightfield's is beyond any height
  uint64_t digest; // of all that they hold

  collide_change *changes; // oldest first
  size_t change_count, change_capacity;
  uint64_t *changed; // a bit for each cell in that list
} collide_cells;

static inline size_t collide_cell_total(const collide_cells *cells) {
  return (size_t)cells->count[0] * cells->count[1] * cells->count[2];
}

// A cell's term of the digest.
static inline uint64_t collide_cell_digest(size_t cell, double value) {
  return value == 0 ? 0 : digest_seal(digest_add(1, cell), digest_number(1, value));
}

// For a shape whose cells hold their first values. It measures the shape too.
lope_status collide_cells_create(const lope_allocator *memory, collide_shape *shape, const collide_cells_type *type,
                                 const uint32_t count[3], lope_vec3 size, lope_error *error);
void collide_cells_free(const lope_allocator *memory, collide_cells *cells);

// Holds every face on which the cell bears.
collide_bounds collide_cell_surroundings(const collide_cells *cells, size_t cell);

// The cells from `*first` to `*last` are those that meet a span along one axis. False when there are none.
static inline bool collide_cell_span(double min, double max, double per_metre, uint32_t count, uint32_t *first,
                                     uint32_t *last) {
  double low = min * per_metre - 1e-9, high = max * per_metre + 1e-9;
  *first = (uint32_t)bounds_clamp(low, 0, count - 1);
  *last = (uint32_t)bounds_clamp(high, 0, count - 1);
  return high >= 0 && low <= count;
}

#endif
