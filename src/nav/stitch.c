// Joins polygons: across the seams of regions and tiles, and round corners.
#include "nav/mesh.h"

#define MOST_POLYGONS_AT_A_CORNER 32

// Floors are a hull apart, but one that is one-way may be only a little over another.
#define SAME_STOREY_METRES 0.025

// ---- Edges

// The search for the next stretch of a side that a polygon of another region shares.
typedef struct seam {
  const nav_polygon *own;
  int side;
  nav_spot from, way; // `way` is 1 long, and along an axis
  double done, length;
  nav_polygon *beyond;
  double start, end;
} seam;

static double crossing_y(const nav_polygon *polygon, int side, double cells_along) {
  const nav_tile *tile = polygon->tile;
  return polygon->corners[0].y +
         (tile->plain ? 0 : tile->crossings[polygon->first_crossings[side] + (size_t)cells_along]);
}

// Whether the two polygons are on one storey there. `other_end` is where the other's side starts, along this one.
static bool is_crossed(const seam *s, const nav_polygon *other, int side, double other_end, double start, double end) {
  if (s->own->tile->plain && other->tile->plain) end = start + 1;
  for (int64_t cell = (int64_t)start; cell < (int64_t)end; cell++) {
    double middle = (double)cell + 0.5;
    double gap = crossing_y(s->own, s->side, middle) - crossing_y(other, side, other_end - middle);
    if (isfinite(gap)) return fabs(gap) < SAME_STOREY_METRES;
  }
  return false;
}

static void try_side(seam *s, nav_polygon *other, int side) {
  nav_spot a = spot_sub(nav_corner(other, side + 1), s->from), b = spot_sub(nav_corner(other, side), s->from);
  if (spot_cross(s->way, a) != 0 || spot_cross(s->way, b) != 0) return;
  double start = bounds_greater(spot_dot(a, s->way), s->done), end = bounds_lesser(spot_dot(b, s->way), s->length);
  if (start >= end || start >= s->start || !is_crossed(s, other, side, spot_dot(b, s->way), start, end)) return;
  s->beyond = other;
  s->start = start;
  s->end = end;
}

static void try_tile(void *user, nav_tile *tile) {
  seam *s = user;
  for (size_t i = 0; i < tile->polygon_count; i++) {
    nav_polygon *other = &tile->polygons[i];
    for (int side = 0; side < other->corner_count && area_meets(other->area, s->own->area); side++)
      if (other->sides[side] == NAV_SEAM) try_side(s, other, side);
  }
}

static bool add_edge(nav_mesh *mesh, nav_tile *tile, nav_edge edge) {
  if (!memory_reserve(mesh->memory, &tile->edges, &tile->edge_capacity, tile->edge_count + 1, sizeof edge))
    return false;
  tile->edges[tile->edge_count++] = edge;
  return true;
}

static bool add_stretch(nav_mesh *mesh, nav_tile *tile, seam *s, double end, nav_polygon *beyond) {
  nav_spot from = spot_along(s->from, s->way, s->done), to = spot_along(s->from, s->way, end);
  s->done = end;
  return spot_equal(from, to) || add_edge(mesh, tile, (nav_edge){from, to, nav_height_at(s->own, from), beyond});
}

static bool add_seam(nav_mesh *mesh, nav_tile *tile, const nav_polygon *polygon, int side) {
  nav_spot from = nav_corner(polygon, side), to = nav_corner(polygon, side + 1);
  double length = spot_distance(from, to);
  if (length == 0) return true;
  seam s = {polygon, side, from, {(to.x - from.x) / length, (to.z - from.z) / length}, 0, length};
  while (s.done < length) {
    s.beyond = NULL;
    s.start = s.end = length;
    nav_each_tile(mesh, area_join(area_at(from), area_at(to)), try_tile, &s);
    if (!add_stretch(mesh, tile, &s, s.start, NULL) || !add_stretch(mesh, tile, &s, s.end, s.beyond)) return false;
  }
  return true;
}

static bool add_side(nav_mesh *mesh, nav_tile *tile, const nav_polygon *polygon, int side) {
  nav_spot from = nav_corner(polygon, side), to = nav_corner(polygon, side + 1);
  uint32_t beyond = polygon->sides[side];
  if (beyond == NAV_SEAM) return add_seam(mesh, tile, polygon, side);
  return add_edge(mesh, tile,
                  (nav_edge){from, to, polygon->corners[side].y, beyond == NAV_WALL ? NULL : &tile->polygons[beyond]});
}

bool nav_stitch(nav_mesh *mesh, nav_tile *tile) {
  tile->edge_count = 0;
  for (size_t i = 0; i < tile->polygon_count; i++) {
    nav_polygon *polygon = &tile->polygons[i];
    size_t first = tile->edge_count;
    for (int side = 0; side < polygon->corner_count; side++)
      if (!add_side(mesh, tile, polygon, side)) return false;
    polygon->edge_count = (int)(tile->edge_count - first);
    polygon->neighbour_count = 0;
    for (size_t edge = first; edge < tile->edge_count; edge++)
      polygon->neighbour_count += tile->edges[edge].beyond != NULL;
  }
  for (size_t i = 0, first = 0; i < tile->polygon_count; first += (size_t)tile->polygons[i++].edge_count)
    tile->polygons[i].edges = &tile->edges[first];
  return true;
}

// ---- Corners

// Goes round a spot from polygon to polygon, to the wall that starts there or, `backward`, that ends there.
static nav_edge *wall_at(const nav_polygon *first, nav_spot spot, bool backward) {
  const nav_polygon *polygon = first;
  for (int turns = 0; turns < MOST_POLYGONS_AT_A_CORNER; turns++) {
    nav_edge *edge = polygon->edges, *end = edge + polygon->edge_count;
    while (edge < end && !spot_equal(backward ? edge->to : edge->from, spot)) edge++;
    if (edge == end || edge->beyond == first) return NULL;
    if (!edge->beyond) return edge;
    polygon = edge->beyond;
  }
  return NULL;
}

void nav_find_corners(nav_tile *tile) {
  for (size_t i = 0; i < tile->polygon_count; i++) {
    nav_polygon *polygon = &tile->polygons[i];
    polygon->has_corners = false;
    for (nav_edge *edge = polygon->edges; edge < polygon->edges + polygon->edge_count; edge++) {
      nav_edge *after = wall_at(polygon, edge->from, false),
               *before = after ? wall_at(polygon, edge->from, true) : NULL;
      bool juts = before && spot_cross(spot_sub(after->to, edge->from), spot_sub(before->from, edge->from)) < 0;
      edge->corner = juts ? after : NULL;
      polygon->has_corners |= juts;
      if (juts) after->wall_before = before->from;
    }
  }
}
