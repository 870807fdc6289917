// A character's cache of the still triangles around it, which spares most ticks a walk through the trees.
#include "solver/region.h"

#include <float.h>

#include "base/bits.h"
#include "base/fetch.h"
#include "solver/nearby.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#define MARGIN_METRES 1.2
#define MAX_NARROWING 2
#define PAUSE_GATHERS 20
#define LANES SOLVER_CACHE_LANES
#define ROW SOLVER_CACHE_ENTRIES

static inline lope_vec3 in_steps(const solver_cache *cache, lope_vec3 point) {
  const float *origin = cache->origin, *scale = cache->scale;
  return (lope_vec3){(point.x - origin[0]) * scale[0], (point.y - origin[1]) * scale[1],
                     (point.z - origin[2]) * scale[2]};
}

// Rounding keeps order, so two boxes that meet still do in steps, and then as bytes.
static inline collide_bounds bounds_in_steps(const solver_cache *cache, const collide_bounds *box) {
  return (collide_bounds){in_steps(cache, box->min), in_steps(cache, box->max)};
}

static inline bool is_within(const collide_bounds *steps) {
  return (bounds_lesser(bounds_lesser(steps->min.x, steps->min.y), steps->min.z) >= 0) &
         (bounds_greater(bounds_greater(steps->max.x, steps->max.y), steps->max.z) <= 255);
}

// A step more than `is_within` allows, so that rounding leaves nothing out.
static collide_bounds region_of(const solver_cache *cache) {
  lope_vec3 min = {cache->origin[0], cache->origin[1], cache->origin[2]};
  lope_vec3 size = {256 / cache->scale[0], 256 / cache->scale[1], 256 / cache->scale[2]};
  return (collide_bounds){min, point_add(min, size)};
}

static inline const lope_quat *frame_of(const solver_cache *cache) {
  return collide_is_turned(cache->frame) ? &cache->frame : NULL;
}

// The region stays in the frame that it was made in, so it lasts while a body turns on its way round a planet.
static collide_bounds in_own_frame(const solver_cache *cache, const lope_quat *frame, const collide_bounds *box) {
  if (!frame) return collide_bounds_to_local((lope_pose){.rotation = cache->frame}, *box);
  if (collide_same_pose((lope_pose){.rotation = *frame}, (lope_pose){.rotation = cache->frame})) return *box;
  lope_quat between =
      frame_of(cache) ? collide_multiply(collide_inverse(*frame), cache->frame) : collide_inverse(*frame);
  return collide_bounds_to_local((lope_pose){.rotation = between}, *box);
}

static inline bool remember(solver_cache *cache, uint32_t entry, const collide_bounds *bounds) {
  if (cache->count == SOLVER_CACHE_ENTRIES) return false;
  collide_bounds box = bounds_in_steps(cache, bounds);
  const double ends[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
  size_t at = cache->count++;
  cache->entries[at] = entry;
  for (size_t row = 0; row < 6; row++) cache->rows[row * ROW + at] = (uint8_t)bounds_clamp(ends[row], 0, 255);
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

static bool remember_mesh(solver_cache *cache, collide_bounds region, const collide_collider *collider, uint32_t slot) {
  bool is_turned = collide_is_turned(collider->pose.rotation);
  collide_bounds moved = collide_bounds_to_local((lope_pose){.position = collider->pose.position}, region);
  collide_bounds local = is_turned ? collide_bounds_to_local(collider->pose, region) : moved;
  lope_vec3 position = collider->pose.position, center = bounds_center(moved);
  lope_vec3 half = bounds_half(bounds_grow(moved, 1e-3));
  uint32_t mark = (uint32_t)cache->mesh_count << COLLIDE_MESH_FACE_BITS, before = cache->count;
  const collide_mesh *mesh = solver_plain_mesh(collider);
  collide_mesh_walk walk;
  collide_mesh_begin(&walk, mesh, local);
  uint32_t faces[COLLIDE_MESH_BATCH];
  for (size_t count; (count = collide_mesh_next(&walk, faces));) {
    if (count > SOLVER_CACHE_ENTRIES + LANES && !is_turned) return false;
    for (size_t i = 0; i < count; i++) fetch_ahead(&mesh->faces[faces[i]], sizeof(collide_face));
    for (size_t i = 0; i < count; i++) {
      const collide_face *face = &mesh->faces[faces[i]];
      collide_face turned;
      if (is_turned)
        face = (turned = collide_face_to_world((lope_pose){.rotation = collider->pose.rotation}, face), &turned);
      collide_bounds box = bounds_of_triangle(face->corners);
      bool is_large = (box.max.x - box.min.x) * (box.max.z - box.min.z) > 4 * half.x * half.z;
      if (is_large && passes_by(face, center, half)) continue;
      box = (collide_bounds){point_add(position, box.min), point_add(position, box.max)};
      if (is_turned && !bounds_meet(box = bounds_grow(box, 1e-5), region)) continue;
      if (!remember(cache, mark | faces[i], &box)) return false;
    }
  }
  if (cache->count == before) return true;
  cache->meshes_in_place |= (uint8_t)((!frame_of(cache) && solver_is_in_place(&collider->pose)) << cache->mesh_count);
  cache->meshes[cache->mesh_count++] = slot;
  return true;
}

static bool remember_colliders(solver_work *work) {
  solver_cache *cache = work->cache;
  collide_bounds region = region_of(cache);
  solver_list_colliders(work, &work->scene->still_index, collide_bounds_from_frame(work->frame, region));
  for (size_t i = 0; i < work->scratch->slot_count; i++) {
    uint32_t slot = work->scratch->slots[i];
    collide_collider room;
    const collide_collider *collider = collide_collider_in(work->frame, solver_collider_at(work, slot), &room);
    collide_bounds bounds = bounds_grow(collider->bounds, 1e-5);
    if (work->frame && !bounds_meet(bounds, region)) continue;
    bool by_face = solver_plain_mesh(collider) && (work->frame || !collide_is_turned(collider->pose.rotation)) &&
                   cache->mesh_count < SOLVER_CACHE_MESHES;
    if (!(by_face ? remember_mesh(cache, region, collider, slot)
                  : remember(cache, SOLVER_WHOLE_COLLIDER | slot, &bounds)))
      return false;
  }
  return !work->scratch->failed;
}

// A body that leaves its region will likely carry on the same way, so the new one lies mostly ahead of it.
static collide_bounds next_region(const solver_cache *cache, const lope_quat *frame, const collide_bounds *around) {
  double margin = MARGIN_METRES / (1 << cache->narrowing);
  lope_vec3 last = bounds_center(*around);
  if (cache->scale[0] > 0)
    last = collide_into_frame(frame, collide_from_frame(frame_of(cache), bounds_center(region_of(cache))));
  lope_vec3 ahead = solver_level(point_sub(bounds_center(*around), last));
  double length = bounds_greater(fabs(ahead.x), fabs(ahead.z));
  ahead = point_scale(ahead, 0.6 * margin / bounds_greater(length, margin / 2));
  collide_bounds region = bounds_grow(*around, margin);
  region.min.y += margin / 2;
  return (collide_bounds){point_add(region.min, ahead), point_add(region.max, ahead)};
}

static void span(solver_cache *cache, int axis, double min, double max) {
  cache->origin[axis] = (float)(min - fabs(min) * FLT_EPSILON);
  cache->scale[axis] = (float)(255 / (max - cache->origin[axis]));
}

static bool refill(solver_work *work, const collide_bounds *around) {
  solver_cache *cache = work->cache;
  cache->revision = cache->met = 0;
  cache->count = cache->mesh_count = cache->meshes_in_place = 0;
  collide_bounds region = next_region(cache, work->frame, around);
  cache->frame = work->frame ? *work->frame : (lope_quat){0};
  span(cache, 0, region.min.x, region.max.x);
  span(cache, 1, region.min.y, region.max.y);
  span(cache, 2, region.min.z, region.max.z);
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

static inline bool is_current(solver_cache *cache, const collide_scene *scene) {
  if (cache->revision == scene->revision) return true;
  if (collide_changed_since(scene, cache->revision, collide_bounds_from_frame(frame_of(cache), region_of(cache))))
    return false;
  cache->revision = scene->revision;
  return true;
}

#if defined(__GNUC__)
#define OUT_OF_LINE __attribute__((noinline))
#else
#define OUT_OF_LINE
#endif

// Out of line, so that the usual way through its caller saves few registers.
OUT_OF_LINE static bool follow(solver_work *work, const collide_bounds *bounds) {
  if (!work->cache->pause) return refill(work, bounds);
  work->cache->pause--;
  return false;
}

#if defined(__SSE2__)
static inline __m128i apart_along(const uint8_t *row, __m128i min, __m128i max) {
  __m128i mins = _mm_loadu_si128((const void *)row), maxes = _mm_loadu_si128((const void *)(row + (size_t)3 * ROW));
  return _mm_or_si128(_mm_subs_epu8(mins, max), _mm_subs_epu8(min, maxes));
}

static inline __m128i in_every_lane(double steps) { return _mm_set1_epi32((int)((uint32_t)(int)steps * 0x01010101u)); }

// A bit for each entry whose bounds meet the box, and any bits above those.
static inline uint64_t entries_met(const solver_cache *cache, const collide_bounds *box) {
  __m128i min_x = in_every_lane(box->min.x), min_y = in_every_lane(box->min.y), min_z = in_every_lane(box->min.z);
  __m128i max_x = in_every_lane(box->max.x), max_y = in_every_lane(box->max.y), max_z = in_every_lane(box->max.z);
  uint64_t met = 0;
  for (size_t first = 0; first < cache->count; first += LANES) {
    const uint8_t *rows = cache->rows + first;
    __m128i apart = _mm_or_si128(apart_along(rows, min_x, max_x), apart_along(rows + ROW, min_y, max_y));
    apart = _mm_or_si128(apart, apart_along(rows + (size_t)2 * ROW, min_z, max_z));
    met |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(apart, _mm_setzero_si128())) << first;
  }
  return met;
}
#else
static inline bool apart_along(const uint8_t *row, double min, double max) {
  return (row[0] > (uint8_t)max) | (row[3 * ROW] < (uint8_t)min);
}

static inline uint64_t entries_met(const solver_cache *cache, const collide_bounds *box) {
  uint64_t apart = 0;
  for (const uint8_t *rows = cache->rows; rows < cache->rows + cache->count; rows++)
    apart |= (uint64_t)(apart_along(rows, box->min.x, box->max.x) | apart_along(rows + ROW, box->min.y, box->max.y) |
                        apart_along(rows + 2 * ROW, box->min.z, box->max.z))
             << (rows - cache->rows);
  return ~apart;
}
#endif

bool solver_region_select(solver_work *work, const collide_bounds *bounds, bool may_move, uint64_t *met) {
  solver_cache *cache = work->cache;
  if (!cache) return false;
  collide_bounds box = work->frame || frame_of(cache) ? in_own_frame(cache, work->frame, bounds) : *bounds;
  box = bounds_in_steps(cache, &box);
  if (!is_within(&box) || !is_current(cache, work->scene)) {
    if (!may_move || !follow(work, bounds)) return false;
    box = bounds_in_steps(cache, bounds);
    if (!is_within(&box)) return false;
  }
  *met = entries_met(cache, &box) & (((uint64_t)1 << cache->count) - 1);
  if (may_move) cache->met = *met;
  return true;
}

void solver_fetch_ahead(const collide_scene *scene, const solver_cache *cache) {
  if (cache->revision != scene->revision) return;
  const collide_face *faces[SOLVER_CACHE_MESHES];
  for (size_t i = 0; i < cache->mesh_count; i++)
    faces[i] =
        ((const collide_mesh *)((const collide_collider *)slots_at(&scene->colliders, cache->meshes[i]))->shape)->faces;
  for (uint64_t met = cache->met; met; met &= met - 1) {
    uint32_t entry = cache->entries[bits_lowest(met)], mesh = entry >> COLLIDE_MESH_FACE_BITS;
    if (mesh < cache->mesh_count)
      fetch_ahead(&faces[mesh][entry & (COLLIDE_MESH_MAX_TRIANGLES - 1)], sizeof(collide_face));
  }
}
