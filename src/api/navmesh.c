// lope.h: the navmesh, and paths.
#include <string.h>

#include "api/api.h"
#include "nav/mesh.h"
#include "nav/nav.h"
#include "persist/saved_navmesh.h"

static const lope_navmesh_def navmesh_defaults = {.links = true};

void lope_navmesh_def_init(lope_navmesh_def *def, size_t size) {
  api_init_def(def, size, &navmesh_defaults, sizeof *def);
}

lope_status lope_navmesh_build(lope_world *world, const lope_navmesh_def *def) {
  API_TRY(api_may_change(world));
  lope_navmesh_def own = navmesh_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  lope_status status =
      nav_build(world->stage.nav, world->packs.list[0].rules, &own, (bytes_reader){0}, NULL, &world->error);
  if (!status) RECORD(world, "navmesh_build", "b", own.links);
  return api_leave(world, status);
}

lope_status lope_navmesh_save(lope_world *world, const void **bytes, size_t *size) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, bytes, "the place for the bytes"));
  API_TRY(api_need(world, size, "the place for the size"));
  API_TRY(save_navmesh(world, &world->answers.save));
  *bytes = world->answers.save.data;
  *size = world->answers.save.size;
  return LOPE_OK;
}

lope_status lope_navmesh_load(lope_world *world, const void *bytes, size_t size, const lope_navmesh_def *def,
                              size_t *mended) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, bytes, "the navmesh"));
  lope_navmesh_def own = navmesh_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  lope_status status = load_navmesh(world, bytes, size, &own, mended);
  if (!status) RECORD(world, "navmesh_load", "b", own.links);
  return api_leave(world, status);
}

// The caller's list, which may be too short. `count` includes the items that did not fit.
typedef struct drawing {
  void *items;
  size_t capacity, count;
  const nav_mesh *mesh;
} drawing;

static lope_status draw(lope_world *world, drawing d, nav_tile_visitor *add, size_t *count) {
  API_TRY(api_may_change(world));
  API_TRY(api_need_list(world, d.items, d.capacity, count, "the list"));
  nav_mesh *mesh = nav_whole_mesh(world->stage.nav);
  d.mesh = mesh;
  if (mesh) nav_each_made_tile(&mesh->root, add, &d);
  *count = d.count;
  return nav_take_failure(world->stage.nav, &world->error);
}

static void add_triangles(void *user, nav_tile *tile) {
  drawing *d = user;
  for (size_t i = 0; i < 3 * tile->triangle_count && d->count + i / 3 < d->capacity; i++) {
    lope_vec3 cells = tile->triangles[i / 3][i % 3],
              corner = nav_point_of(d->mesh, (nav_spot){cells.x, cells.z}, cells.y);
    memcpy((double *)d->items + 9 * d->count + 3 * i, &corner, sizeof corner);
  }
  d->count += tile->triangle_count;
}

static void add_links(void *user, nav_tile *tile) {
  drawing *d = user;
  for (size_t i = 0; !tile->doubts && i < tile->link_count; i++, d->count++)
    if (d->count < d->capacity) ((lope_link *)d->items)[d->count] = tile->links[i].ends;
}

lope_status lope_navmesh_triangles(lope_world *world, double *corners, size_t capacity, size_t *count) {
  return draw(world, (drawing){corners, capacity}, add_triangles, count);
}

lope_status lope_navmesh_links(lope_world *world, lope_link *links, size_t capacity, size_t *count) {
  return draw(world, (drawing){links, capacity}, add_links, count);
}

lope_status lope_world_find_path(lope_world *world, lope_vec3 from, lope_vec3 to, lope_path *path, size_t size) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, path, "the result"));
  API_TRY(collide_check_point(from, "from", &world->error));
  API_TRY(collide_check_point(to, "to", &world->error));
  nav_traveller traveller = nav_traveller_under(world->packs.list[0].rules, from);
  lope_path own = nav_find_route(world->stage.nav, &traveller, (nav_target){.position = to}).path;
  return api_leave_navigation(world, api_give(world, path, size, &own, sizeof own));
}

// A replay has no host to ask, so it needs the answers.
static const lope_vec3 *ask_host(void *user, lope_vec3 from, lope_vec3 to, size_t *count) {
  lope_world *world = user;
  const lope_vec3 *corners = world->host.supply_path(world->host.supply_path_user, from, to, count);
  RECORD(world, "path", "vvD", from, to, corners, corners ? 3 * *count : 0);
  return corners;
}

lope_status lope_world_supply_paths(lope_world *world, lope_path_callback *callback, void *user) {
  API_TRY(api_may_change(world));
  world->host.supply_path = callback;
  world->host.supply_path_user = user;
  nav_supply_paths(world->stage.nav, callback ? ask_host : NULL, world);
  RECORD(world, "world_supply_paths", "b", callback != NULL);
  return LOPE_OK;
}
