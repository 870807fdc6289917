// The colliders of a scene: adding, moving and removing them.
#include "collide/scene.h"

#include <string.h>

#include "base/digest.h"
#include "base/error.h"
#include "collide/labels.h"
#include "collide/shapes/box.h"
#include "collide/shapes/mesh.h"
#include "collide/volumes.h"

collide_scene *collide_scene_create(const lope_allocator *memory) {
  collide_scene *scene = memory_new(memory, 1, sizeof *scene);
  if (!scene) return NULL;
  scene->memory = memory;
  scene->colliders = (slots){.memory = memory, .item_size = sizeof(collide_collider)};
  scene->volumes = (slots){.memory = memory, .item_size = sizeof(collide_volume)};
  scene->ladders = (slots){.memory = memory, .item_size = sizeof(collide_ladder)};
  scene->still_index = scene->moving_index = scene->volume_index = scene->ladder_index =
      (collide_index){.memory = memory};
  scene->revision = 1;
  return scene;
}

static void free_collider(const collide_scene *scene, collide_collider *collider) {
  collide_mesh_destroy(scene->memory, collider->mesh);
  collide_free_labels(scene->memory, collider->tags);
}

void collide_scene_destroy(collide_scene *scene) {
  if (!scene) return;
  for (uint32_t i = 0; i < scene->colliders.end; i++)
    if (slots_at(&scene->colliders, i)) free_collider(scene, slots_at(&scene->colliders, i));
  for (uint32_t i = 0; i < scene->volumes.end; i++) collide_remove_volume(scene, scene->volumes.entries[i].id);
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

static void note_change(collide_scene *scene, collide_bounds where) {
  scene->changes[++scene->revision % COLLIDE_CHANGE_LOG] = bounds_grow(where, 1e-3);
}

bool collide_changed_since(const collide_scene *scene, uint64_t revision, collide_bounds bounds) {
  if (!revision || scene->revision - revision > COLLIDE_CHANGE_LOG) return true;
  while (revision < scene->revision)
    if (bounds_meet(scene->changes[++revision % COLLIDE_CHANGE_LOG], bounds)) return true;
  return false;
}

static void measure(collide_collider *collider) {
  collider->swept = collider->bounds = collide_bounds_to_world(collider->pose, collider->local_bounds);
  if (!collider->moving) return;
  // A turning point bows out from the straight line between its two places.
  double arm = point_length(bounds_center(collider->local_bounds)) + point_length(bounds_half(collider->local_bounds));
  double turn = collide_turn_bound(collider->previous.rotation, collider->pose.rotation);
  collide_bounds before = collide_bounds_to_world(collider->previous, collider->local_bounds);
  collider->swept = bounds_grow(bounds_join(before, collider->bounds), arm * turn * turn / 4);
}

static collide_index *index_of(collide_scene *scene, const collide_collider *collider) {
  return collider->moving ? &scene->moving_index : &scene->still_index;
}

static void enter(collide_scene *scene, collide_collider *collider) {
  collider->moving = !collide_same_pose(collider->previous, collider->pose);
  measure(collider);
  collider->leaf = collide_index_add(index_of(scene, collider), collider->id, bounds_grow(collider->swept, 1e-4));
  scene->moving_count += collider->moving;
  note_change(scene, collider->swept);
}

static void leave(collide_scene *scene, const collide_collider *collider) {
  collide_index_remove(index_of(scene, collider), collider->leaf);
  scene->moving_count -= collider->moving;
  note_change(scene, collider->swept);
}

// Everything that a collider may later need is set aside now, so that moving it cannot fail.
static bool make_room(collide_scene *scene) {
  size_t count = scene->colliders.count + 1;
  return collide_index_reserve(&scene->still_index, count) && collide_index_reserve(&scene->moving_index, count) &&
         memory_reserve(scene->memory, &scene->movers, &scene->mover_capacity, count, sizeof *scene->movers);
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

// Moving almost any corner of a mesh changes its area, so the triangles need not be read.
static uint64_t fingerprint_of(const collide_collider *collider) {
  uint64_t digest = digest_number(digest_add(1, collider->triangle_count), collider->area);
  digest = digest_point(digest_point(digest, collider->local_bounds.min), collider->local_bounds.max);
  return digest_seal(collider->id, digest_pose(digest, collider->pose));
}

// Takes over the shape's mesh, even on failure.
static lope_status add(collide_scene *scene, collide_collider shape, const char *const *tags, uint32_t *id,
                       lope_error *error) {
  void *item = NULL;
  lope_status status = collide_copy_tags(scene->memory, tags, shape.tag_count, &shape.tags, error);
  if (!status && !make_room(scene)) status = error_no_memory(error);
  if (!status) status = collide_take_slot(&scene->colliders, "collider", id, &item, error);
  if (!item) {
    free_collider(scene, &shape);
    return status;
  }
  shape.id = *id;
  shape.previous = shape.target = shape.pose;
  shape.fingerprint = fingerprint_of(&shape);
  scene->fingerprint += shape.fingerprint;
  enter(scene, memcpy(item, &shape, sizeof shape));
  return LOPE_OK;
}

lope_status collide_add_box(collide_scene *scene, const lope_box_def *def, uint32_t *id, lope_error *error) {
  lope_vec3 size = def->size;
  collide_collider box = {.is_box = true,
                          .pose = {def->center, def->rotation},
                          .size = size,
                          .tag_count = def->tag_count,
                          .triangle_count = COLLIDE_BOX_FACES,
                          .area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x),
                          .local_bounds = {point_scale(size, -0.5), point_scale(size, 0.5)}};
  lope_status status = collide_check_point(def->center, "center", error);
  if (!status) status = collide_check_size(size, error);
  if (!status) status = collide_check_pose(&box.pose, error);
  return status ? status : add(scene, box, def->tags, id, error);
}

lope_status collide_add_mesh(collide_scene *scene, const lope_mesh_def *def, uint32_t *id, lope_error *error) {
  collide_collider shape = {.pose = {def->position, def->rotation}, .tag_count = def->tag_count};
  lope_status status = collide_check_pose(&shape.pose, error);
  if (!status) status = collide_mesh_create(scene->memory, def, &shape.mesh, error);
  if (status) return status;
  shape.triangle_count = shape.mesh->count;
  shape.dropped_count = def->triangle_count - shape.mesh->count;
  shape.area = shape.mesh->area;
  shape.local_bounds = shape.mesh->bounds;
  return add(scene, shape, def->tags, id, error);
}

void collide_remove(collide_scene *scene, uint32_t id) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  if (!collider) return;
  for (size_t i = 0; collider->listed && i < scene->mover_count; i++)
    if (scene->movers[i] == id) scene->movers[i] = scene->movers[--scene->mover_count];
  scene->fingerprint -= collider->fingerprint;
  leave(scene, collider);
  free_collider(scene, collider);
  slots_remove(&scene->colliders, id);
}

void collide_move(collide_scene *scene, uint32_t id, lope_pose target) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  if (!collider) return;
  collider->target = target;
  if (!collider->listed) scene->movers[scene->mover_count++] = id;
  collider->listed = true;
}

void collide_teleport(collide_scene *scene, uint32_t id, lope_pose pose) {
  collide_restore(scene, id, pose, pose, pose);
}

void collide_restore(collide_scene *scene, uint32_t id, lope_pose previous, lope_pose pose, lope_pose target) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  if (!collider) return;
  bool changes = !collide_same_pose(previous, collider->previous) || !collide_same_pose(pose, collider->pose);
  if (changes) leave(scene, collider);
  collider->previous = previous;
  collider->pose = pose;
  if (changes) enter(scene, collider);
  collide_move(scene, id, target);
}

static void advance(collide_scene *scene, collide_collider *collider) {
  bool starts_or_stops = collider->moving == collide_same_pose(collider->pose, collider->target);
  if (starts_or_stops) leave(scene, collider);
  collider->previous = collider->pose;
  collider->pose = collider->target;
  if (starts_or_stops) {
    enter(scene, collider);
  } else if (collider->moving) {
    measure(collider);
    collide_index_update(&scene->moving_index, collider->leaf, bounds_grow(collider->swept, 1e-4));
  }
}

void collide_begin_tick(collide_scene *scene) {
  size_t kept = 0;
  for (size_t i = 0; i < scene->mover_count; i++) {
    collide_collider *collider = slots_find(&scene->colliders, scene->movers[i]);
    advance(scene, collider);
    collider->listed = collider->moving;
    if (collider->listed) scene->movers[kept++] = collider->id;
  }
  scene->mover_count = kept;
}

bool collide_has_tag(const collide_collider *collider, const char *name) {
  size_t length = strlen(name);
  for (size_t i = 0; i < collider->tag_count; i++) {
    const char *tag = collider->tags[i];
    if (strncmp(tag, name, length) == 0 && (tag[length] == '\0' || tag[length] == '.')) return true;
  }
  return false;
}
