// The sections of a save for the clock and the scene. A save holds no geometry, only enough to know it again.
#include "base/digest.h"
#include "collide/edits.h"
#include "collide/ladders.h"
#include "collide/volumes.h"
#include "persist/sections.h"

// Far beyond any run, and exact in a double.
#define MOST_TICKS ((uint64_t)1 << 53)

// ---- Ids

void world_write_generations(const slots *table, bytes_writer *out) {
  bytes_put_count(out, table->end);
  for (uint32_t i = 0; i < table->end; i++) {
    uint32_t id = table->entries[i].id;
    bytes_put_count(out, id ? (id >> SLOTS_INDEX_BITS) + 1 : 0);
  }
}

lope_status world_read_generations(lope_world *world, slots *table, bytes_reader *in, bool apply) {
  uint32_t end = (uint32_t)bytes_get_count(in, in->left < SLOTS_MAX ? in->left : SLOTS_MAX);
  if (!slots_reserve(table, end)) return error_no_memory(&world->error);
  for (uint32_t i = 0; i < end; i++) {
    uint32_t uses = (uint32_t)bytes_get_count(in, (UINT32_MAX >> SLOTS_INDEX_BITS) + 1);
    if (apply && uses) slots_use_up(table, (uses - 1) << SLOTS_INDEX_BITS | (i + 1));
  }
  return LOPE_OK;
}

lope_status world_lacks(lope_world *world, const char *kind, uint32_t id, const slots *table, uint64_t saved_count) {
  return error_set(
      &world->error, LOPE_BAD_FILE,
      "the save has %s %u, which this world lacks (%ss in the save: %llu, here: %u); add the same ones, in "
      "the same order, before restoring",
      kind, id, kind, (unsigned long long)saved_count, table->count);
}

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

const world_section world_clock_section = {"clock", hash_clock, write_clock, read_clock, NULL};

// ---- What colliders, volumes and ladders share

typedef struct fixture_kind {
  const char *name;
  uint64_t (*shape)(const void *item); // a digest of all that cannot change
  void (*write)(const void *item, bytes_writer *out);
  bool (*read)(lope_world *world, uint32_t id, bytes_reader *in, bool apply); // false when memory runs out
} fixture_kind;

static uint64_t hash_shapes(const fixture_kind *kind, const slots *table) {
  uint64_t sum = 0;
  for (uint32_t i = 0; i < table->end; i++)
    if (slots_at(table, i)) sum += digest_seal(table->entries[i].id, kind->shape(slots_at(table, i)));
  return sum;
}

static void write_fixtures(const fixture_kind *kind, const slots *table, bytes_writer *out) {
  bytes_put_count(out, table->count);
  for (uint32_t i = 0; i < table->end; i++) {
    const void *item = slots_at(table, i);
    if (!item) continue;
    bytes_put_count(out, table->entries[i].id);
    bytes_put_fixed(out, kind->shape(item), sizeof(uint32_t));
    if (kind->write) kind->write(item, out);
  }
  world_write_generations(table, out);
}

static lope_status read_fixtures(lope_world *world, const fixture_kind *kind, slots *table, bytes_reader *in,
                                 bool apply) {
  uint64_t count = bytes_get_count(in, SLOTS_MAX);
  for (uint64_t i = 0; i < count; i++) {
    uint32_t id = bytes_get_id(in), shape = (uint32_t)bytes_get_fixed(in, sizeof shape);
    if (in->failed) return LOPE_OK;
    const void *item = slots_find(table, id);
    if (!item) return world_lacks(world, kind->name, id, table, count);
    if (shape != (uint32_t)kind->shape(item))
      return error_set(&world->error, LOPE_BAD_FILE,
                       "%s %u has another shape in this world than in the save; add the same ones, in the same order, "
                       "before restoring",
                       kind->name, id);
    if (kind->read && !kind->read(world, id, in, apply)) return error_no_memory(&world->error);
  }
  return world_read_generations(world, table, in, apply);
}

// ---- Colliders

static uint64_t collider_shape(const void *item) { return collide_identity(item); }
static uint64_t hash_colliders(lope_world *world) { return collide_hash(world->stage.scene); }

static bool is_at_rest(collide_poses poses) {
  uint64_t bits = digest_pose(0, poses.pose);
  return digest_pose(0, poses.previous) == bits && digest_pose(0, poses.target) == bits;
}

static void write_poses(const void *item, bytes_writer *out) {
  collide_poses own = collide_own_poses(item);
  bytes_put_pose(out, own.pose);
  bytes_put_count(out, !is_at_rest(own));
  if (is_at_rest(own)) return;
  bytes_put_pose(out, own.previous);
  bytes_put_pose(out, own.target);
}

static lope_pose read_pose(bytes_reader *in) {
  lope_pose pose = bytes_get_pose(in);
  bytes_expect(in, collide_check_pose(&pose, NULL) == LOPE_OK);
  return pose;
}

static bool read_poses(lope_world *world, uint32_t id, bytes_reader *in, bool apply) {
  collide_poses own;
  own.previous = own.pose = own.target = read_pose(in);
  if (bytes_get_count(in, 1)) {
    own.previous = read_pose(in);
    own.target = read_pose(in);
  }
  if (apply) collide_restore(world->stage.scene, id, own);
  return apply || is_at_rest(own) || collide_allow_motion(world->stage.scene, id);
}

static const fixture_kind colliders = {"collider", collider_shape, write_poses, read_poses};

static void write_colliders(const lope_world *world, bytes_writer *out) {
  write_fixtures(&colliders, &world->stage.scene->colliders, out);
}

static lope_status read_colliders(lope_world *world, bytes_reader *in, bool apply) {
  return read_fixtures(world, &colliders, &world->stage.scene->colliders, in, apply);
}

const world_section world_colliders_section = {"colliders", hash_colliders, write_colliders, read_colliders, NULL};

// ---- Cells and heights. The colliders' section has been checked before, and their hash holds these too.

static void write_cells(const lope_world *world, bytes_writer *out) {
  const collide_scene *scene = world->stage.scene;
  for (uint32_t i = 0; i < scene->colliders.end; i++) {
    const collide_collider *collider = slots_at(&scene->colliders, i);
    if (!collider || !collider->shape->cells) continue;
    bytes_put_count(out, collider->id);
    collide_write_changes(scene, collider, out);
  }
}

static lope_status read_cells(lope_world *world, bytes_reader *in, bool apply) {
  collide_scene *scene = world->stage.scene;
  for (uint32_t last = 0; in->left > 0 && !in->failed;) {
    const collide_collider *collider = collide_find(scene, bytes_get_id(in));
    if (!bytes_expect(in, collider && collider->shape->cells && (collider->id & SLOTS_MAX) > last) || !collider) break;
    last = collider->id & SLOTS_MAX;
    if (!collide_read_changes(scene, collider->id, in, apply)) return error_no_memory(&world->error);
  }
  return LOPE_OK;
}

const world_section world_cells_section = {"cells", NULL, write_cells, read_cells, NULL};

// ---- Volumes

static uint64_t volume_shape(const void *item) { return collide_volume_identity(item); }

static const fixture_kind volumes = {"volume", volume_shape, NULL, NULL};

static uint64_t hash_volumes(lope_world *world) { return hash_shapes(&volumes, &world->stage.scene->volumes); }

static void write_volumes(const lope_world *world, bytes_writer *out) {
  write_fixtures(&volumes, &world->stage.scene->volumes, out);
}

static lope_status read_volumes(lope_world *world, bytes_reader *in, bool apply) {
  return read_fixtures(world, &volumes, &world->stage.scene->volumes, in, apply);
}

const world_section world_volumes_section = {"volumes", hash_volumes, write_volumes, read_volumes, NULL};

// ---- Ladders

static uint64_t ladder_shape(const void *item) { return collide_ladder_identity(item); }

static const fixture_kind ladders = {"ladder", ladder_shape, NULL, NULL};

static uint64_t hash_ladders(lope_world *world) { return hash_shapes(&ladders, &world->stage.scene->ladders); }

static void write_ladders(const lope_world *world, bytes_writer *out) {
  write_fixtures(&ladders, &world->stage.scene->ladders, out);
}

static lope_status read_ladders(lope_world *world, bytes_reader *in, bool apply) {
  return read_fixtures(world, &ladders, &world->stage.scene->ladders, in, apply);
}

const world_section world_ladders_section = {"ladders", hash_ladders, write_ladders, read_ladders, NULL};

uint64_t world_identify(const lope_world *world, fields_role role, uint32_t id) {
  const collide_scene *scene = world->stage.scene;
  const slots *table = role == FIELDS_COLLIDER ? &scene->colliders
                       : role == FIELDS_VOLUME ? &scene->volumes
                                               : &scene->ladders;
  const void *item = slots_find(table, id);
  if (!item) return 0;
  return role == FIELDS_COLLIDER ? collide_digest_place(item)
         : role == FIELDS_VOLUME ? volume_shape(item)
                                 : ladder_shape(item);
}
