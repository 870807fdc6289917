// Makes the calls that are recorded by hand again. What adds something gives it the recorded id.
#include <string.h>

#include "api/replay.h"
#include "collide/tracks.h"
#include "persist/save.h"
#include "persist/sections.h"

#define NUMBERS_A_TRIANGLE 9u

#define PLAYER(name) REPLAY_PLAYER(play_##name)

// ---- Rules

PLAYER(buttons) {
  const char *const *recorded = at[0].items;
  for (size_t bit = 0; bit < WORLD_MAX_BUTTONS; bit++)
    if (bit >= at[0].count || world_button(world, recorded[bit], &replay->now.buttons[bit]))
      replay->now.buttons[bit] = 0;
  return LOPE_OK;
}

lope_status replay_reload(lope_replay *replay, const script_sources *sources, size_t first, size_t count) {
  lope_world *world = replay->world;
  script_sources *from = memory_new(&world->memory, world->packs.count, sizeof *from);
  if (!from) return error_no_memory(&world->error);
  for (size_t i = 0; i < world->packs.count; i++) {
    bool is_given = i >= first && i - first < count && !(i == 0 && replay->other_rules);
    from[i] = is_given ? sources[i - first] : world->packs.list[i].sources;
  }
  lope_status status = world_reload(world, from);
  memory_free(&world->memory, from);
  return status;
}

// After a seek, the world may have packs that the recording has yet to load.
PLAYER(world_load_rules) {
  if (!at[0].name || at[1].count != 1) return LOPE_BAD_ARGUMENT;
  uint32_t index = world_pack_index(world, at[0].name);
  bool is_loaded = index > 0 && index < world->packs.count;
  return is_loaded ? replay_reload(replay, at[1].items, index, 1) : world_add_pack(world, at[0].name, at[1].items);
}

PLAYER(world_reload) {
  return at[0].count <= world->packs.count ? replay_reload(replay, at[0].items, 0, at[0].count) : LOPE_BAD_ARGUMENT;
}

// ---- The scene

// With the shape of an earlier collider, or else with the bytes of one.
PLAYER(collider_add) {
  (void)replay;
  const collide_collider *sharer = collide_find(world->stage.scene, at[8].id);
  collide_shape *shape = sharer ? collide_shape_share(sharer->shape) : NULL;
  if (!shape) API_TRY(collide_shape_read(&world->memory, bytes_from(at[9].items, at[9].count), &shape, &world->error));
  collide_placement placement = {{at[1].point, at[2].rotation},
                                 at[3].point,
                                 {at[4].items, at[4].count},
                                 at[5].id,
                                 at[6].whole,
                                 at[7].point,
                                 at[10].number};
  return collide_add(world->stage.scene, shape, &placement, &(uint32_t){at[0].id}, &world->error);
}

PLAYER(collider_track) {
  (void)replay;
  return collide_set_track(world->stage.scene, at[0].id, at[1].items, at[1].count, &world->error);
}

PLAYER(thing_label) {
  (void)replay;
  if (at[0].id >= COLLIDE_KINDS) return LOPE_BAD_ARGUMENT;
  return api_label(world, (lope_thing){(lope_handle_kind)at[0].id, at[1].id},
                   (lope_thing_info){at[2].name, at[3].items, at[3].count});
}

PLAYER(thing_remove) {
  (void)replay;
  if (at[0].id >= COLLIDE_KINDS || at[0].id == LOPE_HANDLE_CHARACTER) return LOPE_BAD_ARGUMENT;
  collide_remove(world->stage.scene, (lope_thing){(lope_handle_kind)at[0].id, at[1].id});
  return LOPE_OK;
}

PLAYER(collider_rebuild) {
  (void)replay;
  collide_change change = {at[2].number, at[1].id};
  lope_status status = collide_rebuild_cell(world->stage.scene, at[0].id, change, at[3].whole);
  return status == LOPE_OUT_OF_MEMORY ? error_no_memory(&world->error) : status;
}

PLAYER(world_mirror) {
  (void)replay;
  return restore_world(world, at[0].items, at[0].count, RESTORE_MIRROR, NULL);
}

PLAYER(world_restore_partial) {
  (void)replay;
  return lope_world_restore_partial(world, at[0].items, at[0].count, NULL);
}

PLAYER(collider_moves) {
  bytes_reader run = bytes_from(at[0].items, at[0].count);
  for (size_t next_lane = 0; run.left > 0;) {
    lope_collider collider = {0};
    lope_pose pose = {0};
    if (!moves_get(&replay->now.moves, &run, &next_lane, &collider.id, &pose)) return error_no_memory(&world->error);
    if (run.failed) return LOPE_BAD_ARGUMENT;
    const playback_argument turn = {.rotation = pose.rotation};
    if (lope_collider_move(world, collider, pose.position, playback_optional_rotation(&turn)) == LOPE_OUT_OF_MEMORY)
      return LOPE_OUT_OF_MEMORY;
  }
  return LOPE_OK;
}

// Only the first release wrote these three.
PLAYER(collider_move) {
  (void)replay;
  return lope_collider_move(world, (lope_collider){at[0].id}, at[1].point, playback_optional_rotation(&at[2]));
}

PLAYER(collider_add_box) {
  (void)replay;
  lope_box_def def = {sizeof def, at[1].point, at[4].point, at[2].rotation, at[3].items, at[3].count};
  return api_collider_add_box(world, &def, &(uint32_t){at[0].id});
}

PLAYER(collider_add_mesh) {
  (void)replay;
  size_t triangles = at[4].count / NUMBERS_A_TRIANGLE;
  uint32_t *indices = memory_new(&world->memory, 3 * triangles, sizeof *indices);
  if (!indices) return error_no_memory(&world->error);
  for (size_t i = 0; i < 3 * triangles; i++) indices[i] = (uint32_t)i;
  lope_mesh_def def = {sizeof def,  at[4].items,    3 * triangles, indices,    triangles,
                       at[1].point, at[2].rotation, at[3].items,   at[3].count};
  lope_status status = api_collider_add_mesh(world, &def, &(uint32_t){at[0].id});
  memory_free(&world->memory, indices);
  return status;
}

// ---- Characters

PLAYER(character_rewind) {
  (void)replay;
  world_character *entry;
  API_TRY(api_character(world, (lope_character){at[0].id}, &entry));
  return restore_character(world, entry, at[1].items, at[1].count, true);
}

PLAYER(character_command) {
  lope_command command = {(float)at[1].number, (float)at[2].number, (float)at[3].number, (float)at[4].number, 0};
  BITS_EACH(bit, &at[5].whole, 1) { command.buttons |= replay->now.buttons[bit]; }
  return lope_character_command(world, (lope_character){at[0].id}, &command);
}

PLAYER(character_request) {
  (void)replay;
  return lope_character_request_with(world, (lope_character){at[0].id}, at[1].name, at[2].items, at[2].count);
}

PLAYER(character_cancel) {
  (void)replay;
  return lope_character_cancel(world, (lope_character){at[0].id}, at[1].name);
}

// ---- Navigation

PLAYER(navmesh_build) {
  (void)replay;
  return lope_navmesh_build(world, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = at[0].whole, .lazy = true});
}

// A saved navmesh holds only what a bake would give, so a replay needs no file.
PLAYER(navmesh_load) { return play_navmesh_build(replay, world, at); }

typedef struct replay_path {
  struct replay_path *earlier;
  lope_vec3 from, to;
  size_t count;
  lope_vec3 corners[];
} replay_path;

PLAYER(path) {
  size_t count = at[2].count / 3, bytes = count * sizeof(lope_vec3);
  replay_path *answer = memory_arena_new(&replay->path_arena, 1, sizeof *answer + bytes);
  if (!answer) return error_no_memory(&world->error);
  *answer = (replay_path){replay->paths, at[0].point, at[1].point, count};
  if (count > 0) memcpy(answer->corners, at[2].items, bytes);
  replay->paths = answer;
  return LOPE_OK;
}

static const lope_vec3 *recall_path(void *user, lope_vec3 from, lope_vec3 to, size_t *count) {
  const replay_path *answer = ((lope_replay *)user)->paths;
  while (answer && !(point_equal(answer->from, from) && point_equal(answer->to, to))) answer = answer->earlier;
  *count = answer ? answer->count : 0;
  return answer ? answer->corners : NULL;
}

PLAYER(world_supply_paths) { return lope_world_supply_paths(world, at[0].whole ? recall_path : NULL, replay); }

PLAYER(object_add) {
  (void)replay;
  return saved_object_add(world, at[0].id, bytes_from(at[1].items, at[1].count), (lope_tags){at[2].items, at[2].count});
}

PLAYER(object_follow_character) {
  (void)replay;
  return lope_object_follow_character(world, (lope_object){at[0].id}, (lope_character){at[1].id});
}

PLAYER(object_follow_collider) {
  (void)replay;
  return lope_object_follow_collider(world, (lope_object){at[0].id}, (lope_collider){at[1].id});
}

static lope_destination_def destination_at(const playback_argument *at) {
  return (lope_destination_def){sizeof(lope_destination_def), {at[1].id}, at[2].name, at[3].name, at[4].number};
}

PLAYER(character_move_to) {
  (void)replay;
  lope_destination_def def = destination_at(at);
  return lope_character_move_to(world, (lope_character){at[0].id}, &def, NULL);
}

PLAYER(character_escort) {
  (void)replay;
  lope_destination_def def = destination_at(at);
  return lope_character_escort(world, (lope_character){at[0].id}, (lope_character){at[5].id}, &def, NULL);
}

PLAYER(task_cancel) {
  (void)replay;
  return lope_task_cancel(world, (lope_task){{at[0].id}, at[1].id});
}

// Recordings hold these names and letters, so a row can gain letters but never lose or change one.
#define ROW(name, letters, effect)                                                                                     \
  { #name, letters, play_##name, effect }
const replay_player replay_players[] = {
    ROW(buttons, "S", REPLAY_EDIT),
    ROW(world_load_rules, "sP", REPLAY_SETTING),
    ROW(world_reload, "P", REPLAY_SETTING),
    ROW(collider_add, "ivqvSibvixn", REPLAY_EDIT),
    ROW(collider_track, "iD", REPLAY_EDIT),
    ROW(thing_label, "iisF", REPLAY_EDIT),
    ROW(thing_remove, "ii", REPLAY_EDIT),
    ROW(collider_rebuild, "iinb", REPLAY_EDIT),
    ROW(world_mirror, "x", REPLAY_RESTORE),
    ROW(world_restore_partial, "x", REPLAY_RESTORE),
    ROW(collider_moves, "x", REPLAY_MOVE),
    ROW(collider_move, "ivq", REPLAY_MOVE),
    ROW(collider_add_box, "ivqSv", REPLAY_EDIT),
    ROW(collider_add_mesh, "ivqSD", REPLAY_EDIT),
    ROW(character_rewind, "ix", REPLAY_MOVE),
    ROW(character_command, "iffffw", REPLAY_MOVE),
    ROW(character_request, "isF", REPLAY_MOVE),
    ROW(character_cancel, "is", REPLAY_MOVE),
    ROW(navmesh_build, "b", REPLAY_SETTING),
    ROW(navmesh_load, "b", REPLAY_SETTING),
    ROW(world_supply_paths, "b", REPLAY_SETTING),
    ROW(path, "vvD", REPLAY_EDIT),
    ROW(object_add, "ixS", REPLAY_EDIT),
    ROW(object_follow_character, "ii", REPLAY_EDIT),
    ROW(object_follow_collider, "ii", REPLAY_EDIT),
    ROW(character_move_to, "iissn", REPLAY_MOVE),
    ROW(character_escort, "iissni", REPLAY_MOVE),
    ROW(task_cancel, "ii", REPLAY_EDIT),
    {0},
};
