// Finds where a point in the world lies on the mesh.
#include "nav/flood.h"

#define INSIDE_CELLS 0.03125
#define SPOT_GRAIN 1024

// A line of sight ends this short of its target, which may lie on a surface.
#define SIGHT_GAP_METRES 0.02

// Of the triangle that the spot is deepest in, since one on the polygon's rim may be just outside them all.
double nav_height_at(const nav_polygon *polygon, nav_spot spot) {
  double y = polygon->corners[0].y, deepest = -HUGE_VAL;
  for (size_t i = 0; i < polygon->triangle_count && deepest < 0; i++) {
    const lope_vec3 *t = polygon->tile->triangles[polygon->first_triangle + i];
    nav_spot u = {t[1].x - t[0].x, t[1].z - t[0].z}, v = {t[2].x - t[0].x, t[2].z - t[0].z};
    nav_spot offset = {spot.x - t[0].x, spot.z - t[0].z};
    double area = spot_cross(u, v);
    if (fabs(area) < 1e-3) continue;
    double along_u = spot_cross(offset, v) / area, along_v = spot_cross(u, offset) / area;
    double depth = bounds_lesser(bounds_lesser(along_u, along_v), 1 - along_u - along_v);
    if (depth <= deepest) continue;
    deepest = depth;
    y = t[0].y + along_u * (t[1].y - t[0].y) + along_v * (t[2].y - t[0].y);
  }
  return y;
}

static nav_spot nearest_in(const nav_polygon *polygon, nav_spot spot) {
  nav_spot nearest = spot;
  double least = HUGE_VAL;
  for (int i = 0; i < polygon->corner_count; i++) {
    nav_spot from = nav_corner(polygon, i), to = nav_corner(polygon, i + 1);
    if (spot_cross(spot_sub(to, from), spot_sub(spot, from)) > 0) continue;
    nav_spot on_side = spot_on_segment(spot, from, to), gap = spot_sub(on_side, spot);
    if (spot_dot(gap, gap) >= least) continue;
    least = spot_dot(gap, gap);
    nearest = on_side;
  }
  return nearest;
}

static nav_spot rounded(nav_spot spot) {
  return (nav_spot){floor(spot.x * SPOT_GRAIN + 0.5) / SPOT_GRAIN, floor(spot.z * SPOT_GRAIN + 0.5) / SPOT_GRAIN};
}

// Rounds a spot so that tests on it are exact, and keeps it off the polygon's rim. Rounding can take it out of the tip
// of a sliver, and into a wall, so it goes as far toward the middle as it must.
static nav_spot settle_in(const nav_polygon *polygon, nav_spot spot, bool on_rim) {
  nav_spot inward = {0, 0}, settled = rounded(spot);
  if (!on_rim && nav_polygon_holds(polygon, settled)) return settled;
  for (int i = 0; i < polygon->corner_count; i++)
    inward = spot_along(inward, spot_sub(nav_corner(polygon, i), spot), 1.0 / polygon->corner_count);
  double to_middle = sqrt(spot_dot(inward, inward)), cells = INSIDE_CELLS;
  while (cells < to_middle) {
    settled = rounded(spot_along(spot, inward, cells / to_middle));
    if (nav_polygon_holds(polygon, settled)) break;
    cells *= 2;
  }
  return settled;
}

typedef struct locating {
  nav_mesh *mesh;
  lope_vec3 point;
  nav_reach reach;
  nav_spot spot;
  nav_area area;
  nav_place best;
  double score;
  size_t tile_count;
} locating;

static bool is_seen(const locating *l, nav_place place) {
  const solver_hull *hull = &l->mesh->hull;
  lope_vec3 eye = nav_point_of(l->mesh, place.spot, place.y + hull->height / 2), target = l->point;
  target.y = bounds_greater(target.y, place.y + hull->step_height) + SIGHT_GAP_METRES;
  lope_vec3 way = point_sub(target, eye);
  lope_hit hit;
  return !collide_raycast(&l->mesh->still, eye, way, &hit) || hit.distance >= point_length(way) - SIGHT_GAP_METRES;
}

// Whether the part of the hull above a step can go straight there, and then down.
static bool is_walked_to(const locating *l, nav_place place) {
  solver_context context = {.scene = &l->mesh->still, .scratch = l->mesh->scratch};
  solver_hull hull = l->mesh->hull;
  hull.radius *= 0.9f;
  hull.height = glm_max(hull.height - hull.step_height, 2 * hull.radius);
  lope_vec3 from = point_offset(l->point, vec_new(0, hull.step_height, 0));
  lope_vec3 above = nav_point_of(l->mesh, place.spot, from.y);
  solver_hit hit;
  return !solver_sweep(&context, &hull, from, point_between(from, above), &hit) &&
         (place.y >= l->point.y ||
          !solver_sweep(&context, &hull, above, vec_new(0, (float)(place.y - l->point.y), 0), &hit));
}

static void try_polygon(locating *l, nav_polygon *polygon) {
  nav_place place = {polygon, nearest_in(polygon, l->spot), 0};
  double aside = spot_distance(place.spot, l->spot) * l->mesh->cell;
  if (aside > l->reach.aside || aside >= l->score) return;
  place.y = nav_height_at(polygon, place.spot);
  double below = l->point.y - place.y;
  if (below > l->reach.below + polygon->blur || -below > l->reach.above + polygon->blur) return;
  // The mesh's heights are only as good as a step.
  double score = aside + bounds_greater(fabs(below) - l->mesh->hull.step_height, 0);
  if (score >= l->score) return;
  // Within the blur, the point's own height is the better guess.
  if (polygon->blur > 0 && score > aside) place.y += bounds_clamp(below, -polygon->blur, polygon->blur);
  if (score > 0 && l->reach.sight == NAV_SEEN && !is_seen(l, place)) return;
  if (l->reach.sight == NAV_WALKED_TO && !is_walked_to(l, place)) return;
  if (l->reach.flood && !nav_flood_reaches(l->reach.flood, place)) return;
  l->best = place;
  l->score = score;
}

static void try_tile(void *user, nav_tile *tile) {
  locating *l = user;
  if (!tile->plain && ++l->tile_count > NAV_MOST_TILES) l->mesh->status = LOPE_OVER_LIMIT;
  if (!nav_need_polygons(l->mesh, tile)) return;
  for (size_t i = 0; i < tile->polygon_count && l->score > 0; i++)
    if (area_meets(tile->polygons[i].area, l->area)) try_polygon(l, &tile->polygons[i]);
}

static void look_within(locating *l, double aside) {
  l->reach.aside = aside;
  l->area = area_grow(area_at(l->spot), aside / l->mesh->cell);
  l->tile_count = 0;
  if (l->reach.within)
    try_tile(l, l->reach.within);
  else
    nav_each_tile(l->mesh, l->area, try_tile, l);
}

nav_place nav_locate(nav_mesh *mesh, lope_vec3 point, nav_reach reach) {
  nav_spot spot = nav_spot_of(mesh, point);
  locating l = {mesh, point, reach, spot, area_at(spot), .score = HUGE_VAL};
  // Most points lie right on the mesh, which is quick to see. Nor is a wide reach baked if something is near.
  look_within(&l, 0);
  while (l.reach.aside < bounds_lesser(reach.aside, l.score) && !mesh->status)
    look_within(&l, bounds_lesser(reach.aside, bounds_greater(2 * l.reach.aside, NAV_TILE_CELLS * mesh->cell)));
  if (mesh->status) return (nav_place){0};
  if (l.best.polygon) l.best.spot = settle_in(l.best.polygon, l.best.spot, !spot_equal(l.best.spot, spot));
  return l.best;
}
