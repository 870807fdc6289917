// The navmesh, and paths.
#include "bind/bind.h"

typedef struct navmesh_options {
  bool links;
  int progress;
  bool lazy;
} navmesh_options;

// `links` comes first, so that it can be left out.
static const bind_option navmesh_fields[] = {BIND_OPTION(navmesh_options, links, boolean),
                                             BIND_OPTION(navmesh_options, progress, index),
                                             BIND_OPTION(navmesh_options, lazy, boolean),
                                             {0}};

static lope_navmesh_def take_navmesh_def(lua_State *L, int index, const bind_option *fields) {
  lope_navmesh_def def;
  lope_navmesh_def_init(&def, sizeof def);
  def.user = bind_self(L)->world;
  navmesh_options options = {def.links, 0};
  bind_options(L, index, fields, &options);
  def.links = options.links;
  def.lazy = options.lazy;
  if (bind_keep_callback(L, options.progress, "progress", BIND_SLOT_PROGRESS))
    def.progress = bind_on_unstoppable_progress;
  return def;
}

int bind_world_build_navmesh(lua_State *L) {
  lope_navmesh_def def = take_navmesh_def(L, 2, navmesh_fields);
  return bind_outcome(L, lope_navmesh_build(bind_core(L), &def));
}

int bind_world_load_navmesh(lua_State *L) {
  size_t size, mended = 0;
  bind_self(L);
  const void *bytes = bind_bytes(L, 2, "saved", &size);
  lope_navmesh_def def = take_navmesh_def(L, 3, navmesh_fields + 1);
  lope_status status = lope_navmesh_load(bind_core(L), bytes, size, &def, &mended);
  if (status) return bind_outcome(L, status);
  lua_pushinteger(L, (lua_Integer)mended);
  return 1;
}

int bind_world_navmesh_triangles(lua_State *L) {
  size_t room, count;
  bind_check(L, lope_navmesh_triangles(bind_core(L), NULL, 0, &room));
  double *corners = bind_scratch(L, room, 9 * sizeof *corners);
  bind_check(L, lope_navmesh_triangles(bind_core(L), corners, room, &count));
  bind_push_numbers(L, corners, 9 * (count < room ? count : room));
  return 1;
}

int bind_world_navmesh_links(lua_State *L) {
  static const char *const kinds[] = {"drop", "ladder", "traversal", "move"};
  size_t room, count;
  bind_check(L, lope_navmesh_links(bind_core(L), NULL, 0, &room));
  lope_link *links = bind_scratch(L, room, sizeof *links);
  bind_check(L, lope_navmesh_links(bind_core(L), links, room, &count));
  lua_createtable(L, (int)room, 0);
  for (size_t i = 0; i < room && i < count; i++) {
    lua_createtable(L, 0, 3);
    bind_set_string(L, "kind", kinds[links[i].kind]);
    bind_set_vector(L, "from", links[i].from);
    bind_set_vector(L, "to", links[i].to);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

static int push_path(lua_State *L, const lope_path *path) {
  bind_pin(L);
  bind_push_points(L, path->points, path->count);
  lua_pushnumber(L, path->length);
  return bind_unpin(L, 2);
}

int bind_world_find_path(lua_State *L) {
  bind_self(L);
  lope_vec3 from = bind_vec3(L, 2, "from"), to = bind_vec3(L, 3, "to");
  lope_path path;
  bind_check(L, lope_world_find_path(bind_core(L), from, to, &path, sizeof path));
  return path.count ? push_path(L, &path) : bind_failure(L, "there is no path");
}

int bind_character_path(lua_State *L) {
  lope_path path;
  bind_check(L, lope_character_path(bind_core(L), bind_character(L), &path, sizeof path));
  return push_path(L, &path);
}

typedef struct path_request {
  lope_vec3 from, to;
  const lope_vec3 *points;
  size_t count;
} path_request;

static int call_for_path(lua_State *L) {
  path_request *request = lua_touserdata(L, 2);
  bind_push_slot(L, BIND_SLOT_PATHS);
  bind_push_vector(L, request->from);
  bind_push_vector(L, request->to);
  lua_call(L, 2, 1);
  if (!lua_toboolean(L, -1)) return 0;
  int list = lua_gettop(L);
  size_t count = bind_list(L, list, "the path");
  lope_vec3 *points = bind_scratch(L, count, sizeof *points);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, list, (int)i + 1);
    points[i] = bind_vec3(L, list + 2, "a corner of the path");
    lua_settop(L, list + 1);
  }
  bind_set_slot(L, BIND_SLOT_PATH_POINTS);
  request->points = points;
  request->count = count;
  return 0;
}

static const lope_vec3 *on_path(void *world, lope_vec3 from, lope_vec3 to, size_t *count) {
  path_request request = {from, to, NULL, 0};
  if (!bind_guarded(world, call_for_path, &request)) return NULL;
  *count = request.count;
  return request.points;
}

int bind_world_supply_paths(lua_State *L) {
  lope_world *core = bind_core(L);
  bool given = bind_keep_callback(L, 2, "callback", BIND_SLOT_PATHS);
  return bind_check(L, lope_world_supply_paths(core, given ? on_path : NULL, bind_self(L)->world));
}
