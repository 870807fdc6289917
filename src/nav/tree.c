// The quadtree of tiles. A square is split only while it is not plain, so a vast floor costs a handful of tiles.
#include "nav/mesh.h"

// Wider than any world. The origin lies a third of the way across, where no large square has a border.
#define ROOT_CELLS 0x1p39
#define ROOT_CORNER_CELLS (-(double)0x2AAAAAAA80)

static void empty(const lope_allocator *memory, nav_tile *tile) {
  for (int i = 0; tile->quarters && i < 4; i++) empty(memory, &tile->quarters[i]);
  memory_free(memory, tile->quarters);
  memory_free(memory, tile->polygons);
  memory_free(memory, (void *)tile->triangles);
  memory_free(memory, tile->crossings);
  memory_free(memory, tile->edges);
  memory_free(memory, tile->links);
  *tile = (nav_tile){.area = tile->area, .plain = true};
}

void nav_tree_clear(nav_mesh *mesh) {
  empty(mesh->memory, &mesh->root);
  nav_spot corner = {ROOT_CORNER_CELLS, ROOT_CORNER_CELLS};
  mesh->root.area = (nav_area){corner, {corner.x + ROOT_CELLS, corner.z + ROOT_CELLS}};
  mesh->top = &mesh->root;
  mesh->leaf_count = 0;
}

void nav_each_tile(nav_tile *within, nav_area area, nav_tile_visitor *visit, void *user) {
  if (!within->quarters) {
    visit(user, within);
    return;
  }
  for (int i = 0; i < 4; i++)
    if (area_meets(within->quarters[i].area, area)) nav_each_tile(&within->quarters[i], area, visit, user);
}

typedef struct assignment {
  nav_area area;
  unsigned chores;
} assignment;

static void assign(void *user, nav_tile *tile) {
  const assignment *given = user;
  if (given->chores & NAV_PROBE)
    tile->to_probe = tile->chores & NAV_PROBE ? area_join(tile->to_probe, given->area) : given->area;
  tile->chores |= given->chores;
}

void nav_add_chores(nav_mesh *mesh, nav_area area, unsigned chores) {
  nav_each_tile(&mesh->root, area, assign, &(assignment){area, chores});
  mesh->has_chores = true;
}

typedef struct following {
  nav_mesh *mesh;
  const nav_area *changes;
  size_t count, baked;
} following;

static bool is_touched(const following *f, const nav_tile *tile) {
  nav_area around = nav_surroundings(tile);
  for (size_t i = 0; i < f->count; i++)
    if (area_meets(around, f->changes[i])) return true;
  return false;
}

// Its neighbours lose the polygons that they point to, as do the links that end in it.
static void clear_out(nav_mesh *mesh, nav_tile *tile) {
  bool was_bare = !tile->quarters && tile->polygon_count == 0;
  empty(mesh->memory, tile);
  if (was_bare) return;
  nav_add_chores(mesh, tile->area, NAV_STITCH);
  nav_add_chores(mesh, area_grow(tile->area, nav_link_reach(mesh)), NAV_ATTACH);
}

static bool split(nav_mesh *mesh, nav_tile *tile) {
  nav_tile *quarters = memory_new(mesh->memory, 4, sizeof *quarters);
  if (!quarters) return false;
  clear_out(mesh, tile);
  double half = (tile->area.max.x - tile->area.min.x) / 2;
  for (int i = 0; i < 4; i++) {
    nav_spot corner = {tile->area.min.x + (i & 1 ? half : 0), tile->area.min.z + (i & 2 ? half : 0)};
    quarters[i].area = (nav_area){corner, {corner.x + half, corner.z + half}};
  }
  tile->quarters = quarters;
  return true;
}

// A square is not plain while any quarter is not, which saves looking at all of a level's triangles.
static bool stays_split(const following *f, const nav_tile *tile) {
  for (int i = 0; tile->quarters && i < 4; i++) {
    const nav_tile *quarter = &tile->quarters[i];
    if ((quarter->quarters || !quarter->plain) && (!is_touched(f, quarter) || stays_split(f, quarter))) return true;
  }
  return false;
}

static lope_status follow(following *f, nav_tile *tile, bool fresh) {
  if (!fresh && !is_touched(f, tile)) return LOPE_OK;
  nav_tile leaf = {.area = tile->area};
  bool plain = !stays_split(f, tile) && nav_is_plain(f->mesh, &leaf);
  if (plain || tile->area.max.x - tile->area.min.x <= NAV_TILE_CELLS) {
    // What was tried along its rim still holds where that stays as it was.
    nav_tile kept = *tile;
    tile->links = NULL;
    clear_out(f->mesh, tile);
    *tile = leaf;
    tile->links = kept.links;
    tile->link_count = kept.link_count;
    tile->to_probe = kept.chores & NAV_PROBE ? kept.to_probe : f->mesh->root.area;
    tile->plain = plain;
    tile->chores = NAV_BAKE | NAV_PROBE;
    return !plain && ++f->baked > NAV_MAX_BAKED_TILES ? LOPE_OVER_LIMIT : LOPE_OK;
  }
  fresh = !tile->quarters;
  if (fresh && !split(f->mesh, tile)) return LOPE_OUT_OF_MEMORY;
  lope_status status = LOPE_OK;
  for (int i = 0; i < 4 && !status; i++) status = follow(f, &tile->quarters[i], fresh);
  return status;
}

lope_status nav_tree_follow(nav_mesh *mesh, const nav_area *changes, size_t count) {
  mesh->top = &mesh->root;
  return follow(&(following){mesh, changes, count, 0}, &mesh->root, false);
}

static bool is_void(const nav_tile *tile) { return !tile->quarters && tile->plain && tile->floor_count == 0; }

static bool list_leaves(nav_mesh *mesh, nav_tile *tile) {
  for (int i = 0; tile->quarters && i < 4; i++)
    if (!list_leaves(mesh, &tile->quarters[i])) return false;
  if (tile->quarters || is_void(tile)) return true;
  if (!memory_reserve(mesh->memory, (void *)&mesh->leaves, &mesh->leaf_capacity, mesh->leaf_count + 1,
                      sizeof(nav_tile *)))
    return false;
  mesh->leaves[mesh->leaf_count++] = tile;
  return true;
}

static nav_tile *only_quarter(const nav_tile *tile) {
  nav_tile *only = NULL;
  for (int i = 0; tile->quarters && i < 4; i++) {
    if (is_void(&tile->quarters[i])) continue;
    if (only) return NULL;
    only = &tile->quarters[i];
  }
  return only;
}

bool nav_tree_list_leaves(nav_mesh *mesh) {
  mesh->top = &mesh->root;
  while (only_quarter(mesh->top)) mesh->top = only_quarter(mesh->top);
  mesh->leaf_count = 0;
  return list_leaves(mesh, mesh->top);
}
