// An allocator that counts the bytes it has given out, and what characters and colliders come to by that count.
#ifndef LOPE_TESTS_METER_H
#define LOPE_TESTS_METER_H

#include <stddef.h>
#include <stdlib.h>

#include "lope.h"

typedef struct meter {
  size_t bytes, peak;
} meter;

typedef union meter_header {
  size_t size;
  max_align_t alignment;
} meter_header;

static inline void *meter_reallocate(void *user, void *block, size_t size) {
  meter *count = user;
  meter_header *old = block ? (meter_header *)block - 1 : NULL;
  size_t old_size = old ? old->size : 0;
  meter_header *fresh = size ? realloc(old, sizeof *old + size) : NULL;
  if (size && !fresh) return NULL;
  count->bytes += size - old_size;
  if (count->bytes > count->peak) count->peak = count->bytes;
  if (!size) {
    free(old);
    return NULL;
  }
  fresh->size = size;
  return fresh + 1;
}

// With `action_rpg`. NULL on failure.
static inline lope_world *meter_world(meter *count) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.allocator = (lope_allocator){meter_reallocate, count};
  lope_world *world;
  return lope_world_create(&def, &world, NULL) ? NULL : world;
}

// Spawns up to `most`. Tables grow in jumps, so this is the largest average of any crowd of at least `least`; 0 on
// failure.
static inline double meter_character_bytes(bool is_solid, int least, int most) {
  meter count = {0};
  lope_world *world = meter_world(&count);
  if (!world) return 0;
  size_t empty = count.bytes;
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  def.solid = is_solid;
  double largest = 0;
  int spawned = 0;
  for (lope_character handle; spawned < most && !lope_character_spawn(world, &def, &handle); def.position.x += 2) {
    // A tick may find that it needs more, so there are some along the way.
    if (++spawned % (most / 4) == 0) lope_world_step(world, 1);
    double average = (double)(count.bytes - empty) / spawned;
    if (spawned >= least && average > largest) largest = average;
  }
  lope_world_destroy(world);
  return spawned == most ? largest : 0;
}

// Its id is 0 on failure.
static inline lope_collider meter_add_rock(lope_world *world) {
  static const double points[] = {-1,  0,    -1, 1,    0,   -0.8, 0.9,  0, 1,   -0.8, 0,
                                  0.9, -0.6, 1,  -0.5, 0.6, 1.1,  -0.4, 0, 0.9, 0.6};
  lope_collider rock = {0};
  lope_collider_add_convex(world, &(lope_convex_def){sizeof(lope_convex_def), points, 7, .rotation = {0, 0, 0, 1}},
                           &rock);
  return rock;
}

// Runs a tick and destroys the world. Gives what it has grown by for each item; on failure, more than any limit.
static inline double meter_finish(meter *count, lope_world *world, size_t empty, lope_status status, double items) {
  double each = status || lope_world_step(world, 1) ? 1e9 : (double)(count->bytes - empty) / items;
  lope_world_destroy(world);
  return each;
}

// Each is scaled, and has a tag.
static inline double meter_instance_bytes(int instances) {
  meter count = {0};
  lope_world *world = meter_world(&count);
  size_t empty = count.bytes;
  lope_instance_def def = {sizeof def,   meter_add_rock(world),    {0, 0, 0}, {2, 1, 2},
                           {0, 0, 0, 1}, (const char *[]){"Rock"}, 1};
  lope_status status = LOPE_OK;
  for (int i = 0; i < instances && !status; i++) {
    def.position = (lope_vec3){i % 300 * 5.0, 0, i / 60.0};
    status = lope_collider_add_instance(world, &def, NULL);
  }
  return meter_finish(&count, world, empty, status, instances);
}

// Of a square heightfield whose cells have surfaces.
static inline double meter_sample_bytes(uint32_t side) {
  meter count = {0};
  lope_world *world = meter_world(&count);
  size_t empty = count.bytes, samples = (size_t)side * side;
  double *zeros = calloc(samples, sizeof *zeros);
  lope_heightfield_def def = {sizeof def, {0, 0, 0}, 1, side, zeros, samples, {0, 0, 0, 1}};
  def.surfaces = &(lope_tags){(const char *[]){"Surface.Ice"}, 1};
  def.surface_count = 1;
  def.surface_of = (const uint32_t *)(void *)zeros;
  lope_status status = lope_collider_add_heightfield(world, &def, NULL);
  free(zeros);
  return meter_finish(&count, world, empty, status, (double)samples);
}

// Of a cube of cells, of which every third is solid.
static inline double meter_cell_bytes(uint32_t side) {
  meter count = {0};
  lope_world *world = meter_world(&count);
  size_t empty = count.bytes, cell_count = (size_t)side * side * side;
  uint8_t *cells = calloc(cell_count, 1);
  for (size_t i = 0; cells && i < cell_count; i += 3) cells[i] = 1;
  lope_grid_def def = {sizeof def, {0, 0, 0}, {1, 1, 1}, {side, side, side}, .rotation = {0, 0, 0, 1}};
  lope_collider grid;
  lope_status status = lope_collider_add_grid(world, &def, &grid);
  if (!status) status = lope_collider_set_cells(world, grid, cells, cell_count);
  free(cells);
  return meter_finish(&count, world, empty, status, (double)cell_count);
}

#endif
