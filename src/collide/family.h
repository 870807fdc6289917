// What the files that keep a scene share: entering a collider, and the ties between a parent and its children.
#ifndef LOPE_COLLIDE_FAMILY_H
#define LOPE_COLLIDE_FAMILY_H

#include "collide/scene.h"

void collide_note_change(collide_scene *scene, collide_bounds where);

// Puts a collider, whose own pose and parent are set, into the index and the digests; and takes it out again.
void collide_enter(collide_scene *scene, collide_collider *collider);
void collide_leave(collide_scene *scene, collide_collider *collider);

// Puts a collider that has a motion among the movers, as must be done before its own poses or `is_new` change.
void collide_list(collide_scene *scene, collide_collider *collider);

// After its shape's bounds have changed.
void collide_remeasure(collide_scene *scene, collide_collider *collider);

// Makes room among a collider's children, so that `collide_adopt` cannot fail. Both do nothing for a parent of 0.
lope_status collide_prepare_parent(collide_scene *scene, uint32_t parent, lope_error *error);
void collide_adopt(collide_scene *scene, uint32_t parent, lope_thing child);
void collide_disown(collide_scene *scene, uint32_t parent, lope_thing child);

// Counts a thing that has no state into the scene's digests, or with a `sign` of -1 out of them.
void collide_count_still(collide_scene *scene, lope_thing thing, collide_mark mark, int sign);

// The parent's part in what tells its child apart: 0 for none.
static inline uint64_t collide_added_of(const collide_scene *scene, uint32_t parent) {
  return parent ? collide_find(scene, parent)->added : 0;
}

// Where what has this pose in its parent's frame is in the world, now and before the last tick.
lope_pose collide_pose_under(const collide_scene *scene, uint32_t parent, lope_pose own);
lope_pose collide_previous_under(const collide_scene *scene, uint32_t parent, lope_pose own);

extern const collide_kind_of_thing collide_volume_kind, collide_ladder_kind;

// Bring one up to date with its parent.
void collide_place_volume(collide_scene *scene, uint32_t id);
void collide_place_ladder(collide_scene *scene, uint32_t id);
void collide_place_spline(collide_scene *scene, uint32_t id);

#endif
