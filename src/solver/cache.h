// What one character remembers between ticks to save work. Forgetting it changes no result.
#ifndef LOPE_SOLVER_CACHE_H
#define LOPE_SOLVER_CACHE_H

#include "collide/bounds.h"

#define SOLVER_CACHE_ENTRIES 64
#define SOLVER_CACHE_LANES 16
#define SOLVER_CACHE_MESHES 4

// All that decides whether settling a body among still colliders would change it. It has no padding.
typedef struct solver_standing {
  lope_vec3 position;
  float radius, height, min_ground_y;
  uint32_t ground, crusher, flags;
} solver_standing;

// As many entries as one vector instruction compares. Most regions need only the first block.
typedef struct solver_cache_block {
  uint8_t min[3][SOLVER_CACHE_LANES], max[3][SOLVER_CACHE_LANES];
  uint32_t entries[SOLVER_CACHE_LANES];
} solver_cache_block;

// It lives outside the character's record, starts zeroed and owns no memory.
typedef struct solver_cache {
  solver_standing settled;
  uint64_t settled_revision; // 0 when nothing is known
  bool stuck;

  // The still triangles and colliders that meet a region around the body, in the order of a fresh query.
  uint8_t count, mesh_count;
  uint8_t narrowing; // how many times the region's margin is halved, where the triangles are too many
  uint8_t pause;     // how many gathers to let pass before trying again, where even that did not help
  uint64_t revision; // 0 when there is no region
  collide_bounds region;
  lope_vec3 scale;                      // from metres to 255ths of the region
  uint32_t meshes[SOLVER_CACHE_MESHES]; // slots
  solver_cache_block blocks[SOLVER_CACHE_ENTRIES / SOLVER_CACHE_LANES];
} solver_cache;

#endif
