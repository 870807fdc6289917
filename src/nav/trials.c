// Goes along a tile's rim, making each trial that the store does not hold, and turns what they found into links.
#include "base/digest.h"
#include "character/character.h"
#include "collide/shapes/grid.h"
#include "collide/volumes.h"
#include "collide/water.h"
#include "nav/links.h"
#include "nav/moves.h"
#include "nav/nav.h"
#include "nav/outline.h"

// In radii of the hull.
#define SPACING_RADII 4.0
#define SHORTEST_SIDE_RADII 0.6
#define ATTACH_RADII 1.7
#define MARGIN_RADII 5.0 // round a trial's line, in which a change can bear on it

#define ASLANT_RADIANS 0.6f
#define BY_A_MOVE ((uint64_t)UINT32_MAX + 1) // in place of a set of traversals

#define SQUARES 12 // each way
#define TRIAL_WORK 50
#define FACES_A_UNIT 10 // of work

double nav_link_reach(const nav_mesh *mesh) {
  double radii = bounds_greater(NAV_LONGEST_LINK_RADII, mesh->move_reach / mesh->hull.radius);
  return (radii + MARGIN_RADII) * mesh->hull.radius / mesh->cell;
}

// ---- Keys

// The ground that can bear on a tile's trials, in squares, with a digest of all that lies over each.
typedef struct ground {
  nav_mesh *mesh;
  nav_area area;
  uint64_t squares[SQUARES][SQUARES];
  int64_t face_count;
  collide_part last; // that a face was of
  uint64_t last_digest;
} ground;

typedef struct square_span {
  int left, right, near, far;
} square_span;

static int square_at(double cells, double min, double max) {
  return (int)bounds_clamp((cells - min) / (max - min) * SQUARES, 0, SQUARES - 1);
}

static square_span squares_of(const ground *g, nav_area area) {
  nav_spot min = g->area.min, max = g->area.max;
  return (square_span){square_at(area.min.x, min.x, max.x), square_at(area.max.x, min.x, max.x),
                       square_at(area.min.z, min.z, max.z), square_at(area.max.z, min.z, max.z)};
}

static void mark(ground *g, collide_bounds bounds, uint64_t digest) {
  nav_area area = nav_area_of(g->mesh, bounds);
  if (!area_meets(area, g->area)) return;
  square_span span = squares_of(g, area);
  for (int z = span.near; z <= span.far; z++)
    for (int x = span.left; x <= span.right; x++) g->squares[z][x] += digest;
}

static uint64_t digest_tags(uint64_t digest, lope_tags tags) {
  for (size_t i = 0; i < tags.count; i++) digest = digest_string(digest, tags.names[i]);
  return digest;
}

// The body breaks ties by id, and a ledge may be forbidden by its tags.
static bool mark_face(void *user, const nav_face *face) {
  ground *g = user;
  const collide_collider *collider = face->collider;
  if (g->last.collider != collider->id || g->last.surface != face->surface) {
    g->last = (collide_part){collider->id, face->surface};
    g->last_digest =
        digest_tags(digest_tags(collider->id, collider->tags), collide_surface_tags(collider, face->surface));
  }
  mark(g, bounds_of_triangle(face->corners), digest_seal(g->last_digest, nav_digest_face(face)));
  g->face_count++;
  return true;
}

static void mark_volume(void *user, uint32_t id) {
  ground *g = user;
  const collide_volume *volume = slots_find(&g->mesh->still.volumes, id);
  if (volume->water && !volume->moving)
    mark(g, volume->bounds, digest_seal(1, digest_pose(collide_volume_identity(volume), volume->pose)));
}

static void mark_grid(void *user, uint32_t id) {
  ground *g = user;
  const collide_collider *collider = collide_find(&g->mesh->still, id);
  const collide_grid *grid = collide_grid_of(collider->shape);
  if (!grid || !grid->has_water) return;
  uint64_t digest = digest_add(collide_digest_place(collider), collider->shape->cells->digest);
  for (uint32_t kind = 1; kind <= collider->shape->surface_count; kind++)
    digest = digest_add(digest, grid->kinds[kind].water);
  mark(g, collider->bounds, digest_seal(1, digest));
}

static void survey(ground *g, const nav_tile *tile) {
  const collide_scene *scene = &g->mesh->still;
  g->area = area_grow(tile->area, nav_link_reach(g->mesh));
  collide_bounds column = outline_column(g->mesh, g->area);
  nav_each_face(g->mesh, column, mark_face, g);
  if (scene->water_count) collide_index_query(&scene->volume_index, column, mark_volume, g);
  if (scene->water_grid_count) collide_each_near(scene, column, mark_grid, g);
  g->mesh->allowance -= g->face_count / FACES_A_UNIT;
}

static uint64_t key_of(const ground *g, const nav_trial *trial) {
  const nav_mesh *mesh = g->mesh;
  float radius = mesh->hull.radius;
  vec3s heading = body_forward(trial->yaw);
  float ahead = glm_max((float)NAV_LONGEST_LINK_RADII * radius, (float)mesh->move_reach);
  lope_vec3 far = point_offset(trial->rim, glms_vec3_scale(heading, ahead)), near = trial->rim;
  if (mesh->move_reach > 0) near = point_offset(near, glms_vec3_scale(heading, -MOVES_ROOM_RADII * radius));
  nav_area way = area_join(area_at(nav_spot_of(mesh, near)), area_at(nav_spot_of(mesh, far)));
  square_span span = squares_of(g, area_grow(way, MARGIN_RADII * radius / mesh->cell));
  uint64_t sum = 0;
  for (int z = span.near; z <= span.far; z++)
    for (int x = span.left; x <= span.right; x++) sum += g->squares[z][x];
  return digest_seal(digest_number(digest_point(mesh->trial_seed, trial->rim), trial->yaw), sum);
}

// ---- What a trial found, as bytes

static void pack(const nav_trial *trial, uint64_t key, bytes_writer *out) {
  size_t opened = nav_open_entry(out, key);
  if (trial->count > 0) bytes_put_float(out, trial->yaw);
  for (int i = 0; i < trial->count; i++) {
    bytes_put_count(out, trial->ends[i].kind == LOPE_LINK_MOVE ? BY_A_MOVE : trial->traversals[i]);
    bytes_put_point(out, trial->ends[i].from);
    bytes_put_point(out, trial->ends[i].to);
  }
  nav_close_entry(out, opened);
}

// So that where it joins the mesh is within the tile's reach.
static lope_vec3 unpack_end(const nav_mesh *mesh, const nav_tile *tile, bytes_reader *in) {
  lope_vec3 end = bytes_get_point(in);
  nav_area near = area_grow(tile->area, nav_link_reach(mesh) - 2 * ATTACH_RADII * mesh->hull.radius / mesh->cell);
  bytes_expect(in, fabs(end.y) <= 2 * LOPE_MAX_COORDINATE && area_meets(area_at(nav_spot_of(mesh, end)), near));
  return end;
}

// Trusts none of the bytes. A link that no traversal makes is a drop.
static bool unpack(const nav_mesh *mesh, const nav_tile *tile, bytes_reader in, nav_trial *trial) {
  float yaw = in.left > 0 ? bytes_get_float(&in) : trial->yaw;
  for (trial->count = 0; in.left > 0 && trial->count < NAV_MAX_TRAVERSALS; trial->count++) {
    lope_link *ends = &trial->ends[trial->count];
    uint64_t means = bytes_get_count(&in, mesh->move_reach > 0 ? BY_A_MOVE : UINT32_MAX);
    trial->traversals[trial->count] = (uint32_t)means;
    ends->kind = means == BY_A_MOVE ? LOPE_LINK_MOVE : means ? LOPE_LINK_TRAVERSAL : LOPE_LINK_DROP;
    ends->from = unpack_end(mesh, tile, &in);
    ends->to = unpack_end(mesh, tile, &in);
  }
  if (!bytes_expect(&in, fabsf(yaw) <= 2 * VEC_PI)) return false;
  trial->yaw = yaw;
  return true;
}

// ---- Along the rim

typedef struct rim_walk {
  nav_tile *tile;
  ground ground;
  nav_prober prober;
  bytes_writer found;
  bool found_move; // in the last trial
} rim_walk;

static bool try_place(rim_walk *w, lope_vec3 rim, float yaw, bool is_aslant) {
  nav_mesh *mesh = w->ground.mesh;
  if (!w->prober.mesh) {
    if (!nav_may_work(mesh) || !nav_had_memory(mesh, nav_prober_create(&w->prober, mesh))) return false;
    survey(&w->ground, w->tile);
    mesh->allowance = mesh->allowance > 0 ? mesh->allowance : 1; // or it might never get as far as a trial
  }
  nav_trial trial;
  trial.rim = rim;
  trial.yaw = yaw;
  trial.is_aslant = is_aslant;
  uint64_t key = key_of(&w->ground, &trial);
  if (!unpack(mesh, w->tile, nav_store_find(&mesh->store, key), &trial)) {
    if (!nav_may_work(mesh)) return false;
    mesh->allowance -= TRIAL_WORK;
    mesh->trials++;
    trial.count = 0;
    nav_try(&w->prober, &trial);
    if (!nav_had_memory(mesh, !solver_scratch_take_failure(mesh->scratch))) return false;
  }
  pack(&trial, key, &w->found);
  w->found_move = trial.count > 0 && trial.ends[trial.count - 1].kind == LOPE_LINK_MOVE;
  return nav_had_memory(mesh, !w->found.failed);
}

// A stepping stone may lie off to one side.
static bool try_ways(rim_walk *w, lope_vec3 rim, float yaw) {
  if (!try_place(w, rim, yaw, false)) return false;
  if (w->ground.mesh->move_reach == 0 || w->found_move) return true;
  return try_place(w, rim, yaw - ASLANT_RADIANS, true) && try_place(w, rim, yaw + ASLANT_RADIANS, true);
}

static bool try_wall(rim_walk *w, const nav_polygon *polygon, const nav_edge *wall) {
  nav_spot from = wall->from, way = spot_sub(wall->to, from);
  double cells = sqrt(spot_dot(way, way)), radii = cells / NAV_RADIUS_CELLS;
  if (radii < SHORTEST_SIDE_RADII) return true;
  float yaw = body_yaw_of(vec_new((float)(-way.z / cells), 0, (float)(way.x / cells)));
  int count = (int)ceil(radii / SPACING_RADII);
  for (int i = 0; i < count; i++) {
    nav_spot spot = spot_along(from, way, (i + 0.5) / count);
    if (!try_ways(w, nav_point_of(w->ground.mesh, spot, nav_height_at(polygon, spot)), yaw)) return false;
  }
  return true;
}

bool nav_try_rims(nav_mesh *mesh, nav_tile *tile) {
  rim_walk w = {tile, {mesh}, .found = {.memory = mesh->memory}};
  // The rim of a vast, lone floor has nothing to land on or to climb, and would take long to try.
  bool whole = nav_shelve_bytes(mesh, &tile->trials), vast = tile->area.max.x - tile->area.min.x > 64 * NAV_TILE_CELLS;
  // By edges and not by sides, since a seam that leads to nothing is a rim too.
  for (size_t i = 0; i < tile->polygon_count && !vast; i++) {
    const nav_polygon *polygon = &tile->polygons[i];
    for (const nav_edge *edge = polygon->edges; edge < polygon->edges + polygon->edge_count && whole; edge++)
      whole = edge->beyond || try_wall(&w, polygon, edge);
  }
  memory_free(mesh->memory, w.prober.a.c);
  // What was done before the allowance ran out is not done again.
  if (!whole) nav_shelve_bytes(mesh, &w.found);
  memory_free(mesh->memory, whole ? tile->trials.data : w.found.data);
  if (whole) tile->trials = w.found;
  return whole;
}

// ---- Links

nav_place nav_place_link_end(nav_mesh *mesh, lope_vec3 end, double above_floor, nav_tile *within) {
  double surface_y, slack = mesh->hull.step_height + mesh->hull.radius;
  lope_hit bottom;
  if (collide_water_surface(&mesh->still, NULL, end, mesh->hull.height, &surface_y) &&
      collide_raycast(&mesh->still, point_add(end, (lope_vec3){0, slack, 0}), (lope_vec3){0, -NAV_DEEPEST_METRES, 0},
                      &bottom))
    end = bottom.position;
  return nav_locate(mesh, end,
                    (nav_reach){ATTACH_RADII * mesh->hull.radius, slack + above_floor, slack, NAV_SEEN, within});
}

bool nav_add_link(nav_mesh *mesh, nav_tile *tile, nav_link link) {
  if (!nav_had_memory(
          mesh, memory_reserve(mesh->memory, &tile->links, &tile->link_capacity, tile->link_count + 1, sizeof link)))
    return false;
  tile->links[tile->link_count++] = link;
  return true;
}

static void link_trial(nav_mesh *mesh, nav_tile *tile, const nav_trial *trial) {
  for (int i = 0; i < trial->count; i++) {
    nav_link link = {trial->ends[i], trial->yaw, trial->traversals[i]};
    link.from = nav_place_link_end(mesh, link.ends.from, 0, tile);
    link.to = nav_place_link_end(mesh, link.ends.to, 0, NULL);
    if (link.from.polygon && link.to.polygon) nav_add_link(mesh, tile, link);
  }
}

bool nav_link_tile(nav_mesh *mesh, nav_tile *tile) {
  tile->link_count = 0;
  for (bytes_reader in = bytes_from(tile->trials.data, tile->trials.size); in.left > 0;) {
    uint64_t key;
    nav_trial trial;
    trial.yaw = 0;
    if (unpack(mesh, tile, nav_read_entry(&in, &key), &trial)) link_trial(mesh, tile, &trial);
  }
  if (tile->has_ladders) nav_link_ladders(mesh, tile);
  for (size_t i = 0; i < tile->polygon_count; i++) tile->polygons[i].links = NULL;
  for (size_t i = 0; i < tile->link_count; i++) {
    nav_link *link = &tile->links[i];
    link->next = link->from.polygon->links;
    link->from.polygon->links = link;
  }
  return !mesh->status;
}
