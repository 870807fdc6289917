// Gathers the triangles and characters around the hull.
#include "solver/nearby.h"

#include "base/bits.h"
#include "collide/mesh.h"
#include "solver/contact.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

// Room for more than real levels need, so that the scratch does not grow during play.
#define FIRST_FACES 512
#define FIRST_PILLARS 64
#define FIRST_SLOTS 256

#define REGION_MARGIN_METRES 1.0
#define MAX_NARROWING 2
#define PAUSE_GATHERS 20
#define LANES 16
// An entry is a face with the number of its mesh above it, or else this mark and a collider's slot.
#define WHOLE_COLLIDER 0x80000000u

static bool prepare(const lope_allocator *memory, solver_nearby *nearby) {
  return memory_reserve(memory, &nearby->faces, &nearby->face_capacity, FIRST_FACES, sizeof *nearby->faces);
}

solver_scratch *solver_scratch_create(const lope_allocator *memory) {
  solver_scratch *scratch = memory_new(memory, 1, sizeof *scratch);
  if (!scratch) return NULL;
  scratch->memory = memory;
  solver_nearby *nearby = &scratch->nearby;
  if (prepare(memory, nearby) && prepare(memory, &scratch->probed) &&
      memory_reserve(memory, &nearby->pillars, &nearby->pillar_capacity, FIRST_PILLARS, sizeof *nearby->pillars) &&
      memory_reserve(memory, &scratch->slots, &scratch->slot_capacity, FIRST_SLOTS, sizeof *scratch->slots))
    return scratch;
  solver_scratch_destroy(scratch);
  return NULL;
}

void solver_scratch_destroy(solver_scratch *scratch) {
  if (!scratch) return;
  memory_free(scratch->memory, scratch->nearby.faces);
  memory_free(scratch->memory, scratch->nearby.pillars);
  memory_free(scratch->memory, scratch->probed.faces);
  memory_free(scratch->memory, scratch->slots);
  memory_free(scratch->memory, scratch);
}

bool solver_scratch_take_failure(solver_scratch *scratch) {
  bool failed = scratch->failed || scratch->failed_before;
  scratch->failed = scratch->failed_before = false;
  return failed;
}

static bool grow(solver_scratch *scratch, void *array, size_t *capacity, size_t size) {
  bool grown = !scratch->failed && memory_reserve(scratch->memory, array, capacity, *capacity + 1, size);
  scratch->failed = !grown;
  return grown;
}

static void list_slot(void *user, uint32_t id) {
  solver_scratch *scratch = user;
  if (scratch->slot_count == scratch->slot_capacity &&
      !grow(scratch, &scratch->slots, &scratch->slot_capacity, sizeof *scratch->slots))
    return;
  size_t at = scratch->slot_count++;
  for (; at > 0 && scratch->slots[at - 1] > slots_index(id); at--) scratch->slots[at] = scratch->slots[at - 1];
  scratch->slots[at] = slots_index(id);
}

void solver_list_colliders(solver_work *work, const collide_index *index, collide_bounds bounds) {
  work->scratch->slot_count = 0;
  collide_index_query(index, bounds, list_slot, work->scratch);
}

// ---- Triangles ------------------------------------------------------------------------------------------------------

typedef struct gathering {
  solver_work *work;
  solver_nearby *into;
  const collide_collider *collider;
  lope_pose pose;
} gathering;

static inline solver_face *next_face(const gathering *g) {
  solver_nearby *into = g->into;
  bool room = into->face_count < into->face_capacity ||
              grow(g->work->scratch, &into->faces, &into->face_capacity, sizeof *into->faces);
  return room ? &into->faces[into->face_count] : NULL;
}

// Every face passes this one exact test, however it was found.
static inline void keep_if_near(const gathering *g, solver_face *face) {
  face->bounds = bounds_of_triangle(face->shape.corners);
  face->collider = g->collider->id;
  g->into->face_count += bounds_meet(face->bounds, g->into->covered);
}

static void add_face(const gathering *g, const collide_face *local) {
  solver_face *face = next_face(g);
  if (!face) return;
  face->shape = collide_face_to_world(g->pose, local);
  if (face->shape.normal.y < 0) face->shape.normal = point_scale(face->shape.normal, -1);
  keep_if_near(g, face);
}

static inline void add_unturned_face(const gathering *g, const collide_face *local, lope_vec3 position) {
  solver_face *face = next_face(g);
  if (!face) return;
  for (int i = 0; i < 3; i++) face->shape.corners[i] = point_add(position, local->corners[i]);
  face->shape.normal = local->normal;
  keep_if_near(g, face);
}

static void add_mesh_face(void *user, uint32_t index) {
  const gathering *g = user;
  const collide_face *local = &g->collider->mesh->faces[index];
  if (collide_is_turned(g->pose.rotation))
    add_face(g, local);
  else
    add_unturned_face(g, local, g->pose.position);
}

static void add_collider(gathering *g, uint32_t slot) {
  const collide_collider *collider = g->collider = solver_collider_at(g->work, slot);
  if (!bounds_meet(bounds_grow(collider->swept, 1e-5), g->into->covered)) return;
  g->pose = solver_pose(g->work, collider);
  collide_bounds local = collide_bounds_to_local(g->pose, g->into->covered);
  if (collider->mesh) {
    collide_mesh_query(collider->mesh, local, add_mesh_face, g);
    return;
  }
  for (unsigned sides = collide_box_sides(collider->size, local); sides; sides &= sides - 1)
    for (int half = 0; half < 2; half++) {
      collide_face face = collide_box_face(collider->size, 2 * bits_lowest(sides) + half);
      add_face(g, &face);
    }
}

static void add_colliders(gathering *g, const collide_index *index) {
  solver_list_colliders(g->work, index, g->into->covered);
  const solver_scratch *scratch = g->work->scratch;
  for (size_t i = 0; i < scratch->slot_count; i++) add_collider(g, scratch->slots[i]);
}

// ---- The cache's region ---------------------------------------------------------------------------------------------

typedef struct coarse_box {
  uint8_t min[3], max[3];
} coarse_box;

static inline uint8_t coarse(double value, double origin, double scale) {
  return (uint8_t)bounds_lesser(255, bounds_greater(0, (value - origin) * scale));
}

// Rounding keeps order, so two boxes that meet still do as bytes.
static inline coarse_box coarsen(const solver_cache *cache, collide_bounds box) {
  lope_vec3 origin = cache->region.min, scale = cache->scale;
  return (coarse_box){{coarse(box.min.x, origin.x, scale.x), coarse(box.min.y, origin.y, scale.y),
                       coarse(box.min.z, origin.z, scale.z)},
                      {coarse(box.max.x, origin.x, scale.x), coarse(box.max.y, origin.y, scale.y),
                       coarse(box.max.z, origin.z, scale.z)}};
}

typedef struct filling {
  solver_cache *cache;
  const collide_collider *collider;
  size_t count; // may pass the cache's room
} filling;

static void remember(filling *f, uint32_t entry, collide_bounds bounds) {
  coarse_box box = coarsen(f->cache, bounds);
  f->cache->entries[f->count] = entry;
  for (int axis = 0; axis < 3; axis++) {
    f->cache->min[axis][f->count] = box.min[axis];
    f->cache->max[axis][f->count] = box.max[axis];
  }
}

static void remember_face(void *user, uint32_t index) {
  filling *f = user;
  if (f->count < SOLVER_CACHE_ENTRIES) {
    collide_bounds local = bounds_of_triangle(f->collider->mesh->faces[index].corners);
    lope_vec3 position = f->collider->pose.position;
    remember(f, (uint32_t)f->cache->mesh_count << COLLIDE_MESH_FACE_BITS | index,
             (collide_bounds){point_add(position, local.min), point_add(position, local.max)});
  }
  f->count++;
}

static void remember_collider(filling *f, const collide_collider *collider, uint32_t slot) {
  solver_cache *cache = f->cache;
  size_t before = f->count;
  if (collider->mesh && !collide_is_turned(collider->pose.rotation) && cache->mesh_count < SOLVER_CACHE_MESHES) {
    f->collider = collider;
    collide_mesh_query(collider->mesh, collide_bounds_to_local(collider->pose, cache->region), remember_face, f);
    if (f->count > before) cache->meshes[cache->mesh_count++] = slot;
    return;
  }
  if (before < SOLVER_CACHE_ENTRIES) remember(f, WHOLE_COLLIDER | slot, bounds_grow(collider->swept, 1e-5));
  f->count++;
}

static bool fill_region(solver_work *work, collide_bounds around) {
  solver_cache *cache = work->cache;
  cache->revision = 0;
  cache->mesh_count = 0;
  cache->region = bounds_grow(around, REGION_MARGIN_METRES / (1 << cache->narrowing));
  lope_vec3 size = point_sub(cache->region.max, cache->region.min);
  cache->scale = (lope_vec3){255 / size.x, 255 / size.y, 255 / size.z};
  filling f = {.cache = cache};
  solver_list_colliders(work, &work->scene->still_index, cache->region);
  const solver_scratch *scratch = work->scratch;
  for (size_t i = 0; i < scratch->slot_count && f.count <= SOLVER_CACHE_ENTRIES; i++)
    remember_collider(&f, solver_collider_at(work, scratch->slots[i]), scratch->slots[i]);
  if (f.count > SOLVER_CACHE_ENTRIES || scratch->failed) {
    if (cache->narrowing < MAX_NARROWING)
      cache->narrowing++;
    else
      cache->pause = PAUSE_GATHERS;
    return false;
  }
  if (cache->narrowing > 0 && f.count < SOLVER_CACHE_ENTRIES / 2) cache->narrowing--;
  cache->count = (uint8_t)f.count;
  cache->revision = work->scene->revision;
  return true;
}

static bool region_serves(solver_work *work, collide_bounds bounds, bool may_move) {
  solver_cache *cache = work->cache;
  if (!cache) return false;
  if (bounds_hold(cache->region, bounds) && (cache->revision == work->scene->revision ||
                                             !collide_changed_since(work->scene, cache->revision, cache->region))) {
    cache->revision = work->scene->revision;
    return true;
  }
  if (!may_move) return false;
  if (!cache->pause) return fill_region(work, bounds);
  cache->pause--;
  return false;
}

// A bit for each of the LANES entries from `first` on whose bounds meet the box.
static inline uint64_t entries_met(const solver_cache *cache, int first, const coarse_box *box) {
#if defined(__SSE2__)
  __m128i apart = _mm_setzero_si128();
  for (int axis = 0; axis < 3; axis++) {
    __m128i min = _mm_loadu_si128((const void *)&cache->min[axis][first]);
    __m128i max = _mm_loadu_si128((const void *)&cache->max[axis][first]);
    apart = _mm_or_si128(apart, _mm_subs_epu8(min, _mm_set1_epi8((char)box->max[axis])));
    apart = _mm_or_si128(apart, _mm_subs_epu8(_mm_set1_epi8((char)box->min[axis]), max));
  }
  return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(apart, _mm_setzero_si128()));
#else
  uint64_t met = ((uint64_t)1 << LANES) - 1;
  for (int axis = 0; axis < 3; axis++)
    for (int i = 0; i < LANES; i++)
      met &=
          ~((uint64_t)((cache->min[axis][first + i] > box->max[axis]) | (cache->max[axis][first + i] < box->min[axis]))
            << i);
  return met;
#endif
}

static void add_remembered(gathering *g) {
  const solver_cache *cache = g->work->cache;
  coarse_box box = coarsen(cache, g->into->covered);
  uint64_t met = 0;
  for (int first = 0; first < SOLVER_CACHE_ENTRIES; first += LANES) met |= entries_met(cache, first, &box) << first;
  for (met &= ((uint64_t)1 << cache->count) - 1; met; met &= met - 1) {
    uint32_t entry = cache->entries[bits_lowest(met)];
    if (entry & WHOLE_COLLIDER) {
      add_collider(g, entry & ~WHOLE_COLLIDER);
      continue;
    }
    g->collider = solver_collider_at(g->work, cache->meshes[entry >> COLLIDE_MESH_FACE_BITS]);
    add_unturned_face(g, &g->collider->mesh->faces[entry & (COLLIDE_MESH_MAX_TRIANGLES - 1)],
                      g->collider->pose.position);
  }
}

// ---- Other characters -----------------------------------------------------------------------------------------------

static void add_member(void *user, const solver_member *member) {
  solver_work *work = user;
  solver_nearby *into = &work->scratch->nearby;
  if (member->id == work->self) return;
  if (into->pillar_count == into->pillar_capacity &&
      !grow(work->scratch, &into->pillars, &into->pillar_capacity, sizeof *into->pillars))
    return;
  double radius = member->radius, low = member->position.y + radius + (double)SOLVER_SKIN_METRES;
  solver_pillar pillar = {.x = member->position.x,
                          .z = member->position.z,
                          .low = low,
                          .high = bounds_greater(low, member->position.y + (double)member->height - radius),
                          .reach = work->radius + radius,
                          .id = member->id};
  // Two that already overlap may stay so, but may come no nearer.
  double apart = point_length(solver_from_pillar(work, work->start, &pillar));
  if (pillar.reach - apart > 2 * SOLVER_TOLERANCE_METRES) {
    pillar.overlap = pillar.reach - apart;
    pillar.reach = apart;
    work->crowded = true;
  }
  size_t at = into->pillar_count++;
  for (; at > 0 && into->pillars[at - 1].id > pillar.id; at--) into->pillars[at] = into->pillars[at - 1];
  into->pillars[at] = pillar;
}

void solver_gather(solver_work *work, solver_nearby *into, collide_bounds bounds) {
  bool around_hull = into == &work->scratch->nearby;
  into->covered = bounds;
  into->face_count = into->pillar_count = 0;
  gathering g;
  g.work = work;
  g.into = into;
  if (region_serves(work, bounds, around_hull && work->moves_cache))
    add_remembered(&g);
  else
    add_colliders(&g, &work->scene->still_index);
  if (work->scene->moving_count) add_colliders(&g, &work->scene->moving_index);
  if (work->crowd && around_hull) solver_crowd_query(work->crowd, bounds, add_member, work);
}

const solver_nearby *solver_cover_aside(solver_work *work, collide_bounds bounds) {
  solver_scratch *scratch = work->scratch;
  if (bounds_hold(scratch->nearby.covered, bounds)) return &scratch->nearby;
  solver_gather(work, &scratch->probed, bounds);
  return &scratch->probed;
}
