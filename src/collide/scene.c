// The colliders of a scene: adding and removing them.
#include "collide/scene.h"

#include <float.h>

#include "base/error.h"
#include "collide/family.h"
#include "collide/ladders.h"
#include "collide/shapes/grid.h"
#include "collide/volumes.h"

#define LEAST_SCALE 1e-6

collide_scene *collide_scene_create(const lope_allocator *memory) {
  collide_scene *scene = memory_new(memory, 1, sizeof *scene);
  if (!scene) return NULL;
  scene->memory = memory;
  scene->colliders = (slots){.memory = memory, .item_size = sizeof(collide_collider)};
  scene->volumes = (slots){.memory = memory, .item_size = sizeof(collide_volume)};
  scene->ladders = (slots){.memory = memory, .item_size = sizeof(collide_ladder_slot)};
  scene->still_index = scene->moving_index = scene->volume_index = scene->ladder_index =
      (collide_index){.memory = memory};
  scene->labels.memory = memory;
  scene->revision = 1;
  return scene;
}

static void free_collider(const collide_scene *scene, collide_collider *collider) {
  collide_shape_release(scene->memory, collider->shape);
  collide_free_const(scene->memory, collider->tags.names);
  if (collider->motion) memory_free(scene->memory, collider->motion->children);
  memory_free(scene->memory, collider->motion);
}

void collide_scene_destroy(collide_scene *scene) {
  if (!scene) return;
  for (uint32_t i = 0; i < scene->volumes.end; i++)
    if (slots_at(&scene->volumes, i)) collide_free_volume(scene, slots_at(&scene->volumes, i));
  for (uint32_t i = 0; i < scene->colliders.end; i++)
    if (slots_at(&scene->colliders, i)) free_collider(scene, slots_at(&scene->colliders, i));
  collide_labels_free(&scene->labels);
  slots_free(&scene->colliders);
  slots_free(&scene->volumes);
  slots_free(&scene->ladders);
  collide_index_free(&scene->still_index);
  collide_index_free(&scene->moving_index);
  collide_index_free(&scene->volume_index);
  collide_index_free(&scene->ladder_index);
  memory_free(scene->memory, scene->movers);
  memory_free(scene->memory, scene);
}

void collide_note_change(collide_scene *scene, collide_bounds where) {
  scene->changes[++scene->revision % COLLIDE_CHANGE_LOG] = bounds_grow(where, 1e-3);
}

bool collide_changed_since(const collide_scene *scene, uint64_t revision, collide_bounds bounds) {
  if (!revision || scene->revision - revision > COLLIDE_CHANGE_LOG) return true;
  while (revision < scene->revision)
    if (bounds_meet(scene->changes[++revision % COLLIDE_CHANGE_LOG], bounds)) return true;
  return false;
}

lope_status collide_take_slot(slots *table, const char *kind, uint32_t *id, void **item, lope_error *error) {
  if (table->count >= SLOTS_MAX)
    return error_set(error, LOPE_OVER_LIMIT, "a world holds at most %u %ss", SLOTS_MAX, kind);
  uint32_t index = slots_index(*id);
  if (*id && (index >= SLOTS_MAX || (index < table->end && slots_at(table, index))))
    return error_set(error, LOPE_BAD_ARGUMENT, "the %s id %u is not free", kind, (unsigned)*id);
  *item = slots_add(table, id);
  return *item ? LOPE_OK : error_no_memory(error);
}

static lope_status check_placement(const collide_collider *made, collide_placement *placement, lope_error *error) {
  lope_vec3 velocity = placement->surface_velocity;
  if (!(point_length(velocity) <= LOPE_MAX_SPEED))
    return error_set(error, LOPE_BAD_ARGUMENT, "surface_velocity (%g, %g, %g) must be finite and at most %g m/s",
                     velocity.x, velocity.y, velocity.z, LOPE_MAX_SPEED);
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
  collider->motion->previous = collider->pose;
  return true;
}

bool collide_allow_motion(collide_scene *scene, uint32_t id) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  if (!collider || collider->motion) return true;
  if (!give_motion(scene, collider)) return false;
  scene->motion_count++;
  return true;
}

// With a `sign` of 1 for a collider that comes, and -1 for one that goes.
static void count(collide_scene *scene, const collide_collider *collider, uint32_t sign) {
  collide_shape *shape = collider->shape;
  const collide_grid *grid = collide_grid_of(shape);
  uint64_t wide = (uint64_t)(int32_t)sign;
  scene->motion_count += sign * (collider->motion != NULL);
  scene->carrying_count += sign * collide_is_conveyor(collider);
  scene->water_grid_count += sign * (grid && grid->has_water);
  scene->ladder_grid_count += sign * (grid && grid->has_ladders);
  scene->fingerprint += wide * digest_seal(collider->id, collider->added);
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
  bool needs_motion = placement.parent || !point_equal(placement.surface_velocity, (lope_vec3){0, 0, 0});
  if (!collide_index_reserve(&scene->still_index, scene->colliders.count + 1) ||
      (needs_motion && !give_motion(scene, made)))
    return error_no_memory(error);
  if (needs_motion) made->motion->parent = placement.parent;
  if (needs_motion) made->motion->surface_velocity = placement.surface_velocity;
  // Moving almost any corner of a mesh changes its area, so the triangles need not be read.
  double area = made->shape->cells ? 0 : made->shape->area;
  made->added = digest_pose(digest_number(collide_identity(made), area), made->pose);
  return LOPE_OK;
}

lope_status collide_add(collide_scene *scene, collide_shape *shape, const collide_placement *placement, uint32_t *id,
                        lope_error *error) {
  collide_collider made = {.shape = shape, .scale = placement->scale, .one_way = placement->one_way};
  void *item = NULL;
  lope_status status = prepare(scene, &made, *placement, error);
  if (!status) status = collide_take_slot(&scene->colliders, "collider", id, &item, error);
  if (!item) {
    free_collider(scene, &made);
    return status;
  }
  made.id = *id;
  if (shape->cells && !shape->users) shape->cells->born = scene->ticks;
  count(scene, &made, 1);
  collide_adopt(scene, placement->parent, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
  collide_enter(scene, memcpy(item, &made, sizeof made));
  return LOPE_OK;
}

void collide_remove(collide_scene *scene, uint32_t id) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  if (!collider) return;
  while (collider->motion && collider->motion->child_count) {
    lope_thing child = collider->motion->children[collider->motion->child_count - 1];
    if (child.kind == LOPE_HANDLE_COLLIDER) collide_remove(scene, child.id);
    if (child.kind == LOPE_HANDLE_VOLUME) collide_remove_volume(scene, child.id);
    if (child.kind == LOPE_HANDLE_LADDER) collide_remove_ladder(scene, child.id);
  }
  lope_thing thing = {LOPE_HANDLE_COLLIDER, id};
  collide_leave(scene, collider);
  collide_disown(scene, collide_parent(collider), thing);
  collide_label_remove(&scene->labels, thing);
  count(scene, collider, UINT32_MAX);
  free_collider(scene, collider);
  slots_remove(&scene->colliders, id);
}
