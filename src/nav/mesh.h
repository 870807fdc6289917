// The navmesh: tiles of convex polygons in a quadtree, joined at their borders and by links. A tile is made only when
// it is needed. It follows from the colliders at rest and the rules alone, so which tiles are made changes no answer.
#ifndef LOPE_NAV_MESH_H
#define LOPE_NAV_MESH_H

#include "character/actor.h"
#include "nav/recast.h"
#include "nav/spot.h"
#include "nav/store.h"

#define NAV_TILE_CELLS 64 // tiles are squares of a quadtree, so keep it a power of two
#define NAV_RADIUS_CELLS 3
#define NAV_BORDER_CELLS (NAV_RADIUS_CELLS + 3)
#define NAV_MOST_TILES 100000 // of uneven ground, that are baked ahead of need or that one search may cross
#define NAV_MOST_PLAIN_FLOORS 4

// What lies beyond a side, when it is not a polygon of the same region. A seam runs along an axis, and leads to other
// regions or tiles.
#define NAV_WALL UINT32_MAX
#define NAV_SEAM (UINT32_MAX - 1)

typedef struct nav_polygon nav_polygon;

// A side of a polygon, or the part of one that has a single neighbour. The polygon lies to its left.
typedef struct nav_edge {
  nav_spot from, to;
  double y;                // at `from`
  nav_polygon *beyond;     // NULL for a wall
  struct nav_edge *corner; // the wall that starts at `from`, if a way can bend round it
  nav_spot wall_before;    // of such a wall: where the one that leads to it starts
  double cost;             // the search's
  uint64_t stamp;
} nav_edge;

typedef struct nav_place {
  nav_polygon *polygon; // NULL when off the mesh
  nav_spot spot;
  double y;
} nav_place;

typedef struct nav_link {
  lope_link ends;
  float yaw;             // of the way into it
  uint32_t traversals;   // the set of those that make it, if it is of that kind
  nav_place from, to;    // it starts in the tile that holds it
  struct nav_link *next; // of those that start in the same polygon
  uint64_t stamp;        // the search's
  double cost;
} nav_link;

struct nav_polygon {
  nav_edge *edges;
  int edge_count, neighbour_count;
  bool has_corners; // that a way can bend round
  nav_link *links;

  // The search's: the cheapest place in it so far, and whether a goal lies in it.
  uint64_t stamp, goal_stamp, spread_stamp;
  nav_spot entry;
  double entry_cost;
  uint64_t flood_stamp, back_stamp; // of the floods from a start and from a goal

  nav_area area;
  lope_vec3 corners[RECAST_MAX_SIDES]; // x and z in cells, here and in the triangles
  uint32_t sides[RECAST_MAX_SIDES];    // the tile's polygon beyond each, or NAV_WALL or NAV_SEAM
  uint32_t first_crossings[RECAST_MAX_SIDES];
  double blur; // metres by which its heights may be out, beyond a step
  int corner_count;
  size_t first_triangle, triangle_count;
  struct nav_tile *tile;
};

// What a square must look at again before it is next used, since something near it has changed.
typedef enum nav_doubt {
  NAV_SHAPE = 1, // whether it is plain, split or to be baked
  NAV_POLYGONS = 2,
  NAV_TRIALS = 4, // what comes of leaving it by its rim
  NAV_LINKS = 8,
  NAV_EVERYTHING = 15,
} nav_doubt;

// A step that gives a tile pointers into the tiles round it.
typedef struct nav_tie {
  uint64_t others;  // a digest of their serials when it was made
  uint64_t checked; // the mesh's epoch when they were last found to be the same
} nav_tie;

typedef struct nav_floor {
  nav_area area;
  double y;
} nav_floor;

// A square of the quadtree. Open floor stays one large tile; a tile that is baked is NAV_TILE_CELLS wide.
typedef struct nav_tile {
  nav_area area;
  struct nav_tile *quarters; // four, or NULL for a leaf
  unsigned doubts;
  bool plain; // it needs no baking, and holds only the level rectangles `floors`
  nav_floor floors[NAV_MOST_PLAIN_FLOORS];
  int floor_count;
  bool is_baked; // its polygons came from a bake, and not from `floors`
  bool has_ladders;
  uint64_t key;                         // a digest of all that they were made from
  uint64_t polygon_serial, edge_serial; // each is new whenever those are
  nav_tie stitching, joining;
  uint64_t entered, scanned; // the stamps of a query and of a flood
  size_t scanned_count;
  bytes_writer trials; // entries for the store

  nav_polygon *polygons;
  lope_vec3 (*triangles)[3];
  // For each cell along each seam, the height at which it is crossed, over the polygon's first corner; infinite if it
  // is not. The two sides of a seam agree on it, however rough their polygons' own heights are.
  float *crossings;
  nav_edge *edges;
  nav_link *links;
  size_t polygon_count, triangle_count, crossing_count, edge_count, link_count;
  size_t polygon_capacity, triangle_capacity, crossing_capacity, edge_capacity, link_capacity;
} nav_tile;

// A ladder or a body of water as the mesh last saw it.
typedef struct nav_seen {
  uint32_t id; // 0 for none
  uint64_t digest;
  collide_bounds bounds;
} nav_seen;

typedef struct nav_seen_list {
  nav_seen *items; // by slot
  size_t count, capacity;
} nav_seen_list;

typedef struct nav_mesh {
  const lope_allocator *memory;
  const ruleset *rules;
  collide_filter filter; // what the motor passes through
  uint64_t passes;       // a digest of that
  collide_scene still;   // shares all with the world's scene, but has no moving colliders
  solver_scratch *scratch;
  struct nav_field *field; // only while tiles are being baked
  solver_hull hull;
  double cell; // metres
  bool with_links;
  double move_reach;              // metres in which a link by a move lies, with its run-out; 0 without moves
  uint64_t link_rules;            // a digest of what in the rules decides the links
  uint64_t bake_seed, trial_seed; // digests of all but the scene that decides polygons, and trials

  nav_seen_list ladders, waters;
  nav_tile root;
  nav_tile *top; // the smallest square that holds all floors
  nav_store store;
  size_t baked_count; // tiles that it holds
  uint64_t epoch;     // rises with each doubt
  uint64_t stamp;     // rises with each query, search, flood and serial

  // Of the query in hand.
  lope_status status; // after a failure nothing more is made, and what was found is not to be used
  uint64_t query;
  size_t entered_count;
  int64_t allowance; // of work. Once that is spent, the next bake or trial fails with LOPE_REFUSED

  uint64_t bakes, trials; // in all
} nav_mesh;

// A round number of metres falls in the middle of a cell, so that a wall there is as thick on either side.
static inline nav_spot nav_spot_of(const nav_mesh *mesh, lope_vec3 point) {
  return (nav_spot){point.x / mesh->cell + 0.5, point.z / mesh->cell + 0.5};
}

static inline lope_vec3 nav_point_of(const nav_mesh *mesh, nav_spot spot, double y) {
  return (lope_vec3){(spot.x - 0.5) * mesh->cell, y, (spot.z - 0.5) * mesh->cell};
}

static inline nav_area nav_area_of(const nav_mesh *mesh, collide_bounds bounds) {
  return (nav_area){nav_spot_of(mesh, bounds.min), nav_spot_of(mesh, bounds.max)};
}

static inline nav_spot nav_corner(const nav_polygon *polygon, int index) {
  const lope_vec3 *corner = &polygon->corners[index % polygon->corner_count];
  return (nav_spot){corner->x, corner->z};
}

static inline bool nav_polygon_holds(const nav_polygon *polygon, nav_spot spot) {
  for (int i = 0; i < polygon->corner_count; i++) {
    nav_spot from = nav_corner(polygon, i);
    if (spot_cross(spot_sub(nav_corner(polygon, i + 1), from), spot_sub(spot, from)) < 0) return false;
  }
  return true;
}

// The snap distance bears on links alone.
static inline bool nav_bakes_alike(solver_hull a, solver_hull b) {
  return a.radius == b.radius && a.height == b.height && a.step_height == b.step_height &&
         a.min_ground_y == b.min_ground_y;
}

// Work is counted in units of about a microsecond.
static inline bool nav_may_work(nav_mesh *mesh) {
  if (!mesh->status && mesh->allowance <= 0) mesh->status = LOPE_REFUSED;
  return !mesh->status;
}

// Passes on whether there was memory for something.
static inline bool nav_had_memory(nav_mesh *mesh, bool had) {
  if (!had && !mesh->status) mesh->status = LOPE_OUT_OF_MEMORY;
  return had;
}

// Puts what was written into the mesh's store. False when memory ran out, then or now.
static inline bool nav_shelve_bytes(nav_mesh *mesh, const bytes_writer *entries) {
  return nav_had_memory(mesh, !entries->failed &&
                                  nav_store_put(&mesh->store, mesh->memory, bytes_from(entries->data, entries->size)));
}

// The square whose colliders bear on a tile.
static inline nav_area nav_surroundings(const nav_tile *tile) { return area_grow(tile->area, NAV_BORDER_CELLS); }

// ---- mesh.c

// NULL when memory runs out.
nav_mesh *nav_mesh_create(const lope_allocator *memory, const ruleset *rules, solver_hull hull, bool with_links);
void nav_mesh_destroy(nav_mesh *mesh);
uint64_t nav_digest_passes(const ruleset *rules);

// In metres, for a hull.
double nav_cell_of(solver_hull hull);

// Forgets whatever the new rules would make differently.
void nav_mesh_set_rules(nav_mesh *mesh, const ruleset *rules, solver_hull hull);

// The colliders have changed there. It costs little, and cannot fail.
void nav_mesh_doubt(nav_mesh *mesh, collide_bounds where);

// The mesh may be used only between these two, while the scene stays as it is. The second says what went wrong.
void nav_mesh_begin(nav_mesh *mesh, const collide_scene *scene, int64_t allowance);
lope_status nav_mesh_end(nav_mesh *mesh, lope_error *error);

// Makes every tile, unless there are more than NAV_MOST_TILES or the def, which may be NULL, is lazy.
void nav_mesh_complete(nav_mesh *mesh, const lope_navmesh_def *def);

// ---- tree.c

void nav_tree_clear(nav_mesh *mesh);
void nav_tree_find_top(nav_mesh *mesh);

// Of the squares that meet the area.
void nav_tree_doubt(nav_tile *within, nav_area area, unsigned doubts);

// Visits, in the tree's order, the leaves that meet the area and may have a floor. Their polygons may be out of date.
typedef void nav_tile_visitor(void *user, nav_tile *tile);
void nav_each_tile(nav_mesh *mesh, nav_area area, nav_tile_visitor *visit, void *user);

// The same for the leaves whose polygons are known to be up to date. It makes nothing.
void nav_each_made_tile(nav_tile *within, nav_tile_visitor *visit, void *user);

// ---- tiles.c. Each brings a leaf up to date, as far as a step. Here and below, false means that the query has failed.

bool nav_need_polygons(nav_mesh *mesh, nav_tile *tile);
bool nav_need_edges(nav_mesh *mesh, nav_tile *tile);

// With corners and links too, so that it can be searched.
bool nav_need_all(nav_mesh *mesh, nav_tile *tile);

// Counts a tile toward the most that a query may cross.
bool nav_count_tile(nav_mesh *mesh, nav_tile *tile);

static inline bool nav_enter(nav_mesh *mesh, nav_tile *tile) {
  return (tile->entered == mesh->query && tile->joining.checked == mesh->epoch) ||
         (nav_count_tile(mesh, tile) && nav_need_all(mesh, tile));
}

// Puts what a leaf has made into the store, where it is found if the same is needed again.
bool nav_shelve(nav_mesh *mesh, const nav_tile *tile);

// ---- faces.c

typedef struct nav_face {
  const collide_collider *collider;
  const lope_vec3 *corners;
  uint32_t surface;
} nav_face;

// Visits the faces that a walker meets in the bounds, in no fixed order, until the visitor returns false.
typedef bool nav_face_visitor(void *user, const nav_face *face);
void nav_each_face(const nav_mesh *mesh, collide_bounds bounds, nav_face_visitor *visit, void *user);

// Of its corners, and of what it is a face of: a solid, a surface or something one-way.
uint64_t nav_digest_face(const nav_face *face);

// ---- plain.c and bake.c

// Whether the square needs no baking. If so, fills in its floors.
bool nav_is_plain(const nav_mesh *mesh, nav_tile *tile);

// A digest of all that decides a leaf's polygons.
uint64_t nav_key_of(nav_mesh *mesh, const nav_tile *tile);

// Gives polygons to a leaf that has none.
bool nav_bake(nav_mesh *mesh, nav_tile *tile);

// Frees the room that baking works in.
void nav_end_baking(nav_mesh *mesh);

// The tile's newest polygon takes the triangles that follow it. NULL and false mean that memory ran out.
nav_polygon *nav_add_polygon(const nav_mesh *mesh, nav_tile *tile, const lope_vec3 *corners, int count);
bool nav_add_triangle(const nav_mesh *mesh, nav_tile *tile, lope_vec3 a, lope_vec3 b, lope_vec3 c);

// ---- packing.c

// As an entry for the store.
void nav_pack_polygons(const nav_tile *tile, bytes_writer *out);

// Trusts none of the bytes. False if they are not sound, and the tile may then have some of the polygons.
bool nav_unpack_polygons(nav_mesh *mesh, nav_tile *tile, bytes_reader in);

// ---- stitch.c

bool nav_stitch(nav_mesh *mesh, nav_tile *tile);
void nav_find_corners(nav_tile *tile);

// ---- links.c, trials.c and ladders.c

uint64_t nav_digest_link_rules(const ruleset *rules);

// In cells: the farthest from a tile that anything can bear on its trials, or on the links of its ladders.
double nav_link_reach(const nav_mesh *mesh);
double nav_ladder_reach(const nav_mesh *mesh);

// The farthest from a tile that its links may end, or those that end in it may start.
static inline double nav_reach_of(const nav_mesh *mesh, const nav_tile *tile) {
  return !mesh->with_links ? 0 : bounds_greater(nav_link_reach(mesh), tile->has_ladders ? nav_ladder_reach(mesh) : 0);
}

// Tries each place along the rim of a tile that has its edges, or recalls what came of that.
bool nav_try_rims(nav_mesh *mesh, nav_tile *tile);

// Gives the tile the links that its trials found, and those of its ladders.
bool nav_link_tile(nav_mesh *mesh, nav_tile *tile);
bool nav_add_link(nav_mesh *mesh, nav_tile *tile, nav_link link);

// Where a point that may be `above_floor` metres up, or afloat, joins the mesh, or unless that is NULL one tile of it.
nav_place nav_place_link_end(nav_mesh *mesh, lope_vec3 end, double above_floor, nav_tile *within);
bool nav_climbs_ladders(const ruleset *rules);
bool nav_is_near_ladder(nav_mesh *mesh, nav_tile *tile);
void nav_link_ladders(nav_mesh *mesh, nav_tile *tile);

// ---- locate.c

double nav_height_at(const nav_polygon *polygon, nav_spot spot);

typedef enum nav_sight { NAV_UNSEEN_TOO, NAV_SEEN, NAV_WALKED_TO } nav_sight;

typedef struct nav_reach {
  double aside, below, above; // metres from the point to the mesh
  nav_sight sight;            // with nothing in between
  nav_tile *within;           // unless NULL, the only one that counts
  struct nav_flood *flood;    // unless NULL, only what it can get to counts
} nav_reach;

// The nearest place on the mesh.
nav_place nav_locate(nav_mesh *mesh, lope_vec3 point, nav_reach reach);

#endif
