// Answers questions about ways: puts their ends on the mesh, searches, and reads the corners back.
#include "nav/nav.h"

#include "base/os.h"
#include "base/random.h"
#include "character/character.h"
#include "collide/water.h"
#include "nav/search.h"
#include "nav/sizes.h"
#include "nav/traversals.h"

// In radii of the hull: how far from the mesh a place to stand may lie, and a body that has strayed from it.
#define STANDING_RADII 2.5
#define STRAYING_RADII 8.0

// On steeper ground the hull rests on its side, with the feet well above what is under them.
#define GENTLE_GROUND_Y 0.6f

#define SHARED_KEY_METRES 2.0

struct nav {
  const lope_allocator *memory;
  const collide_scene *scene;
  nav_sizes sizes;
  lope_path_callback *callback;
  void *user;
  bool *in_callback;
  os_lock lock; // rules on any thread may measure
  lope_error failure;

  nav_flood flood;
  nav_search search;
  const nav_mesh *searched;
  nav_goal *goals;
  lope_vec3 *points;
  size_t goal_capacity, point_capacity;
};

nav *nav_create(const lope_allocator *memory, const collide_scene *scene, bool *in_callback) {
  nav *ways = memory_new(memory, 1, sizeof *ways);
  if (!ways) return NULL;
  os_lock_init(&ways->lock);
  ways->memory = memory;
  ways->scene = scene;
  ways->in_callback = in_callback;
  return ways;
}

void nav_destroy(nav *ways) {
  if (!ways) return;
  os_lock_destroy(&ways->lock);
  nav_sizes_free(&ways->sizes);
  nav_flood_free(&ways->flood, ways->memory);
  nav_search_free(&ways->search, ways->memory);
  memory_free(ways->memory, ways->goals);
  memory_free(ways->memory, ways->points);
  memory_free(ways->memory, ways);
}

lope_status nav_build(nav *ways, const ruleset *rules, const lope_navmesh_def *def, bytes_reader entries, size_t *baked,
                      lope_error *error) {
#ifndef LOPE_WITH_NAVMESH
  return error_set(error, LOPE_UNSUPPORTED, "this build has no navmesh: install librecast-dev and build again");
#endif
  nav_mesh *mesh = nav_mesh_create(ways->memory, rules, nav_hull_of_pack(rules), def->links);
  if (!mesh) return error_no_memory(error);
  nav_mesh_begin(mesh, ways->scene, INT64_MAX);
  nav_had_memory(mesh, nav_store_load(&mesh->store, ways->memory, entries));
  *ways->in_callback = true;
  nav_mesh_complete(mesh, def);
  *ways->in_callback = false;
  lope_status status = nav_mesh_end(mesh, error);
  if (status) {
    nav_mesh_destroy(mesh);
    return status;
  }
  if (baked) *baked = (size_t)mesh->bakes;
  // A level that is too large to bake ahead is baked on demand, so the squares that were counted are dropped.
  if (mesh->entered_count > NAV_MOST_TILES) nav_tree_clear(mesh);
  nav_sizes_free(&ways->sizes);
  ways->sizes.own = mesh;
  return LOPE_OK;
}

void nav_note_change(nav *ways, collide_bounds where) {
  if (ways->sizes.own) nav_mesh_doubt(ways->sizes.own, where);
  for (int i = 0; i < NAV_KEPT_SIZES && ways->sizes.others[i]; i++) nav_mesh_doubt(ways->sizes.others[i], where);
}

void nav_set_rules(nav *ways, const ruleset *rules) {
  if (ways->sizes.own) nav_mesh_set_rules(ways->sizes.own, rules, nav_hull_of_pack(rules));
}

bool nav_gives_same_ways(const ruleset *a, const ruleset *b) {
  return nav_bakes_alike(nav_hull_of_pack(a), nav_hull_of_pack(b)) &&
         a->motor.snap_distance == b->motor.snap_distance && nav_digest_passes(a) == nav_digest_passes(b) &&
         nav_digest_link_rules(a) == nav_digest_link_rules(b);
}

void nav_supply_paths(nav *ways, lope_path_callback *callback, void *user) {
  ways->callback = callback;
  ways->user = user;
}

bool nav_has_paths(const nav *ways) { return ways->sizes.own || ways->callback; }

bool nav_uses_mesh(const nav *ways) { return ways->sizes.own && !ways->callback; }

bool nav_has_mesh(const nav *ways, bool *with_links) {
  *with_links = ways->sizes.own && ways->sizes.own->with_links;
  return ways->sizes.own != NULL;
}

lope_status nav_take_failure(nav *ways, lope_error *error) {
  lope_status status = ways->failure.status;
  if (status) *error = ways->failure;
  ways->failure.status = LOPE_OK;
  return status;
}

nav_mesh *nav_whole_mesh(nav *ways) {
  nav_mesh *mesh = ways->sizes.own;
  if (!mesh) return NULL;
  nav_mesh_begin(mesh, ways->scene, INT64_MAX);
  nav_mesh_complete(mesh, NULL);
  return nav_mesh_end(mesh, &ways->failure) ? NULL : mesh;
}

// ---- Who travels

int nav_state_with(const ruleset *rules, const motion_type *motion) {
  for (int i = 0; i < ruleset_count(rules, RULESET_STATE); i++)
    if (rules->states[i].motion.type == motion) return i;
  return NAMES_NONE;
}

nav_traveller nav_traveller_of(const actor *a) {
  const solver_body *body = &a->c->body;
  bool is_on_feet = body->grounded && body->ground_normal.y >= GENTLE_GROUND_Y;
  return (nav_traveller){
      up_position(a->c),  is_on_feet,          a->rules, nav_hull_of_class(a), nav_open_traversals(a),
      a->c->task.avoided, !up_is_upright(a->c)};
}

nav_traveller nav_traveller_under(const ruleset *rules, lope_vec3 position) {
  return (nav_traveller){position, false, rules, nav_hull_of_pack(rules), UINT32_MAX};
}

uint16_t nav_link_key(const lope_link *link, bool all) {
  uint64_t key = link->kind;
  const double place[] = {link->from.x, link->from.y + SHARED_KEY_METRES / 4, link->from.z};
  if (all) return (uint16_t)(key + 1);
  for (int i = 0; i < 3; i++) key = random_next(&key) + (uint64_t)(int64_t)floor(place[i] / SHARED_KEY_METRES);
  return (uint16_t)(random_next(&key) | 0x8000u);
}

bool nav_avoids(const uint16_t *avoided, const lope_link *link) {
  if (!avoided || !avoided[0]) return false;
  uint16_t own = nav_link_key(link, false), all = nav_link_key(link, true);
  for (int i = 0; i < TASK_AVOIDED_LINKS; i++)
    if (avoided[i] == own || avoided[i] == all) return true;
  return false;
}

// ---- The ends of a way

// At the foot of a short drop the mesh above may be the nearer, and a way from there would lead back to the drop.
static nav_place past_drop(nav_mesh *mesh, nav_place near, lope_vec3 feet) {
  nav_tile *tile = near.polygon->tile;
  if (!nav_enter(mesh, tile)) return near;
  double gap = bounds_lesser(point_length(point_sub(nav_point_of(mesh, near.spot, near.y), feet)), mesh->hull.radius);
  bool is_off_mesh = spot_distance(near.spot, nav_spot_of(mesh, feet)) > 1;
  for (size_t i = 0; is_off_mesh && i < tile->link_count; i++) {
    const nav_link *link = &tile->links[i];
    if (link->ends.kind == LOPE_LINK_DROP && point_length(point_sub(link->ends.to, feet)) < gap) return link->to;
  }
  return near;
}

static nav_place locate_start(nav_mesh *mesh, const nav_traveller *traveller) {
  const solver_hull *hull = &mesh->hull;
  lope_vec3 feet = traveller->position;
  lope_hit floor;
  if (!traveller->is_on_feet && collide_raycast(&mesh->still, point_offset(feet, vec_new(0, hull->radius, 0)),
                                                (lope_vec3){0, -NAV_DEEPEST_METRES, 0}, &floor))
    feet = floor.position;
  double slack = hull->step_height + hull->radius;
  nav_place near = nav_locate(mesh, feet, (nav_reach){STANDING_RADII * hull->radius, slack, slack, NAV_SEEN});
  if (near.polygon) return near.y > feet.y ? past_drop(mesh, near, feet) : near;
  double below = bounds_greater(traveller->rules->navigation.max_drop, hull->height);
  near = nav_locate(mesh, feet, (nav_reach){STRAYING_RADII * hull->radius, below, slack, NAV_WALKED_TO});
  if (near.polygon) return near;
  // On the corner of a stair, the floor under the body's middle is two steps down.
  return nav_locate(mesh, feet, (nav_reach){hull->radius, slack + 2 * hull->step_height, slack, NAV_SEEN});
}

// A place to stand is on the floor nearest to it, reachable or not. Anything else is approached from wherever it can
// be seen, or if it is buried in something, from wherever is near.
static nav_place locate_target(nav_mesh *mesh, nav_flood *flood, const nav_target *target) {
  const solver_hull *hull = &mesh->hull;
  double slack = hull->step_height + hull->radius; // the mesh's heights are only as good as a step
  nav_reach reach = {STANDING_RADII * hull->radius, bounds_greater(hull->height, slack),
                     bounds_greater(hull->height / 2, slack), NAV_SEEN};
  reach.aside = bounds_greater(reach.aside, target->within);
  double surface_y;
  if (collide_water_surface(&mesh->still, NULL, target->position, hull->height, &surface_y))
    reach.below = NAV_DEEPEST_METRES;
  nav_place place = nav_locate(mesh, target->position, reach);
  if (place.polygon && nav_flood_reaches(flood, place)) return place;
  if (target->within <= 0) return (nav_place){0};
  reach.flood = flood;
  bool buried = !place.polygon || place.y > target->position.y + hull->radius / 3;
  reach.sight = buried ? NAV_UNSEEN_TOO : NAV_SEEN;
  return nav_locate(mesh, target->position, reach);
}

static bool search_mesh(nav *ways, nav_mesh *mesh, const nav_traveller *traveller, const nav_target *targets,
                        size_t count) {
  nav_place start = locate_start(mesh, traveller);
  if (!start.polygon || !nav_had_memory(mesh, memory_reserve(ways->memory, &ways->goals, &ways->goal_capacity, count,
                                                             sizeof *ways->goals)))
    return false;
  nav_flood_start(&ways->flood, mesh, traveller, start);
  for (size_t i = 0; i < count; i++) ways->goals[i].place = locate_target(mesh, &ways->flood, &targets[i]);
  nav_search_run(&ways->search, mesh, traveller, start, ways->goals, count);
  return true;
}

static bool search(nav *ways, const nav_traveller *traveller, const nav_target *targets, size_t count) {
  if (!ways->sizes.own) return false;
  nav_mesh *mesh = nav_sizes_find(&ways->sizes, traveller->rules, traveller->hull);
  ways->searched = mesh;
  if (!mesh) return !error_no_memory(&ways->failure);
  nav_mesh_begin(mesh, ways->scene, INT64_MAX);
  bool started = search_mesh(ways, mesh, traveller, targets, count);
  return !nav_mesh_end(mesh, &ways->failure) && started;
}

bool nav_rehearse(nav *ways, const nav_traveller *traveller, const nav_target *targets, size_t count,
                  int64_t *allowance) {
  nav_mesh *mesh = nav_sizes_find(&ways->sizes, traveller->rules, traveller->hull);
  if (!mesh) return true;
  nav_mesh_begin(mesh, ways->scene, *allowance);
  search_mesh(ways, mesh, traveller, targets, count);
  *allowance = mesh->allowance;
  // Any other failure is met again, and reported, when the way is really asked for.
  return nav_mesh_end(mesh, NULL) != LOPE_REFUSED;
}

// ---- Corners

static bool reserve_points(nav *ways, size_t count) {
  if (memory_reserve(ways->memory, &ways->points, &ways->point_capacity, count, sizeof *ways->points)) return true;
  error_no_memory(&ways->failure);
  return false;
}

static lope_path finish_path(const lope_vec3 *points, size_t count) {
  double length = 0;
  for (size_t i = 1; i < count; i++) length += point_length(point_sub(points[i], points[i - 1]));
  return (lope_path){points, count, floor(length * 1000 + 0.5) / 1000};
}

// The mesh stays back from walls and edges. The way goes on to a target beyond it only over solid ground.
static lope_vec3 last_point(const nav_mesh *mesh, nav_place end, lope_vec3 target) {
  lope_vec3 on_mesh = nav_point_of(mesh, end.spot, end.y);
  double slack = mesh->hull.step_height + mesh->hull.radius + end.polygon->blur;
  if (fabs(target.y - end.y) > slack) target.y = end.y;
  if (spot_distance(nav_spot_of(mesh, target), end.spot) < 0.1) return target;
  lope_hit ground;
  return collide_raycast(&mesh->still, point_add(target, (lope_vec3){0, slack, 0}), (lope_vec3){0, -2 * slack, 0},
                         &ground)
             ? target
             : on_mesh;
}

static nav_route read_route(nav *ways, const nav_traveller *traveller, const nav_goal *goal, lope_vec3 target) {
  const nav_turn *turns = ways->search.turns;
  nav_route route = {0};
  if (goal->cost == HUGE_VAL) return route;
  lope_vec3 start = nav_point_of(ways->searched, turns[0].place.spot, turns[0].place.y);
  bool strayed = vec_flat_length(point_between(traveller->position, start)) > ways->searched->hull.radius;
  size_t count = 2 + strayed;
  for (uint32_t i = goal->turn; i; i = turns[i].before) count += turns[i].link ? 2 : 1;
  if (!reserve_points(ways, count)) return route;
  size_t at = count;
  ways->points[--at] = last_point(ways->searched, goal->place, target);
  for (uint32_t i = goal->turn; i; i = turns[i].before) {
    const nav_link *link = turns[i].link;
    ways->points[--at] = link ? link->ends.to : nav_point_of(ways->searched, turns[i].place.spot, turns[i].place.y);
    if (!link) continue;
    ways->points[--at] = link->ends.from;
    route = (nav_route){.link_at = at, .link = link->ends, .link_yaw = link->yaw};
  }
  if (strayed) ways->points[1] = start;
  ways->points[0] = traveller->position;
  route.path = finish_path(ways->points, count);
  return route;
}

// The host's way must end at the target: a partial path is not a path.
static nav_route ask_host(nav *ways, const nav_traveller *traveller, const nav_target *target) {
  size_t count = 0;
  *ways->in_callback = true;
  const lope_vec3 *given = ways->callback(ways->user, traveller->position, target->position, &count);
  *ways->in_callback = false;
  if (!given || count == 0 || !reserve_points(ways, count + 1)) return (nav_route){0};
  ways->points[0] = traveller->position;
  for (size_t i = 0; i < count; i++) {
    if (collide_check_point(given[i], "a corner of the host's path", &ways->failure)) return (nav_route){0};
    ways->points[i + 1] = given[i];
  }
  vec3s gap = point_between(given[count - 1], target->position);
  if (vec_flat_length(gap) > bounds_greater(target->within, 1) || fabsf(gap.y) > 2) return (nav_route){0};
  return (nav_route){.path = finish_path(ways->points, count + 1)};
}

void nav_measure(nav *ways, const nav_traveller *traveller, nav_target *targets, size_t count) {
  os_lock_take(&ways->lock);
  bool searched = !ways->callback && !traveller->is_tilted && count > 0 && search(ways, traveller, targets, count);
  for (size_t i = 0; i < count; i++) {
    nav_route route = {0};
    if (searched) route = read_route(ways, traveller, &ways->goals[i], targets[i].position);
    if (ways->callback && !traveller->is_tilted) route = ask_host(ways, traveller, &targets[i]);
    targets[i].length = route.path.count ? route.path.length : -1;
  }
  os_lock_release(&ways->lock);
}

nav_route nav_find_route(nav *ways, const nav_traveller *traveller, nav_target target) {
  if (traveller->is_tilted) return (nav_route){0};
  if (ways->callback) return ask_host(ways, traveller, &target);
  return search(ways, traveller, &target, 1) ? read_route(ways, traveller, ways->goals, target.position)
                                             : (nav_route){0};
}
