// A character's cache of the still triangles around it, which spares most ticks a walk through the trees.
#include "solver/region.h"

#include <float.h>
#include <string.h>

#include "base/bits.h"
#include "base/fetch.h"
#include "solver/nearby.h"

// How far ahead of the body a region reaches, at each of its sizes.
static const double REACH_METRES[] = {6, 4.3, 3.1, 2.2, 1.6, 1.1, 0.8, 0.55};
#define MAX_NARROWING ((int)(sizeof REACH_METRES / sizeof *REACH_METRES) - 1)
#define SIDE_SHARE 0.1   // of that, on every other side
#define SIDE_METRES 0.12 // and this, for a move that meets something and looks round it
#define SNAP_METRES 0.45
#define MANY_ENTRIES 140 // more than this take longer to sift in each tick than a smaller region takes to refill
#define JUMP_METRES 1.2
#define FALL_SECONDS 0.3
#define SLOWEST_METRES_A_SECOND 0.5
#define PAUSE_GATHERS 20
#define FRAME_ROUNDING 5e-7 // the most by which a frame in floats misplaces a point, for each metre from the origin
#define ROUNDING_STEPS 2.01 // the most that rounding adds to the sum which `solver_page_round_off` takes
#define ROW SOLVER_PAGE_ENTRIES

void solver_cache_enlarge(const lope_allocator *memory, solver_cache **cache) {
  solver_cache *large = memory_new(memory, 1, sizeof *large + (SOLVER_CACHE_PAGES - 1) * sizeof(solver_page));
  if (!large) return;
  large->is_large = true;
  large->narrowing = (*cache)->narrowing;
  memory_free(memory, *cache);
  *cache = large;
}

static inline size_t capacity(const solver_cache *cache) { return cache->is_large ? SOLVER_CACHE_PAGES * ROW : ROW; }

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

static inline lope_pose frame_of(const solver_cache *cache) {
  const float *q = cache->frame;
  return (lope_pose){.rotation = cache->is_turned ? (lope_quat){q[0], q[1], q[2], q[3]} : (lope_quat){.w = 1}};
}

static void take_frame(solver_cache *cache, const lope_quat *frame) {
  cache->is_turned = frame != NULL;
  if (frame)
    memcpy(cache->frame, (float[]){(float)frame->x, (float)frame->y, (float)frame->z, (float)frame->w},
           sizeof cache->frame);
}

// The region stays in the frame that it was made in, so it lasts while a body turns on its way round a planet.
static collide_bounds turned_in_steps(const solver_cache *cache, const lope_quat *frame, collide_bounds box) {
  lope_quat now = frame ? *frame : (lope_quat){.w = 1};
  const float *q = cache->frame;
  if (!cache->is_turned || q[0] != (float)now.x || q[1] != (float)now.y || q[2] != (float)now.z || q[3] != (float)now.w)
    box = collide_bounds_to_local(
        (lope_pose){.rotation = collide_multiply(collide_inverse(now), frame_of(cache).rotation)}, box);
  box = bounds_grow(box, FRAME_ROUNDING * (fabs(box.min.x) + fabs(box.min.y) + fabs(box.min.z) + 1e3));
  return bounds_in_steps(cache, &box);
}

static inline bool remember(solver_cache *cache, uint32_t entry, const float ends[6], const solver_ruler *ruler) {
  unsigned count = cache->count;
  if (count == capacity(cache)) return false;
  cache->count++;
  solver_page_put(solver_page_at(cache, count / ROW), (int)(count % ROW), entry, ends, ruler);
  return true;
}

static bool remember_bounds(solver_cache *cache, uint32_t entry, collide_bounds bounds) {
  bounds = bounds_grow(bounds, 1e-5);
  collide_bounds box = bounds_grow(bounds_in_steps(cache, &bounds), 1e-3);
  vec3s min = vec_narrow(box.min), max = vec_narrow(box.max);
  static const solver_ruler as_they_are = {.scale = {1, 1, 1, 1, 1, 1}};
  return remember(cache, entry, (const float[]){min.x, min.y, min.z, max.x, max.y, max.z}, &as_they_are);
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

// The bounds come from the tree, which spares reading the many faces that the body will never come near.
static bool remember_faces(solver_cache *cache, const collide_mesh *mesh, collide_bounds local, uint32_t mark) {
  lope_vec3 center = bounds_center(local), half = bounds_half(bounds_grow(local, 1e-3));
  // The region's corner as the tree measures it, moved in and out by more than the floats can be wrong.
  vec3s corner = point_between(mesh->origin, local.min);
  solver_ruler ruler;
  float area = (float)(4 * half.x * half.z);
  for (int i = 0; i < 6; i++) {
    ruler.low[i] = corner.raw[i % 3] + (i < 3 ? 1.0f : -1.0f) * (4 * FLT_EPSILON * fabsf(corner.raw[i % 3]) + 1e-4f);
    ruler.scale[i] = cache->scale[i % 3];
  }
  collide_mesh_walk walk;
  collide_mesh_begin(&walk, mesh, local);
  if (cache->is_large) collide_mesh_fetch_ahead(&walk);
  uint32_t faces[COLLIDE_MESH_BATCH];
  collide_tree_box boxes[COLLIDE_MESH_BATCH];
  for (size_t count; (count = collide_mesh_next_boxed(&walk, faces, boxes));) {
    if (count > capacity(cache) + ROW / 2) return false;
    for (size_t i = 0; i < count; i++) {
      const float *min = boxes[i].min, *max = boxes[i].max;
      if ((max[0] - min[0]) * (max[2] - min[2]) > area && passes_by(&mesh->faces[faces[i]], center, half)) continue;
      if (!remember(cache, mark | faces[i], (const float *)&boxes[i], &ruler)) return false;
    }
  }
  return true;
}

static bool remember_turned_faces(solver_cache *cache, const collide_mesh *mesh, lope_pose pose, collide_bounds region,
                                  uint32_t mark) {
  lope_vec3 center = bounds_center(region), half = bounds_half(bounds_grow(region, 1e-3));
  collide_mesh_walk walk;
  collide_mesh_begin(&walk, mesh, collide_bounds_to_local(pose, region));
  uint32_t faces[COLLIDE_MESH_BATCH];
  for (size_t count; (count = collide_mesh_next(&walk, faces));)
    for (size_t i = 0; i < count; i++) {
      collide_face face = collide_face_to_world(pose, &mesh->faces[faces[i]]);
      collide_bounds box = bounds_of_triangle(face.corners);
      if (!bounds_meet(bounds_grow(box, 1e-5), region) || passes_by(&face, center, half)) continue;
      if (!remember_bounds(cache, mark | faces[i], box)) return false;
    }
  return true;
}

static bool remember_mesh(solver_cache *cache, collide_bounds region, const collide_collider *collider, uint32_t slot) {
  uint32_t mark = (uint32_t)cache->mesh_count << COLLIDE_MESH_FACE_BITS, before = cache->count;
  const collide_mesh *mesh = solver_plain_mesh(collider);
  if (!(collide_is_turned(collider->pose.rotation)
            ? remember_turned_faces(cache, mesh, collider->pose, region, mark)
            : remember_faces(cache, mesh, collide_bounds_to_local(collider->pose, region), mark)))
    return false;
  if (cache->count == before) return true;
  cache->meshes_in_place |= (uint8_t)((!cache->is_turned && solver_is_in_place(&collider->pose)) << cache->mesh_count);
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
    if (work->frame && !bounds_meet(bounds_grow(collider->bounds, 1e-5), region)) continue;
    bool by_face = solver_plain_mesh(collider) && (work->frame || !collide_is_turned(collider->pose.rotation)) &&
                   cache->mesh_count < SOLVER_CACHE_MESHES;
    if (!(by_face ? remember_mesh(cache, region, collider, slot)
                  : remember_bounds(cache, SOLVER_WHOLE_COLLIDER | slot, collider->bounds)))
      return false;
  }
  return !work->scratch->failed;
}

// A body will likely carry on the same way, so its region lies mostly ahead of it.
static collide_bounds next_region(const solver_work *work, collide_bounds around) {
  double reach = REACH_METRES[work->cache->narrowing];
  lope_vec3 velocity = work->body ? vec_widen(work->body->velocity) : (lope_vec3){0, 0, 0};
  double speed = bounds_greater(point_length(solver_level(velocity)), SLOWEST_METRES_A_SECOND);
  lope_vec3 ahead = point_scale(solver_level(velocity), reach / speed);
  collide_bounds region =
      bounds_join(around, (collide_bounds){point_add(around.min, ahead), point_add(around.max, ahead)});
  region = bounds_grow(region, SIDE_METRES + SIDE_SHARE * reach);
  region.min.y -= bounds_greater(SNAP_METRES + SIDE_SHARE * reach, -velocity.y * FALL_SECONDS);
  region.max.y += bounds_lesser(JUMP_METRES, reach);
  return region;
}

static void span(solver_cache *cache, int axis, double min, double max) {
  cache->origin[axis] = (float)(min - fabs(min) * FLT_EPSILON);
  cache->scale[axis] = (float)(255 / (max - cache->origin[axis]));
}

static bool fill(solver_work *work, collide_bounds region) {
  solver_cache *cache = work->cache;
  cache->count = cache->mesh_count = cache->meshes_in_place = 0;
  span(cache, 0, region.min.x, region.max.x);
  span(cache, 1, region.min.y, region.max.y);
  span(cache, 2, region.min.z, region.max.z);
  bool fits = remember_colliders(work);
  for (size_t i = 0; i < solver_page_count(cache); i++) solver_page_at(cache, i)->met = 0;
  return fits;
}

static bool refill(solver_work *work, const collide_bounds *around) {
  solver_cache *cache = work->cache;
  cache->revision = 0;
  take_frame(cache, work->frame);
  while (!fill(work, next_region(work, *around))) {
    if (cache->narrowing == MAX_NARROWING || work->scratch->failed) {
      cache->pause = PAUSE_GATHERS;
      return false;
    }
    cache->narrowing = (uint8_t)(cache->narrowing + 2 < MAX_NARROWING ? cache->narrowing + 2 : MAX_NARROWING);
  }
  int many = cache->is_large ? MANY_ENTRIES : ROW;
  if (cache->narrowing > 0 && cache->count < many * 2 / 5) cache->narrowing--;
  if (cache->narrowing < MAX_NARROWING && cache->count > many) cache->narrowing++;
  cache->revision = work->scene->revision;
  return true;
}

static inline bool is_current(solver_cache *cache, const collide_scene *scene) {
  if (cache->revision == scene->revision) return true;
  collide_bounds region =
      cache->is_turned ? collide_bounds_to_world(frame_of(cache), region_of(cache)) : region_of(cache);
  if (collide_changed_since(scene, cache->revision, region)) return false;
  cache->revision = scene->revision;
  return true;
}

static bool follow(solver_work *work, const collide_bounds *bounds) {
  if (!work->cache->pause) return refill(work, bounds);
  work->cache->pause--;
  return false;
}

static inline solver_steps steps_of(const collide_bounds *steps) {
  lope_vec3 min = steps->min, max = steps->max;
  return (solver_steps){{(int)min.x, (int)min.y, (int)min.z, (int)max.x, (int)max.y, (int)max.z}};
}

static inline bool take_steps(const collide_bounds *steps, solver_steps *box) {
  if (RARELY(!is_within(steps))) return false;
  *box = steps_of(steps);
  return true;
}

OUT_OF_LINE static bool come_to_hold(solver_work *work, const collide_bounds *bounds, bool may_move,
                                     solver_steps *box) {
  solver_cache *cache = work->cache;
  collide_bounds steps =
      work->frame || cache->is_turned ? turned_in_steps(cache, work->frame, *bounds) : bounds_in_steps(cache, bounds);
  if (take_steps(&steps, box) && is_current(cache, work->scene)) return true;
  if (!may_move || !follow(work, bounds)) return false;
  steps = bounds_in_steps(cache, bounds);
  return take_steps(&steps, box);
}

bool solver_region_holds(solver_work *work, const collide_bounds *bounds, bool may_move, solver_steps *box) {
  solver_cache *cache = work->cache;
  if (RARELY(!cache)) return false;
  collide_bounds steps = bounds_in_steps(cache, bounds);
  if (!RARELY(work->frame || cache->is_turned || cache->revision != work->scene->revision || !take_steps(&steps, box)))
    return true;
  solver_steps found;
  bool holds = come_to_hold(work, bounds, may_move, &found);
  if (holds) *box = found;
  return holds;
}

int solver_region_round(const solver_cache *cache, const collide_bounds *bounds, double radius, solver_steps *axis) {
  collide_bounds core = bounds_grow(*bounds, -radius), steps = bounds_in_steps(cache, &core);
  *axis = steps_of(&steps);
  double below = cache->scale[1], beside = bounds_greater(cache->scale[0], cache->scale[2]) / 2;
  return (int)bounds_lesser(radius * sqrt(below * below + beside * beside) + ROUNDING_STEPS, 255);
}

void solver_fetch_ahead(const collide_scene *scene, const solver_cache *cache) {
  if (cache->revision != scene->revision) return;
  const collide_face *faces[SOLVER_CACHE_MESHES];
  for (size_t i = 0; i < cache->mesh_count; i++)
    faces[i] =
        ((const collide_mesh *)((const collide_collider *)slots_at(&scene->colliders, cache->meshes[i]))->shape)->faces;
  for (const solver_page *page = solver_page_at(cache, 0), *end = page + solver_page_count(cache); page < end; page++)
    for (uint64_t met = page->met; met; met &= met - 1) {
      uint32_t entry = page->entries[bits_lowest(met)], mesh = entry >> COLLIDE_MESH_FACE_BITS;
      if (mesh < cache->mesh_count)
        fetch_ahead(&faces[mesh][entry & (COLLIDE_MESH_MAX_TRIANGLES - 1)], sizeof(collide_face));
    }
}
