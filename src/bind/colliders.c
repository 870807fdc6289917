// Meshes and level files, and rays against them.
#include "bind/bind.h"

#include <math.h>
#include <string.h>

static lope_collider self_collider(lua_State *L) { return (lope_collider){bind_self(L)->id}; }

// A flat list of numbers that come in threes.
static const double *read_triples(lua_State *L, int index, const char *what, size_t *triples) {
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

void bind_to_mesh_def_vertices(lua_State *L, int index, const char *what, void *mesh) {
  lope_mesh_def *def = mesh;
  def->vertices = read_triples(L, index, what, &def->vertex_count);
}

void bind_to_mesh_def_indices(lua_State *L, int index, const char *what, void *mesh) {
  lope_mesh_def *def = mesh;
  const double *numbers = read_triples(L, index, what, &def->triangle_count);
  uint32_t *indices = bind_scratch(L, def->triangle_count, 3 * sizeof *indices);
  for (size_t i = 0; i < def->triangle_count * 3; i++) {
    if (numbers[i] < 1 || numbers[i] > (double)def->vertex_count || numbers[i] != floor(numbers[i]))
      bind_raise(L, "\"indices[%zu]\" must be a vertex's number, from 1 to %zu (got %.14g)", i + 1, def->vertex_count,
                 numbers[i]);
    indices[i] = (uint32_t)numbers[i] - 1;
  }
  def->indices = indices;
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

int bind_world_load_level(lua_State *L) {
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

int bind_world_raycast(lua_State *L) {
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

static lope_collider_info self_info(lua_State *L) { return info_of(L, self_collider(L)); }

int bind_collider_info(lua_State *L) {
  push_measures(L, self_collider(L));
  return 1;
}

int bind_collider_triangles(lua_State *L) {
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
