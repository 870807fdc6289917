// Boxes, meshes and level files, and rays against them.
#include "bind/bind.h"

#include <math.h>
#include <string.h>

static lope_collider self_collider(lua_State *L) { return (lope_collider){bind_self(L)->id}; }

static int world_add_box(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_box_def, center, vec3),
      BIND_OPTION(lope_box_def, size, vec3),
      BIND_OPTION(lope_box_def, rotation, quat),
      BIND_OPTION(lope_box_def, tags, strings),
      {0},
  };
  bind_self(L);
  lope_box_def def;
  lope_box_def_init(&def, sizeof def);
  bind_options(L, 2, fields, &def);
  lope_collider collider;
  bind_check(L, lope_collider_add_box(bind_core(L), &def, &collider));
  return bind_added(L, BIND_COLLIDER, collider.id);
}

// A flat list of numbers that come in threes. `index` is 0 where the field was left out.
static const double *read_triples(lua_State *L, int index, const char *what, size_t *triples) {
  if (!index) bind_raise(L, "\"%s\" is missing", what);
  size_t count = bind_list(L, index, what);
  double *numbers = bind_scratch(L, count, sizeof *numbers);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, index, (int)i + 1);
    numbers[i] = lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || !isfinite(numbers[i])) {
      int item = lua_gettop(L);
      bind_number(L, item, lua_pushfstring(L, "%s[%d]", what, (int)i + 1));
    }
    lua_pop(L, 1);
  }
  if (count % 3) bind_raise(L, "\"%s\" must hold its numbers in threes (got %zu)", what, count);
  *triples = count / 3;
  return numbers;
}

static void read_indices(lua_State *L, int index, lope_mesh_def *def) {
  const double *numbers = read_triples(L, index, "indices", &def->triangle_count);
  uint32_t *indices = bind_scratch(L, def->triangle_count, 3 * sizeof *indices);
  for (size_t i = 0; i < def->triangle_count * 3; i++) {
    if (numbers[i] < 1 || numbers[i] > (double)def->vertex_count || numbers[i] != floor(numbers[i]))
      bind_raise(L, "\"indices[%zu]\" must be a vertex's number, from 1 to %zu (got %.14g)", i + 1, def->vertex_count,
                 numbers[i]);
    indices[i] = (uint32_t)numbers[i] - 1;
  }
  def->indices = indices;
}

typedef struct mesh_options {
  lope_mesh_def def;
  int vertices, indices;
} mesh_options;

static int world_add_mesh(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(mesh_options, vertices, index),
      BIND_OPTION(mesh_options, indices, index),
      {"position", bind_to_vec3, offsetof(mesh_options, def.position)},
      {"rotation", bind_to_quat, offsetof(mesh_options, def.rotation)},
      {"tags", bind_to_strings, offsetof(mesh_options, def.tags)},
      {0},
  };
  bind_self(L);
  mesh_options options = {0};
  lope_mesh_def_init(&options.def, sizeof options.def);
  bind_options(L, 2, fields, &options);
  options.def.vertices = read_triples(L, options.vertices, "vertices", &options.def.vertex_count);
  read_indices(L, options.indices, &options.def);
  lope_collider collider;
  bind_check(L, lope_collider_add_mesh(bind_core(L), &options.def, &collider));
  return bind_added(L, BIND_COLLIDER, collider.id);
}

static lope_collider_info info_of(lua_State *L, lope_collider collider) {
  lope_collider_info info;
  bind_check(L, lope_collider_get(bind_core(L), collider, &info, sizeof info));
  return info;
}

static void push_measures(lua_State *L, lope_collider collider) {
  lope_collider_info info = info_of(L, collider);
  lua_newtable(L);
  bind_set_integer(L, "triangles", info.triangle_count + info.dropped_count);
  bind_set_integer(L, "dropped", info.dropped_count);
  bind_set_number(L, "area", info.area);
  bind_set_vector(L, "min", info.min);
  bind_set_vector(L, "max", info.max);
}

static void to_up_axis(lua_State *L, int index, const char *what, void *field) {
  const char *axis = bind_string(L, index, what);
  if (strlen(axis) != 1 || !strchr("yYzZ", *axis))
    bind_raise(L, "\"%s\" must be \"y\" or \"z\" (got \"%s\")", what, axis);
  *(lope_up_axis *)field = strchr("zZ", *axis) ? LOPE_UP_Z : LOPE_UP_Y;
}

typedef struct level_options {
  lope_level_def level;
  lope_mesh_def mesh;
} level_options;

// Nothing here raises, as that would leak the level.
static lope_status add_level(bind_world *world, level_options *options, lope_collider *collider, lope_error *error) {
  lope_level *level = NULL;
  lope_status status = lope_level_read(&options->level, &level, error);
  if (!status && !world->failed && !world->destroyed) {
    lope_level_mesh(level, &options->mesh);
    status = lope_collider_add_mesh(world->core, &options->mesh, collider);
    if (status)
      (void)snprintf(error->message, sizeof error->message, "%.1000s: %.1000s", options->level.path,
                     lope_world_error(world->core)->message);
  }
  lope_level_free(level);
  return status;
}

static int world_load_level(lua_State *L) {
  static const bind_option fields[] = {
      {"scale", bind_to_double, offsetof(level_options, level.scale)},
      {"up", to_up_axis, offsetof(level_options, level.up)},
      {"position", bind_to_vec3, offsetof(level_options, mesh.position)},
      {"rotation", bind_to_quat, offsetof(level_options, mesh.rotation)},
      {"tags", bind_to_strings, offsetof(level_options, mesh.tags)},
      {0},
  };
  bind_world *world = bind_self(L)->world;
  level_options options;
  lope_level_def_init(&options.level, sizeof options.level);
  lope_mesh_def_init(&options.mesh, sizeof options.mesh);
  options.level.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &options);
  if (options.level.scale <= 0) bind_raise(L, "\"scale\" must be above 0 (got %g)", options.level.scale);
  options.level.reader = bind_reader_of(L, world);
  bind_core(L);
  lope_collider collider = {0};
  lope_error error;
  lope_status status = add_level(world, &options, &collider, &error);
  if (!world->callbacks) {
    lua_pushboolean(L, false);
    bind_set_slot(L, BIND_SLOT_READ_BYTES); // a level can be large
  }
  bind_settle(L, world);
  if (status) return bind_failure(L, error.message);
  push_measures(L, collider);
  bind_added(L, BIND_COLLIDER, collider.id);
  lua_setfield(L, -2, "collider");
  return 1;
}

static int world_raycast(lua_State *L) {
  bind_self(L);
  int index = 2;
  lope_vec3 from = bind_vec3_arguments(L, &index, "from"), delta = bind_vec3_arguments(L, &index, "delta");
  lope_hit hit;
  bind_check(L, lope_world_raycast(bind_core(L), from, delta, &hit, sizeof hit));
  if (!hit.collider.id) {
    lua_pushnil(L);
    return 1;
  }
  lua_pushnumber(L, hit.distance);
  bind_push_xyz(L, hit.normal);
  bind_push_handle(L, BIND_COLLIDER, hit.collider.id);
  return 5;
}

static int set_pose(lua_State *L, lope_status (*set)(lope_world *, lope_collider, lope_vec3, const lope_quat *)) {
  lope_collider collider = self_collider(L);
  int index = 2;
  lope_vec3 position = bind_vec3_arguments(L, &index, "position");
  bool turns = !lua_isnoneornil(L, index);
  lope_quat rotation = turns ? bind_quat_arguments(L, &index, "rotation") : (lope_quat){0};
  return bind_check(L, set(bind_core(L), collider, position, turns ? &rotation : NULL));
}

static int collider_move(lua_State *L) { return set_pose(L, lope_collider_move); }
static int collider_teleport(lua_State *L) { return set_pose(L, lope_collider_teleport); }
static int collider_remove(lua_State *L) {
  return bind_removed(L, lope_collider_remove(bind_core(L), self_collider(L)));
}

static lope_collider_info self_info(lua_State *L) { return info_of(L, self_collider(L)); }

static int push_xyzw(lua_State *L, lope_quat rotation) {
  bind_push_xyz(L, (lope_vec3){rotation.x, rotation.y, rotation.z});
  lua_pushnumber(L, rotation.w);
  return 4;
}

static int collider_position(lua_State *L) { return bind_push_xyz(L, self_info(L).pose.position); }
static int collider_rotation(lua_State *L) { return push_xyzw(L, self_info(L).pose.rotation); }
static int collider_render_position(lua_State *L) { return bind_push_xyz(L, self_info(L).render_pose.position); }
static int collider_render_rotation(lua_State *L) { return push_xyzw(L, self_info(L).render_pose.rotation); }

static int collider_info(lua_State *L) {
  push_measures(L, self_collider(L));
  return 1;
}

static int collider_tags(lua_State *L) {
  bind_pin(L);
  lope_collider_info info = self_info(L);
  bind_push_strings(L, info.tags, info.tag_count);
  return bind_unpin(L, 1);
}

static int collider_triangles(lua_State *L) {
  size_t count = self_info(L).triangle_count;
  double *corners = bind_scratch(L, count, 9 * sizeof *corners);
  bind_check(L, lope_collider_triangles(bind_core(L), self_collider(L), corners, count, &count));
  lua_createtable(L, (int)(count * 9), 0);
  for (size_t i = 0; i < count * 9; i++) {
    lua_pushnumber(L, corners[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

void bind_open_colliders(lua_State *L) {
  static const luaL_Reg world_methods[] = {
      {"add_box", world_add_box},
      {"add_mesh", world_add_mesh},
      {"load_level", world_load_level},
      {"raycast", world_raycast},
      {0},
  };
  static const luaL_Reg methods[] = {
      {"move", collider_move},
      {"teleport", collider_teleport},
      {"remove", collider_remove},
      {"position", collider_position},
      {"rotation", collider_rotation},
      {"render_position", collider_render_position},
      {"render_rotation", collider_render_rotation},
      {"info", collider_info},
      {"tags", collider_tags},
      {"triangles", collider_triangles},
      {0},
  };
  bind_methods(L, BIND_WORLD, world_methods);
  bind_methods(L, BIND_COLLIDER, methods);
}
