// From the colliders over one square to its polygons.
#include "nav/field.h"

nav_polygon *nav_add_polygon(const nav_mesh *mesh, nav_tile *tile, const lope_vec3 *corners, int count) {
  if (!memory_reserve(mesh->memory, &tile->polygons, &tile->polygon_capacity, tile->polygon_count + 1,
                      sizeof *tile->polygons))
    return NULL;
  nav_polygon *polygon = &tile->polygons[tile->polygon_count++];
  *polygon = (nav_polygon){.corner_count = count, .first_triangle = tile->triangle_count, .tile = tile};
  for (int i = 0; i < count; i++) {
    polygon->corners[i] = corners[i];
    polygon->area = area_join(i ? polygon->area : area_at(nav_corner(polygon, 0)), area_at(nav_corner(polygon, i)));
  }
  return polygon;
}

bool nav_add_triangle(const nav_mesh *mesh, nav_tile *tile, lope_vec3 a, lope_vec3 b, lope_vec3 c) {
  if (!memory_reserve(mesh->memory, (void *)&tile->triangles, &tile->triangle_capacity, tile->triangle_count + 1,
                      sizeof *tile->triangles))
    return false;
  lope_vec3 *corners = tile->triangles[tile->triangle_count++];
  corners[0] = a, corners[1] = b, corners[2] = c;
  tile->polygons[tile->polygon_count - 1].triangle_count++;
  return true;
}

static bool lay_floor(const nav_mesh *mesh, nav_tile *tile, nav_floor floor) {
  nav_spot min = floor.area.min, max = floor.area.max;
  double y = floor.y;
  const lope_vec3 corners[] = {{min.x, y, min.z}, {min.x, y, max.z}, {max.x, y, max.z}, {max.x, y, min.z}};
  const bool seams[] = {min.x == tile->area.min.x, max.z == tile->area.max.z, max.x == tile->area.max.x,
                        min.z == tile->area.min.z};
  nav_polygon *polygon = nav_add_polygon(mesh, tile, corners, 4);
  for (int i = 0; polygon && i < 4; i++) polygon->sides[i] = seams[i] ? NAV_SEAM : NAV_WALL;
  return polygon && nav_add_triangle(mesh, tile, corners[0], corners[1], corners[2]) &&
         nav_add_triangle(mesh, tile, corners[0], corners[2], corners[3]);
}

bool nav_bake(nav_mesh *mesh, nav_tile *tile) {
  tile->polygon_count = tile->triangle_count = tile->crossing_count = 0;
  if (tile->plain) {
    for (int i = 0; i < tile->floor_count; i++)
      if (!lay_floor(mesh, tile, tile->floors[i])) return false;
    return true;
  }
  if (!mesh->field) mesh->field = memory_new(mesh->memory, 1, sizeof *mesh->field);
  nav_field *field = mesh->field;
  if (!field) return false;
  field->mesh = mesh;
  field->square = nav_surroundings(tile);
  if (!field_fill(field)) return false;
  field_find_footing(field);
  field_open_narrows(field);
  return field_make_polygons(field, tile);
}

void nav_end_baking(nav_mesh *mesh) {
  nav_field *field = mesh->field;
  if (!field) return;
  void *const blocks[] = {field->spans, field->planes, field->pieces, field->sorted, field->runs, field};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(mesh->memory, blocks[i]);
  mesh->field = NULL;
}
