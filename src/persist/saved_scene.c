// The sections of a save for the clock and the scene. A save holds no geometry, only enough to know it again.
#include "base/digest.h"
#include "collide/edits.h"
#include "collide/ladders.h"
#include "collide/splines.h"
#include "collide/volumes.h"
#include "persist/sections.h"

// Far beyond any run, and exact in a double.
#define MOST_TICKS ((uint64_t)1 << 53)

// ---- The clock

static uint64_t hash_clock(lope_world *world) { return digest_add(0, world->stage.tick + 1); }

static void write_clock(const lope_world *world, bytes_writer *out) {
  bytes_put_count(out, world->stage.tick_rate);
  bytes_put_count(out, world->stage.tick);
  bytes_put_fixed(out, world->characters.seed, sizeof world->characters.seed);
}

static lope_status read_clock(lope_world *world, bytes_reader *in, bool apply) {
  uint32_t tick_rate = bytes_get_id(in);
  uint64_t tick = bytes_get_count(in, MOST_TICKS), seed = bytes_get_fixed(in, sizeof seed);
  if (!in->failed && tick_rate != world->stage.tick_rate)
    return error_set(&world->error, LOPE_BAD_FILE,
                     "the save is of a world with %u ticks a second, and this one has %u; only a character's own save "
                     "crosses tick rates",
                     tick_rate, world->stage.tick_rate);
  if (!apply) return LOPE_OK;
  world->stage.tick = tick;
  world->characters.seed = seed;
  return LOPE_OK;
}

const world_section world_clock_section = {"clock", hash_clock, write_clock, read_clock, NULL, true};

// ---- What colliders, volumes and ladders share

// Reads what follows a thing's id and shape. `id` is that of its match, or 0. False when memory runs out.
typedef bool state_reader(lope_world *world, lope_thing saved, uint32_t id, bytes_reader *in, bool apply);

static lope_status read_list(lope_world *world, lope_handle_kind kind, state_reader *read, bytes_reader *in,
                             bool apply) {
  for (uint64_t left = bytes_get_count(in, SLOTS_MAX); left > 0; left--) {
    lope_thing saved = {kind, bytes_get_id(in)};
    uint32_t shape = (uint32_t)bytes_get_fixed(in, sizeof shape), id;
    if (in->failed) return LOPE_OK;
    lope_status status = restore_find(world, saved, shape, apply, &id);
    if (status) return status;
    if (read && !read(world, saved, id, in, apply)) return error_no_memory(&world->error);
  }
  return roster_read_generations(world, kind, in, apply);
}

// ---- Colliders

// What follows a collider's pose.
enum { HAS_MORE_POSES = 1, HAS_NEW_BELT = 2 };

static uint64_t hash_colliders(lope_world *world) { return collide_hash(world->stage.scene); }

static bool same_bits(lope_pose a, lope_pose b) { return digest_pose(0, a) == digest_pose(0, b); }
static bool is_at_rest(collide_poses own) {
  return same_bits(own.previous, own.pose) && same_bits(own.target, own.pose);
}

static const collide_collider *posed_collider(const slots *table, uint32_t slot) {
  const collide_collider *collider = slots_at(table, slot);
  return collider && (table->count <= ROSTER_MOST_IN_FULL || collide_has_moved(collider)) ? collider : NULL;
}

// The frames in which the colliders' poses are.
static void write_parents(const collide_scene *scene, size_t count, bytes_writer *out) {
  bytes_put_count(out, count);
  for (uint32_t i = 0; i < scene->colliders.end; i++) {
    const collide_collider *collider = posed_collider(&scene->colliders, i);
    if (!collider) continue;
    const collide_collider *parent = collide_find(scene, collide_parent(collider));
    bytes_put_count(out, collider->id);
    bytes_put_count(out, collide_parent(collider));
    if (parent) bytes_put_pose(out, parent->pose);
  }
}

static void write_colliders(const lope_world *world, bytes_writer *out) {
  const slots *table = &world->stage.scene->colliders;
  size_t count = 0;
  for (uint32_t i = 0; i < table->end; i++) count += posed_collider(table, i) != NULL;
  bytes_put_count(out, count);
  for (uint32_t i = 0; i < table->end; i++) {
    const collide_collider *collider = posed_collider(table, i);
    if (!collider) continue;
    collide_poses own = collide_own_poses(collider);
    bytes_put_count(out, collider->id);
    bytes_put_fixed(out, collide_identity(collider), sizeof(uint32_t));
    bytes_put_pose(out, own.pose);
    bytes_put_count(out, !is_at_rest(own) * HAS_MORE_POSES | collide_has_new_belt(collider) * HAS_NEW_BELT);
    if (collide_has_new_belt(collider)) bytes_put_point(out, collider->motion->surface_velocity);
    if (is_at_rest(own)) continue;
    bytes_put_pose(out, own.previous);
    bytes_put_pose(out, own.target);
  }
  write_parents(world->stage.scene, count, out);
}

static lope_pose read_pose(bytes_reader *in) {
  lope_pose pose = bytes_get_pose(in);
  bytes_expect(in, collide_check_pose(&pose, NULL) == LOPE_OK);
  return pose;
}

// One that never moved belongs where this world's level has it, unless only its id says which it is.
static bool follows_level(const roster_entry *listed) { return listed && !listed->has_moved && !listed->by_id; }

static bool read_poses(lope_world *world, lope_thing saved, uint32_t id, bytes_reader *in, bool apply) {
  collide_scene *scene = world->stage.scene;
  collide_poses own;
  own.previous = own.pose = own.target = read_pose(in);
  uint64_t extras = bytes_get_count(in, HAS_MORE_POSES | HAS_NEW_BELT);
  lope_vec3 belt = extras & HAS_NEW_BELT ? bytes_get_point(in) : (lope_vec3){0, 0, 0};
  bytes_expect(in, collide_check_belt(belt, NULL) == LOPE_OK);
  if (extras & HAS_MORE_POSES) {
    own.previous = read_pose(in);
    own.target = read_pose(in);
  }
  const collide_collider *collider = collide_find(scene, id);
  if (!collider || follows_level(roster_find(world->persistence.restoration, saved))) return true;
  if (!collider->motion && !extras && same_bits(own.pose, collider->pose)) return true;
  if (!apply) return collide_allow_motion(scene, id);
  collide_restore(scene, id, own);
  collide_set_belt(scene, id, extras & HAS_NEW_BELT ? belt : collide_first_belt(collider));
  return true;
}

static int count_ancestors(const collide_scene *scene, const collide_collider *collider) {
  int count = 0;
  while ((collider = collide_find(scene, collide_parent(collider)))) count++;
  return count;
}

// Takes poses that are in another frame into that of the collider's parent.
static void change_frame(collide_scene *scene, const collide_collider *collider, lope_pose frame) {
  const collide_collider *parent = collide_find(scene, collide_parent(collider));
  if (parent)
    frame = (lope_pose){collide_to_local(parent->pose, frame.position),
                        collide_multiply(collide_inverse(parent->pose.rotation), frame.rotation)};
  collide_poses own = collide_own_poses(collider);
  own = (collide_poses){collide_compose(frame, own.previous), collide_compose(frame, own.pose),
                        collide_compose(frame, own.target)};
  if (collide_check_pose(&own.previous, NULL) || collide_check_pose(&own.pose, NULL) ||
      collide_check_pose(&own.target, NULL))
    own.previous = own.pose = own.target = collide_first_pose(collider);
  collide_restore(scene, collider->id, own);
}

// A collider that has another parent here goes to where it was in the world. Parents must get there before their
// children, so the list is read once for each generation.
static lope_status read_parents(lope_world *world, bytes_reader *in, bool apply) {
  collide_scene *scene = world->stage.scene;
  const restoration *r = world->persistence.restoration;
  uint64_t count = in->left > 0 ? bytes_get_count(in, SLOTS_MAX) : 0; // earlier releases wrote no list
  bytes_reader list = *in;
  for (int generation = 0, last = 0; generation <= last && !in->failed; generation++) {
    *in = list;
    for (uint64_t i = 0; i < count && !in->failed; i++) {
      const roster_entry *listed = roster_find(r, (lope_thing){LOPE_HANDLE_COLLIDER, bytes_get_id(in)});
      uint32_t saved_parent = bytes_get_id(in);
      lope_pose frame = saved_parent ? read_pose(in) : (lope_pose){.rotation.w = 1};
      const collide_collider *collider = listed && !follows_level(listed) ? collide_find(scene, listed->id) : NULL;
      if (!collider) continue;
      const roster_entry *parent = roster_find(r, (lope_thing){LOPE_HANDLE_COLLIDER, saved_parent});
      if (collide_parent(collider) ? parent && parent->id == collide_parent(collider) : !saved_parent) continue;
      if (!apply && !collide_allow_motion(scene, collider->id)) return error_no_memory(&world->error);
      int ancestors = count_ancestors(scene, collider);
      if (ancestors > last) last = ancestors;
      if (apply && ancestors == generation) change_frame(scene, collider, frame);
    }
  }
  return LOPE_OK;
}

static lope_status read_colliders(lope_world *world, bytes_reader *in, bool apply) {
  collide_scene *scene = world->stage.scene;
  const roster *list = &world->persistence.restoration->rosters[LOPE_HANDLE_COLLIDER];
  for (uint32_t i = 0; apply && i < list->end; i++) {
    const collide_collider *collider = collide_find(scene, list->entries[i].id);
    if (!collider || list->entries[i].has_moved || !collide_has_moved(collider)) continue;
    collide_teleport(scene, collider->id, collide_first_pose(collider));
    collide_set_belt(scene, collider->id, collide_first_belt(collider));
  }
  lope_status status = read_list(world, LOPE_HANDLE_COLLIDER, read_poses, in, apply);
  return status ? status : read_parents(world, in, apply);
}

const world_section world_colliders_section = {"colliders", hash_colliders, write_colliders, read_colliders, NULL};

// ---- Cells and heights. The colliders' hash holds these too.

static void write_cells(const lope_world *world, bytes_writer *out) {
  const slots *table = &world->stage.scene->colliders;
  for (uint32_t i = 0; i < table->end; i++) {
    const collide_collider *collider = slots_at(table, i);
    if (!collider || !collider->shape->cells) continue;
    bytes_put_count(out, collider->id);
    bytes_put_fixed(out, collider->shape->identity, sizeof(uint32_t));
    size_t opened = bytes_open_sized(out, sizeof(uint64_t));
    collide_write_changes(collider, out);
    bytes_close_sized(out, opened, sizeof(uint64_t));
  }
}

static lope_status read_cells(lope_world *world, bytes_reader *in, bool apply) {
  collide_scene *scene = world->stage.scene;
  restoration *r = world->persistence.restoration;
  for (uint32_t last = 0; in->left > 0;) {
    lope_thing saved = {LOPE_HANDLE_COLLIDER, bytes_get_id(in)};
    uint32_t shape = (uint32_t)bytes_get_fixed(in, sizeof shape);
    bytes_reader changes = bytes_get_sized(in, sizeof(uint64_t));
    const roster_entry *listed = roster_find(r, saved);
    if (!bytes_expect(in, listed && (saved.id & SLOTS_MAX) > last) || !listed) break;
    last = saved.id & SLOTS_MAX;
    const collide_collider *collider = collide_find(scene, listed->id);
    bool fits = collider && collider->shape->cells && (uint32_t)collider->shape->identity == shape;
    lope_status status = collider && !fits && !apply ? restore_lacks(world, r, saved, "has other cells") : LOPE_OK;
    if (status) return status;
    if (fits && !collide_read_changes(scene, collider->id, &changes, apply)) return error_no_memory(&world->error);
    if (!bytes_expect(in, !changes.failed)) break;
  }
  return LOPE_OK;
}

const world_section world_cells_section = {"cells", NULL, write_cells, read_cells, NULL};

// ---- Volumes and ladders. They have no state, so only the first version, which had no roster, wrote them.

static uint64_t hash_volumes(lope_world *world) { return world->stage.scene->shares[LOPE_HANDLE_VOLUME]; }
static uint64_t hash_ladders(lope_world *world) { return world->stage.scene->shares[LOPE_HANDLE_LADDER]; }

static lope_status read_volumes(lope_world *world, bytes_reader *in, bool apply) {
  return read_list(world, LOPE_HANDLE_VOLUME, NULL, in, apply);
}

static lope_status read_ladders(lope_world *world, bytes_reader *in, bool apply) {
  return read_list(world, LOPE_HANDLE_LADDER, NULL, in, apply);
}

const world_section world_volumes_section = {"volumes", hash_volumes, NULL, read_volumes, NULL};
const world_section world_ladders_section = {"ladders", hash_ladders, NULL, read_ladders, NULL};

// ---- Splines. They have no state either.

static uint64_t hash_splines(lope_world *world) { return world->stage.scene->shares[LOPE_HANDLE_SPLINE]; }

const world_section world_splines_section = {"splines", hash_splines, NULL, NULL, NULL};
