// Seeded random geometry for the tests of the scene and the solver, and an allocator that can be made to fail.
#include "shapes.h"

#include <stdlib.h>

#include "collide/drawing.h"

double shapes_random(uint64_t *seed, double low, double high) {
  *seed = *seed * 6364136223846793005u + 1442695040888963407u;
  return low + (high - low) * (double)(*seed >> 11) / 9007199254740992.0;
}

lope_vec3 shapes_point(uint64_t *seed, double reach) {
  double x = shapes_random(seed, -reach, reach), y = shapes_random(seed, -reach, reach);
  return (lope_vec3){x, y, shapes_random(seed, -reach, reach)};
}

lope_pose shapes_pose(uint64_t *seed, double reach) {
  lope_vec3 position = shapes_point(seed, reach), axis = shapes_point(seed, 1);
  lope_pose pose = {position, {axis.x, axis.y, axis.z, shapes_random(seed, -1, 1)}};
  assert_int_equal(collide_check_pose(&pose, NULL), LOPE_OK);
  return pose;
}

lope_status shapes_try_box(collide_scene *scene, const lope_box_def *def, uint32_t *id, lope_error *error) {
  collide_placement placement = {{def->center, def->rotation}, def->size, {def->tags, def->tag_count}};
  lope_status status = collide_check_point(def->center, "center", error);
  if (!status) status = collide_check_size(def->size, error);
  return status ? status : collide_add(scene, collide_unit_box(), &placement, id, error);
}

lope_status shapes_try_mesh(collide_scene *scene, const lope_mesh_def *def, uint32_t *id, lope_error *error) {
  collide_placement placement = {{def->position, def->rotation}, {1, 1, 1}, {def->tags, def->tag_count}};
  collide_shape *shape;
  lope_status status = collide_mesh_create(scene->memory, def, &shape, error);
  return status ? status : collide_add(scene, shape, &placement, id, error);
}

static void keep_face(void *user, const lope_face *face) {
  lope_face **next = user;
  *(*next)++ = *face;
}

void shapes_triangle(const collide_collider *collider, size_t index, lope_vec3 corners[3]) {
  const collide_mesh *mesh = (const collide_mesh *)collider->shape;
  lope_face box[12], *next = box;
  if (collide_is_box(collider)) collide_each_drawn_face(collider, keep_face, (void *)&next);
  memcpy(corners, collide_is_box(collider) ? box[index].corners : mesh->faces[mesh->places[index]].corners,
         sizeof box->corners);
}

void shapes_move(collide_scene *scene, uint32_t id, lope_pose target) {
  assert_true(collide_allow_motion(scene, id));
  collide_move(scene, id, target);
}

uint32_t shapes_add_box(collide_scene *scene, lope_pose pose, lope_vec3 size) {
  uint32_t id = 0;
  lope_box_def def = {.center = pose.position, .size = size, .rotation = pose.rotation};
  assert_int_equal(shapes_try_box(scene, &def, &id, NULL), LOPE_OK);
  return id;
}

uint32_t shapes_add_triangles(collide_scene *scene, lope_pose pose, const lope_vec3 *corners, size_t count) {
  double *vertices = calloc(9 * count, sizeof *vertices);
  uint32_t *indices = calloc(3 * count, sizeof *indices), id = 0;
  for (size_t i = 0; i < 3 * count; i++) {
    indices[i] = (uint32_t)i;
    vertices[3 * i] = corners[i].x, vertices[3 * i + 1] = corners[i].y, vertices[3 * i + 2] = corners[i].z;
  }
  lope_mesh_def def = {sizeof def, vertices, 3 * count, indices, count, pose.position, pose.rotation};
  lope_status status = shapes_try_mesh(scene, &def, &id, NULL);
  free(vertices);
  free(indices);
  assert_int_equal(status, LOPE_OK);
  return id;
}

uint32_t shapes_add_litter(collide_scene *scene, uint64_t *seed, lope_pose pose, size_t count, double reach,
                           double size) {
  lope_vec3 *corners = calloc(3 * count, sizeof *corners);
  for (size_t i = 0; i < count; i++) {
    lope_vec3 middle = shapes_point(seed, reach);
    middle.y /= 4;
    for (size_t corner = 0; corner < 3; corner++)
      corners[3 * i + corner] = point_add(middle, shapes_point(seed, size / 2));
  }
  uint32_t id = shapes_add_triangles(scene, pose, corners, count);
  free(corners);
  return id;
}

static double distance_to_triangle(lope_vec3 point, const lope_vec3 c[3]) {
  lope_vec3 normal = point_cross(point_sub(c[1], c[0]), point_sub(c[2], c[0]));
  double least = HUGE_VAL;
  bool over = true;
  for (int i = 0; i < 3; i++) {
    lope_vec3 edge = point_sub(c[(i + 1) % 3], c[i]), offset = point_sub(point, c[i]);
    double t = fmin(1, fmax(0, point_dot(offset, edge) / point_dot(edge, edge)));
    least = fmin(least, point_length(point_sub(offset, point_scale(edge, t))));
    over &= point_dot(point_cross(edge, offset), normal) >= 0;
  }
  return over ? fabs(point_dot(point_sub(point, c[0]), normal)) / point_length(normal) : least;
}

typedef struct axis {
  lope_vec3 low;
  double length, least;
} axis;

// The distance is convex along the segment.
static void measure(void *user, const collide_collider *collider, const lope_vec3 corners[3]) {
  (void)collider;
  axis *a = user;
  for (double from = 0, to = a->length;;) {
    double early = from + (to - from) / 3, late = to - (to - from) / 3;
    double first = distance_to_triangle(point_add(a->low, (lope_vec3){0, early, 0}), corners);
    double second = distance_to_triangle(point_add(a->low, (lope_vec3){0, late, 0}), corners);
    a->least = fmin(a->least, fmin(first, second));
    if (to - from < 1e-4 || first - (to - from) > a->least) return;
    if (first < second)
      to = late;
    else
      from = early;
  }
}

double shapes_clearance(const collide_scene *scene, lope_vec3 low, double length, double reach) {
  axis a = {low, length, reach};
  collide_bounds bounds = bounds_grow(bounds_at(low), reach);
  bounds.max.y += length;
  collide_each_triangle(scene, NULL, bounds, measure, &a);
  return a.least;
}

static void *reallocate(void *user, void *block, size_t size) {
  shapes_memory *memory = user;
  if (size == 0) {
    memory->live--;
    free(block);
    return NULL;
  }
  memory->calls++;
  if (memory->allowed == 0) return NULL;
  memory->allowed -= memory->allowed > 0;
  memory->live += !block;
  return realloc(block, size);
}

void shapes_memory_init(shapes_memory *memory, long allowed) {
  *memory = (shapes_memory){{reallocate, memory}, allowed, 0, 0};
}

void shapes_check_near(double got, double wanted, double slack, const char *file, int line) {
  if (fabs(got - wanted) <= slack) return;
  print_error("%.9g, wanted %.9g within %g\n", got, wanted, slack);
  _fail(file, line);
}
