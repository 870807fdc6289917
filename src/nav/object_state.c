// What changes about an object, in the world's hash and the scene's history, so that a still one costs them nothing.
#include <string.h>

#include "base/digest.h"
#include "collide/history.h"
#include "nav/objects.h"

// ---- The hash

bool objects_have_moved_parts(const nav_object *object) {
  for (size_t i = 0; i < object->def.component_count; i++)
    if (!point_equal(object->places[i], object->def.components[i].position)) return true;
  return false;
}

static uint64_t share_of(const nav_object *object) {
  uint64_t digest = digest_number(digest_point(objects_shape(&object->def), object->def.position), object->def.yaw);
  for (size_t k = 0; k < object->def.point_count; k++) digest = digest_add(digest, object->points[k].enabled);
  size_t places = objects_have_moved_parts(object) ? object->def.component_count : 0;
  for (size_t k = 0; k < places; k++) digest = digest_point(digest, object->places[k]);
  return digest_seal(object->id, digest_add(digest_add(digest, object->leader), object->leader_id));
}

static void unhash(collide_scene *scene, nav_object *object) {
  if (object->is_unhashed) return;
  scene->shares[LOPE_HANDLE_OBJECT] -= object->share;
  object->is_unhashed = true;
  object->next_unhashed = scene->unhashed_object;
  scene->unhashed_object = object->id;
}

uint64_t objects_hash(collide_scene *scene) {
  while (scene->unhashed_object) {
    nav_object *object = slots_find(scene->tables[LOPE_HANDLE_OBJECT].items, scene->unhashed_object);
    scene->shares[LOPE_HANDLE_OBJECT] += object->share = share_of(object);
    object->is_unhashed = false;
    scene->unhashed_object = object->next_unhashed;
  }
  return scene->shares[LOPE_HANDLE_OBJECT];
}

// ---- The scene's history

typedef struct object_state {
  lope_vec3 position;
  double yaw;
  object_leader leader;
  uint32_t leader_id, added;
  lope_vec3 places[]; // and after them, whether each point is enabled
} object_state;

static object_state state_of(const nav_object *object) {
  return (object_state){object->def.position, object->def.yaw, object->leader, object->leader_id, object->added};
}

void objects_will_change(collide_scene *scene, nav_object *object) {
  unhash(scene, object);
  size_t parts = object->def.component_count, points = object->def.point_count;
  object_state *kept =
      collide_note_state(scene, (lope_thing){LOPE_HANDLE_OBJECT, object->id},
                         sizeof *kept + parts * sizeof(lope_vec3) + points * sizeof(bool), &object->logged);
  if (!kept) return;
  *kept = state_of(object);
  memcpy(kept->places, object->places, parts * sizeof(lope_vec3));
  bool *enabled = (bool *)(kept->places + parts);
  for (size_t i = 0; i < points; i++) enabled[i] = object->points[i].enabled;
}

static void swap_state(collide_scene *scene, void *item, void *block) {
  nav_object *object = item;
  object_state *kept = block;
  unhash(scene, object);
  object_state now = state_of(object);
  object->def.position = kept->position;
  object->def.yaw = kept->yaw;
  object->leader = kept->leader;
  object->leader_id = kept->leader_id;
  object->added = kept->added;
  *kept = now;
  for (size_t i = 0; i < object->def.component_count; i++) {
    lope_vec3 place = object->places[i];
    object->places[i] = kept->places[i];
    kept->places[i] = place;
  }
  bool *enabled = (bool *)(kept->places + object->def.component_count);
  for (size_t i = 0; i < object->def.point_count; i++) {
    bool was = object->points[i].enabled;
    object->points[i].enabled = enabled[i];
    enabled[i] = was;
  }
}

// ---- As a kind of thing

static void enter(collide_scene *scene, void *item, uint32_t id) {
  nav_object *object = item;
  object->id = id;
  object->share = 0;
  unhash(scene, object);
}

// Hashing empties the chain, which may run through it.
static void leave(collide_scene *scene, void *item) {
  objects_hash(scene);
  scene->shares[LOPE_HANDLE_OBJECT] -= ((const nav_object *)item)->share;
}

static collide_mark mark(const collide_scene *scene, const void *item) {
  (void)scene;
  const nav_object *object = item;
  return (collide_mark){objects_shape(&object->def), object->added};
}

static void release(collide_scene *scene, void *item) {
  nav_object *object = item;
  collide_free_const(scene->memory, object->def.tags);
  memory_arena_free(&object->arena);
}

const collide_kind_of_thing objects_kind = {"object", mark, enter, leave, release, swap_state};
