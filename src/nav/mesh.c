// A mesh's life: what it is made for, what it is told of changes, and the start and end of each use.
#include "nav/mesh.h"

#include <string.h>

#include "base/digest.h"
#include "collide/ladders.h"
#include "collide/volumes.h"
#include "motor/revision.h"
#include "nav/moves.h"

#define SMALLEST_CELL_METRES 0.02

// Beyond this, a mesh that has been made piece by piece is dropped, and made again as it is needed.
#define MOST_KEPT_TILES (2 * (size_t)NAV_MOST_TILES)

uint64_t nav_digest_passes(const ruleset *rules) {
  uint64_t digest = 0;
  BITS_EACH(bit, &rules->motor.passes_through, 1) { digest = digest_string(digest, rules->passable.list[bit]); }
  return digest;
}

// To the micrometre, so that a radius of 0.3 gives cells of 0.1 although it is a float.
double nav_cell_of(solver_hull hull) {
  return bounds_greater(floor(hull.radius * 1e6 / NAV_RADIUS_CELLS + 0.5) / 1e6, SMALLEST_CELL_METRES);
}

static void doubt_around(nav_mesh *mesh, nav_area area, double cells, unsigned doubts) {
  nav_tree_doubt(&mesh->root, area_grow(area, cells), doubts);
  mesh->top = NULL;
  mesh->epoch++;
}

void nav_mesh_set_rules(nav_mesh *mesh, const ruleset *rules, solver_hull hull) {
  uint64_t passes = nav_digest_passes(rules), trial_seed = mesh->trial_seed;
  if (!nav_bakes_alike(mesh->hull, hull) || mesh->passes != passes) nav_tree_clear(mesh);
  mesh->rules = rules;
  mesh->passes = passes;
  mesh->hull = hull;
  mesh->cell = nav_cell_of(hull);
  mesh->link_rules = nav_digest_link_rules(rules);
  mesh->move_reach = rules->moves ? rules->moves->reach + MOVES_ROOM_RADII * hull.radius : 0;
  // Another release may bake differently.
  uint64_t seed = digest_add(digest_string(1, LOPE_VERSION), MOTOR_REVISION);
  seed = digest_point(seed, (lope_vec3){hull.radius, hull.height, hull.step_height});
  mesh->bake_seed = digest_number(seed, hull.min_ground_y);
  mesh->trial_seed = digest_number(digest_add(mesh->bake_seed, mesh->link_rules), hull.snap_distance);
  if (mesh->trial_seed != trial_seed) doubt_around(mesh, mesh->root.area, 0, NAV_TRIALS | NAV_LINKS);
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
  const lope_allocator *memory = mesh->memory;
  nav_tree_clear(mesh);
  nav_store_free(&mesh->store, memory);
  if (mesh->scratch) solver_scratch_destroy(mesh->scratch);
  memory_free(memory, mesh->ladders.items);
  memory_free(memory, mesh->waters.items);
  memory_free(memory, mesh);
}

// ---- What has changed

static void doubt_links(nav_mesh *mesh, collide_bounds where) {
  if (!mesh->with_links) return;
  doubt_around(mesh, nav_area_of(mesh, where), nav_link_reach(mesh), NAV_TRIALS);
  doubt_around(mesh, nav_area_of(mesh, where), nav_ladder_reach(mesh), NAV_LINKS);
}

void nav_mesh_doubt(nav_mesh *mesh, collide_bounds where) {
  doubt_around(mesh, nav_area_of(mesh, where), NAV_BORDER_CELLS, NAV_SHAPE | NAV_POLYGONS);
  doubt_links(mesh, where);
}

static nav_seen see_ladder(const collide_scene *scene, const void *item) {
  collide_ladder ladder;
  if (!collide_find_ladder(scene, NULL, ((const collide_ladder_slot *)item)->own.id, (lope_vec3){0, -HUGE_VAL, 0},
                           &ladder))
    return (nav_seen){0};
  uint64_t digest =
      digest_point(digest_point(1, ladder.position), (lope_vec3){ladder.yaw, ladder.height, ladder.width});
  return (nav_seen){ladder.id, digest, bounds_at(ladder.position)};
}

static nav_seen see_water(const collide_scene *scene, const void *item) {
  (void)scene;
  const collide_volume *volume = item;
  if (!volume->water || volume->moving) return (nav_seen){0};
  return (nav_seen){volume->id, digest_pose(collide_volume_identity(volume), volume->pose), volume->bounds};
}

// The scene does not report changes to these things, so they are compared with what the mesh last saw.
static void compare(nav_mesh *mesh, const slots *table, nav_seen_list *list,
                    nav_seen (*see)(const collide_scene *, const void *)) {
  bool has_room =
      memory_extend(mesh->memory, &list->items, &list->count, &list->capacity, table->end, sizeof *list->items);
  if (!nav_had_memory(mesh, has_room)) return;
  for (uint32_t i = 0; i < list->count; i++) {
    const void *item = i < table->end ? slots_at(table, i) : NULL;
    nav_seen *was = &list->items[i], now = item ? see(&mesh->still, item) : (nav_seen){0};
    if (now.id == was->id && now.digest == was->digest) continue;
    if (was->id) doubt_links(mesh, was->bounds);
    if (now.id) doubt_links(mesh, now.bounds);
    *was = now;
  }
}

// ---- Using it

void nav_mesh_begin(nav_mesh *mesh, const collide_scene *scene, int64_t allowance) {
  // The scene's log of changes is long, and of no use here.
  collide_scene *still = &mesh->still;
  memcpy(still, scene, offsetof(collide_scene, changes));
  still->moving_index = (collide_index){0};
  still->carrying_count = 0;
  still->only_still = true;
  mesh->filter = (collide_filter){mesh->rules->passable.list, mesh->rules->motor.passes_through};
  still->filter = mesh->filter.mask ? &mesh->filter : NULL;
  mesh->status = LOPE_OK;
  mesh->query = ++mesh->stamp;
  mesh->entered_count = 0;
  mesh->allowance = allowance;
  if (mesh->baked_count > MOST_KEPT_TILES) nav_tree_clear(mesh);
  if (mesh->with_links) compare(mesh, &scene->ladders, &mesh->ladders, see_ladder);
  if (mesh->with_links) compare(mesh, &scene->volumes, &mesh->waters, see_water);
  if (!mesh->top) nav_tree_find_top(mesh);
}

lope_status nav_mesh_end(nav_mesh *mesh, lope_error *error) {
  nav_end_baking(mesh);
  nav_had_memory(mesh, !solver_scratch_take_failure(mesh->scratch));
  if (mesh->status == LOPE_REFUSED) return error_set(error, LOPE_REFUSED, "the progress callback stopped the bake");
  if (mesh->status == LOPE_OVER_LIMIT)
    return error_set(error, LOPE_OVER_LIMIT,
                     "the search for a way crosses at most %d tiles of uneven ground, each %g m wide: go by stages",
                     NAV_MOST_TILES, NAV_TILE_CELLS * mesh->cell);
  return mesh->status ? error_no_memory(error) : LOPE_OK;
}

typedef struct completion {
  nav_mesh *mesh;
  const lope_navmesh_def *def;
  size_t done, total;
} completion;

static void count_tile(void *user, nav_tile *tile) {
  completion *c = user;
  c->total++;
  nav_count_tile(c->mesh, tile);
}

static void report(const completion *c, double done) {
  if (!c->mesh->status && c->def && c->def->progress && !c->def->progress(c->def->user, done))
    c->mesh->status = LOPE_REFUSED;
}

static void complete_tile(void *user, nav_tile *tile) {
  completion *c = user;
  report(c, (double)c->done++ / (double)c->total);
  nav_need_all(c->mesh, tile);
}

void nav_mesh_complete(nav_mesh *mesh, const lope_navmesh_def *def) {
  completion c = {mesh, def};
  if (!def || !def->lazy) nav_each_tile(mesh, mesh->root.area, count_tile, &c);
  bool fits = mesh->status != LOPE_OVER_LIMIT;
  if (!fits) mesh->status = LOPE_OK;
  if (fits && c.total > 0) nav_each_tile(mesh, mesh->root.area, complete_tile, &c);
  report(&c, 1);
}
