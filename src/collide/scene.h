// The geometry of a world: colliders, and the questions that can be asked of them. It is read-only during a tick.
#ifndef LOPE_COLLIDE_SCENE_H
#define LOPE_COLLIDE_SCENE_H

#include "base/slots.h"
#include "collide/frame.h"
#include "collide/index.h"
#include "collide/labels.h"
#include "collide/things.h"

#define COLLIDE_CHANGE_LOG 64
#define COLLIDE_MAX_ANCESTORS 64

typedef struct collide_version collide_version;

// history.h explains it.
typedef struct collide_history {
  collide_version *open;
  uint64_t openings;
  uint32_t era; // rises when memory runs out, and the versions so far are lost
} collide_history;

typedef struct collide_scene {
  const lope_allocator *memory;
  slots colliders;                     // of collide_collider
  slots volumes;                       // of collide_volume
  slots ladders;                       // of collide_ladder
  slots splines;                       // of collide_spline
  collide_table tables[COLLIDE_KINDS]; // by `lope_handle_kind`
  collide_labels labels;
  collide_history history;
  collide_index still_index, moving_index, volume_index, ladder_index, spline_index;

  uint32_t *movers; // the ids of colliders whose own pose is changing or about to, in no particular order
  size_t mover_count, mover_capacity;
  uint32_t *animated; // the same for those that have a track
  size_t animated_count, animated_capacity;
  uint32_t motion_count;                        // colliders that have a `motion`, those that a version keeps too
  uint32_t carrying_count;                      // those that are moving, and conveyors
  uint32_t loose_count;                         // those that are loose
  uint32_t water_count, drift_count, up_count;  // volumes
  uint32_t water_grid_count, ladder_grid_count; // grids that have such a kind of cell
  double tick_seconds;

  lope_thing heir_of;               // one that was just removed, whose id the next of its kind takes if it is free
  uint64_t additions;               // of things of any kind, returns by a rewind included
  uint64_t likeness[COLLIDE_KINDS]; // of the level's things as they were added, whatever their ids
  uint64_t shares[COLLIDE_KINDS];   // of the world's hash, for every kind but colliders and characters
  uint32_t unhashed_object;         // the first of a chain of objects that are missing from that, or 0

  uint64_t resting;  // their share of the world's hash, for those that are not among the movers
  uint64_t contents; // of their cells and heights

  // A navmesh has a view of the scene in which nothing that moves exists, and its walkers' filter always holds.
  bool only_still;
  const collide_filter *filter;

  // Is told where each revision happens, while the scene may be half changed. It may be NULL.
  void (*on_change)(void *user, collide_bounds where);
  void *on_change_user;

  // Rises whenever a collider is added, removed, edited, teleported or restored, and when one starts or stops moving.
  // It follows the scene's history, so it may decide what to recompute but never a result.
  uint64_t revision;
  collide_bounds changes[COLLIDE_CHANGE_LOG]; // where each of the latest revisions happened
} collide_scene;

// ---- scene.c

// The allocator must outlast the scene.
collide_scene *collide_scene_create(const lope_allocator *memory);
void collide_scene_destroy(collide_scene *scene);

// How a shape is put into a scene.
typedef struct collide_placement {
  lope_pose pose;
  lope_vec3 scale;
  lope_tags tags;
  uint32_t parent; // a collider of the scene, or 0
  bool one_way;
  lope_vec3 surface_velocity;
  double mass;
} collide_placement;

// Checks the placement, and takes over one reference to the shape even on failure. `*id` is 0, or the id that the
// collider must have.
lope_status collide_add(collide_scene *scene, collide_shape *shape, const collide_placement *placement, uint32_t *id,
                        lope_error *error);

// Any thing but a character, with all its children. A stale id does nothing.
void collide_remove(collide_scene *scene, lope_thing thing);

// Sets aside all that moving the collider will need. False when memory runs out.
bool collide_allow_motion(collide_scene *scene, uint32_t id);

// NULL for a stale id. The pointer lasts until a collider is added.
static inline const collide_collider *collide_find(const collide_scene *scene, uint32_t id) {
  return slots_find(&scene->colliders, id);
}

// The collider itself or its nearest ancestor, whichever has a mass; or NULL.
static inline const collide_collider *collide_rigid_body(const collide_scene *scene, uint32_t id) {
  const collide_collider *collider = collide_find(scene, id);
  while (collider && collider->loose && collide_mass(collider) == 0)
    collider = collide_find(scene, collide_parent(collider));
  return collider && collider->loose ? collider : NULL;
}

// Whether anything that raised the revision since `revision` may have touched the bounds.
bool collide_changed_since(const collide_scene *scene, uint64_t revision, collide_bounds bounds);

// ---- motion.c

// These do nothing for a stale id, and cannot fail. Poses are in the parent's frame, and have passed
// `collide_check_pose`. Motion must have been allowed.
void collide_move(collide_scene *scene, uint32_t id, lope_pose target);
void collide_teleport(collide_scene *scene, uint32_t id, lope_pose pose);
void collide_restore(collide_scene *scene, uint32_t id, collide_poses poses);

// Sets the surface velocity, which has passed `collide_check_belt`. Motion must have been allowed.
lope_status collide_check_belt(lope_vec3 velocity, lope_error *error);
void collide_set_belt(collide_scene *scene, uint32_t id, lope_vec3 velocity);

// Takes each collider from its pose to its target, with its children.
void collide_begin_tick(collide_scene *scene);

// Whether its own poses are other than the one that it was added with.
bool collide_has_moved(const collide_collider *collider);

// The colliders' share of the world's hash, and the digest of one with its pose.
uint64_t collide_hash(const collide_scene *scene);
uint64_t collide_digest_place(const collide_collider *collider);

// The velocity that a collider gives to what it carries at a place: its own, and with `on_surface` its surface's too.
lope_vec3 collide_velocity_at(const collide_collider *collider, lope_vec3 place, double dt, bool on_surface);

// ---- query.c

typedef void collide_triangle_visitor(void *user, const collide_collider *collider, const lope_vec3 corners[3]);

// Visits, in a frame, the triangles whose bounds meet the box: colliders in order of slot, and the triangles
// of each in an order that follows from its shape alone.
void collide_each_triangle(const collide_scene *scene, const lope_quat *frame, collide_bounds box,
                           collide_triangle_visitor *visit, void *user);

// Visits the colliders that may meet the bounds, in no fixed order.
void collide_each_near(const collide_scene *scene, collide_bounds bounds, collide_index_visitor *visit, void *user);

// The first surface between `from` and `from + delta` that the filter meets. On a miss `hit` is zeroed. Its tags are
// left to the caller. The ray and the hit are in the frame.
bool collide_raycast_in(const collide_scene *scene, const lope_quat *frame, const collide_filter *filter,
                        lope_vec3 from, lope_vec3 delta, lope_hit *hit);

static inline bool collide_raycast_through(const collide_scene *scene, const collide_filter *filter, lope_vec3 from,
                                           lope_vec3 delta, lope_hit *hit) {
  return collide_raycast_in(scene, NULL, filter, from, delta, hit);
}

static inline bool collide_raycast(const collide_scene *scene, lope_vec3 from, lope_vec3 delta, lope_hit *hit) {
  return collide_raycast_through(scene, scene->filter, from, delta, hit);
}

#endif
