// A character's cache of the still triangles around it, which spares most ticks a walk through the trees.
#include "solver/region.h"

#include "collide/mesh.h"
#include "solver/nearby.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#define MARGIN_METRES 1.2
#define MAX_NARROWING 2
#define PAUSE_GATHERS 20
#define LANES SOLVER_CACHE_LANES

typedef struct coarse_box {
  uint8_t min[3], max[3];
} coarse_box;

static inline uint8_t coarse(double value, double origin, double scale) {
  return (uint8_t)bounds_clamp((value - origin) * scale, 0, 255);
}

// Rounding keeps order, so two boxes that meet still do as bytes.
static inline coarse_box coarsen(const solver_cache *cache, const collide_bounds *box) {
  lope_vec3 origin = cache->region.min, scale = cache->scale;
  return (coarse_box){{coarse(box->min.x, origin.x, scale.x), coarse(box->min.y, origin.y, scale.y),
                       coarse(box->min.z, origin.z, scale.z)},
                      {coarse(box->max.x, origin.x, scale.x), coarse(box->max.y, origin.y, scale.y),
                       coarse(box->max.z, origin.z, scale.z)}};
}

static inline bool remember(solver_cache *cache, uint32_t entry, const collide_bounds *bounds) {
  if (cache->count == SOLVER_CACHE_ENTRIES) return false;
  coarse_box box = coarsen(cache, bounds);
  solver_cache_block *block = &cache->blocks[cache->count / LANES];
  size_t at = cache->count++ % LANES;
  block->entries[at] = entry;
  block->min[0][at] = box.min[0], block->min[1][at] = box.min[1], block->min[2][at] = box.min[2];
  block->max[0][at] = box.max[0], block->max[1][at] = box.max[1], block->max[2][at] = box.max[2];
  return true;
}

// Whether, seen from above, a box lies wholly beyond one edge of a triangle.
static inline bool beyond_edge(lope_vec3 start, lope_vec3 end, lope_vec3 opposite, lope_vec3 center, lope_vec3 half) {
  double x = end.x - start.x, z = end.z - start.z;
  double inside = x * (opposite.z - start.z) - z * (opposite.x - start.x);
  double side = x * (center.z - start.z) - z * (center.x - start.x), reach = fabs(x) * half.z + fabs(z) * half.x;
  return (side - reach > bounds_greater(inside, 0)) | (side + reach < bounds_lesser(inside, 0));
}

// The bounds of a large triangle hold much that the triangle comes nowhere near.
static inline bool passes_by(const collide_face *face, lope_vec3 center, lope_vec3 half) {
  const lope_vec3 *c = face->corners;
  return beyond_edge(c[0], c[1], c[2], center, half) | beyond_edge(c[1], c[2], c[0], center, half) |
         beyond_edge(c[2], c[0], c[1], center, half);
}

static bool remember_mesh(solver_cache *cache, const collide_collider *collider, uint32_t slot) {
  collide_bounds local = collide_bounds_to_local(collider->pose, cache->region);
  lope_vec3 position = collider->pose.position, center = bounds_center(local);
  lope_vec3 half = bounds_half(bounds_grow(local, 1e-3));
  uint32_t mark = (uint32_t)cache->mesh_count << COLLIDE_MESH_FACE_BITS, before = cache->count;
  collide_mesh_walk walk;
  collide_mesh_begin(&walk, collider->mesh, local);
  uint32_t faces[COLLIDE_MESH_BATCH];
  for (size_t count; (count = collide_mesh_next(&walk, faces));) {
    if (count > SOLVER_CACHE_ENTRIES + LANES) return false;
    for (size_t i = 0; i < count; i++) {
      const collide_face *face = &collider->mesh->faces[faces[i]];
      collide_bounds box = bounds_of_triangle(face->corners);
      bool is_large = (box.max.x - box.min.x) * (box.max.z - box.min.z) > 4 * half.x * half.z;
      if (is_large && passes_by(face, center, half)) continue;
      box = (collide_bounds){point_add(position, box.min), point_add(position, box.max)};
      if (!remember(cache, mark | faces[i], &box)) return false;
    }
  }
  if (cache->count > before) cache->meshes[cache->mesh_count++] = slot;
  return true;
}

static bool remember_colliders(solver_work *work) {
  solver_cache *cache = work->cache;
  solver_list_colliders(work, &work->scene->still_index, cache->region);
  for (size_t i = 0; i < work->scratch->slot_count; i++) {
    uint32_t slot = work->scratch->slots[i];
    const collide_collider *collider = solver_collider_at(work, slot);
    collide_bounds bounds = bounds_grow(collider->swept, 1e-5);
    bool by_face =
        collider->mesh && !collide_is_turned(collider->pose.rotation) && cache->mesh_count < SOLVER_CACHE_MESHES;
    if (!(by_face ? remember_mesh(cache, collider, slot) : remember(cache, SOLVER_WHOLE_COLLIDER | slot, &bounds)))
      return false;
  }
  return !work->scratch->failed;
}

// A body that leaves its region will likely carry on the same way, so the new one lies mostly ahead of it.
static collide_bounds next_region(const solver_cache *cache, const collide_bounds *around) {
  double margin = MARGIN_METRES / (1 << cache->narrowing);
  lope_vec3 ahead = solver_level(point_sub(bounds_center(*around), bounds_center(cache->region)));
  double length = bounds_greater(fabs(ahead.x), fabs(ahead.z));
  ahead = point_scale(ahead, 0.6 * margin / bounds_greater(length, margin / 2));
  collide_bounds region = bounds_grow(*around, margin);
  region.min.y += margin / 2;
  return (collide_bounds){point_add(region.min, ahead), point_add(region.max, ahead)};
}

static bool refill(solver_work *work, const collide_bounds *around) {
  solver_cache *cache = work->cache;
  cache->revision = 0;
  cache->count = cache->mesh_count = 0;
  cache->region = next_region(cache, around);
  lope_vec3 size = point_sub(cache->region.max, cache->region.min);
  cache->scale = (lope_vec3){255 / size.x, 255 / size.y, 255 / size.z};
  if (!remember_colliders(work)) {
    if (cache->narrowing < MAX_NARROWING)
      cache->narrowing++;
    else
      cache->pause = PAUSE_GATHERS;
    return false;
  }
  if (cache->narrowing > 0 && cache->count < SOLVER_CACHE_ENTRIES / 3) cache->narrowing--;
  cache->revision = work->scene->revision;
  return true;
}

bool solver_region_serves(solver_work *work, const collide_bounds *bounds, bool may_move) {
  solver_cache *cache = work->cache;
  if (!cache) return false;
  if (bounds_hold(cache->region, *bounds) && (cache->revision == work->scene->revision ||
                                              !collide_changed_since(work->scene, cache->revision, cache->region))) {
    cache->revision = work->scene->revision;
    return true;
  }
  if (!may_move) return false;
  if (!cache->pause) return refill(work, bounds);
  cache->pause--;
  return false;
}

#if defined(__SSE2__)
static inline __m128i apart_along(const solver_cache_block *block, const coarse_box *box, int axis) {
  __m128i min = _mm_loadu_si128((const void *)block->min[axis]);
  __m128i max = _mm_loadu_si128((const void *)block->max[axis]);
  return _mm_or_si128(_mm_subs_epu8(min, _mm_set1_epi8((char)box->max[axis])),
                      _mm_subs_epu8(_mm_set1_epi8((char)box->min[axis]), max));
}
#endif

// A bit for each of the entries whose bounds meet the box.
static inline uint64_t entries_met(const solver_cache_block *block, const coarse_box *box) {
#if defined(__SSE2__)
  __m128i apart =
      _mm_or_si128(_mm_or_si128(apart_along(block, box, 0), apart_along(block, box, 1)), apart_along(block, box, 2));
  return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(apart, _mm_setzero_si128()));
#else
  uint64_t apart = 0;
  for (int axis = 0; axis < 3; axis++)
    for (int i = 0; i < LANES; i++)
      apart |= (uint64_t)((block->min[axis][i] > box->max[axis]) | (block->max[axis][i] < box->min[axis])) << i;
  return apart ^ (((uint64_t)1 << LANES) - 1);
#endif
}

uint64_t solver_region_select(const solver_cache *cache, const collide_bounds *bounds) {
  if (!cache->count) return 0;
  coarse_box box = coarsen(cache, bounds);
  uint64_t met = 0;
  for (int first = 0; first < cache->count; first += LANES)
    met |= entries_met(&cache->blocks[first / LANES], &box) << first;
  return met & (UINT64_MAX >> (SOLVER_CACHE_ENTRIES - cache->count));
}
