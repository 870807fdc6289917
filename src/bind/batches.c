// Commands and snapshots for many characters in one call, as columns: a list for each value, an entry for each
// character.
#include <math.h>
#include <string.h>

#include "bind/bind.h"

#define CHARACTERS_INDEX 2
#define COLUMNS_INDEX 3

// Kept between calls, so that a frame makes no garbage.
static void *kept_memory(lua_State *L, size_t bytes) {
  bind_push_slot(L, BIND_SLOT_BATCH);
  if (lua_isuserdata(L, -1) && lua_rawlen(L, -1) >= bytes) return lua_touserdata(L, -1);
  void *memory = bind_scratch(L, bytes + bytes / 2, 1);
  lua_pushvalue(L, -1);
  bind_set_slot(L, BIND_SLOT_BATCH);
  return memory;
}

typedef struct batch {
  size_t count;
  lope_snapshot *snapshots;
  lope_command *commands;
  lope_character *characters;
} batch;

static batch take_characters(lua_State *L) {
  const bind_world *world = bind_self(L)->world;
  lua_settop(L, COLUMNS_INDEX);
  if (!lua_istable(L, CHARACTERS_INDEX)) bind_wrong_type(L, CHARACTERS_INDEX, "characters", "a list");
  if (!lua_istable(L, COLUMNS_INDEX)) bind_wrong_type(L, COLUMNS_INDEX, "columns", "a table");
  batch all = {.count = lua_rawlen(L, CHARACTERS_INDEX)};
  all.snapshots = kept_memory(L, all.count * (sizeof(lope_snapshot) + sizeof(lope_command) + sizeof(lope_character)));
  all.commands = (lope_command *)(all.snapshots + all.count);
  all.characters = (lope_character *)(all.commands + all.count);
  luaL_getmetatable(L, BIND_CHARACTER);
  int kind = lua_gettop(L), item = kind + 1;
  for (size_t i = 0; i < all.count; i++) {
    lua_rawgeti(L, CHARACTERS_INDEX, (int)i + 1);
    const bind_handle *handle = lua_touserdata(L, item);
    if (handle && lua_getmetatable(L, item) && lua_rawequal(L, -1, kind) && handle->world == world)
      all.characters[i].id = handle->id;
    else
      all.characters[i].id =
          bind_check_handle(L, item, lua_pushfstring(L, "characters[%d]", (int)i + 1), BIND_CHARACTER);
    lua_settop(L, kind);
  }
  return all;
}

static void take_snapshots(lua_State *L, const batch *all) {
  lope_world *core = bind_core(L);
  if (!lope_character_snapshot_all(core, all->characters, all->snapshots, sizeof(lope_snapshot), all->count)) return;
  // The core counts from 0, so the one that failed is found again, to be named as Lua counts.
  size_t i = 0;
  while (i + 1 < all->count &&
         !lope_character_snapshot(core, all->characters[i], all->snapshots, sizeof(lope_snapshot)))
    i++;
  bind_raise(L, "characters[%d] was removed", (int)i + 1);
}

// ---- Commands

static void check_length(lua_State *L, int column, const char *name, const batch *all) {
  if (lua_rawlen(L, column) != all->count)
    bind_raise(L, "\"%s\" has %d entries, for %d characters", name, (int)lua_rawlen(L, column), (int)all->count);
}

static double number_at(lua_State *L, int column, const char *name, size_t i) {
  lua_rawgeti(L, column, (int)i + 1);
  double number = lua_tonumber(L, -1);
  if (lua_type(L, -1) != LUA_TNUMBER || !isfinite(number)) {
    int entry = lua_gettop(L);
    bind_number(L, entry, lua_pushfstring(L, "%s[%d]", name, (int)i + 1));
  }
  lua_pop(L, 1);
  return number;
}

// A column is a list, or one value for all. `offset` is that of a float in the command.
static void fill_numbers(lua_State *L, int column, const char *name, size_t offset, const batch *all) {
  if (!column) return;
  bool is_list = lua_istable(L, column);
  if (is_list) check_length(L, column, name, all);
  bool is_angle = offset >= offsetof(lope_command, yaw);
  double number = is_list ? 0 : bind_number(L, column, name);
  for (size_t i = 0; i < all->count; i++) {
    if (is_list) number = number_at(L, column, name, i);
    float narrow = is_angle ? bind_command_angle(number) : (float)number;
    memcpy((char *)&all->commands[i] + offset, &narrow, sizeof narrow);
  }
}

static void fill_button(lua_State *L, int name_index, const batch *all) {
  const char *name = bind_string(L, name_index, "a button's name");
  int column = name_index + 1;
  uint64_t bit = 0;
  bind_check(L, lope_world_button(bind_core(L), name, &bit));
  bool is_list = lua_istable(L, column), held = !is_list && bind_boolean(L, column, name);
  if (is_list) check_length(L, column, name, all);
  for (size_t i = 0; i < all->count; i++) {
    if (is_list) {
      lua_rawgeti(L, column, (int)i + 1);
      if (!lua_isboolean(L, -1)) bind_boolean(L, column + 1, lua_pushfstring(L, "%s[%d]", name, (int)i + 1));
      held = lua_toboolean(L, -1);
      lua_pop(L, 1);
    }
    if (held) all->commands[i].buttons |= bit;
  }
}

int bind_world_command_all(lua_State *L) {
  typedef struct columns {
    int right, forward, yaw, pitch, buttons;
  } columns;
  static const bind_option fields[] = {BIND_OPTION(columns, right, index),   BIND_OPTION(columns, forward, index),
                                       BIND_OPTION(columns, yaw, index),     BIND_OPTION(columns, pitch, index),
                                       BIND_OPTION(columns, buttons, index), {0}};
  batch all = take_characters(L);
  columns given = {0};
  bind_options(L, COLUMNS_INDEX, fields, &given);
  take_snapshots(L, &all);
  for (size_t i = 0; i < all.count; i++)
    all.commands[i] = (lope_command){.yaw = all.snapshots[i].command.yaw, .pitch = all.snapshots[i].command.pitch};
  fill_numbers(L, given.right, "right", offsetof(lope_command, right), &all);
  fill_numbers(L, given.forward, "forward", offsetof(lope_command, forward), &all);
  fill_numbers(L, given.yaw, "yaw", offsetof(lope_command, yaw), &all);
  fill_numbers(L, given.pitch, "pitch", offsetof(lope_command, pitch), &all);
  if (given.buttons) {
    if (!lua_istable(L, given.buttons)) bind_wrong_type(L, given.buttons, "buttons", "a table");
    for (lua_pushnil(L); lua_next(L, given.buttons); lua_pop(L, 1)) fill_button(L, lua_gettop(L) - 1, &all);
  }
  return bind_check(L, lope_character_command_all(bind_core(L), all.characters, all.commands, all.count));
}

// ---- Snapshots

typedef struct snapshot_column {
  const char *name;
  lope_value_type type;
  size_t offset;
} snapshot_column;

#define COLUMN(name, type, field)                                                                                      \
  { name, LOPE_##type, offsetof(lope_snapshot, field) }
#define XYZ_COLUMNS(prefix, field)                                                                                     \
  COLUMN(prefix "x", NUMBER, field.x), COLUMN(prefix "y", NUMBER, field.y), COLUMN(prefix "z", NUMBER, field.z)
#define XYZW_COLUMNS(prefix, field) XYZ_COLUMNS(prefix, field), COLUMN(prefix "w", NUMBER, field.w)

static const snapshot_column snapshot_columns[] = {XYZ_COLUMNS("", position),
                                                   XYZ_COLUMNS("render_", render_position),
                                                   XYZ_COLUMNS("velocity_", velocity),
                                                   XYZW_COLUMNS("rotation_", rotation),
                                                   XYZW_COLUMNS("render_rotation_", render_rotation),
                                                   COLUMN("facing", NUMBER, facing),
                                                   COLUMN("planar_speed", NUMBER, planar_speed),
                                                   COLUMN("height", NUMBER, height),
                                                   COLUMN("eye_height", NUMBER, eye_height),
                                                   COLUMN("render_eye_height", NUMBER, render_eye_height),
                                                   COLUMN("immersion", NUMBER, immersion),
                                                   COLUMN("grounded", BOOLEAN, grounded),
                                                   COLUMN("crouched", BOOLEAN, crouched),
                                                   COLUMN("motion", STRING, motion),
                                                   COLUMN("state", STRING, state),
                                                   COLUMN("gait", STRING, gait)};
#define COLUMN_COUNT (sizeof snapshot_columns / sizeof *snapshot_columns)

static void push_cell(lua_State *L, lope_value_type type, const void *cell) {
  if (type == LOPE_NUMBER)
    lua_pushnumber(L, *(const double *)cell);
  else if (type == LOPE_STRING && *(const char *const *)cell)
    lua_pushstring(L, *(const char *const *)cell);
  else
    lua_pushboolean(L, type == LOPE_BOOLEAN && *(const bool *)cell);
}

static void fill_list(lua_State *L, int list, const snapshot_column *from, const batch *all) {
  for (size_t i = 0; i < all->count; i++) {
    push_cell(L, from->type, (const char *)&all->snapshots[i] + from->offset);
    lua_rawseti(L, list, (int)i + 1);
  }
  for (size_t stale = lua_rawlen(L, list); stale > all->count; stale--) {
    lua_pushnil(L);
    lua_rawseti(L, list, (int)stale);
  }
}

int bind_world_snapshot_all(lua_State *L) {
  bind_option fields[COLUMN_COUNT + 1] = {{0}};
  int lists[COLUMN_COUNT] = {0};
  for (size_t i = 0; i < COLUMN_COUNT; i++)
    fields[i] = (bind_option){snapshot_columns[i].name, bind_to_index, i * sizeof(int)};
  batch all = take_characters(L);
  luaL_checkstack(L, 2 * (int)COLUMN_COUNT, "columns");
  bind_options(L, COLUMNS_INDEX, fields, lists);
  for (size_t i = 0; i < COLUMN_COUNT; i++)
    if (lists[i] && !lua_istable(L, lists[i])) bind_wrong_type(L, lists[i], snapshot_columns[i].name, "a list to fill");
  take_snapshots(L, &all);
  bind_pin(L);
  for (size_t i = 0; i < COLUMN_COUNT; i++)
    if (lists[i]) fill_list(L, lists[i], &snapshot_columns[i], &all);
  lua_pushvalue(L, COLUMNS_INDEX);
  return bind_unpin(L, 1);
}
