// Keeps the mesh in step with the scene and the rules, redoing only the tiles that a change touches.
#include "nav/mesh.h"

#include <string.h>

#include "collide/ladders.h"
#include "collide/shapes/cells.h"
#include "collide/volumes.h"

#define SMALLEST_CELL_METRES 0.02

// Baking takes about this share of the time, and probing for links the rest.
#define BAKING_SHARE 0.7

static void forget_scene(nav_mesh *mesh) {
  nav_tree_clear(mesh);
  mesh->colliders.count = mesh->ladders.count = mesh->waters.count = mesh->change_count = 0;
  mesh->revision = 0;
  mesh->has_chores = true;
}

uint64_t nav_digest_passes(const ruleset *rules) {
  uint64_t digest = 0;
  BITS_EACH(bit, &rules->motor.passes_through, 1) { digest = digest_string(digest, rules->passable.list[bit]); }
  return digest;
}

void nav_mesh_set_rules(nav_mesh *mesh, const ruleset *rules, solver_hull hull) {
  uint64_t link_rules = nav_digest_link_rules(rules);
  mesh->rules = rules;
  if (!nav_same_hull(mesh->hull, hull) || mesh->passes != nav_digest_passes(rules)) {
    mesh->passes = nav_digest_passes(rules);
    mesh->hull = hull;
    // To the micrometre, so that a radius of 0.3 gives cells of 0.1 although it is a float.
    mesh->cell = bounds_greater(floor(mesh->hull.radius * 1e6 / NAV_RADIUS_CELLS + 0.5) / 1e6, SMALLEST_CELL_METRES);
    forget_scene(mesh);
  } else if (link_rules != mesh->link_rules) {
    nav_add_chores(mesh, mesh->root.area, NAV_PROBE);
  }
  mesh->link_rules = link_rules;
}

nav_mesh *nav_mesh_create(const lope_allocator *memory, const ruleset *rules, solver_hull hull, bool with_links) {
  nav_mesh *mesh = memory_new(memory, 1, sizeof *mesh);
  if (!mesh) return NULL;
  *mesh = (nav_mesh){.memory = memory, .scratch = solver_scratch_create(memory), .with_links = with_links};
  nav_mesh_set_rules(mesh, rules, hull);
  if (mesh->scratch) return mesh;
  nav_mesh_destroy(mesh);
  return NULL;
}

void nav_mesh_destroy(nav_mesh *mesh) {
  if (!mesh) return;
  nav_tree_clear(mesh);
  if (mesh->scratch) solver_scratch_destroy(mesh->scratch);
  void *const blocks[] = {mesh->colliders.items, mesh->ladders.items, mesh->waters.items, mesh->changes,
                          (void *)mesh->leaves,  mesh->ladder_links,  mesh->islands,      mesh};
  const lope_allocator *memory = mesh->memory;
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(memory, blocks[i]);
}

// ---- What has changed

static nav_seen see_collider(const collide_scene *scene, const void *item) {
  (void)scene;
  const collide_collider *collider = item;
  const collide_cells *cells = collider->shape->cells;
  if (collider->moving) return (nav_seen){0};
  return (nav_seen){collider->id, collider->pose, collider->bounds, cells, cells ? cells->edits : 0};
}

static nav_seen see_ladder(const collide_scene *scene, const void *item) {
  collide_ladder ladder;
  if (!collide_find_ladder(scene, ((const collide_ladder_slot *)item)->own.id, (lope_vec3){0, -HUGE_VAL, 0}, &ladder))
    return (nav_seen){0};
  return (nav_seen){ladder.id, {ladder.position, {ladder.yaw, ladder.height, 0, 0}}, bounds_at(ladder.position)};
}

static nav_seen see_water(const collide_scene *scene, const void *item) {
  (void)scene;
  const collide_volume *volume = item;
  return volume->water && !volume->moving ? (nav_seen){volume->id, volume->pose, volume->bounds} : (nav_seen){0};
}

static bool same_seen(const nav_seen *a, const nav_seen *b) {
  return a->id == b->id &&
         (!a->id || (a->cells == b->cells && a->edits == b->edits && collide_same_pose(a->pose, b->pose) &&
                     point_equal(a->bounds.min, b->bounds.min) && point_equal(a->bounds.max, b->bounds.max)));
}

static bool note_change(nav_mesh *mesh, const nav_seen *seen, bool solid) {
  if (!seen->id) return true;
  nav_area area = nav_area_of(mesh, seen->bounds);
  nav_add_chores(mesh, area_grow(area, nav_link_reach(mesh)), NAV_PROBE);
  if (!solid) return true;
  if (!memory_reserve(mesh->memory, &mesh->changes, &mesh->change_capacity, mesh->change_count + 1, sizeof area))
    return false;
  mesh->changes[mesh->change_count++] = area;
  return true;
}

typedef struct edit_notes {
  nav_mesh *mesh;
  const collide_collider *collider;
  bool failed;
} edit_notes;

static void note_edit(void *user, collide_bounds local) {
  edit_notes *notes = user;
  const collide_collider *collider = notes->collider;
  local = (collide_bounds){point_times(local.min, collider->scale), point_times(local.max, collider->scale)};
  notes->failed |= !note_change(
      notes->mesh, &(nav_seen){collider->id, .bounds = collide_bounds_to_world(collider->pose, local)}, true);
}

// Of a collider that was only edited, just the parts that changed are baked again.
static bool note_difference(nav_mesh *mesh, const void *item, const nav_seen *was, const nav_seen *now, bool solid) {
  if (!now->cells || now->cells != was->cells || now->id != was->id || !collide_same_pose(now->pose, was->pose))
    return note_change(mesh, was, solid) && note_change(mesh, now, solid);
  edit_notes notes = {mesh, item, false};
  collide_cells_changed_since(notes.collider->shape, was->edits, note_edit, &notes);
  return !notes.failed;
}

// Comparing, rather than being told of each change, also covers a world that was wound back.
static bool compare(nav_mesh *mesh, const slots *table, nav_seen_list *list,
                    nav_seen (*see)(const collide_scene *, const void *)) {
  if (!memory_reserve(mesh->memory, &list->items, &list->capacity, table->end, sizeof *list->items)) return false;
  while (list->count < table->end) list->items[list->count++] = (nav_seen){0};
  for (uint32_t i = 0; i < list->count; i++) {
    const void *item = i < table->end ? slots_at(table, i) : NULL;
    if (!item && !list->items[i].id) continue;
    nav_seen now = item ? see(&mesh->still, item) : (nav_seen){0};
    if (same_seen(&now, &list->items[i])) continue;
    if (!note_difference(mesh, item, &list->items[i], &now, list == &mesh->colliders)) return false;
    list->items[i] = now;
  }
  return true;
}

static bool look_at(nav_mesh *mesh, const collide_scene *scene) {
  // The scene's log of changes is long, and of no use here.
  collide_scene *still = &mesh->still;
  memcpy(still, scene, offsetof(collide_scene, changes));
  still->moving_index = (collide_index){0};
  still->carrying_count = 0;
  still->only_still = true;
  mesh->filter = (collide_filter){mesh->rules->passable.list, mesh->rules->motor.passes_through};
  still->filter = mesh->filter.mask ? &mesh->filter : NULL;
  if (mesh->revision != scene->revision && !compare(mesh, &scene->colliders, &mesh->colliders, see_collider))
    return false;
  mesh->revision = scene->revision;
  return compare(mesh, &scene->ladders, &mesh->ladders, see_ladder) &&
         compare(mesh, &scene->volumes, &mesh->waters, see_water);
}

// ---- Chores

static bool do_chore(nav_mesh *mesh, nav_tile *tile, nav_chore chore) {
  switch (chore) {
  case NAV_BAKE:
    if (!nav_bake(mesh, tile)) return false;
    nav_add_chores(mesh, tile->area, NAV_STITCH);
    nav_add_chores(mesh, area_grow(tile->area, nav_link_reach(mesh)), NAV_ATTACH);
    return true;
  case NAV_STITCH: nav_add_chores(mesh, tile->area, NAV_CORNERS); return nav_stitch(mesh, tile);
  case NAV_CORNERS: nav_find_corners(tile); return true;
  case NAV_PROBE: tile->chores |= NAV_ATTACH; return !mesh->with_links || nav_probe_links(mesh, tile);
  case NAV_ATTACH:
    for (size_t i = 0; i < tile->link_count; i++) nav_attach_link(mesh, &tile->links[i]);
    return true;
  }
  return true;
}

static bool may_go_on(const lope_navmesh_def *def, nav_chore chore, double share) {
  if (!def || !def->progress || (chore != NAV_BAKE && chore != NAV_PROBE)) return true;
  return def->progress(def->user, chore == NAV_BAKE ? share * BAKING_SHARE : BAKING_SHARE + share * (1 - BAKING_SHARE));
}

static lope_status do_chores(nav_mesh *mesh, const lope_navmesh_def *def) {
  if (!nav_tree_list_leaves(mesh)) return LOPE_OUT_OF_MEMORY;
  for (unsigned chore = NAV_BAKE; chore <= NAV_ATTACH; chore *= 2) {
    for (size_t i = 0; i < mesh->leaf_count; i++) {
      nav_tile *tile = mesh->leaves[i];
      if (!(tile->chores & chore)) continue;
      if (!may_go_on(def, chore, (double)i / (double)mesh->leaf_count)) return LOPE_REFUSED;
      if (!do_chore(mesh, tile, chore)) return LOPE_OUT_OF_MEMORY;
      tile->chores &= ~chore;
    }
  }
  if (!nav_link_ladders(mesh) || !nav_connect(mesh)) return LOPE_OUT_OF_MEMORY;
  mesh->has_chores = false;
  return may_go_on(def, NAV_PROBE, 1) ? LOPE_OK : LOPE_REFUSED;
}

lope_status nav_mesh_update(nav_mesh *mesh, const collide_scene *scene, const lope_navmesh_def *def,
                            lope_error *error) {
  lope_status status = look_at(mesh, scene) ? LOPE_OK : LOPE_OUT_OF_MEMORY;
  if (!status && mesh->change_count > 0) {
    status = nav_tree_follow(mesh, mesh->changes, mesh->change_count);
    mesh->change_count = 0;
    if (status) forget_scene(mesh);
  }
  if (!status && mesh->has_chores) status = do_chores(mesh, def);
  nav_end_baking(mesh);
  if (status == LOPE_REFUSED) return error_set(error, status, "the progress callback stopped the bake");
  if (status == LOPE_OVER_LIMIT)
    return error_set(error, status, "a navmesh holds at most %d tiles of uneven ground, each %g m wide",
                     NAV_MAX_BAKED_TILES, NAV_TILE_CELLS * mesh->cell);
  return status ? error_no_memory(error) : LOPE_OK;
}
