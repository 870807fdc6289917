// The quadtree of tiles. A square is split only while it is not plain, so a vast floor costs a handful of tiles, and it
// is not looked at until something is needed of it.
#include "nav/mesh.h"

// Wider than any world. The origin lies a third of the way across, where no large square has a border.
#define ROOT_CELLS 0x1p39
#define ROOT_CORNER_CELLS (-(double)0x2AAAAAAA80)

#define JUDGING_WORK 5

static void empty(nav_mesh *mesh, nav_tile *tile) {
  for (int i = 0; tile->quarters && i < 4; i++) empty(mesh, &tile->quarters[i]);
  void *const blocks[] = {tile->quarters, tile->polygons, (void *)tile->triangles, tile->crossings,
                          tile->edges,    tile->links,    tile->trials.data};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(mesh->memory, blocks[i]);
  mesh->baked_count -= tile->is_baked;
  *tile = (nav_tile){.area = tile->area, .doubts = NAV_EVERYTHING};
}

void nav_tree_clear(nav_mesh *mesh) {
  empty(mesh, &mesh->root);
  nav_spot corner = {ROOT_CORNER_CELLS, ROOT_CORNER_CELLS};
  mesh->root.area = (nav_area){corner, {corner.x + ROOT_CELLS, corner.z + ROOT_CELLS}};
  mesh->top = NULL;
  mesh->epoch++;
}

void nav_tree_doubt(nav_tile *within, nav_area area, unsigned doubts) {
  within->doubts |= doubts;
  if (!within->quarters) return;
  nav_spot middle = within->quarters[0].area.max;
  for (int i = 0; i < 4; i++)
    if ((i & 1 ? area.max.x >= middle.x : area.min.x <= middle.x) &&
        (i & 2 ? area.max.z >= middle.z : area.min.z <= middle.z))
      nav_tree_doubt(&within->quarters[i], area, doubts);
}

// ---- Splitting and merging

static bool shelve_leaves(nav_mesh *mesh, const nav_tile *tile) {
  for (int i = 0; tile->quarters && i < 4; i++)
    if (!shelve_leaves(mesh, &tile->quarters[i])) return false;
  return tile->quarters || nav_shelve(mesh, tile);
}

static bool clear_out(nav_mesh *mesh, nav_tile *tile) {
  if (!shelve_leaves(mesh, tile)) return false;
  empty(mesh, tile);
  return true;
}

static bool split(nav_mesh *mesh, nav_tile *tile) {
  nav_tile *quarters = clear_out(mesh, tile) ? memory_new(mesh->memory, 4, sizeof *quarters) : NULL;
  nav_had_memory(mesh, quarters != NULL);
  if (!quarters) return false;
  double half = (tile->area.max.x - tile->area.min.x) / 2;
  for (int i = 0; i < 4; i++) {
    nav_spot corner = {tile->area.min.x + (i & 1 ? half : 0), tile->area.min.z + (i & 2 ? half : 0)};
    quarters[i].area = (nav_area){corner, {corner.x + half, corner.z + half}};
    quarters[i].doubts = NAV_EVERYTHING;
  }
  tile->quarters = quarters;
  return true;
}

static bool is_void(const nav_tile *tile) { return tile->plain && tile->floor_count == 0; }

static bool judge(nav_mesh *mesh, nav_tile *tile) {
  if (mesh->status || !(tile->doubts & NAV_SHAPE)) return !mesh->status;
  mesh->allowance -= JUDGING_WORK;
  bool plain = nav_is_plain(mesh, tile);
  if (!plain && tile->area.max.x - tile->area.min.x > NAV_TILE_CELLS) {
    if (!tile->quarters && !split(mesh, tile)) return false;
  } else if (tile->quarters) {
    if (!clear_out(mesh, tile)) return false;
    nav_is_plain(mesh, tile);
  }
  tile->plain = plain;
  tile->doubts &= ~(unsigned)NAV_SHAPE;
  // No one will ask for the polygons of a square that has lost its floor.
  return !is_void(tile) || !tile->key || (clear_out(mesh, tile) && judge(mesh, tile));
}

// ---- Visits

static nav_tile *only_quarter(nav_mesh *mesh, const nav_tile *tile) {
  nav_tile *only = NULL;
  for (int i = 0; tile->quarters && i < 4; i++) {
    if (!judge(mesh, &tile->quarters[i])) return NULL;
    if (is_void(&tile->quarters[i])) continue;
    if (only) return NULL;
    only = &tile->quarters[i];
  }
  return only;
}

void nav_tree_find_top(nav_mesh *mesh) {
  for (nav_tile *next = judge(mesh, &mesh->root) ? &mesh->root : NULL; next; next = only_quarter(mesh, next))
    mesh->top = next;
}

static void each_tile(nav_mesh *mesh, nav_tile *within, const nav_area *area, nav_tile_visitor *visit, void *user) {
  if (!judge(mesh, within)) return;
  if (!within->quarters && !is_void(within)) visit(user, within);
  for (int i = 0; within->quarters && i < 4; i++)
    if (area_meets(within->quarters[i].area, *area)) each_tile(mesh, &within->quarters[i], area, visit, user);
}

void nav_each_tile(nav_mesh *mesh, nav_area area, nav_tile_visitor *visit, void *user) {
  if (!mesh->status && area_meets(mesh->top->area, area)) each_tile(mesh, mesh->top, &area, visit, user);
}

void nav_each_made_tile(nav_tile *within, nav_tile_visitor *visit, void *user) {
  if (!within->quarters && !(within->doubts & (NAV_SHAPE | NAV_POLYGONS))) visit(user, within);
  for (int i = 0; within->quarters && i < 4; i++) nav_each_made_tile(&within->quarters[i], visit, user);
}
