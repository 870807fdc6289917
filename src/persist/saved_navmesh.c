// Writes and reads the file of a navmesh. The level need not be checked: a tile is taken only where its digest fits.
#include "persist/saved_navmesh.h"

#include "base/maths.h"
#include "nav/nav.h"
#include "nav/sizes.h"
#include "persist/save.h"

#define HULL_SECTION "hull"
#define ENTRIES_SECTION "entries"
#define FIGURE_COUNT 4

static const char *const figure_names[FIGURE_COUNT] = {"radius", "height", "step_height", "max_slope_deg"};

static void list_figures(solver_hull hull, float figures[FIGURE_COUNT]) {
  memcpy(figures, (float[]){hull.radius, hull.height, hull.step_height, hull.min_ground_y},
         FIGURE_COUNT * sizeof(float));
}

static void put_tile(void *out, nav_tile *tile) {
  if (tile->is_baked) nav_pack_polygons(tile, out);
  bytes_put(out, tile->trials.data, tile->trials.size);
}

lope_status save_navmesh(lope_world *world, bytes_writer *out) {
  nav_mesh *mesh = nav_whole_mesh(world->stage.nav);
  lope_status status = nav_take_failure(world->stage.nav, &world->error);
  if (status) return status;
  if (!mesh) return error_set(&world->error, LOPE_REFUSED, "there is no navmesh to save: build one first");
  save_begin(out, SAVE_OF_NAVMESH);
  size_t opened = save_open_section(out, HULL_SECTION);
  float figures[FIGURE_COUNT];
  list_figures(mesh->hull, figures);
  for (int i = 0; i < FIGURE_COUNT; i++) bytes_put_float(out, figures[i]);
  bytes_put_count(out, mesh->with_links);
  save_close_section(out, opened);
  opened = save_open_section(out, ENTRIES_SECTION);
  nav_each_made_tile(&mesh->root, put_tile, out);
  // A level that is too large to make whole keeps what an earlier file gave it.
  if (mesh->entered_count > NAV_MOST_TILES) nav_store_copy_loaded(&mesh->store, out);
  save_close_section(out, opened);
  return save_end(out, &world->error);
}

static double as_declared(int figure, float value) {
  if (figure < FIGURE_COUNT - 1) return value;
  return floor(maths_atan2(sqrt(bounds_greater(1 - (double)value * value, 0)), value) * 180e3 / VEC_PI + 0.5) / 1e3;
}

static lope_status read_hull(lope_world *world, bytes_reader in, bool *links) {
  float saved[FIGURE_COUNT], own[FIGURE_COUNT];
  list_figures(nav_hull_of_pack(world->packs.list[0].rules), own);
  for (int i = 0; i < FIGURE_COUNT; i++) {
    saved[i] = bytes_get_float(&in);
    bytes_expect(&in, isfinite(saved[i]));
  }
  *links = bytes_get_count(&in, 1);
  if (in.failed) return save_refuse(&world->error, HULL_SECTION, NULL);
  for (int i = 0; i < FIGURE_COUNT; i++)
    if (saved[i] != own[i])
      return error_set(&world->error, LOPE_REFUSED,
                       "the navmesh is for a motor whose %s is %g, and this world's is %g: build it again",
                       figure_names[i], as_declared(i, saved[i]), as_declared(i, own[i]));
  return LOPE_OK;
}

lope_status load_navmesh(lope_world *world, const void *bytes, size_t size, lope_navmesh_def *def, size_t *mended) {
  bytes_reader sections;
  lope_status status = save_unwrap(bytes, size, SAVE_OF_NAVMESH, &sections, &world->error);
  if (!status) status = read_hull(world, save_find_section(sections, HULL_SECTION), &def->links);
  if (status) return status;
  bytes_reader entries = save_find_section(sections, ENTRIES_SECTION), in = entries;
  for (uint64_t key; in.left > 0;) nav_read_entry(&in, &key);
  if (in.failed) return save_refuse(&world->error, ENTRIES_SECTION, NULL);
  return nav_build(world->stage.nav, world->packs.list[0].rules, def, entries, mended, &world->error);
}
