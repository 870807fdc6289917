// What one character remembers between ticks to save work. Forgetting it changes no result.
#ifndef LOPE_SOLVER_CACHE_H
#define LOPE_SOLVER_CACHE_H

#include "collide/scene.h"
#include "solver/page.h"

#define SOLVER_CACHE_PAGES 10 // of a large cache; any other has one
#define SOLVER_CACHE_MESHES 4

// All that decides whether settling a body among still colliders would change it.
typedef struct solver_standing {
  lope_vec3 position;
  float radius, height, min_ground_y;
  uint32_t ground, crusher, flags;
} solver_standing;

// It lives outside the character's record, starts zeroed and owns no memory.
typedef struct solver_cache {
  solver_standing settled;
  uint64_t settled_revision; // 0 when nothing is known

  // The still triangles and colliders that meet a region around the body, in the order of a fresh query.
  uint64_t revision;                    // 0 when there is no region
  float frame[4];                       // in which the region lies, rounded, while `is_turned`
  float origin[3], scale[3];            // its lowest corner, and the factor from metres to 255ths of it
  uint32_t meshes[SOLVER_CACHE_MESHES]; // slots
  uint16_t count;
  uint8_t mesh_count;
  uint8_t meshes_in_place; // a bit for each whose own frame is the world's
  uint8_t narrowing;       // how many sizes smaller the region is made, where the triangles are too many
  uint8_t pause;           // how many gathers to let pass before trying again, where even that did not help
  bool stuck;              // as `settled`
  bool is_large : 1;       // further pages follow it in memory, so it must not be copied
  bool is_turned : 1;
  bool hindered : 1; // the last move met a wall, so the next will hardly be in the open
  solver_page first;
} solver_cache;

// Whether the triangles around the body are so small that they do not fit.
static inline bool solver_cache_is_cramped(const solver_cache *cache) { return cache->pause && !cache->is_large; }

// Replaces a cache that came from this allocator by a large one, if there is memory for that.
void solver_cache_enlarge(const lope_allocator *memory, solver_cache **cache);

// Fetches the triangles that the next move will most likely read.
void solver_fetch_ahead(const collide_scene *scene, const solver_cache *cache);

#endif
