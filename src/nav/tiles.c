// Brings one tile up to date, and of those round it just what that takes. A tile that points into others is checked
// against their serials once in each epoch, so a change need tell only the tiles that it touches.
#include "base/digest.h"
#include "nav/mesh.h"

#define STITCHING_WORK 2 // for each polygon
#define JOINING_WORK 2   // for each polygon and link

bool nav_shelve(nav_mesh *mesh, const nav_tile *tile) {
  bytes_writer polygons = {.memory = mesh->memory};
  if (tile->is_baked) nav_pack_polygons(tile, &polygons);
  bool shelved = nav_shelve_bytes(mesh, &polygons) && nav_shelve_bytes(mesh, &tile->trials);
  bytes_free(&polygons);
  return shelved;
}

static void drop_polygons(nav_mesh *mesh, nav_tile *tile) {
  tile->polygon_count = tile->triangle_count = tile->crossing_count = tile->edge_count = tile->link_count = 0;
  mesh->baked_count -= tile->is_baked;
  tile->is_baked = false;
  tile->key = 0;
  tile->polygon_serial = ++mesh->stamp;
  tile->doubts |= NAV_TRIALS;
}

bool nav_need_polygons(nav_mesh *mesh, nav_tile *tile) {
  if (mesh->status || !(tile->doubts & NAV_POLYGONS)) return !mesh->status;
  if (!nav_may_work(mesh)) return false;
  uint64_t key = nav_key_of(mesh, tile);
  if (key != tile->key) {
    if (!nav_shelve(mesh, tile)) return false;
    drop_polygons(mesh, tile);
    if (tile->plain || !nav_unpack_polygons(mesh, tile, nav_store_find(&mesh->store, key))) {
      drop_polygons(mesh, tile);
      if (mesh->status || !nav_had_memory(mesh, nav_bake(mesh, tile))) return false;
    }
    tile->key = key;
    tile->is_baked = !tile->plain;
    mesh->baked_count += tile->is_baked;
  }
  tile->doubts &= ~(unsigned)NAV_POLYGONS;
  return true;
}

// ---- Ties to other tiles

typedef struct survey {
  nav_mesh *mesh;
  const nav_tile *with_edges; // unless NULL, the tiles that touch this one must have their edges too
  uint64_t digest;
} survey;

static void survey_tile(void *user, nav_tile *tile) {
  survey *s = user;
  if (!nav_need_polygons(s->mesh, tile) || tile->polygon_count == 0) return;
  bool with_edges = s->with_edges && area_meets(tile->area, s->with_edges->area);
  if (with_edges) nav_need_edges(s->mesh, tile);
  s->digest += digest_seal(1, with_edges ? tile->edge_serial : tile->polygon_serial);
}

bool nav_need_edges(nav_mesh *mesh, nav_tile *tile) {
  if (tile->stitching.checked == mesh->epoch) return !mesh->status;
  survey s = {mesh};
  nav_each_tile(mesh, tile->area, survey_tile, &s);
  if (mesh->status) return false;
  if (s.digest != tile->stitching.others) {
    tile->stitching.others = 0;
    tile->edge_serial = ++mesh->stamp;
    tile->doubts |= NAV_TRIALS;
    mesh->allowance -= STITCHING_WORK * (int64_t)tile->polygon_count;
    if (!nav_had_memory(mesh, nav_stitch(mesh, tile))) return false;
  }
  tile->stitching = (nav_tie){s.digest, mesh->epoch};
  return true;
}

bool nav_need_all(nav_mesh *mesh, nav_tile *tile) {
  if (tile->joining.checked == mesh->epoch) return !mesh->status;
  if (!nav_need_polygons(mesh, tile)) return false;
  if (tile->doubts & NAV_LINKS) tile->has_ladders = nav_is_near_ladder(mesh, tile);
  survey s = {mesh, tile};
  if (tile->polygon_count > 0) nav_each_tile(mesh, area_grow(tile->area, nav_reach_of(mesh, tile)), survey_tile, &s);
  if (tile->doubts & NAV_TRIALS || s.digest != tile->joining.others) tile->doubts |= NAV_LINKS;
  if (mesh->status || (tile->doubts & NAV_TRIALS && mesh->with_links && !nav_try_rims(mesh, tile))) return false;
  tile->doubts &= ~(unsigned)NAV_TRIALS;
  if (tile->doubts & NAV_LINKS) {
    nav_find_corners(tile);
    if (!nav_link_tile(mesh, tile)) return false;
    mesh->allowance -= JOINING_WORK * (int64_t)(tile->polygon_count + tile->link_count);
  }
  tile->doubts &= ~(unsigned)NAV_LINKS;
  tile->joining = (nav_tie){s.digest, mesh->epoch};
  return true;
}

bool nav_count_tile(nav_mesh *mesh, nav_tile *tile) {
  if (tile->entered != mesh->query && !tile->plain && ++mesh->entered_count > NAV_MOST_TILES && !mesh->status)
    mesh->status = LOPE_OVER_LIMIT;
  tile->entered = mesh->query;
  return !mesh->status;
}
