// Scenes, and the nodes of a level file.
#include "bind/bind.h"

// ---- Nodes

static void push_data(lua_State *L, const lope_data *data) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  bool keyed = data->type == LOPE_DATA_TABLE;
  switch (data->type) {
  case LOPE_DATA_BOOLEAN: lua_pushboolean(L, data->boolean); return;
  case LOPE_DATA_NUMBER: bind_push_plain_number(L, data->number); return;
  case LOPE_DATA_STRING: lua_pushstring(L, data->string); return;
  case LOPE_DATA_BYTES: lua_pushlstring(L, data->string, data->count); return;
  default: lua_createtable(L, keyed ? 0 : (int)data->count, keyed ? (int)data->count : 0);
  }
  for (size_t i = 0; i < data->count; i++) {
    if (data->type == LOPE_DATA_NUMBERS)
      bind_push_plain_number(L, data->numbers[i]);
    else
      push_data(L, &data->items[i]);
    if (keyed)
      lua_setfield(L, -2, data->items[i].key);
    else
      lua_rawseti(L, -2, (int)i + 1);
  }
}

static int keep_nodes(lua_State *L) {
  push_data(L, *(const lope_data **)lua_touserdata(L, 2));
  bind_set_slot(L, BIND_SLOT_FINDINGS);
  return 0;
}

static lope_status on_nodes(void *carrier, const lope_data *file, lope_error *error) {
  (void)error;
  bind_guarded(carrier, keep_nodes, (void *)&file);
  return LOPE_OK;
}

static void to_unit(lua_State *L, int index, const char *what, void *field) {
  bind_to_double(L, index, what, field);
  if (*(double *)field <= 0) bind_raise(L, "\"%s\" must be above 0 (got %g)", what, *(double *)field);
}

typedef struct nodes_options {
  lope_level_def def;
  int read; // a stack index
} nodes_options;

// This call has no world, so an empty `bind_world` holds its callbacks.
int bind_read_nodes(lua_State *L) {
  static const bind_option fields[] = {
      {"scale", to_unit, offsetof(nodes_options, def.scale)},
      {"up", bind_to_up_axis, offsetof(nodes_options, def.up)},
      {"model", bind_to_boolean, offsetof(nodes_options, def.model)},
      BIND_OPTION(nodes_options, read, index),
      {0},
  };
  lua_settop(L, 2);
  bind_world *carrier = bind_insert_world(L);
  nodes_options options = {0};
  lope_level_def_init(&options.def, sizeof options.def);
  options.def.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &options);
  if (options.read) options.def.reader = bind_take_reader(L, carrier, options.read);
  lope_error error;
  lope_status status = lope_level_read_nodes(&options.def, on_nodes, carrier, &error);
  bind_settle(L, carrier);
  if (status) return bind_failure(L, error.message);
  bind_push_slot(L, BIND_SLOT_FINDINGS);
  return 1;
}

// ---- Scenes

static lope_scene self_scene(lua_State *L) { return (lope_scene){bind_self(L)->id}; }

int bind_world_load_scene(lua_State *L) {
  static const bind_option fields[] = {
      {"scale", to_unit, offsetof(lope_scene_def, scale)}, BIND_OPTION(lope_scene_def, up, up_axis),
      BIND_OPTION(lope_scene_def, position, vec3),         BIND_OPTION(lope_scene_def, rotation, quat),
      BIND_OPTION(lope_scene_def, tags, strings),          BIND_OPTION(lope_scene_def, name, string),
      BIND_OPTION(lope_scene_def, properties, properties), BIND_OPTION(lope_scene_def, parent, collider),
      BIND_OPTION(lope_scene_def, only_marked, boolean),   BIND_OPTION(lope_scene_def, mapping, string),
      BIND_OPTION(lope_scene_def, level, string),          BIND_OPTION(lope_scene_def, solid, strings),
      BIND_OPTION(lope_scene_def, one_way, strings),       BIND_OPTION(lope_scene_def, ladder, strings),
      BIND_OPTION(lope_scene_def, water, strings),         {0},
  };
  bind_self(L);
  lope_scene_def def;
  lope_scene_def_init(&def, sizeof def);
  def.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &def);
  lope_scene scene = {0};
  lope_status status = lope_scene_load(bind_core(L), &def, lope_level_read_nodes, &scene);
  bind_drop_read_bytes(L);
  if (bind_failed(L, status)) return 2;
  return bind_added(L, BIND_SCENE, scene.id);
}

int bind_scene_reload(lua_State *L) { return bind_outcome(L, lope_scene_reload(bind_core(L), self_scene(L))); }
int bind_scene_remove(lua_State *L) { return bind_removed(L, lope_scene_remove(bind_core(L), self_scene(L))); }

int bind_scene_notes(lua_State *L) {
  lope_notes notes;
  bind_check(L, lope_scene_notes(bind_core(L), self_scene(L), &notes));
  bind_pin(L);
  bind_push_strings(L, notes.lines, notes.count);
  return bind_unpin(L, 1);
}

int bind_scene_spawns(lua_State *L) {
  size_t room, count;
  bind_check(L, lope_scene_spawns(bind_core(L), self_scene(L), NULL, 0, &room));
  lope_spawn *spawns = bind_scratch(L, room, sizeof *spawns);
  bind_check(L, lope_scene_spawns(bind_core(L), self_scene(L), spawns, room, &count));
  bind_pin(L);
  lua_newtable(L);
  for (size_t i = 0; i < count && i < room; i++) {
    lua_newtable(L);
    bind_set_string(L, "name", spawns[i].name);
    bind_set_vector(L, "position", spawns[i].position);
    bind_set_number(L, "yaw", spawns[i].yaw);
    if (spawns[i].up.y != 1) bind_set_vector(L, "up", spawns[i].up);
    bind_set_properties(L, "properties", spawns[i].properties, spawns[i].property_count);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return bind_unpin(L, 1);
}
