// A mesh: a surface of triangles, each with two sides.
#include "base/error.h"
#include "collide/shapes/mesh_tree.h"

// A triangle thinner than this share of its length has no area that doubles can tell from rounding.
#define THINNEST 1e-12

static lope_vec3 vertex(const double *vertices, size_t index) {
  const double *v = vertices + 3 * index;
  return (lope_vec3){v[0], v[1], v[2]};
}

// Returns the triangle's area, or 0 for one to drop.
static double read_face(const lope_mesh_def *def, size_t triangle, collide_face *face) {
  for (size_t i = 0; i < 3; i++) face->corners[i] = vertex(def->vertices, def->indices[3 * triangle + i]);
  lope_vec3 first = point_sub(face->corners[1], face->corners[0]);
  lope_vec3 second = point_sub(face->corners[2], face->corners[0]);
  lope_vec3 cross = point_cross(first, second);
  double length = point_length(cross);
  if (length <= THINNEST * (point_dot(first, first) + point_dot(second, second)) + 1e-24) return 0;
  double divisor = cross.y < 0 ? -length : length;
  face->normal = (lope_vec3){cross.x / divisor, cross.y / divisor, cross.z / divisor};
  return length / 2;
}

lope_status collide_check_vertices(const double *vertices, size_t count, const char *list, const char *item,
                                   lope_error *error) {
  if (count && !vertices) return error_set(error, LOPE_BAD_ARGUMENT, "%s is NULL", list);
  for (size_t i = 0; i < count; i++) {
    if (!collide_check_point(vertex(vertices, i), "", NULL)) continue;
    char what[64];
    text name = text_in(what, sizeof what);
    text_add(&name, "%s %zu of %zu", item, i + 1, count);
    return collide_check_point(vertex(vertices, i), what, error);
  }
  return LOPE_OK;
}

static lope_status check_def(const lope_mesh_def *def, lope_error *error) {
  if (def->triangle_count > COLLIDE_MESH_MAX_TRIANGLES)
    return error_set(error, LOPE_OVER_LIMIT, "the mesh has %zu triangles; the limit is %zu", def->triangle_count,
                     COLLIDE_MESH_MAX_TRIANGLES);
  lope_status status = collide_check_vertices(def->vertices, def->vertex_count, "vertices", "vertex", error);
  if (status) return status;
  if (def->triangle_count && !def->indices) return error_set(error, LOPE_BAD_ARGUMENT, "indices is NULL");
  for (size_t i = 0; i < 3 * def->triangle_count; i++)
    if (def->indices[i] >= def->vertex_count)
      return error_set(error, LOPE_BAD_ARGUMENT,
                       "triangle %zu of %zu: index %u (counting from 0) is out of range for %zu vertices", i / 3 + 1,
                       def->triangle_count, (unsigned)def->indices[i], def->vertex_count);
  return LOPE_OK;
}

// The faces of a closed mesh that is wound one way cancel each other out, and the sign of its volume tells which way.
static void measure(const lope_mesh_def *def, collide_mesh *mesh, collide_tree_item *items) {
  collide_shape *shape = &mesh->shape;
  collide_face face;
  lope_vec3 fronts = {0, 0, 0}, moment = {0, 0, 0};
  double volume = 0;
  for (uint32_t i = 0; i < def->triangle_count; i++) {
    double area = read_face(def, i, &face);
    if (area == 0) continue;
    collide_bounds bounds = bounds_of_triangle(face.corners);
    if (!mesh->count) shape->bounds = bounds, mesh->origin = bounds.min;
    shape->bounds = bounds_join(shape->bounds, bounds);
    shape->area += area;
    items[mesh->count] = (collide_tree_item){collide_tree_narrow(bounds, mesh->origin), i, mesh->count};
    mesh->count++;
    lope_vec3 front = collide_face_front(&face),
              sum = point_add(point_add(face.corners[0], face.corners[1]), face.corners[2]);
    lope_vec3 middle = point_sub(point_scale(sum, 1.0 / 3), mesh->origin);
    fronts = point_add(fronts, front);
    moment = point_along(moment, middle, area);
    volume += point_dot(front, middle) / 6;
  }
  shape->triangle_count = mesh->count;
  shape->dropped_count = def->triangle_count - mesh->count;
  if (!mesh->count) return;
  mesh->middle = point_along(mesh->origin, moment, 1 / shape->area);
  if (point_length(fronts) < 1e-6 * shape->area && fabs(volume) > 1e-6 * shape->area)
    shape->winding = volume > 0 ? 1 : -1;
}

// `surfaces` are in the def's order.
static bool build(const lope_allocator *memory, const lope_mesh_def *def, const uint16_t *surfaces,
                  collide_tree_item *items, collide_mesh *mesh) {
  measure(def, mesh, items);
  if (!mesh->count) return true;
  if (!collide_tree_build(memory, mesh, items)) return false;
  mesh->faces = memory_new_large(memory, mesh->count, sizeof *mesh->faces);
  mesh->places = memory_new_large(memory, mesh->count, sizeof *mesh->places);
  if (surfaces) mesh->surfaces = memory_new(memory, mesh->count, sizeof *mesh->surfaces);
  if (!mesh->faces || !mesh->places || (surfaces && !mesh->surfaces)) return false;
  for (uint32_t i = 0; i < mesh->count; i++) {
    read_face(def, items[i].given, &mesh->faces[i]);
    mesh->places[items[i].kept] = i;
    if (surfaces) mesh->surfaces[i] = surfaces[items[i].given];
  }
  return true;
}

lope_status collide_mesh_create(const lope_allocator *memory, const lope_mesh_def *def, collide_shape **shape,
                                lope_error *error) {
  lope_status status = check_def(def, error);
  if (status) return status;
  collide_mesh *mesh = collide_shape_new(memory, &collide_mesh_type, sizeof *mesh);
  if (!mesh) return error_no_memory(error);
  uint16_t *surfaces;
  status = collide_take_surfaces(memory, &mesh->shape, def->surfaces, def->surface_count, def->surface_of,
                                 def->triangle_count, &surfaces, error);
  collide_tree_item *items = status ? NULL : memory_new_large(memory, def->triangle_count, sizeof *items);
  if (!status && !(items && build(memory, def, surfaces, items, mesh))) status = error_no_memory(error);
  memory_free(memory, items);
  memory_free(memory, surfaces);
  return collide_shape_finish(memory, &mesh->shape, status, shape);
}

void collide_mesh_free(const lope_allocator *memory, collide_shape *shape) {
  const collide_mesh *mesh = (collide_mesh *)shape;
  memory_free(memory, mesh->faces);
  memory_free(memory, mesh->surfaces);
  memory_free(memory, mesh->places);
  memory_free(memory, mesh->nodes);
}

static void offer(const collide_mesh *mesh, uint32_t face, collide_search *search) {
  uint32_t surface = collide_mesh_surface(mesh, face);
  if (!collide_sieve_passes(&search->sieve, surface)) search->take(search, &mesh->faces[face], surface);
}

void collide_mesh_faces(const collide_shape *shape, collide_search *search) {
  const collide_mesh *mesh = (const collide_mesh *)shape;
  if (search->tolerance == 0) { // for drawing, all of them in the order in which they were given
    for (uint32_t i = 0; i < mesh->count; i++) offer(mesh, mesh->places[i], search);
    return;
  }
  collide_mesh_walk walk;
  collide_mesh_begin(&walk, mesh, search->bounds);
  uint32_t faces[COLLIDE_MESH_BATCH];
  for (size_t count; !search->done && (count = collide_mesh_next(&walk, faces));)
    for (size_t i = 0; i < count; i++) offer(mesh, faces[i], search);
}

void collide_mesh_write(const collide_shape *shape, bytes_writer *out) {
  const collide_mesh *mesh = (const collide_mesh *)shape;
  collide_write_surfaces(shape, out);
  bytes_put_count(out, mesh->count);
  for (uint32_t i = 0; i < mesh->count; i++) {
    for (int k = 0; k < 3; k++) bytes_put_point(out, mesh->faces[mesh->places[i]].corners[k]);
    if (shape->surface_count) bytes_put_count(out, mesh->surfaces[mesh->places[i]]);
  }
}

static lope_status read_mesh(const collide_shape_type *type, bytes_reader *in, memory_arena *arena,
                             collide_shape **shape, lope_error *error) {
  (void)type;
  lope_mesh_def def = {0};
  def.surfaces = collide_read_surfaces(in, arena, &def.surface_count);
  size_t count = def.triangle_count = (size_t)bytes_get_count(in, in->left / sizeof(lope_vec3[3]));
  double *vertices = memory_arena_new(arena, count, 9 * sizeof *vertices);
  uint32_t *indices = memory_arena_new(arena, count, 3 * sizeof *indices);
  uint32_t *surface_of = memory_arena_new(arena, count, sizeof *surface_of);
  if (!vertices || !indices || !surface_of) return error_no_memory(error);
  for (size_t i = 0; i < count; i++) {
    for (size_t k = 9 * i; k < 9 * i + 9; k++) vertices[k] = bytes_get_double(in);
    for (size_t k = 3 * i; k < 3 * i + 3; k++) indices[k] = (uint32_t)k;
    if (def.surface_count) surface_of[i] = bytes_get_id(in);
  }
  def.vertices = vertices;
  def.vertex_count = 3 * count;
  def.indices = indices;
  def.surface_of = def.surface_count ? surface_of : NULL;
  return collide_mesh_create(arena->memory, &def, shape, error);
}

const collide_shape_type collide_mesh_type = {LOPE_SHAPE_MESH,   collide_mesh_faces, collide_mesh_cast, NULL,
                                              collide_mesh_free, collide_mesh_write, read_mesh};
