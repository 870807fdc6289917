// Adds one thing from the table that lua/lope/scene/scene.lua has checked and placed.
#include <string.h>

#include "api/scenes.h"
#include "collide/shapes/convex.h"
#include "collide/shapes/grid.h"
#include "collide/shapes/round.h"
#include "collide/tracks.h"

static const lope_vec3 ZERO = {0, 0, 0}, ONE = {1, 1, 1};

// A list for which there is no room reads as empty, and fails the whole at the end.
typedef struct reading {
  lope_world *world;
  mapping *run;
  bool failed;
} reading;

static void *room(reading *r, size_t *count, size_t size) {
  void *items = *count ? mapping_room(r->run, *count, size) : NULL;
  r->failed |= *count && !items;
  if (!items) *count = 0;
  return items;
}

static lope_tags strings_in(reading *r, const lope_data *list) {
  size_t count = list && list->type == LOPE_DATA_LIST ? list->count : 0;
  const char **strings = (const char **)room(r, &count, sizeof *strings);
  for (size_t i = 0; i < count; i++)
    strings[i] = list->items[i].type == LOPE_DATA_STRING ? list->items[i].string : NULL;
  return (lope_tags){strings, count};
}

static lope_tags tags_of(reading *r, const lope_data *table) { return strings_in(r, data_find(table, "tags")); }

// What is out of range stays so, for the shape to refuse.
static uint32_t whole(double number) { return number >= 0 && number < UINT32_MAX ? (uint32_t)number : UINT32_MAX; }

static uint32_t *wholes_of(reading *r, lope_data list, double least) {
  uint32_t *wholes = room(r, &list.count, sizeof *wholes);
  for (size_t i = 0; i < list.count; i++) wholes[i] = whole(list.numbers[i] - least);
  return wholes;
}

static bool is_type(const lope_data *given, const char *type) {
  const char *own = data_string(given, "type");
  return own && strcmp(own, type) == 0;
}

uint32_t scene_id(const lope_data *given, const char *key) { return whole(data_number(given, key, 0)); }

static uint32_t parent_of(const lope_data *given) { return scene_id(given, "parent"); }

// ---- Colliders

// With the shape's `stretch` baked in, if it has one: a matrix that shears or mirrors.
static lope_data vertices_of(reading *r, const lope_data *given) {
  lope_data vertices = data_get(given, "vertices", LOPE_DATA_NUMBERS),
            stretch = data_get(given, "stretch", LOPE_DATA_NUMBERS);
  if (stretch.count < 9) return vertices;
  const double *m = stretch.numbers;
  double *moved = room(r, &vertices.count, sizeof *moved);
  for (size_t i = 0; i < vertices.count / 3 * 3; i++) {
    const double *v = vertices.numbers + i / 3 * 3;
    moved[i] = m[i % 3] * v[0] + m[3 + i % 3] * v[1] + m[6 + i % 3] * v[2];
  }
  vertices.numbers = moved;
  return vertices;
}

// A mirrored triangle is wound the other way, so that its front stays outside.
static const uint32_t *indices_of(reading *r, const lope_data *given, lope_data list) {
  lope_data stretch = data_get(given, "stretch", LOPE_DATA_NUMBERS);
  uint32_t *indices = wholes_of(r, list, 1);
  for (size_t i = 2; indices && stretch.count && stretch.numbers[0] < 0 && i < list.count; i += 3) {
    uint32_t second = indices[i - 1];
    indices[i - 1] = indices[i];
    indices[i] = second;
  }
  return indices;
}

static lope_status make_mesh(reading *r, const lope_data *given, collide_shape **shape) {
  lope_data vertices = vertices_of(r, given), lists = data_get(given, "surfaces", LOPE_DATA_LIST);
  lope_data indices = data_get(given, "indices", LOPE_DATA_NUMBERS),
            of = data_get(given, "surface_of", LOPE_DATA_NUMBERS);
  lope_tags *surfaces = room(r, &lists.count, sizeof *surfaces);
  for (size_t i = 0; i < lists.count; i++) surfaces[i] = strings_in(r, &lists.items[i]);
  if (of.count && of.count != indices.count / 3)
    return error_set(&r->world->error, LOPE_BAD_ARGUMENT, "surface_of must have a number for each triangle");
  lope_mesh_def def = {
      sizeof def,        vertices.numbers,     vertices.count / 3,           indices_of(r, given, indices),
      indices.count / 3, .surfaces = surfaces, .surface_count = lists.count, .surface_of = wholes_of(r, of, 0)};
  return collide_mesh_create(&r->world->memory, &def, shape, &r->world->error);
}

static lope_cell_kind cell_kind(reading *r, const lope_data *given) {
  lope_data list = data_get(given, "boxes", LOPE_DATA_LIST);
  lope_cell_box *boxes = room(r, &list.count, sizeof *boxes);
  for (size_t i = 0; i < list.count; i++)
    boxes[i] = (lope_cell_box){data_point(&list.items[i], "min", ZERO), data_point(&list.items[i], "max", ONE)};
  lope_tags tags = tags_of(r, given);
  return (lope_cell_kind){tags.names,
                          tags.count,
                          boxes,
                          list.count,
                          data_boolean(given, "one_way"),
                          data_boolean(given, "water"),
                          data_boolean(given, "ladder")};
}

static lope_status make_grid(reading *r, const lope_data *given, collide_shape **shape) {
  lope_data list = data_get(given, "kinds", LOPE_DATA_LIST);
  lope_cell_kind *kinds = room(r, &list.count, sizeof *kinds);
  for (size_t i = 0; i < list.count; i++) kinds[i] = cell_kind(r, &list.items[i]);
  lope_vec3 count = data_point(given, "count", ZERO);
  lope_grid_def def = {
      sizeof def, ZERO,      data_point(given, "cell", ONE), {whole(count.x), whole(count.y), whole(count.z)},
      kinds,      list.count};
  return collide_grid_create(&r->world->memory, &def, shape, &r->world->error);
}

static lope_status make_shape(reading *r, const lope_data *given, collide_shape **shape) {
  lope_world *world = r->world;
  if (is_type(given, "mesh")) return make_mesh(r, given, shape);
  if (is_type(given, "grid")) return make_grid(r, given, shape);
  if (is_type(given, "convex")) {
    lope_data points = vertices_of(r, given);
    return collide_convex_create(&world->memory, points.numbers, points.count / 3, shape, &world->error);
  }
  if (is_type(given, "box")) {
    *shape = collide_unit_box();
    return LOPE_OK;
  }
  bool is_sphere = is_type(given, "sphere");
  const collide_shape_type *type = is_sphere                   ? &collide_sphere_type
                                   : is_type(given, "capsule") ? &collide_capsule_type
                                                               : &collide_cylinder_type;
  return collide_round_create(&world->memory, type, data_number(given, "radius", 0.5),
                              is_sphere ? 0 : data_number(given, "height", 2), shape, &world->error);
}

// An animated collider starts where its track has it now.
static lope_status finish_collider(lope_world *world, const lope_data *given, lope_collider added) {
  collide_scene *all = world->stage.scene;
  lope_data track = data_get(given, "track", LOPE_DATA_NUMBERS);
  const lope_data *cells = data_find(data_find(given, "shape"), "cells");
  if (track.count) API_TRY(collide_set_track(all, added.id, track.numbers, track.count, &world->error));
  recorder_note_collider(world, added.id);
  if (cells && (cells->type == LOPE_DATA_STRING || cells->type == LOPE_DATA_BYTES))
    API_TRY(lope_collider_set_cells(world, added, cells->string, cells->count));
  if (!track.count) return LOPE_OK;
  lope_pose now = collide_track_poses(all, collide_find(all, added.id), world->stage.tick).pose;
  return lope_collider_teleport(world, added, now.position, &now.rotation);
}

// It has a `shape`, or shares that of the collider `of`.
static lope_status add_collider(reading *r, const lope_data *given, uint32_t *id) {
  lope_world *world = r->world;
  const collide_collider *of = collide_find(world->stage.scene, scene_id(given, "of"));
  collide_shape *shape = of ? collide_shape_share(of->shape) : NULL;
  if (!shape) API_TRY(make_shape(r, data_find(given, "shape"), &shape));
  collide_placement placement = {data_pose(given),
                                 data_point(given, "scale", ONE),
                                 tags_of(r, given),
                                 parent_of(given),
                                 data_boolean(given, "one_way"),
                                 data_point(given, "surface_velocity", ZERO),
                                 data_number(given, "mass", 0)};
  API_TRY(collide_add(world->stage.scene, shape, &placement, id, &world->error));
  return finish_collider(world, given, (lope_collider){*id});
}

// ---- The other kinds

static lope_volume_up up_of(const lope_data *given) {
  const char *word = data_string(given, "up");
  if (word) return (lope_volume_up){*word == 'o' ? LOPE_VOLUME_UP_OUT : LOPE_VOLUME_UP_IN};
  return (lope_volume_up){data_find(given, "up") ? LOPE_VOLUME_UP_DIRECTION : LOPE_VOLUME_UP_NONE,
                          data_point(given, "up", ZERO)};
}

static lope_status add_volume(reading *r, const lope_data *given, uint32_t *id) {
  lope_pose pose = data_pose(given);
  lope_tags tags = tags_of(r, given);
  lope_volume_def def = {sizeof def,
                         pose.position,
                         data_point(given, "size", ONE),
                         data_boolean(given, "water"),
                         tags.names,
                         tags.count,
                         data_string(given, "gait"),
                         data_number(given, "radius", 0),
                         pose.rotation,
                         {parent_of(given)},
                         .drift = data_point(given, "drift", ZERO),
                         .up = up_of(given)};
  lope_volume added = {0};
  lope_status status = lope_volume_add(r->world, &def, &added);
  *id = added.id;
  return status;
}

static lope_status add_ladder(reading *r, const lope_data *given, uint32_t *id) {
  lope_ladder_def def = {sizeof def,
                         data_pose(given).position,
                         data_number(given, "height", api_ladder_defaults.height),
                         data_number(given, "yaw", 0),
                         data_number(given, "width", api_ladder_defaults.width),
                         {parent_of(given)}};
  lope_ladder added = {0};
  lope_status status = lope_ladder_add(r->world, &def, &added);
  *id = added.id;
  return status;
}

static lope_status add_spline(reading *r, const lope_data *given, uint32_t *id) {
  lope_data list = data_get(given, "points", LOPE_DATA_LIST);
  lope_vec3 *points = room(r, &list.count, sizeof *points);
  for (size_t i = 0; i < list.count; i++) points[i] = data_pose(&list.items[i]).position;
  lope_tags tags = tags_of(r, given);
  lope_spline_def def = {
      sizeof def, points,     list.count,        data_boolean(given, "smooth"), data_boolean(given, "closed"),
      tags.names, tags.count, {parent_of(given)}};
  lope_spline added = {0};
  lope_status status = lope_spline_add(r->world, &def, &added);
  *id = added.id;
  return status;
}

// It follows its parent.
static lope_status add_object(reading *r, const lope_data *given, uint32_t *id) {
  lope_data list = data_get(given, "points", LOPE_DATA_LIST);
  lope_point *points = room(r, &list.count, sizeof *points);
  for (size_t i = 0; i < list.count; i++)
    points[i] = (lope_point){data_pose(&list.items[i]).position, data_boolean(&list.items[i], "enabled")};
  lope_tags tags = tags_of(r, given);
  lope_object_def def = {sizeof def,
                         data_pose(given).position,
                         data_number(given, "yaw", 0),
                         data_point(given, "size", ZERO),
                         points,
                         list.count,
                         .fallback_to_object = data_boolean(given, "fallback_to_object"),
                         .acceptance_radius = data_number(given, "acceptance_radius", 0),
                         .tags = tags.names,
                         .tag_count = tags.count};
  lope_object added = {0};
  API_TRY(lope_object_add(r->world, &def, &added));
  *id = added.id;
  return parent_of(given) ? lope_object_follow_collider(r->world, added, (lope_collider){parent_of(given)}) : LOPE_OK;
}

lope_status scene_add(lope_world *world, const lope_data *given, mapping *run, lope_thing *thing) {
  static const struct {
    const char *type;
    lope_handle_kind kind;
    lope_status (*add)(reading *r, const lope_data *given, uint32_t *id);
  } kinds[] = {{"volume", LOPE_HANDLE_VOLUME, add_volume},
               {"ladder", LOPE_HANDLE_LADDER, add_ladder},
               {"spline", LOPE_HANDLE_SPLINE, add_spline},
               {"object", LOPE_HANDLE_OBJECT, add_object},
               {NULL, LOPE_HANDLE_COLLIDER, add_collider}};
  size_t i = 0;
  while (kinds[i].type && !is_type(given, kinds[i].type)) i++;
  reading r = {world, run};
  *thing = (lope_thing){kinds[i].kind};
  lope_status status = kinds[i].add(&r, given, &thing->id);
  return r.failed ? error_no_memory(&world->error) : status;
}
