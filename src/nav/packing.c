// A baked tile's polygons as bytes. What is read must be fit to search: convex, inside the tile, and joined both ways.
#include "nav/mesh.h"

// How a side is written: one of these, or this many more than the polygon beyond it.
enum { SIDE_WALL, SIDE_SEAM, FIRST_SIDE_BEYOND };

#define MOST_METRES (4 * LOPE_MAX_COORDINATE)

static size_t seam_cells(const nav_polygon *polygon, int side) {
  return (size_t)spot_distance(nav_corner(polygon, side), nav_corner(polygon, side + 1));
}

// Most corners of triangles are the polygon's own.
static void pack_triangle_corner(const nav_polygon *polygon, lope_vec3 corner, bytes_writer *out) {
  int own = 0;
  while (own < polygon->corner_count && !point_equal(polygon->corners[own], corner)) own++;
  bytes_put_count(out, (uint64_t)own);
  if (own == polygon->corner_count) bytes_put_point(out, corner);
}

static void pack_polygon(const nav_tile *tile, const nav_polygon *polygon, bytes_writer *out) {
  bytes_put_count(out, (uint64_t)polygon->corner_count);
  for (int i = 0; i < polygon->corner_count; i++) {
    bytes_put_count(out, (uint64_t)(polygon->corners[i].x - tile->area.min.x));
    bytes_put_count(out, (uint64_t)(polygon->corners[i].z - tile->area.min.z));
    bytes_put_double(out, polygon->corners[i].y);
  }
  for (int i = 0; i < polygon->corner_count; i++) {
    uint32_t side = polygon->sides[i];
    bytes_put_count(out, side == NAV_WALL ? SIDE_WALL : side == NAV_SEAM ? SIDE_SEAM : FIRST_SIDE_BEYOND + side);
    for (size_t cell = 0; side == NAV_SEAM && cell < seam_cells(polygon, i); cell++)
      bytes_put_float(out, tile->crossings[polygon->first_crossings[i] + cell]);
  }
  bytes_put_double(out, polygon->blur);
  bytes_put_count(out, polygon->triangle_count);
  for (size_t i = 0; i < 3 * polygon->triangle_count; i++)
    pack_triangle_corner(polygon, tile->triangles[polygon->first_triangle + i / 3][i % 3], out);
}

void nav_pack_polygons(const nav_tile *tile, bytes_writer *out) {
  size_t opened = nav_open_entry(out, tile->key);
  bytes_put_count(out, tile->polygon_count);
  for (size_t i = 0; i < tile->polygon_count; i++) pack_polygon(tile, &tile->polygons[i], out);
  nav_close_entry(out, opened);
}

// ---- Reading

static bool is_convex(const nav_polygon *polygon) {
  bool has_area = false;
  for (int i = 0; i < polygon->corner_count; i++) {
    nav_spot from = nav_corner(polygon, i), way = spot_sub(nav_corner(polygon, i + 1), from);
    for (int k = 1; k < polygon->corner_count; k++) {
      double inward = spot_cross(way, spot_sub(nav_corner(polygon, i + k), from));
      if (inward < 0 || spot_equal(nav_corner(polygon, i + k), from)) return false;
      has_area |= inward > 0;
    }
  }
  return has_area;
}

static bool unpack_side(nav_mesh *mesh, nav_tile *tile, nav_polygon *polygon, int index, bytes_reader *in) {
  uint32_t side = (uint32_t)bytes_get_count(in, INT32_MAX);
  polygon->sides[index] = side == SIDE_WALL ? NAV_WALL : side == SIDE_SEAM ? NAV_SEAM : side - FIRST_SIDE_BEYOND;
  if (side != SIDE_SEAM) return true;
  nav_spot way = spot_sub(nav_corner(polygon, index + 1), nav_corner(polygon, index));
  size_t end = tile->crossing_count + seam_cells(polygon, index);
  if ((way.x != 0 && way.z != 0) ||
      !nav_had_memory(
          mesh, memory_reserve(mesh->memory, &tile->crossings, &tile->crossing_capacity, end, sizeof *tile->crossings)))
    return false;
  polygon->first_crossings[index] = (uint32_t)tile->crossing_count;
  while (tile->crossing_count < end) tile->crossings[tile->crossing_count++] = bytes_get_float(in);
  return true;
}

static lope_vec3 unpack_triangle_corner(const nav_polygon *polygon, bytes_reader *in) {
  int own = (int)bytes_get_count(in, (uint64_t)polygon->corner_count);
  lope_vec3 corner = own < polygon->corner_count ? polygon->corners[own] : bytes_get_point(in);
  bytes_expect(in, fabs(corner.y) <= MOST_METRES &&
                       area_meets(area_at((nav_spot){corner.x, corner.z}), nav_surroundings(polygon->tile)));
  return corner;
}

static bool unpack_polygon(nav_mesh *mesh, nav_tile *tile, bytes_reader *in) {
  lope_vec3 corners[RECAST_MAX_SIDES];
  int count = (int)bytes_get_count(in, RECAST_MAX_SIDES);
  for (int i = 0; i < count; i++) {
    corners[i].x = tile->area.min.x + (double)bytes_get_count(in, NAV_TILE_CELLS);
    corners[i].z = tile->area.min.z + (double)bytes_get_count(in, NAV_TILE_CELLS);
    corners[i].y = bytes_get_double(in);
    bytes_expect(in, fabs(corners[i].y) <= MOST_METRES);
  }
  if (in->failed || count < 3) return false;
  nav_polygon *polygon = nav_add_polygon(mesh, tile, corners, count);
  if (!nav_had_memory(mesh, polygon != NULL) || !is_convex(polygon)) return false;
  for (int i = 0; i < count; i++)
    if (!unpack_side(mesh, tile, polygon, i, in)) return false;
  polygon->blur = bytes_get_double(in);
  bytes_expect(in, polygon->blur >= 0 && polygon->blur <= MOST_METRES);
  for (uint64_t left = bytes_get_count(in, in->left); left > 0 && !in->failed; left--) {
    for (int i = 0; i < 3; i++) corners[i] = unpack_triangle_corner(polygon, in);
    if (!nav_had_memory(mesh, nav_add_triangle(mesh, tile, corners[0], corners[1], corners[2]))) return false;
  }
  return !in->failed;
}

static bool leads_back(const nav_tile *tile, size_t own, int side) {
  const nav_polygon *polygon = &tile->polygons[own];
  uint32_t beyond = polygon->sides[side];
  if (beyond >= tile->polygon_count) return beyond == NAV_WALL || beyond == NAV_SEAM;
  const nav_polygon *other = &tile->polygons[beyond];
  for (int i = 0; i < other->corner_count; i++)
    if (other->sides[i] == own && spot_equal(nav_corner(other, i), nav_corner(polygon, side + 1)) &&
        spot_equal(nav_corner(other, i + 1), nav_corner(polygon, side)))
      return true;
  return false;
}

bool nav_unpack_polygons(nav_mesh *mesh, nav_tile *tile, bytes_reader in) {
  for (uint64_t left = bytes_get_count(&in, in.left); left > 0; left--)
    if (!unpack_polygon(mesh, tile, &in)) return false;
  for (size_t i = 0; i < tile->polygon_count; i++)
    for (int side = 0; side < tile->polygons[i].corner_count; side++)
      if (!leads_back(tile, i, side)) return false;
  return !in.failed;
}
