// The navmesh: tiles of convex polygons in a quadtree, joined at their borders and by links.
// It follows from the colliders at rest and the rules alone, whatever the order in which its tiles were baked.
#ifndef LOPE_NAV_MESH_H
#define LOPE_NAV_MESH_H

#include "character/actor.h"
#include "nav/recast.h"
#include "nav/spot.h"

#define NAV_TILE_CELLS 64 // tiles are squares of a quadtree, so keep it a power of two
#define NAV_RADIUS_CELLS 3
#define NAV_BORDER_CELLS (NAV_RADIUS_CELLS + 3)
#define NAV_MAX_BAKED_TILES 100000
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
  float yaw;           // of the way into it
  lope_vec3 found;     // the place on the mesh's rim that was tried
  bool works;          // one that does not is kept only so as not to try it again
  uint32_t traversals; // the set of those that make it, if it is of that kind
  nav_place from, to;
  struct nav_link *next;         // of those that start in the same polygon
  struct nav_link *next_leaving; // of those that leave the same island
  uint64_t stamp;                // the search's
  double cost;
} nav_link;

struct nav_polygon {
  nav_edge *edges;
  int edge_count, neighbour_count;
  uint32_t island;  // of those that can be walked between
  bool has_corners; // that a way can bend round
  nav_link *links;

  // The search's: the cheapest place in it so far, and whether a goal lies in it.
  uint64_t stamp, goal_stamp, spread_stamp;
  nav_spot entry;
  double entry_cost;

  nav_area area;
  lope_vec3 corners[RECAST_MAX_SIDES]; // x and z in cells, here and in the triangles
  uint32_t sides[RECAST_MAX_SIDES];    // the tile's polygon beyond each, or NAV_WALL or NAV_SEAM
  uint32_t first_crossings[RECAST_MAX_SIDES];
  double blur; // metres by which its heights may be out, beyond a step
  int corner_count;
  size_t first_triangle, triangle_count;
  const struct nav_tile *tile;
};

// What a tile still has to do. Each step is finished for all tiles before the next.
typedef enum nav_chore {
  NAV_BAKE = 1,
  NAV_STITCH = 2,
  NAV_CORNERS = 4,
  NAV_PROBE = 8,
  NAV_ATTACH = 16,
} nav_chore;

typedef struct nav_floor {
  nav_area area;
  double y;
} nav_floor;

// A square of the quadtree. Open floor stays one large tile; a tile that is baked is NAV_TILE_CELLS wide.
typedef struct nav_tile {
  nav_area area;
  struct nav_tile *quarters; // four, or NULL for a leaf
  unsigned chores;
  bool plain; // it needs no baking, and holds only the level rectangles `floors`
  nav_floor floors[NAV_MOST_PLAIN_FLOORS];
  int floor_count;
  nav_area to_probe; // what has changed, grown by `nav_link_reach`

  nav_polygon *polygons;
  lope_vec3 (*triangles)[3];
  // For each cell along each seam, the height at which it is crossed, over the polygon's first corner; infinite if it
  // is not. The two sides of a seam agree on it, however rough their polygons' own heights are.
  float *crossings;
  nav_edge *edges;
  nav_link *links;
  size_t polygon_count, triangle_count, crossing_count, edge_count, link_count;
  size_t polygon_capacity, triangle_capacity, crossing_capacity, edge_capacity;
} nav_tile;

typedef struct nav_island {
  nav_link *leaving;
  uint64_t stamp; // of the last flood that reached it
  uint32_t next;  // in that flood's queue
} nav_island;

// A collider, ladder or body of water as the mesh last saw it.
typedef struct nav_seen {
  uint32_t id; // 0 for none
  lope_pose pose;
  collide_bounds bounds;
  const struct collide_cells *cells; // only compared
  uint32_t edits;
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
  uint64_t link_rules; // a digest of what decides the links

  uint64_t revision; // of the scene that the tiles show
  nav_seen_list colliders, ladders, waters;
  nav_area *changes; // that the tree has yet to follow
  size_t change_count, change_capacity;
  bool has_chores;

  nav_tile root;
  nav_tile *top;     // the smallest square that holds all polygons
  nav_tile **leaves; // that have or may get polygons, in the tree's order
  size_t leaf_count, leaf_capacity;
  nav_link *ladder_links;
  size_t ladder_link_count, ladder_link_capacity;
  nav_island *islands;
  size_t island_capacity;
  uint64_t stamp; // rises with each search and flood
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

static inline bool nav_same_hull(solver_hull a, solver_hull b) {
  return a.radius == b.radius && a.height == b.height && a.step_height == b.step_height &&
         a.snap_distance == b.snap_distance && a.min_ground_y == b.min_ground_y;
}

// The square whose colliders bear on a tile.
static inline nav_area nav_surroundings(const nav_tile *tile) { return area_grow(tile->area, NAV_BORDER_CELLS); }

static inline const collide_collider *nav_still_collider(const nav_mesh *mesh, uint32_t slot, collide_bounds within) {
  const collide_collider *collider = slots_at(&mesh->still.colliders, slot);
  return collider && !collider->moving && bounds_meet(collider->bounds, within) &&
                 !collide_is_passed(collider, mesh->still.filter)
             ? collider
             : NULL;
}

// ---- mesh.c. Below, false means that memory ran out.

nav_mesh *nav_mesh_create(const lope_allocator *memory, const ruleset *rules, solver_hull hull, bool with_links);
uint64_t nav_digest_passes(const ruleset *rules);
void nav_mesh_destroy(nav_mesh *mesh);

// Forgets whatever the new rules would make differently.
void nav_mesh_set_rules(nav_mesh *mesh, const ruleset *rules, solver_hull hull);

// Catches up with the scene. After a failure the mesh may not be read, and the next call carries on. `def` may be NULL.
lope_status nav_mesh_update(nav_mesh *mesh, const collide_scene *scene, const lope_navmesh_def *def, lope_error *error);

// ---- tree.c

void nav_tree_clear(nav_mesh *mesh);

// Splits and merges the squares that a change touches, and gives their tiles the chore of baking.
lope_status nav_tree_follow(nav_mesh *mesh, const nav_area *changes, size_t count);
bool nav_tree_list_leaves(nav_mesh *mesh);

// Visits, in the tree's order, the leaves that meet the area.
typedef void nav_tile_visitor(void *user, nav_tile *tile);
void nav_each_tile(nav_tile *within, nav_area area, nav_tile_visitor *visit, void *user);

// Gives those leaves chores.
void nav_add_chores(nav_mesh *mesh, nav_area area, unsigned chores);

// ---- plain.c and bake.c

// Whether the square needs no baking. If so, fills in its floors.
bool nav_is_plain(const nav_mesh *mesh, nav_tile *tile);
bool nav_bake(nav_mesh *mesh, nav_tile *tile);

// Frees the room that baking works in.
void nav_end_baking(nav_mesh *mesh);

// ---- stitch.c

bool nav_stitch(nav_mesh *mesh, nav_tile *tile);
void nav_find_corners(nav_tile *tile);

// Numbers the islands, and hangs each link on its polygon and its island.
bool nav_connect(nav_mesh *mesh);

// ---- links.c and ladders.c

uint64_t nav_digest_link_rules(const ruleset *rules);

// In cells: the farthest from its start that anything can bear on a link.
double nav_link_reach(const nav_mesh *mesh);
bool nav_probe_links(nav_mesh *mesh, nav_tile *tile);
void nav_attach_link(nav_mesh *mesh, nav_link *link);

// Where a point that may be `above_floor` metres up, or afloat, joins the mesh.
nav_place nav_place_link_end(nav_mesh *mesh, lope_vec3 end, double above_floor);
bool nav_climbs_ladders(const ruleset *rules);
bool nav_link_ladders(nav_mesh *mesh);

// ---- locate.c

double nav_height_at(const nav_polygon *polygon, nav_spot spot);

typedef enum nav_sight { NAV_UNSEEN_TOO, NAV_SEEN, NAV_WALKED_TO } nav_sight;

typedef struct nav_reach {
  double aside, below, above; // metres from the point to the mesh
  nav_sight sight;            // with nothing in between
  uint64_t flood;             // unless 0, only islands with this stamp count
} nav_reach;

// The nearest place on the mesh.
nav_place nav_locate(nav_mesh *mesh, lope_vec3 point, nav_reach reach);

#endif
