// Gathers the triangles and characters around the hull.
#include "solver/nearby.h"

#include "base/bits.h"
#include "collide/order.h"
#include "solver/contact.h"
#include "solver/one_way.h"
#include "solver/region.h"

// Room for more than real levels need, so that the scratch does not grow during play.
#define FIRST_FACES 2048
#define FIRST_POSED 512
#define FIRST_PILLARS 64
#define FIRST_SLOTS 256

// Ups that differ by less than this differ by the rounding of a float.
#define SAME_UP 1e-6

static bool prepare(const lope_allocator *memory, solver_nearby *nearby) {
  return memory_reserve(memory, &nearby->faces, &nearby->face_capacity, FIRST_FACES, sizeof *nearby->faces) &&
         memory_reserve(memory, &nearby->posed, &nearby->posed_capacity, FIRST_POSED, sizeof *nearby->posed);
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
  memory_free(scratch->memory, scratch->nearby.posed);
  memory_free(scratch->memory, scratch->probed.faces);
  memory_free(scratch->memory, scratch->probed.posed);
  memory_free(scratch->memory, scratch->slots);
  memory_free(scratch->memory, scratch);
}

bool solver_scratch_take_failure(solver_scratch *scratch) {
  bool failed = scratch->failed || scratch->failed_before;
  scratch->failed = scratch->failed_before = false;
  return failed;
}

static bool grow(solver_scratch *scratch, void *array, size_t *capacity, size_t wanted, size_t size) {
  bool grown = !scratch->failed && memory_reserve(scratch->memory, array, capacity, wanted, size);
  scratch->failed = !grown;
  return grown;
}

static void list_slot(void *user, uint32_t id) {
  solver_scratch *scratch = user;
  if (scratch->slot_count == scratch->slot_capacity &&
      !grow(scratch, &scratch->slots, &scratch->slot_capacity, scratch->slot_count + 1, sizeof *scratch->slots))
    return;
  scratch->slots[scratch->slot_count++] = slots_index(id);
}

void solver_list_colliders(solver_work *work, const collide_index *index, collide_bounds bounds) {
  work->scratch->slot_count = 0;
  collide_index_query(index, bounds, list_slot, work->scratch);
  uint32_t *list = work->scratch->slots;
  for (size_t i = 1; i < work->scratch->slot_count; i++) {
    uint32_t slot = list[i];
    const collide_collider *moved = solver_collider_at(work, slot);
    size_t at = i;
    for (; at > 0 && collide_precedes(work->scene, moved, solver_collider_at(work, list[at - 1])); at--)
      list[at] = list[at - 1];
    list[at] = slot;
  }
}

// ---- Triangles ------------------------------------------------------------------------------------------------------

// The counts run on past the room, so that a gather that overflows knows how much it needs.
static inline void add_face(solver_nearby *into, const collide_face *shape, uint32_t collider, uint32_t surface) {
  if (into->face_count < into->face_capacity) into->faces[into->face_count] = (solver_face){shape, collider, surface};
  into->face_count++;
}

// Room for a face that no shape keeps in the body's frame, or NULL.
static inline collide_face *add_posed_face(solver_nearby *into, uint32_t collider, uint32_t surface) {
  size_t at = into->posed_count++;
  if (at >= into->posed_capacity) return NULL;
  add_face(into, &into->posed[at], collider, surface);
  return &into->posed[at];
}

// One collider's faces on their way in.
typedef struct intake {
  const solver_work *work;
  solver_nearby *into;
  const collide_collider *collider;
  const lope_pose *pose;
  bool in_place;
  collide_sieve sieve;
} intake;

static inline void add_mesh_face(intake *from, uint32_t at) {
  const collide_mesh *mesh = (const collide_mesh *)from->collider->shape;
  uint32_t surface = collide_mesh_surface(mesh, at);
  if (collide_sieve_passes(&from->sieve, surface)) return;
  if (from->in_place) {
    add_face(from->into, &mesh->faces[at], from->collider->id, surface);
    return;
  }
  collide_face *face = add_posed_face(from->into, from->collider->id, surface);
  if (!face) return;
  *face = collide_face_to_world(*from->pose, &mesh->faces[at]);
  if (face->normal.y < 0) face->normal = point_scale(face->normal, -1);
}

static void add_mesh(intake *from, const collide_mesh *mesh) {
  from->in_place = solver_is_in_place(from->pose);
  from->sieve = collide_sieve_of(from->collider, from->work->filter);
  collide_mesh_walk walk;
  collide_mesh_begin(&walk, mesh, collide_bounds_to_local(*from->pose, from->into->covered));
  uint32_t faces[COLLIDE_MESH_BATCH];
  for (size_t count; (count = collide_mesh_next(&walk, faces));)
    for (size_t i = 0; i < count; i++) add_mesh_face(from, faces[i]);
}

static void add_box(solver_nearby *into, const collide_collider *box, const lope_pose *pose) {
  collide_bounds local = collide_bounds_to_local(*pose, into->covered);
  for (unsigned sides = collide_box_sides(box->scale, local); sides; sides &= sides - 1) {
    collide_face *first = add_posed_face(into, box->id, 0);
    if (add_posed_face(into, box->id, 0)) collide_box_side(pose, box->scale, bits_lowest(sides), first);
  }
}

static void add_any_face(void *user, const collide_face *face, uint32_t surface) {
  const intake *from = user;
  if (collide_is_one_way(from->collider, surface)) {
    from->into->has_one_way = true;
    if (!solver_is_over(from->work, from->collider, from->pose, face)) return;
  }
  collide_face *kept = add_posed_face(from->into, from->collider->id, surface);
  if (kept) *kept = *face;
}

OUT_OF_LINE static void add_collider(const solver_work *work, solver_nearby *into, uint32_t slot) {
  const collide_collider *collider = solver_collider_at(work, slot);
  if ((!work->frame && !bounds_meet(bounds_grow(collide_swept(collider), 1e-5), into->covered)) ||
      collide_is_passed(collider, work->filter) || solver_overlooks(work, collider))
    return;
  lope_pose pose = solver_pose(work, collider);
  intake from = {work, into, collider, &pose};
  if (collide_is_box(collider) && !collider->one_way)
    add_box(into, collider, &pose);
  else if (solver_plain_mesh(collider))
    add_mesh(&from, solver_plain_mesh(collider));
  else
    collide_each_face(collider, &pose, &into->covered, work->filter, add_any_face, &from);
}

OUT_OF_LINE static void add_colliders(solver_work *work, solver_nearby *into, const collide_index *index) {
  solver_list_colliders(work, index, collide_bounds_from_frame(work->frame, into->covered));
  for (size_t i = 0; i < work->scratch->slot_count; i++) add_collider(work, into, work->scratch->slots[i]);
}

static inline uint32_t mesh_of(uint32_t entry) { return entry >> COLLIDE_MESH_FACE_BITS; }
static inline uint32_t face_of(uint32_t entry) { return entry & (COLLIDE_MESH_MAX_TRIANGLES - 1); }

// The next two take the first of a page's entries that are met, with those that follow it in the same mesh. They return
// the rest.

OUT_OF_LINE static uint64_t add_any_entries(const solver_work *work, solver_nearby *into, const solver_page *page,
                                            uint64_t met) {
  uint32_t first = page->entries[bits_lowest(met)];
  if (first & SOLVER_WHOLE_COLLIDER) {
    add_collider(work, into, first & ~SOLVER_WHOLE_COLLIDER);
    return met & (met - 1);
  }
  const collide_collider *collider = solver_collider_at(work, work->cache->meshes[mesh_of(first)]);
  bool passed = collide_is_passed(collider, work->filter);
  lope_pose pose = collide_pose_in(work->frame, collider->pose);
  intake from = {work, into, collider, &pose, solver_is_in_place(&pose), collide_sieve_of(collider, work->filter)};
  for (uint32_t entry; met && mesh_of(entry = page->entries[bits_lowest(met)]) == mesh_of(first); met &= met - 1)
    if (!passed) add_mesh_face(&from, face_of(entry));
  return met;
}

// For a mesh whose faces all go in as they are, with room for them.
static inline uint64_t add_bare_entries(const solver_work *work, solver_nearby *into, const solver_page *page,
                                        uint64_t met) {
  uint32_t entry = page->entries[bits_lowest(met)], first = mesh_of(entry);
  const collide_collider *collider = solver_collider_at(work, work->cache->meshes[first]);
  const collide_mesh *mesh = (const collide_mesh *)collider->shape;
  solver_face *next = into->faces + into->face_count;
  do {
    *next++ = (solver_face){&mesh->faces[face_of(entry)], collider->id, collide_mesh_surface(mesh, face_of(entry))};
    met &= met - 1;
  } while (met && mesh_of(entry = page->entries[bits_lowest(met)]) == first);
  into->face_count = (size_t)(next - into->faces);
  return met;
}

static inline void add_remembered(const solver_work *work, solver_nearby *into, const solver_page *page, uint64_t met) {
  while (met) {
    bool bare = work->cache->meshes_in_place >> mesh_of(page->entries[bits_lowest(met)]) & 1;
    if (RARELY(!bare || work->frame || work->filter || into->face_count + SOLVER_PAGE_ENTRIES > into->face_capacity))
      met = add_any_entries(work, into, page, met);
    else
      met = add_bare_entries(work, into, page, met);
  }
}

static inline void add_pages(solver_work *work, solver_nearby *into, const solver_steps *box, bool is_move,
                             const solver_steps *axis, int most) {
  solver_page *page = solver_page_at(work->cache, 0);
  for (int left = work->cache->count; left > 0; left -= SOLVER_PAGE_ENTRIES, page++) {
    uint64_t met = solver_page_select(page, left < SOLVER_PAGE_ENTRIES ? left : SOLVER_PAGE_ENTRIES, box);
    if (axis) met = solver_page_round_off(page, met, axis, most);
    if (is_move) page->met = met;
    add_remembered(work, into, page, met);
  }
}

// Only the very small triangles of a large cache repay a second sifting.
OUT_OF_LINE ALL_IN_LINE static void add_rounded_pages(solver_work *work, solver_nearby *into, solver_steps box,
                                                      double rounding) {
  solver_steps axis;
  int most = solver_region_round(work->cache, &into->covered, rounding, &axis);
  add_pages(work, into, &box, true, &axis, most);
}

static void add_faces(solver_work *work, solver_nearby *into, bool is_move, double rounding) {
  into->face_count = into->posed_count = 0;
  solver_steps box;
  if (RARELY(!solver_region_holds(work, &into->covered, is_move, &box)))
    add_colliders(work, into, &work->scene->still_index);
  else if (RARELY(work->cache->is_large) && rounding > 0 && !work->frame && !work->cache->is_turned)
    add_rounded_pages(work, into, box, rounding);
  else
    add_pages(work, into, &box, is_move, NULL, 0);
  if (RARELY(work->scene->carrying_count)) add_colliders(work, into, &work->scene->moving_index);
}

static bool overflowed(const solver_nearby *into) {
  return into->face_count > into->face_capacity || into->posed_count > into->posed_capacity;
}

OUT_OF_LINE static void add_faces_with_more_room(solver_work *work, solver_nearby *into) {
  size_t faces = into->face_count + into->posed_count;
  if (grow(work->scratch, &into->faces, &into->face_capacity, faces, sizeof *into->faces) &&
      grow(work->scratch, &into->posed, &into->posed_capacity, into->posed_count, sizeof *into->posed))
    add_faces(work, into, false, 0);
  else
    into->face_count = into->posed_count = 0;
}

// ---- Other characters -----------------------------------------------------------------------------------------------

static solver_pillar upright_pillar(const solver_member *member) {
  double radius = member->radius, low = member->position.y + radius + (double)SOLVER_SKIN_METRES;
  return (solver_pillar){member->position.x, member->position.z, low,
                         bounds_greater(low, member->position.y + (double)member->height - radius)};
}

static solver_pillar leaning_pillar(const solver_work *work, const solver_member *member) {
  lope_vec3 feet = collide_into_frame(work->frame, member->position);
  lope_vec3 up = collide_into_frame(work->frame, solver_member_up(member));
  if (fabs(up.x) + fabs(up.z) < SAME_UP) up = (lope_vec3){0, up.y > 0 ? 1 : -1, 0};
  double first = (double)member->radius + (double)SOLVER_SKIN_METRES;
  double last = bounds_greater(first, (double)member->height - (double)member->radius);
  lope_vec3 low = point_along(feet, up, up.y < 0 ? last : first),
            rise = point_scale(up, up.y < 0 ? first - last : last - first);
  return (solver_pillar){low.x, low.z, low.y, low.y + rise.y, rise.x, rise.z};
}

static void add_member(void *user, const solver_member *member) {
  solver_work *work = user;
  solver_nearby *into = &work->scratch->nearby;
  if (member->id == work->self || (work->filter && solver_crowd_passes(work->crowd, work->self, member->id, false)))
    return;
  if (into->pillar_count == into->pillar_capacity &&
      !grow(work->scratch, &into->pillars, &into->pillar_capacity, into->pillar_count + 1, sizeof *into->pillars))
    return;
  solver_pillar pillar =
      work->frame || solver_member_leans(member) ? leaning_pillar(work, member) : upright_pillar(member);
  pillar.reach = work->radius + (double)member->radius;
  pillar.id = member->id;
  // Two that already overlap may stay so, but may come no nearer.
  double apart = point_length(solver_from_pillar(work, work->start, &pillar));
  if (pillar.reach - apart > 2 * SOLVER_TOLERANCE_METRES) {
    if (work->body && solver_crowd_passes(work->crowd, work->self, member->id, true)) return;
    // One that is passing through this body is no reason to make way.
    if (!solver_crowd_passes(work->crowd, member->id, work->self, true)) {
      pillar.overlap = pillar.reach - apart;
      work->crowded = true;
    }
    pillar.reach = apart;
  }
  into->pillars[into->pillar_count++] = pillar;
}

// By id. A Shell sort needs no memory, and stays quick when hundreds have been spawned on one spot.
static void sort_pillars(solver_pillar *pillars, size_t count) {
  for (size_t gap = count / 3 | 1; gap > 0; gap = gap == 1 ? 0 : gap / 3 | 1)
    for (size_t i = gap; i < count; i++) {
      solver_pillar moved = pillars[i];
      size_t at = i;
      for (; at >= gap && pillars[at - gap].id > moved.id; at -= gap) pillars[at] = pillars[at - gap];
      pillars[at] = moved;
    }
}

OUT_OF_LINE static void add_members(solver_work *work, solver_nearby *into) {
  solver_crowd_query(work->crowd, collide_bounds_from_frame(work->frame, into->covered), add_member, work);
  sort_pillars(into->pillars, into->pillar_count);
}

OUT_OF_LINE ALL_IN_LINE void solver_gather(solver_work *work, solver_nearby *into, double rounding) {
  bool around_hull = into == &work->scratch->nearby;
  into->pillar_count = 0;
  into->has_one_way = false;
  add_faces(work, into, around_hull && work->moves_cache, rounding);
  while (RARELY(overflowed(into))) add_faces_with_more_room(work, into);
  if (RARELY(work->crowd) && around_hull) add_members(work, into);
}

const solver_nearby *solver_cover_aside(solver_work *work, collide_bounds bounds) {
  solver_scratch *scratch = work->scratch;
  if (bounds_hold(scratch->nearby.covered, bounds)) return &scratch->nearby;
  scratch->probed.covered = bounds;
  solver_gather(work, &scratch->probed, 0);
  return &scratch->probed;
}
