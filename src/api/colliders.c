// lope.h: adding, moving, editing and reading colliders.
#include "api/api.h"
#include "collide/drawing.h"
#include "collide/edits.h"
#include "collide/shapes/convex.h"
#include "collide/shapes/grid.h"
#include "collide/shapes/heightfield.h"
#include "collide/shapes/round.h"

static lope_status find_collider(lope_world *world, lope_collider handle, const collide_collider **collider) {
  if (!world) return LOPE_BAD_ARGUMENT;
  *collider = collide_find(world->stage.scene, handle.id);
  return *collider ? LOPE_OK : api_stale(world, "collider", handle.id);
}

// ---- Adding

// From any collider's def.
#define PLACEMENT(def, place, scale)                                                                                   \
  (&(collide_placement){{(def)->place, (def)->rotation},                                                               \
                        scale,                                                                                         \
                        {(def)->tags, (def)->tag_count},                                                               \
                        (def)->parent.id,                                                                              \
                        (def)->one_way,                                                                                \
                        (def)->surface_velocity,                                                                       \
                        (def)->mass})

static const lope_vec3 UNSCALED = {1, 1, 1};

static lope_status add(lope_world *world, collide_shape *shape, const collide_placement *placement, uint32_t *id) {
  return collide_add(world->stage.scene, shape, placement, id, &world->error);
}

lope_status api_collider_add_box(lope_world *world, const lope_box_def *def, uint32_t *id) {
  API_TRY(collide_check_point(def->center, "center", &world->error));
  API_TRY(collide_check_size(def->size, &world->error));
  return add(world, collide_unit_box(), PLACEMENT(def, center, def->size), id);
}

lope_status api_collider_add_mesh(lope_world *world, const lope_mesh_def *def, uint32_t *id) {
  collide_shape *shape;
  API_TRY(collide_mesh_create(&world->memory, def, &shape, &world->error));
  return add(world, shape, PLACEMENT(def, position, UNSCALED), id);
}

static lope_status add_round(lope_world *world, const collide_shape_type *type, double radius, double height,
                             const collide_placement *placement, uint32_t *id) {
  collide_shape *shape;
  API_TRY(collide_check_point(placement->pose.position, "center", &world->error));
  API_TRY(collide_round_create(&world->memory, type, radius, height, &shape, &world->error));
  return add(world, shape, placement, id);
}

lope_status api_collider_add_sphere(lope_world *world, const lope_sphere_def *def, uint32_t *id) {
  return add_round(world, &collide_sphere_type, def->radius, 0, PLACEMENT(def, center, UNSCALED), id);
}

lope_status api_collider_add_capsule(lope_world *world, const lope_capsule_def *def, uint32_t *id) {
  return add_round(world, &collide_capsule_type, def->radius, def->height, PLACEMENT(def, center, UNSCALED), id);
}

lope_status api_collider_add_cylinder(lope_world *world, const lope_cylinder_def *def, uint32_t *id) {
  return add_round(world, &collide_cylinder_type, def->radius, def->height, PLACEMENT(def, center, UNSCALED), id);
}

lope_status api_collider_add_convex(lope_world *world, const lope_convex_def *def, uint32_t *id) {
  collide_shape *shape;
  API_TRY(collide_convex_create(&world->memory, def->points, def->point_count, &shape, &world->error));
  return add(world, shape, PLACEMENT(def, position, UNSCALED), id);
}

lope_status api_collider_add_instance(lope_world *world, const lope_instance_def *def, uint32_t *id) {
  const collide_collider *of;
  API_TRY(find_collider(world, def->of, &of));
  lope_vec3 scale = def->scale;
  if (!(scale.x > 0 && scale.y > 0 && scale.z > 0))
    return error_set(&world->error, LOPE_BAD_ARGUMENT, "scale (%g, %g, %g) must be above 0 each way", scale.x, scale.y,
                     scale.z);
  // A recording must name this one, as the bytes of a shape do not tell which of its cells have changed.
  if (of->shape->cells) of->shape->recorded_with = of->id;
  return add(world, collide_shape_share(of->shape), PLACEMENT(def, position, point_times(of->scale, scale)), id);
}

lope_status api_collider_add_heightfield(lope_world *world, const lope_heightfield_def *def, uint32_t *id) {
  collide_shape *shape;
  API_TRY(collide_heightfield_create(&world->memory, def, &shape, &world->error));
  return add(world, shape, PLACEMENT(def, position, UNSCALED), id);
}

lope_status api_collider_add_grid(lope_world *world, const lope_grid_def *def, uint32_t *id) {
  collide_shape *shape;
  API_TRY(collide_grid_create(&world->memory, def, &shape, &world->error));
  return add(world, shape, PLACEMENT(def, position, UNSCALED), id);
}

lope_status api_collider_remove(lope_world *world, lope_collider handle) {
  return api_remove(world, (lope_thing){LOPE_HANDLE_COLLIDER, handle.id});
}

// ---- Moving

static lope_status take_pose(lope_world *world, lope_collider collider, lope_vec3 position, const lope_quat *rotation,
                             lope_pose *pose) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  *pose = (lope_pose){position, rotation ? *rotation : collide_own_poses(found).target.rotation};
  API_TRY(collide_check_pose(pose, &world->error));
  return collide_allow_motion(world->stage.scene, collider.id) ? LOPE_OK : error_no_memory(&world->error);
}

// A move to where it is going anyway changes nothing, and takes no room in a recording.
lope_status lope_collider_move(lope_world *world, lope_collider handle, lope_vec3 position, const lope_quat *rotation) {
  API_TRY(api_may_change(world));
  lope_pose pose;
  API_TRY(take_pose(world, handle, position, rotation, &pose));
  collide_scene *scene = world->stage.scene;
  if (world->persistence.recorder &&
      digest_pose(0, pose) != digest_pose(0, collide_own_poses(collide_find(scene, handle.id)).target))
    recorder_note_move(world, handle.id, (lope_pose){position, recorder_optional_rotation(rotation)});
  collide_move(scene, handle.id, pose);
  return LOPE_OK;
}

lope_status api_collider_teleport(lope_world *world, lope_collider handle, lope_vec3 position,
                                  const lope_quat *rotation) {
  lope_pose pose;
  API_TRY(take_pose(world, handle, position, rotation, &pose));
  collide_teleport(world->stage.scene, handle.id, pose);
  return LOPE_OK;
}

lope_status api_collider_set_surface_velocity(lope_world *world, lope_collider handle, lope_vec3 velocity) {
  API_TRY(find_collider(world, handle, &(const collide_collider *){0}));
  API_TRY(collide_check_belt(velocity, &world->error));
  if (!collide_allow_motion(world->stage.scene, handle.id)) return error_no_memory(&world->error);
  collide_set_belt(world->stage.scene, handle.id, velocity);
  return LOPE_OK;
}

// ---- Cells and heights

static lope_status find_cells(lope_world *world, lope_collider handle, lope_shape kind, const collide_shape **shape) {
  const collide_collider *found;
  API_TRY(find_collider(world, handle, &found));
  *shape = found->shape;
  if (found->shape->type->kind == kind) return LOPE_OK;
  error_set(&world->error, LOPE_BAD_ARGUMENT, "collider %u is not a %s", handle.id,
            kind == LOPE_SHAPE_GRID ? "grid" : "heightfield");
  return LOPE_BAD_ARGUMENT;
}

static lope_status find_cell(lope_world *world, const collide_shape *grid, uint32_t x, uint32_t y, uint32_t z,
                             size_t *cell) {
  const uint32_t *count = grid->cells->count;
  *cell = ((size_t)z * count[1] + y) * count[0] + x;
  if (x < count[0] && y < count[1] && z < count[2]) return LOPE_OK;
  return error_set(&world->error, LOPE_BAD_ARGUMENT,
                   "cell (%u, %u, %u) is out of range: they run from (0, 0, 0) to (%u, %u, %u)", x, y, z, count[0] - 1,
                   count[1] - 1, count[2] - 1);
}

static lope_status edit(lope_world *world, lope_collider handle, collide_patch patch) {
  return collide_edit(world->stage.scene, handle.id, &patch) ? LOPE_OK : error_no_memory(&world->error);
}

lope_status lope_collider_cell(lope_world *world, lope_collider grid, uint32_t x, uint32_t y, uint32_t z,
                               uint32_t *kind) {
  const collide_shape *shape;
  size_t cell;
  API_TRY(find_cells(world, grid, LOPE_SHAPE_GRID, &shape));
  API_TRY(api_need(world, kind, "the result"));
  API_TRY(find_cell(world, shape, x, y, z, &cell));
  *kind = collide_grid_of(shape)->cells[cell];
  return LOPE_OK;
}

lope_status api_collider_set_cell(lope_world *world, lope_collider handle, uint32_t x, uint32_t y, uint32_t z,
                                  uint32_t kind) {
  const collide_shape *shape;
  size_t cell;
  API_TRY(find_cells(world, handle, LOPE_SHAPE_GRID, &shape));
  API_TRY(find_cell(world, shape, x, y, z, &cell));
  if (kind > shape->surface_count)
    return error_set(&world->error, LOPE_BAD_ARGUMENT,
                     "kind %u is out of range: the grid's run from 1 to %u, and 0 is empty", kind,
                     shape->surface_count);
  return edit(world, handle, (collide_patch){cell, 1, 1, .bytes = &(uint8_t){(uint8_t)kind}});
}

lope_status api_collider_set_cells(lope_world *world, lope_collider handle, const void *kinds, size_t size) {
  const collide_shape *shape;
  API_TRY(find_cells(world, handle, LOPE_SHAPE_GRID, &shape));
  const uint32_t *count = shape->cells->count;
  if (size != collide_cell_total(shape->cells))
    return error_set(&world->error, LOPE_BAD_ARGUMENT, "the list has %zu cells, and the grid %zu (%u by %u by %u)",
                     size, collide_cell_total(shape->cells), count[0], count[1], count[2]);
  API_TRY(api_need(world, kinds, "the list"));
  const uint8_t *bytes = kinds;
  for (size_t i = 0; i < size; i++)
    if (bytes[i] > shape->surface_count)
      return error_set(&world->error, LOPE_BAD_ARGUMENT,
                       "cell (%zu, %zu, %zu): kind %u is out of range: the grid's run from 1 to %u, and 0 is empty",
                       i % count[0], i / count[0] % count[1], i / count[0] / count[1], bytes[i], shape->surface_count);
  return edit(world, handle, (collide_patch){0, count[0], size, .bytes = bytes});
}

static lope_status find_patch(lope_world *world, const collide_shape *field, uint32_t column, uint32_t row,
                              size_t columns, size_t rows, size_t *first) {
  const uint32_t *count = field->cells->count;
  *first = (size_t)row * count[0] + column;
  uint64_t last_column = (uint64_t)column + columns - 1, last_row = (uint64_t)row + rows - 1;
  if (last_column < count[0] && last_row < count[2]) return LOPE_OK;
  return error_set(&world->error, LOPE_BAD_ARGUMENT,
                   "column %llu, row %llu is out of range: they run from 0 to %u and %u",
                   (unsigned long long)last_column, (unsigned long long)last_row, count[0] - 1, count[2] - 1);
}

lope_status lope_collider_height(lope_world *world, lope_collider heightfield, uint32_t column, uint32_t row,
                                 double *height) {
  const collide_shape *shape;
  size_t sample;
  API_TRY(find_cells(world, heightfield, LOPE_SHAPE_HEIGHTFIELD, &shape));
  API_TRY(api_need(world, height, "the result"));
  API_TRY(find_patch(world, shape, column, row, 1, 1, &sample));
  *height = shape->cells->type->get(shape, sample);
  return LOPE_OK;
}

lope_status api_collider_set_heights(lope_world *world, lope_collider handle, uint32_t column, uint32_t row,
                                     uint32_t columns, const double *heights, size_t height_count) {
  const collide_shape *shape;
  size_t first;
  API_TRY(find_cells(world, handle, LOPE_SHAPE_HEIGHTFIELD, &shape));
  API_TRY(collide_check_heights(heights, height_count, columns, &world->error));
  if (!height_count) return LOPE_OK;
  API_TRY(find_patch(world, shape, column, row, columns, height_count / columns, &first));
  return edit(world, handle, (collide_patch){first, columns, height_count, heights});
}

// ---- Reading

lope_status lope_collider_get(lope_world *world, lope_collider collider, lope_collider_info *info, size_t size) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  const collide_shape *shape = found->shape;
  lope_vec3 scale = found->scale;
  lope_collider_info own = {.pose = found->pose,
                            .render_pose = collide_blend_pose(collide_previous(found), found->pose, world_blend(world)),
                            .min = found->bounds.min,
                            .max = found->bounds.max,
                            .triangle_count = shape->triangle_count,
                            .dropped_count = shape->dropped_count,
                            .area = shape->area,
                            .tags = found->tags.names,
                            .tag_count = found->tags.count,
                            .shape = shape->type->kind,
                            .geometry = shape->cells ? shape->cells->digest : 0,
                            .parent = {collide_parent(found)},
                            .one_way = found->one_way,
                            .mass = collide_mass(found)};
  // Exact for a box, and for an even scale.
  if (collide_is_scaled(found))
    own.area = shape->area / 3 * (scale.x * scale.y + scale.y * scale.z + scale.z * scale.x);
  if (shape->cells) memcpy(own.count, shape->cells->count, sizeof own.count);
  if (found->motion) own.surface_velocity = found->motion->surface_velocity;
  return api_give(world, info, size, &own, sizeof own);
}

// The caller's lists, which may be too short. `count` includes the faces that did not fit.
typedef struct face_list {
  double *corners;
  lope_face *faces;
  size_t capacity, count;
} face_list;

static void list_face(void *user, const lope_face *face) {
  face_list *list = user;
  size_t at = list->count++;
  if (at < list->capacity && list->faces) list->faces[at] = *face;
  if (at < list->capacity && list->corners) memcpy(list->corners + 9 * at, face->corners, sizeof face->corners);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the list writes through it
lope_status lope_collider_triangles(lope_world *world, lope_collider collider, double *corners, size_t capacity,
                                    size_t *count) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  API_TRY(api_need_list(world, corners, capacity, count, "corners"));
  *count = found->shape->triangle_count;
  if (capacity > 0) collide_each_drawn_face(found, list_face, &(face_list){corners, NULL, capacity});
  return LOPE_OK;
}

lope_status lope_collider_faces(lope_world *world, lope_collider collider, lope_face *faces, size_t capacity,
                                size_t *count) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  API_TRY(api_need_list(world, faces, capacity, count, "faces"));
  face_list list = {NULL, faces, capacity};
  if (capacity > 0) collide_each_drawn_face(found, list_face, &list);
  list.count = found->shape->triangle_count;
  collide_each_open_face(world->stage.scene, found, list_face, &list);
  *count = list.count;
  for (size_t i = 0; i < list.count && i < capacity; i++) faces[i].tags = collide_surface_tags(found, faces[i].surface);
  return LOPE_OK;
}
