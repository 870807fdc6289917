// A spatial hash table. It keeps no keys, since an item's cube follows from its point.
#include "explore/grid.h"

#include "base/digest.h"

#define FEWEST_SLOTS 1024

static size_t first_slot(const grid *g, grid_cube cube) {
  uint64_t level = (uint64_t)(uint32_t)cube.at[0] << 32 | (uint32_t)cube.at[2];
  return digest_seal(digest_add(1, (uint64_t)cube.kind << 32 | (uint32_t)cube.at[1]), level) & (g->slot_count - 1);
}

static grid_cube cube_at(const grid *g, size_t index) {
  return grid_cube_of(g, *(const grid_point *)grid_at(g, index));
}

// The one that holds the cube's item, or the empty one that would.
static uint32_t *slot_of(const grid *g, grid_cube cube) {
  size_t slot = first_slot(g, cube);
  while (g->slots[slot] && !grid_same_cube(cube_at(g, g->slots[slot] - 1), cube))
    slot = (slot + 1) & (g->slot_count - 1);
  return &g->slots[slot];
}

uint32_t grid_find(const grid *g, grid_cube cube) { return g->count ? *slot_of(g, cube) - 1 : GRID_NONE; }

static bool grow_slots(grid *g) {
  size_t count = g->slot_count ? 2 * g->slot_count : FEWEST_SLOTS;
  uint32_t *slots = memory_new(g->memory, count, sizeof *slots);
  if (!slots) return false;
  memory_free(g->memory, g->slots);
  g->slots = slots;
  g->slot_count = count;
  for (size_t i = 0; i < g->count; i++) {
    size_t slot = first_slot(g, cube_at(g, i));
    while (slots[slot]) slot = (slot + 1) & (count - 1);
    slots[slot] = (uint32_t)i + 1;
  }
  return true;
}

uint32_t grid_take(grid *g, grid_point point, bool *is_new) {
  *is_new = false;
  if (2 * g->count >= g->slot_count && !grow_slots(g)) return GRID_NONE;
  uint32_t *slot = slot_of(g, grid_cube_of(g, point));
  if (*slot) return *slot - 1;
  if (!memory_reserve_closely(g->memory, &g->items, &g->capacity, g->count + 1, g->item_size)) return GRID_NONE;
  *(grid_point *)memset(grid_at(g, g->count), 0, g->item_size) = point;
  *slot = (uint32_t)++g->count;
  *is_new = true;
  return *slot - 1;
}

void grid_each_near(const grid *g, grid_point point, float metres, grid_visitor *visit, void *user) {
  grid_cube low = grid_cube_of(g, (grid_point){glms_vec3_subs(point.at, metres), point.kind}), cube = low;
  grid_cube high = grid_cube_of(g, (grid_point){glms_vec3_adds(point.at, metres), point.kind});
  for (cube.at[0] = low.at[0]; cube.at[0] <= high.at[0]; cube.at[0]++)
    for (cube.at[1] = low.at[1]; cube.at[1] <= high.at[1]; cube.at[1]++)
      for (cube.at[2] = low.at[2]; cube.at[2] <= high.at[2]; cube.at[2]++) {
        uint32_t index = grid_find(g, cube);
        if (index == GRID_NONE) continue;
        float distance = glms_vec3_distance(((const grid_point *)grid_at(g, index))->at, point.at);
        if (distance <= metres) visit(user, index, distance);
      }
}

void grid_free(grid *g) {
  memory_free(g->memory, g->items);
  memory_free(g->memory, g->slots);
  *g = (grid){g->memory, g->item_size, g->metres};
}
