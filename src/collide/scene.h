// The geometry of a world: colliders, and the questions that can be asked of them. It is read-only during a tick.
#ifndef LOPE_COLLIDE_SCENE_H
#define LOPE_COLLIDE_SCENE_H

#include "base/slots.h"
#include "collide/index.h"
#include "collide/pose.h"

#define COLLIDE_CHANGE_LOG 64

typedef struct collide_collider {
  uint32_t id;
  bool is_box;
  bool moving; // `previous` differs from `pose`
  lope_pose previous, pose, target;
  collide_bounds bounds; // in the world, at `pose`
  lope_vec3 size;        // of a box
  const char *const *tags;
  size_t tag_count;
  size_t triangle_count, dropped_count; // a box has 12 triangles
  double area;
  uint64_t fingerprint; // of its id, shape and pose when it was added

  collide_bounds local_bounds;
  collide_bounds swept;      // all that it passed through in this tick
  struct collide_mesh *mesh; // NULL for a box
  uint32_t leaf;
  bool listed; // in the scene's `movers`
} collide_collider;

typedef struct collide_scene {
  const lope_allocator *memory;
  slots colliders; // of collide_collider
  slots volumes;   // of collide_volume
  slots ladders;   // of collide_ladder

  uint64_t fingerprint; // the sum of the colliders'

  // Rises whenever a collider is added, removed, teleported or restored, and when one starts or stops moving.
  // It follows the scene's history, so it may decide what to recompute but never a result.
  uint64_t revision;
  collide_bounds changes[COLLIDE_CHANGE_LOG]; // where each of the latest revisions happened

  collide_index still_index, moving_index, volume_index, ladder_index;
  uint32_t *movers; // the ids of colliders that are moving or about to, in no particular order
  size_t mover_count, mover_capacity;
  uint32_t moving_count, water_count;
} collide_scene;

// The allocator must outlast the scene.
collide_scene *collide_scene_create(const lope_allocator *memory);
void collide_scene_destroy(collide_scene *scene);

// These check the def. `*id` is 0, or the id that the collider must have.
lope_status collide_add_box(collide_scene *scene, const lope_box_def *def, uint32_t *id, lope_error *error);
lope_status collide_add_mesh(collide_scene *scene, const lope_mesh_def *def, uint32_t *id, lope_error *error);

// For all that a scene holds: `slots_add`, with an error that names the kind of item.
lope_status collide_take_slot(slots *table, const char *kind, uint32_t *id, void **item, lope_error *error);

// The calls that take an id do nothing for a stale one, and cannot fail. Poses have passed `collide_check_pose`.
void collide_remove(collide_scene *scene, uint32_t id);
void collide_move(collide_scene *scene, uint32_t id, lope_pose target);
void collide_teleport(collide_scene *scene, uint32_t id, lope_pose pose);
void collide_restore(collide_scene *scene, uint32_t id, lope_pose previous, lope_pose pose, lope_pose target);

// Takes each collider from its pose to its target.
void collide_begin_tick(collide_scene *scene);

// NULL for a stale id. The pointer lasts until a collider is added.
static inline const collide_collider *collide_find(const collide_scene *scene, uint32_t id) {
  return slots_find(&scene->colliders, id);
}

// Whether anything that raised the revision since `revision` may have touched the bounds.
bool collide_changed_since(const collide_scene *scene, uint64_t revision, collide_bounds bounds);

// A child matches its parent: a collider tagged "Surface.Ice" has "Surface".
bool collide_has_tag(const collide_collider *collider, const char *name);

// One of the collider's `triangle_count` triangles, in its own frame.
void collide_triangle(const collide_collider *collider, size_t index, lope_vec3 corners[3]);

typedef void collide_triangle_visitor(void *user, const collide_collider *collider, const lope_vec3 corners[3]);

// Visits, in the world's frame, the triangles whose bounds meet the box: colliders in order of slot, and the triangles
// of each in an order that follows from its shape alone.
void collide_each_triangle(const collide_scene *scene, lope_vec3 min, lope_vec3 max, collide_triangle_visitor *visit,
                           void *user);

// The first surface between `from` and `from + delta`. On a miss `hit` is zeroed.
bool collide_raycast(const collide_scene *scene, lope_vec3 from, lope_vec3 delta, lope_hit *hit);

#endif
