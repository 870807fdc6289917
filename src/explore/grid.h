// Items in space, at most one of a kind in each cube of a grid.
#ifndef LOPE_EXPLORE_GRID_H
#define LOPE_EXPLORE_GRID_H

#include "base/memory.h"
#include "base/vec.h"

#define GRID_NONE UINT32_MAX

// Every item starts with this. It may be changed to another point in the same cube.
typedef struct grid_point {
  vec3s at;
  uint32_t kind;
} grid_point;

typedef struct grid_cube {
  int32_t at[3];
  uint32_t kind;
} grid_cube;

// Starts as `{.memory, .item_size, .metres}`. Items keep the order in which they were added, and move as it grows.
typedef struct grid {
  const lope_allocator *memory;
  size_t item_size;
  float metres;
  unsigned char *items;
  size_t count, capacity;
  uint32_t *slots; // a hash table of indices, each plus 1
  size_t slot_count;
} grid;

static inline void *grid_at(const grid *g, size_t index) { return g->items + index * g->item_size; }
static inline size_t grid_bytes(const grid *g) { return g->capacity * g->item_size + g->slot_count * sizeof *g->slots; }

// Floors are built at round heights. The offset keeps them off the borders, where rounding would scatter them.
#define GRID_OFFSET 0.47f

static inline grid_cube grid_cube_of(const grid *g, grid_point point) {
  grid_cube cube = {.kind = point.kind};
  for (int i = 0; i < 3; i++)
    cube.at[i] = (int32_t)floorf(glm_clamp(point.at.raw[i] / g->metres + GRID_OFFSET, -1e9f, 1e9f));
  return cube;
}

static inline bool grid_same_cube(grid_cube a, grid_cube b) {
  return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2] && a.kind == b.kind;
}

// The index of the item in that cube, or GRID_NONE.
uint32_t grid_find(const grid *g, grid_cube cube);

// The same for a point's cube, but it adds a zeroed item there if need be. GRID_NONE when memory runs out.
uint32_t grid_take(grid *g, grid_point point, bool *is_new);

// Visits the items of the point's kind within so many metres of it, in an order that follows from their cubes.
typedef void grid_visitor(void *user, uint32_t index, float distance);
void grid_each_near(const grid *g, grid_point point, float metres, grid_visitor *visit, void *user);

void grid_free(grid *g);

#endif
