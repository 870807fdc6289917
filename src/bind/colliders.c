// Level files, and what a collider tells of itself.
#include "bind/bind.h"

#include <string.h>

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
      {"scale", bind_to_positive, offsetof(level_options, level.scale)},
      {"up", bind_to_up_axis, offsetof(level_options, level.up)},
      {"position", bind_to_vec3, offsetof(level_options, mesh.position)},
      {"rotation", bind_to_quat, offsetof(level_options, mesh.rotation)},
      {"tags", bind_to_strings, offsetof(level_options, mesh.tags)},
      {"name", bind_to_string, offsetof(level_options, mesh.name)},
      {"properties", bind_to_properties, offsetof(level_options, mesh.properties)},
      {"parent", bind_to_collider, offsetof(level_options, mesh.parent)},
      {0},
  };
  bind_world *world = bind_self(L)->world;
  level_options options;
  lope_level_def_init(&options.level, sizeof options.level);
  lope_mesh_def_init(&options.mesh, sizeof options.mesh);
  options.level.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &options);
  options.level.reader = bind_reader_of(L, world);
  bind_core(L);
  lope_collider collider = {0};
  lope_error error;
  lope_status status = add_level(world, &options, &collider, &error);
  bind_drop_read_bytes(L);
  bind_settle(L, world);
  if (status) return bind_failure(L, error.message);
  push_measures(L, collider);
  bind_added(L, BIND_COLLIDER, collider.id);
  lua_setfield(L, -2, "collider");
  return 1;
}

static lope_collider_info self_info(lua_State *L) { return info_of(L, bind_collider(L)); }

int bind_collider_info(lua_State *L) {
  static const char *const shapes[] = {"box", "mesh", "sphere", "capsule", "cylinder", "convex", "heightfield", "grid"};
  lope_collider_info info = self_info(L);
  push_measures(L, bind_collider(L));
  bind_set_string(L, "shape", shapes[info.shape]);
  bind_set_handle(L, "parent", BIND_COLLIDER, info.parent.id);
  bind_set_boolean(L, "one_way", info.one_way);
  bind_set_vector(L, "surface_velocity", info.surface_velocity);
  if (info.mass > 0) bind_set_number(L, "mass", info.mass);
  if (!info.count[0]) return 1;
  bind_set_vector(L, "count", (lope_vec3){info.count[0], info.count[1], info.count[2]});
  bind_push_hash(L, info.geometry);
  lua_setfield(L, -2, "geometry");
  return 1;
}

int bind_collider_triangles(lua_State *L) {
  size_t count = self_info(L).triangle_count;
  double *corners = bind_scratch(L, count, 9 * sizeof *corners);
  bind_check(L, lope_collider_triangles(bind_core(L), bind_collider(L), corners, count, &count));
  bind_push_numbers(L, corners, 9 * count);
  return 1;
}

// Pushes the face's part's list of triangles. The parts are on top, and under them their lists by role and surface.
static void push_triangles_of_part(lua_State *L, const lope_face *face) {
  static const char *const roles[] = {"solid", "one_way", "water", "ladder"};
  int key = (int)(face->surface * (sizeof roles / sizeof *roles) + face->role);
  lua_rawgeti(L, -2, key);
  if (!lua_isnil(L, -1)) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_rawseti(L, -4, key);
  lua_newtable(L);
  bind_set_string(L, "role", roles[face->role]);
  bind_set_integer(L, "surface", face->surface);
  bind_set_tags(L, "tags", face->tags);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "triangles");
  lua_rawseti(L, -3, (int)lua_rawlen(L, -3) + 1);
}

int bind_collider_parts(lua_State *L) {
  size_t room, count;
  bind_check(L, lope_collider_faces(bind_core(L), bind_collider(L), NULL, 0, &room));
  lope_face *faces = bind_scratch(L, room, sizeof *faces);
  bind_check(L, lope_collider_faces(bind_core(L), bind_collider(L), faces, room, &count));
  bind_pin(L);
  lua_newtable(L);
  lua_newtable(L);
  for (size_t i = 0; i < count && i < room; i++) {
    double numbers[9];
    memcpy(numbers, faces[i].corners, sizeof numbers);
    push_triangles_of_part(L, &faces[i]);
    int length = (int)lua_rawlen(L, -1);
    for (int k = 0; k < 9; k++) {
      lua_pushnumber(L, numbers[k]);
      lua_rawseti(L, -2, length + k + 1);
    }
    lua_pop(L, 1);
  }
  return bind_unpin(L, 1);
}
