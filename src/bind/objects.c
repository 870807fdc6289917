// Objects: destinations, with their points and components.
#include "bind/bind.h"

static lope_object self_object(lua_State *L) { return (lope_object){bind_self(L)->id}; }

static void read_points(lua_State *L, int list, lope_object_def *def) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_point, position, vec3), BIND_OPTION(lope_point, enabled, boolean), {0}};
  def->point_count = bind_list(L, list, "points");
  lope_point *points = bind_scratch(L, def->point_count, sizeof *points);
  for (int top = lua_gettop(L), i = 0; i < (int)def->point_count; i++) {
    lua_rawgeti(L, list, i + 1);
    if (!lua_istable(L, -1)) bind_wrong_type(L, top + 1, "a point", "a table");
    points[i] = (lope_point){.enabled = true};
    bind_options(L, top + 1, fields, &points[i]);
    lua_settop(L, top);
  }
  def->points = points;
}

// The key under the value on top. The table keeps the string alive.
static const char *name_of_entry(lua_State *L, const char *what) {
  if (lua_type(L, -2) != LUA_TSTRING) bind_raise(L, "\"%s\" must have names as its keys", what);
  return bind_string(L, lua_gettop(L) - 1, what);
}

typedef struct part_list {
  lope_component *items; // NULL while they are only counted
  size_t count, capacity;
} part_list;

static void add_part(part_list *parts, lope_component part) {
  if (parts->count < parts->capacity) parts->items[parts->count] = part;
  parts->count++;
}

typedef struct component_options {
  lope_vec3 position;
  int sockets;
} component_options;

static void read_component(lua_State *L, part_list *parts) {
  static const bind_option fields[] = {
      BIND_OPTION(component_options, position, vec3), BIND_OPTION(component_options, sockets, index), {0}};
  const char *name = name_of_entry(L, "components");
  component_options options = {0};
  if (!lua_istable(L, -1)) bind_wrong_type(L, lua_gettop(L), name, "a table");
  bind_options(L, lua_gettop(L), fields, &options);
  add_part(parts, (lope_component){name, NULL, options.position});
  if (!options.sockets) return;
  if (!lua_istable(L, options.sockets)) bind_wrong_type(L, options.sockets, "sockets", "a table");
  lua_pushnil(L);
  for (int key = lua_gettop(L); lua_next(L, options.sockets); lua_settop(L, key)) {
    const char *socket = name_of_entry(L, "sockets");
    add_part(parts, (lope_component){name, socket, bind_vec3(L, key + 1, socket)});
  }
}

static void read_components(lua_State *L, int table, part_list *parts) {
  if (!lua_istable(L, table)) bind_wrong_type(L, table, "components", "a table");
  lua_pushnil(L);
  for (int key = lua_gettop(L); lua_next(L, table); lua_settop(L, key)) read_component(L, parts);
}

typedef struct object_options {
  lope_object_def def;
  int points, components;
} object_options;

int bind_world_add_object(lua_State *L) {
  static const bind_option fields[] = {
      {"position", bind_to_vec3, offsetof(object_options, def.position)},
      {"yaw", bind_to_double, offsetof(object_options, def.yaw)},
      {"size", bind_to_vec3, offsetof(object_options, def.size)},
      {"name", bind_to_string, offsetof(object_options, def.name)},
      {"properties", bind_to_properties, offsetof(object_options, def.properties)},
      {"tags", bind_to_strings, offsetof(object_options, def.tags)},
      BIND_OPTION(object_options, points, index),
      BIND_OPTION(object_options, components, index),
      {"fallback_to_object", bind_to_boolean, offsetof(object_options, def.fallback_to_object)},
      {"acceptance_radius", bind_to_positive, offsetof(object_options, def.acceptance_radius)},
      {0},
  };
  bind_self(L);
  object_options options = {0};
  lope_object_def_init(&options.def, sizeof options.def);
  bind_options(L, 2, fields, &options);
  if (options.points) read_points(L, options.points, &options.def);
  if (options.components) {
    part_list parts = {0};
    read_components(L, options.components, &parts);
    parts = (part_list){bind_scratch(L, parts.count, sizeof *parts.items), 0, parts.count};
    read_components(L, options.components, &parts);
    options.def.components = parts.items;
    options.def.component_count = parts.count < parts.capacity ? parts.count : parts.capacity;
  }
  lope_object object;
  bind_check(L, lope_object_add(bind_core(L), &options.def, &object));
  return bind_added(L, BIND_OBJECT, object.id);
}

static lope_object_info get(lua_State *L) {
  lope_object_info info;
  bind_check(L, lope_object_get(bind_core(L), self_object(L), &info, sizeof info));
  return info;
}

int bind_object_follow(lua_State *L) {
  lope_object object = self_object(L);
  if (lua_isnil(L, 2)) {
    lope_object_info now = get(L);
    return bind_check(L, lope_object_move(bind_core(L), object, now.position, &now.yaw));
  }
  if (bind_test_handle(L, 2, BIND_COLLIDER)) {
    lope_collider collider = {bind_check_handle(L, 2, "leader", BIND_COLLIDER)};
    return bind_check(L, lope_object_follow_collider(bind_core(L), object, collider));
  }
  if (!bind_test_handle(L, 2, BIND_CHARACTER)) bind_wrong_type(L, 2, "leader", "a character, a collider or nil");
  lope_character character = {bind_check_handle(L, 2, "leader", BIND_CHARACTER)};
  return bind_check(L, lope_object_follow_character(bind_core(L), object, character));
}

int bind_object_points(lua_State *L) {
  lope_object_info info = get(L);
  bind_pin(L);
  lua_createtable(L, (int)info.point_count, 0);
  for (size_t i = 0; i < info.point_count; i++) {
    lua_createtable(L, 0, 2);
    bind_set_vector(L, "position", info.points[i].position);
    bind_set_boolean(L, "enabled", info.points[i].enabled);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return bind_unpin(L, 1);
}
