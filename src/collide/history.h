// Versions of a scene, to which it can be put back at a cost that follows what has changed since.
//
// Each version keeps a log that turns its neighbour into it, and following neighbours leads to the open version, whose
// log undoes what has happened to the scene itself. Going to a version plays the logs on the way. A step that is played
// swaps what it holds with what the scene has, so the same log then leads back. With no version, nothing is logged.
#ifndef LOPE_COLLIDE_HISTORY_H
#define LOPE_COLLIDE_HISTORY_H

#include "collide/edits.h"

// The scene as it is now, to be released before the scene is destroyed. NULL when memory runs out.
collide_version *collide_version_take(collide_scene *scene);
void collide_version_release(collide_scene *scene, collide_version *version);

// False once memory has run out for logging a change.
bool collide_version_is_whole(const collide_scene *scene, const collide_version *version);

// Is told of what going to a version does to the things that exist, and to their cells.
typedef struct collide_witness {
  void (*added)(void *user, lope_thing thing);
  void (*removed)(void *user, lope_thing thing);
  void (*rebuilt)(void *user, uint32_t collider, collide_change cell, bool is_state);
  void *user;
} collide_witness;

// For a version that is whole. It cannot fail. `witness` may be NULL.
void collide_version_go(collide_scene *scene, collide_version *version, const collide_witness *witness);

// ---- For the calls that change a scene, which make these before they do

void collide_note_added(collide_scene *scene, lope_thing thing, uint32_t last_id);
void collide_note_last_id(collide_scene *scene, lope_handle_kind kind, uint32_t slot);
void collide_note_poses(collide_scene *scene, const collide_collider *collider);

// Room for the state of a thing whose kind can swap that, or NULL when no version needs it. `*logged` is the thing's
// own note of when it was last given room, and starts as 0.
void *collide_note_state(collide_scene *scene, lope_thing thing, size_t size, uint64_t *logged);

// Removes the thing, if a version needs to keep it.
bool collide_keep_removed(collide_scene *scene, lope_thing thing);

// Takes over the reference to a shape that the collider has just exchanged for a copy.
void collide_keep_shape(collide_scene *scene, uint32_t collider, collide_shape *shape);

// For when memory runs out for something that the versions need.
void collide_lose_versions(collide_scene *scene);

// Room for the values that so many cells are about to lose, or NULL when no version needs them.
collide_change *collide_note_cells(collide_scene *scene, uint32_t collider, size_t count, bool are_state);

#endif
