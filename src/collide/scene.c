// The colliders of a scene: adding and removing them.
#include "collide/scene.h"

#include <float.h>

#include "base/error.h"
#include "collide/family.h"
#include "collide/ladders.h"
#include "collide/shapes/grid.h"
#include "collide/splines.h"
#include "collide/tracks.h"
#include "collide/volumes.h"

#define LEAST_SCALE 1e-6
#define LEAST_KILOGRAMS 1e-6
#define MOST_KILOGRAMS 1e12

static const collide_kind_of_thing collider_kind;

collide_scene *collide_scene_create(const lope_allocator *memory) {
  collide_scene *scene = memory_new(memory, 1, sizeof *scene);
  if (!scene) return NULL;
  scene->memory = memory;
  scene->colliders = (slots){.memory = memory, .item_size = sizeof(collide_collider)};
  scene->volumes = (slots){.memory = memory, .item_size = sizeof(collide_volume)};
  scene->ladders = (slots){.memory = memory, .item_size = sizeof(collide_ladder_slot)};
  scene->splines = (slots){.memory = memory, .item_size = sizeof(collide_spline)};
  scene->still_index = scene->moving_index = scene->volume_index = scene->ladder_index = scene->spline_index =
      (collide_index){.memory = memory};
  scene->tables[LOPE_HANDLE_COLLIDER] = (collide_table){&collider_kind, &scene->colliders};
  scene->tables[LOPE_HANDLE_VOLUME] = (collide_table){&collide_volume_kind, &scene->volumes};
  scene->tables[LOPE_HANDLE_LADDER] = (collide_table){&collide_ladder_kind, &scene->ladders};
  scene->tables[LOPE_HANDLE_SPLINE] = (collide_table){&collide_spline_kind, &scene->splines};
  scene->labels.memory = memory;
  scene->revision = 1;
  return scene;
}

void collide_scene_destroy(collide_scene *scene) {
  if (!scene) return;
  for (const collide_table *table = scene->tables; table < scene->tables + COLLIDE_KINDS; table++)
    for (uint32_t i = 0; table->kind && table->kind->release && i < table->items->end; i++)
      if (slots_at(table->items, i)) table->kind->release(scene, slots_at(table->items, i));
  collide_labels_free(&scene->labels);
  slots_free(&scene->colliders);
  slots_free(&scene->volumes);
  slots_free(&scene->ladders);
  slots_free(&scene->splines);
  collide_index_free(&scene->still_index);
  collide_index_free(&scene->moving_index);
  collide_index_free(&scene->volume_index);
  collide_index_free(&scene->ladder_index);
  collide_index_free(&scene->spline_index);
  memory_free(scene->memory, scene->movers);
  memory_free(scene->memory, scene->animated);
  memory_free(scene->memory, scene);
}

void collide_note_change(collide_scene *scene, collide_bounds where) {
  scene->changes[++scene->revision % COLLIDE_CHANGE_LOG] = bounds_grow(where, 1e-3);
  if (scene->on_change) scene->on_change(scene->on_change_user, bounds_grow(where, 1e-3));
}

bool collide_changed_since(const collide_scene *scene, uint64_t revision, collide_bounds bounds) {
  if (!revision || scene->revision - revision > COLLIDE_CHANGE_LOG) return true;
  while (revision < scene->revision)
    if (bounds_meet(scene->changes[++revision % COLLIDE_CHANGE_LOG], bounds)) return true;
  return false;
}

lope_status collide_check_belt(lope_vec3 velocity, lope_error *error) {
  if (point_length(velocity) <= LOPE_MAX_SPEED) return LOPE_OK;
  return error_set(error, LOPE_BAD_ARGUMENT, "surface_velocity (%g, %g, %g) must be finite and at most %g m/s",
                   velocity.x, velocity.y, velocity.z, LOPE_MAX_SPEED);
}

static lope_status check_placement(const collide_collider *made, collide_placement *placement, lope_error *error) {
  if (collide_check_belt(placement->surface_velocity, error)) return LOPE_BAD_ARGUMENT;
  if (placement->mass != 0 && !(placement->mass >= LEAST_KILOGRAMS && placement->mass <= MOST_KILOGRAMS))
    return error_set(error, LOPE_BAD_ARGUMENT, "mass (%g) must be from %g to %g kg", placement->mass, LEAST_KILOGRAMS,
                     MOST_KILOGRAMS);
  lope_vec3 scale = made->scale;
  double least = collide_is_box(made) ? DBL_TRUE_MIN : LEAST_SCALE,
         most = collide_is_box(made) ? DBL_MAX : 1 / LEAST_SCALE;
  if (!bounds_hold((collide_bounds){{least, least, least}, {most, most, most}}, bounds_at(scale)))
    return error_set(error, LOPE_BAD_ARGUMENT, "scale (%g, %g, %g) must be from %g to %g each way", scale.x, scale.y,
                     scale.z, LEAST_SCALE, 1 / LEAST_SCALE);
  collide_bounds local = collide_local_bounds(made);
  lope_status status = collide_check_pose(&placement->pose, error);
  if (!status) status = collide_check_point(local.min, "the scaled shape's lowest corner", error);
  if (!status) status = collide_check_point(local.max, "the scaled shape's highest corner", error);
  return status;
}

// Everything that a collider with a motion may later need is set aside now, so that moving it cannot fail.
static bool give_motion(collide_scene *scene, collide_collider *collider) {
  size_t count = scene->motion_count + 1;
  if (collide_index_reserve(&scene->moving_index, count) &&
      memory_reserve(scene->memory, &scene->movers, &scene->mover_capacity, count, sizeof *scene->movers))
    collider->motion = memory_new(scene->memory, 1, sizeof *collider->motion);
  if (!collider->motion) return false;
  collider->motion->own = (collide_poses){collider->pose, collider->pose, collider->pose};
  collider->motion->previous = collider->motion->first = collider->pose;
  scene->motion_count++;
  return true;
}

bool collide_allow_motion(collide_scene *scene, uint32_t id) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  return !collider || collider->motion || give_motion(scene, collider);
}

// With a `sign` of 1 for a collider that comes, and -1 for one that goes.
static void count(collide_scene *scene, const collide_collider *collider, uint32_t sign) {
  collide_shape *shape = collider->shape;
  const collide_grid *grid = collide_grid_of(shape);
  uint64_t wide = (uint64_t)(int32_t)sign;
  scene->carrying_count += sign * collide_is_conveyor(collider);
  scene->loose_count += sign * collider->loose;
  scene->water_grid_count += sign * (grid && grid->has_water);
  scene->ladder_grid_count += sign * (grid && grid->has_ladders);
  scene->likeness[LOPE_HANDLE_COLLIDER] += wide * digest_seal(collider->added, shape->cells ? shape->cells->digest : 0);
  if (shape->cells) scene->contents += wide * digest_seal(collider->id, shape->cells->digest);
  if (shape->references) shape->users += sign;
}

static lope_status prepare(collide_scene *scene, collide_collider *made, collide_placement placement,
                           lope_error *error) {
  lope_status status = check_placement(made, &placement, error);
  if (!status) status = collide_prepare_parent(scene, placement.parent, error);
  if (!status) status = collide_copy_tags(scene->memory, placement.tags, placement.one_way, &made->tags, error);
  if (status) return status;
  made->pose = placement.pose;
  made->loose = placement.mass > 0 || (placement.parent && collide_find(scene, placement.parent)->loose);
  bool needs_motion = made->loose || placement.parent || made->shape->cells ||
                      !point_equal(placement.surface_velocity, (lope_vec3){0, 0, 0});
  if (!collide_index_reserve(&scene->still_index, scene->colliders.count + 1) ||
      (needs_motion && !give_motion(scene, made)))
    return error_no_memory(error);
  if (needs_motion) {
    made->motion->parent = placement.parent;
    made->motion->surface_velocity = made->motion->first_belt = placement.surface_velocity;
    made->motion->mass = placement.mass;
  }
  if (made->shape->cells) made->motion->is_new = true;
  // Moving almost any corner of a mesh changes its area, so the triangles need not be read.
  double area = made->shape->cells ? 0 : made->shape->area;
  made->added =
      digest_pose(digest_number(collide_identity(made), area) + collide_added_of(scene, placement.parent), made->pose);
  return LOPE_OK;
}

lope_status collide_add(collide_scene *scene, collide_shape *shape, const collide_placement *placement, uint32_t *id,
                        lope_error *error) {
  collide_collider made = {.shape = shape, .scale = placement->scale, .one_way = placement->one_way};
  return collide_put(scene, LOPE_HANDLE_COLLIDER, &made, prepare(scene, &made, *placement, error), id, error);
}

static collide_mark mark(const collide_scene *scene, const void *item) {
  (void)scene;
  return (collide_mark){collide_identity(item), ((const collide_collider *)item)->added};
}

static void enter(collide_scene *scene, void *item, uint32_t id) {
  collide_collider *collider = item;
  collider->id = id;
  count(scene, collider, 1);
  collide_adopt(scene, collide_parent(collider), (lope_thing){LOPE_HANDLE_COLLIDER, id});
  collide_enter(scene, collider);
  collide_list_track(scene, collider);
}

static void leave(collide_scene *scene, void *item) {
  collide_collider *collider = item;
  collide_unlist_track(scene, collider);
  collide_leave(scene, collider);
  collide_disown(scene, collide_parent(collider), (lope_thing){LOPE_HANDLE_COLLIDER, collider->id});
  count(scene, collider, UINT32_MAX);
}

static void release(collide_scene *scene, void *item) {
  const collide_collider *collider = item;
  collide_shape_release(scene->memory, collider->shape);
  collide_free_const(scene->memory, collider->tags.names);
  if (!collider->motion) return;
  memory_free(scene->memory, collider->motion->children);
  memory_free(scene->memory, collider->motion->track);
  memory_free(scene->memory, collider->motion);
  scene->motion_count--;
}

static const collide_kind_of_thing collider_kind = {"collider", mark, enter, leave, release};

void collide_remove(collide_scene *scene, lope_thing thing) {
  const collide_collider *collider = thing.kind == LOPE_HANDLE_COLLIDER ? collide_find(scene, thing.id) : NULL;
  const collide_motion *motion = collider ? collider->motion : NULL;
  while (motion && motion->child_count) collide_remove(scene, motion->children[motion->child_count - 1]);
  collide_take(scene, thing);
}
