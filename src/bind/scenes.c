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
  bind_set_slot(L, BIND_SLOT_RESULT);
  return 0;
}

static lope_status on_nodes(void *carrier, const lope_data *file, lope_error *error) {
  (void)error;
  bind_guarded(carrier, keep_nodes, (void *)&file);
  return LOPE_OK;
}

// This call has no world, so an empty `bind_world` holds its callbacks.
int bind_read_nodes(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_level_def, scale, positive),
      BIND_OPTION(lope_level_def, up, up_axis),
      BIND_OPTION(lope_level_def, model, boolean),
      {"read", bind_to_reader, offsetof(lope_level_def, reader)},
      {0},
  };
  lua_settop(L, 2);
  bind_world *carrier = bind_insert_world(L);
  lope_level_def def;
  lope_level_def_init(&def, sizeof def);
  def.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &def);
  lope_error error;
  lope_status status = lope_level_read_nodes(&def, on_nodes, carrier, &error);
  bind_settle(L, carrier);
  if (status) return bind_failure(L, error.message);
  bind_push_slot(L, BIND_SLOT_RESULT);
  return 1;
}

// ---- Scenes

int bind_world_load_scene(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_scene_def, scale, positive),        BIND_OPTION(lope_scene_def, up, up_axis),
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

int bind_scene_spawns(lua_State *L) {
  lope_scene self = {bind_self(L)->id};
  size_t room, count;
  bind_check(L, lope_scene_spawns(bind_core(L), self, NULL, 0, &room));
  lope_spawn *spawns = bind_scratch(L, room, sizeof *spawns);
  bind_check(L, lope_scene_spawns(bind_core(L), self, spawns, room, &count));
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
