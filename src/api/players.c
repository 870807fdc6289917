// Makes each recorded call again. What adds something gives it the recorded id; the rest go through lope.h.
#include <string.h>

#include "api/replay.h"
#include "collide/volumes.h"
#include "persist/save.h"
#include "persist/sections.h"

#define NUMBERS_A_TRIANGLE 9u

#define PLAYER(name) static lope_status name(lope_replay *replay, lope_world *world, const playback_argument *at)

// A player that is one call, whose first argument is a handle.
#define PLAY(name, handle, ...)                                                                                        \
  PLAYER(name) {                                                                                                       \
    (void)replay;                                                                                                      \
    return lope_##name(world, (lope_##handle){at[0].id}, __VA_ARGS__);                                                 \
  }
#define PLAY_REMOVE(handle)                                                                                            \
  PLAYER(handle##_remove) {                                                                                            \
    (void)replay;                                                                                                      \
    return lope_##handle##_remove(world, (lope_##handle){at[0].id});                                                   \
  }

// ---- Rules

PLAYER(buttons) {
  const char *const *recorded = at[0].items;
  for (size_t bit = 0; bit < WORLD_MAX_BUTTONS; bit++)
    if (bit >= at[0].count || world_button(world, recorded[bit], &replay->buttons[bit])) replay->buttons[bit] = 0;
  return LOPE_OK;
}

PLAYER(world_load_rules) {
  (void)replay;
  return at[0].name && at[1].count == 1 ? world_add_pack(world, at[0].name, at[1].items) : LOPE_BAD_ARGUMENT;
}

PLAYER(play_reload) {
  if (at[0].count != world->packs.count) return LOPE_BAD_ARGUMENT;
  script_sources *from = memory_copy(&world->memory, at[0].items, at[0].count * sizeof *from);
  if (!from) return error_no_memory(&world->error);
  if (replay->other_rules) from[0] = world->packs.list[0].sources;
  lope_status status = world_reload(world, from);
  memory_free(&world->memory, from);
  return status;
}

PLAYER(world_restore) {
  (void)replay;
  return restore_world(world, at[0].items, at[0].count);
}

// ---- The scene

PLAYER(collider_add_box) {
  (void)replay;
  lope_box_def def = {sizeof def, at[1].pose.position, at[3].point, at[1].pose.rotation, at[2].items, at[2].count};
  return collide_add_box(world->stage.scene, &def, &(uint32_t){at[0].id}, &world->error);
}

PLAYER(collider_add_mesh) {
  (void)replay;
  size_t triangles = at[3].count / NUMBERS_A_TRIANGLE;
  uint32_t *indices = memory_new(&world->memory, 3 * triangles, sizeof *indices);
  if (!indices) return error_no_memory(&world->error);
  for (size_t i = 0; i < 3 * triangles; i++) indices[i] = (uint32_t)i;
  lope_mesh_def def = {sizeof def,          at[3].items,         3 * triangles, indices,    triangles,
                       at[1].pose.position, at[1].pose.rotation, at[2].items,   at[2].count};
  lope_status status = collide_add_mesh(world->stage.scene, &def, &(uint32_t){at[0].id}, &world->error);
  memory_free(&world->memory, indices);
  return status;
}

PLAYER(volume_add) {
  (void)replay;
  lope_volume_def def = {sizeof def, at[1].point, at[2].point, at[3].whole, at[4].items, at[4].count, at[5].name};
  return collide_add_volume(world->stage.scene, &def, &(uint32_t){at[0].id}, &world->error);
}

PLAYER(ladder_add) {
  (void)replay;
  lope_ladder_def def = {sizeof def, at[1].point, at[2].number, at[3].number, at[4].number};
  return collide_add_ladder(world->stage.scene, &def, &(uint32_t){at[0].id}, &world->error);
}

PLAY(collider_move, collider, at[1].pose.position, &at[1].pose.rotation)
PLAY(collider_teleport, collider, at[1].pose.position, &at[1].pose.rotation)
PLAY_REMOVE(collider)
PLAY_REMOVE(volume)
PLAY_REMOVE(ladder)

// ---- Characters

// A pack is recorded by its place in the world's list.
static const char *pack_name(const lope_world *world, uint32_t pack) {
  return pack > 0 && pack < world->packs.count ? world->packs.list[pack].name : NULL;
}

PLAYER(character_spawn) {
  (void)replay;
  lope_character_def def = {sizeof def,  at[2].point, at[3].number, pack_name(world, at[1].id),
                            at[4].whole, at[5].whole};
  API_TRY(collide_check_point(def.position, "position", &world->error));
  API_TRY(api_check_angle(&world->error, def.yaw, "yaw"));
  return world_spawn(world, &def, &(uint32_t){at[0].id});
}

PLAYER(character_spawn_saved) {
  (void)replay;
  if (at[1].id >= world->packs.count) return LOPE_BAD_ARGUMENT;
  return restore_as_new(world, (uint16_t)at[1].id, at[2].items, at[2].count, &(uint32_t){at[0].id});
}

PLAYER(character_rewind) {
  (void)replay;
  world_character *entry;
  API_TRY(api_character(world, (lope_character){at[0].id}, &entry));
  return restore_character(world, entry, at[1].items, at[1].count, true);
}

PLAYER(character_command) {
  lope_command command = {(float)at[1].number, (float)at[2].number, (float)at[3].number, (float)at[4].number, 0};
  BITS_EACH(bit, &at[5].whole, 1) { command.buttons |= replay->buttons[bit]; }
  return lope_character_command(world, (lope_character){at[0].id}, &command);
}

PLAY_REMOVE(character)
PLAY(character_restore, character, at[1].items, at[1].count)
PLAY(character_set_hull, character, at[1].number, at[2].number)
PLAY(character_set_rules, character, pack_name(world, at[1].id))
PLAY(character_teleport, character, at[1].point)
PLAY(character_set_velocity, character, at[1].point)
PLAY(character_set_facing, character, at[1].number)
PLAY(character_set_enabled, character, at[1].whole)
PLAY(character_add_root_motion, character, at[1].point)
PLAY(character_add_tag, character, at[1].name, at[2].number)
PLAY(character_remove_tag, character, at[1].name)
PLAY(character_request, character, at[1].name)
PLAY(character_cancel, character, at[1].name)
PLAY(character_set_stat, character, at[1].name, at[2].number)
PLAY(character_set_speed_modifier, character, at[1].name, at[2].number, at[3].number)
PLAY(character_set_gait_override, character, at[1].name)
PLAY(character_set_var, character, at[1].name, &at[2].value)

// ---- Navigation

PLAYER(navmesh_build) {
  (void)replay;
  return lope_navmesh_build(world, &(lope_navmesh_def){.struct_size = sizeof(lope_navmesh_def), .links = at[0].whole});
}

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

static bool same_place(lope_vec3 a, lope_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static const lope_vec3 *recall_path(void *user, lope_vec3 from, lope_vec3 to, size_t *count) {
  const replay_path *answer = ((lope_replay *)user)->paths;
  while (answer && !(same_place(answer->from, from) && same_place(answer->to, to))) answer = answer->earlier;
  *count = answer ? answer->count : 0;
  return answer ? answer->corners : NULL;
}

PLAYER(world_supply_paths) { return lope_world_supply_paths(world, at[0].whole ? recall_path : NULL, replay); }

PLAYER(object_add_recorded) {
  (void)replay;
  return saved_object_add(world, at[0].id, bytes_from(at[1].items, at[1].count));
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

PLAY_REMOVE(object)
PLAY(object_move, object, at[1].point, &at[2].number)
PLAY(object_follow_character, object, (lope_character){at[1].id})
PLAY(object_follow_collider, object, (lope_collider){at[1].id})
PLAY(object_enable_point, object, at[1].id, at[2].whole)

// Recordings hold these names and letters, so a row can gain letters but never lose or change one.
#define ROW(name, letters)                                                                                             \
  { #name, letters, name }
const replay_player replay_players[] = {
    ROW(buttons, "S"),
    ROW(world_load_rules, "sP"),
    {"world_reload", "P", play_reload},
    ROW(world_restore, "x"),
    ROW(collider_add_box, "ipSv"),
    ROW(collider_add_mesh, "ipSD"),
    ROW(collider_move, "ip"),
    ROW(collider_teleport, "ip"),
    ROW(collider_remove, "i"),
    ROW(volume_add, "ivvbSs"),
    ROW(volume_remove, "i"),
    ROW(ladder_add, "ivnnn"),
    ROW(ladder_remove, "i"),
    ROW(character_spawn, "iivnbb"),
    ROW(character_spawn_saved, "iix"),
    ROW(character_remove, "i"),
    ROW(character_rewind, "ix"),
    ROW(character_restore, "ix"),
    ROW(character_command, "iffffw"),
    ROW(character_set_hull, "inn"),
    ROW(character_set_rules, "ii"),
    ROW(character_teleport, "iv"),
    ROW(character_set_velocity, "iv"),
    ROW(character_set_facing, "in"),
    ROW(character_set_enabled, "ib"),
    ROW(character_add_root_motion, "iv"),
    ROW(character_add_tag, "isn"),
    ROW(character_remove_tag, "is"),
    ROW(character_request, "is"),
    ROW(character_cancel, "is"),
    ROW(character_set_stat, "isn"),
    ROW(character_set_speed_modifier, "isnn"),
    ROW(character_set_gait_override, "is"),
    ROW(character_set_var, "isV"),
    ROW(navmesh_build, "b"),
    ROW(world_supply_paths, "b"),
    ROW(path, "vvD"),
    {"object_add", "ix", object_add_recorded},
    ROW(object_remove, "i"),
    ROW(object_move, "ivn"),
    ROW(object_follow_character, "ii"),
    ROW(object_follow_collider, "ii"),
    ROW(object_enable_point, "iib"),
    ROW(character_move_to, "iissn"),
    ROW(character_escort, "iissni"),
    ROW(task_cancel, "ii"),
    {0},
};
