// From the colliders over one square to its polygons.
#include "base/digest.h"
#include "nav/field.h"

#define KEY_WORK 5
#define FACES_A_UNIT 12 // of work
#define BAKING_WORK 300
#define SPANS_A_UNIT 10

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

typedef struct keying {
  uint64_t sum;
  int64_t count;
} keying;

static bool add_to_key(void *user, const nav_face *face) {
  keying *k = user;
  k->sum += nav_digest_face(face);
  k->count++;
  return true;
}

uint64_t nav_key_of(nav_mesh *mesh, const nav_tile *tile) {
  keying k = {0};
  if (!tile->plain) nav_each_face(mesh, outline_column(mesh, nav_surroundings(tile)), add_to_key, &k);
  for (const nav_floor *f = tile->floors; tile->plain && f < tile->floors + tile->floor_count; f++)
    k.sum = digest_number(
        digest_point(digest_number(k.sum + 1, f->area.min.x), (lope_vec3){f->area.min.z, f->area.max.x, f->area.max.z}),
        f->y);
  mesh->allowance -= KEY_WORK + k.count / FACES_A_UNIT;
  return digest_seal(digest_point(mesh->bake_seed, (lope_vec3){tile->area.min.x, tile->plain, tile->area.min.z}),
                     k.sum) |
         1;
}

bool nav_bake(nav_mesh *mesh, nav_tile *tile) {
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
  mesh->allowance -= BAKING_WORK + field->firsts[FIELD_COLUMNS] / SPANS_A_UNIT;
  mesh->bakes++;
  field_find_footing(field);
  field_open_narrows(field);
  return field_make_polygons(field, tile);
}

void nav_end_baking(nav_mesh *mesh) {
  nav_field *field = mesh->field;
  if (!field) return;
  void *const blocks[] = {field->spans, field->planes,         field->pieces, field->sorted,
                          field->runs,  (void *)field->solids, field};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(mesh->memory, blocks[i]);
  mesh->field = NULL;
}
