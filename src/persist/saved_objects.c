// Objects in hashes, saves and recordings. The navmesh is in none but recordings, since it follows from the colliders.
#include "base/digest.h"
#include "persist/recorder.h"
#include "persist/sections.h"
#include "world/tasks.h"

static uint64_t hash_objects(lope_world *world) { return objects_hash(world->stage.scene); }

// ---- Saves

static void write_state(const nav_object *object, bytes_writer *out) {
  bytes_put_point(out, object->def.position);
  bytes_put_double(out, object->def.yaw);
  bytes_put_count(out, object->leader);
  bytes_put_count(out, object->leader_id);
  for (size_t k = 0; k < object->def.point_count; k++) bytes_put_count(out, object->points[k].enabled);
  size_t places = objects_have_moved_parts(object) ? object->def.component_count : 0;
  for (size_t k = 0; k < places; k++) bytes_put_point(out, object->places[k]);
}

static void write_objects(const lope_world *world, bytes_writer *out) {
  bytes_put_count(out, world->objects.count);
  for (uint32_t i = 0; i < world->objects.end; i++) {
    const nav_object *object = slots_at(&world->objects, i);
    if (!object) continue;
    bytes_put_count(out, world->objects.entries[i].id);
    bytes_put_fixed(out, objects_shape(&object->def), sizeof(uint32_t));
    size_t opened = bytes_open_sized(out, sizeof(uint32_t));
    write_state(object, out);
    bytes_close_sized(out, opened, sizeof(uint32_t));
  }
}

// One that was where it had been added belongs where this world's level has it, unless only its id says which it is.
static void follow_level(nav_object *read, const roster_entry *listed) {
  if (!listed || listed->by_id || listed->added == read->added ||
      listed->added != objects_added_at(&read->def, read->def.position, read->def.yaw))
    return;
  read->def.position = read->first_position;
  read->def.yaw = read->first_yaw;
}

// `listed` is NULL in the first version, whose parts could not move.
static void read_state(restoration *r, const roster_entry *listed, nav_object *object, bytes_reader *in, bool apply) {
  nav_object read = *object;
  read.def.position = bytes_get_point(in);
  read.def.yaw = bytes_get_double(in);
  read.leader = (object_leader)bytes_get_count(in, OBJECT_ON_COLLIDER);
  lope_thing leader = {read.leader == OBJECT_ON_COLLIDER ? LOPE_HANDLE_COLLIDER : LOPE_HANDLE_CHARACTER,
                       bytes_get_id(in)};
  read.leader_id = restore_renumber(r, leader);
  bytes_expect(in, !collide_check_point(read.def.position, "", NULL) && fabs(read.def.yaw) <= 1e9);
  for (size_t k = 0; k < object->def.point_count; k++) {
    bool enabled = bytes_get_count(in, 1);
    if (apply) object->points[k].enabled = enabled;
  }
  bool have_moved = listed && in->left > 0;
  for (size_t k = 0; k < object->def.component_count; k++) {
    lope_vec3 place = have_moved ? bytes_get_point(in) : object->def.components[k].position;
    bytes_expect(in, !collide_check_point(place, "", NULL));
    if (apply) object->places[k] = place;
  }
  if (listed && r->mode == RESTORE_MIRROR) read.added = listed->added;
  follow_level(&read, listed);
  if (apply) *object = read;
}

static lope_status read_objects(lope_world *world, bytes_reader *in, bool apply) {
  restoration *r = world->persistence.restoration;
  bool has_length = r->has_roster;
  for (uint64_t left = bytes_get_count(in, SLOTS_MAX); left > 0 && !in->failed; left--) {
    lope_thing saved = {LOPE_HANDLE_OBJECT, bytes_get_id(in)};
    uint32_t shape = (uint32_t)bytes_get_fixed(in, sizeof shape), id = 0;
    bytes_reader state = has_length ? bytes_get_sized(in, sizeof(uint32_t)) : *in;
    lope_status status = in->failed ? LOPE_OK : restore_find(world, saved, shape, apply, &id);
    nav_object *object = slots_find(&world->objects, id);
    if (object && shape != (uint32_t)objects_shape(&object->def)) {
      if (!apply)
        status = restore_lacks(world, r, saved, "has another size or radius, other points or other components");
      object = NULL;
    }
    // With no length to pass over it by, a partial restore can find none of the objects that follow.
    if (status || (!object && !has_length)) return status;
    if (!object) continue;
    if (apply) objects_will_change(world->stage.scene, object);
    read_state(r, roster_find(r, saved), object, has_length ? &state : in, apply);
    bytes_expect(in, !state.failed);
  }
  return roster_read_generations(world, LOPE_HANDLE_OBJECT, in, apply);
}

// ---- Recordings

static void write_def(const lope_object_def *def, bytes_writer *out) {
  bytes_put_point(out, def->position);
  bytes_put_double(out, def->yaw);
  bytes_put_point(out, def->size);
  bytes_put_count(out, def->fallback_to_object);
  bytes_put_count(out, def->point_count);
  bytes_put_count(out, def->component_count);
  for (const lope_point *point = def->points; point < def->points + def->point_count; point++) {
    bytes_put_point(out, point->position);
    bytes_put_count(out, point->enabled);
  }
  for (const lope_component *part = def->components; part < def->components + def->component_count; part++) {
    bytes_put_string(out, part->name);
    bytes_put_string(out, part->socket);
    bytes_put_point(out, part->position);
  }
  if (def->acceptance_radius > 0) bytes_put_double(out, def->acceptance_radius);
}

void saved_object_note(lope_world *world, uint32_t id) {
  const nav_object *object = world->persistence.recorder ? slots_find(&world->objects, id) : NULL;
  if (!object) return;
  bytes_writer def = {.memory = &world->memory};
  lope_object_def first = object->def; // the restore that follows, if need be, moves it on
  first.position = object->first_position;
  first.yaw = object->first_yaw;
  write_def(&first, &def);
  if (def.failed) recorder_run_out(world);
  recorder_note(world, "object_add", "ixS", id, def.data, def.size, object->def.tags, object->def.tag_count);
  bytes_free(&def);
}

static bool read_def(bytes_reader *in, memory_arena *arena, lope_object_def *def) {
  def->position = bytes_get_point(in);
  def->yaw = bytes_get_double(in);
  def->size = bytes_get_point(in);
  def->fallback_to_object = bytes_get_count(in, 1);
  def->point_count = bytes_get_count(in, OBJECT_MAX_POINTS);
  def->component_count = bytes_get_count(in, OBJECT_MAX_COMPONENTS);
  lope_point *points = memory_arena_new(arena, def->point_count + 1, sizeof *points);
  lope_component *components = memory_arena_new(arena, def->component_count + 1, sizeof *components);
  if (!points || !components) return false;
  for (size_t i = 0; i < def->point_count; i++) {
    points[i].position = bytes_get_point(in);
    points[i].enabled = bytes_get_count(in, 1);
  }
  for (size_t i = 0; i < def->component_count; i++) {
    components[i].name = bytes_get_name(in);
    components[i].socket = bytes_get_string(in);
    components[i].position = bytes_get_point(in);
  }
  def->acceptance_radius = in->left > 0 ? bytes_get_double(in) : 0;
  def->points = points;
  def->components = components;
  return true;
}

lope_status saved_object_add(lope_world *world, uint32_t id, bytes_reader in, lope_tags tags) {
  memory_arena arena = {.memory = &world->memory};
  lope_object_def def = {.struct_size = sizeof def, .tags = tags.names, .tag_count = tags.count};
  lope_status status = !read_def(&in, &arena, &def) ? error_no_memory(&world->error)
                       : in.failed                  ? error_set(&world->error, LOPE_BAD_FILE, "an object is damaged")
                                                    : objects_add(world->stage.scene, &def, &id, &world->error);
  memory_arena_free(&arena);
  return status;
}

static void record_objects(lope_world *world) {
  bool with_links;
  for (uint32_t i = 0; i < world->objects.end; i++) saved_object_note(world, world->objects.entries[i].id);
  if (world->host.supply_path) recorder_note(world, "world_supply_paths", "b", true);
  if (nav_has_mesh(world->stage.nav, &with_links)) recorder_note(world, "navmesh_build", "b", with_links);
}

const world_section world_objects_section = {"objects", hash_objects, write_objects, read_objects, record_objects};
