// What things of every kind share: a table, a name, a way to be told apart, and a place in the scene's history.
#ifndef LOPE_COLLIDE_THINGS_H
#define LOPE_COLLIDE_THINGS_H

#include "base/slots.h"

#define COLLIDE_KINDS (LOPE_HANDLE_SPLINE + 1)

struct collide_scene;

// What tells a thing apart in another world, whatever its id is there.
typedef struct collide_mark {
  uint64_t shape; // a digest of what cannot change
  uint64_t added; // of that, and of the pose that it was added with
} collide_mark;

// Only `name` and `mark` are needed. None of these can fail.
typedef struct collide_kind_of_thing {
  const char *name;
  collide_mark (*mark)(const struct collide_scene *scene, const void *item);

  // Into the scene's indexes and counts, for which room has been made, and out of them.
  void (*enter)(struct collide_scene *scene, void *item, uint32_t id);
  void (*leave)(struct collide_scene *scene, void *item);
  void (*release)(struct collide_scene *scene, void *item); // frees what it points to

  // Exchanges its state with a block that `collide_note_state` gave.
  void (*swap_state)(struct collide_scene *scene, void *item, void *block);
} collide_kind_of_thing;

// The layers above fill in those of characters and objects.
typedef struct collide_table {
  const collide_kind_of_thing *kind;
  slots *items;
} collide_table;

// `slots_add`, with an error that names the kind of item.
lope_status collide_take_slot(slots *table, const char *kind, uint32_t *id, void **item, lope_error *error);

// Adds an item that has been made, or with a `status` other than LOPE_OK releases it. `*id` is 0, or the id that it
// must have.
lope_status collide_put(struct collide_scene *scene, lope_handle_kind kind, void *made, lope_status status,
                        uint32_t *id, lope_error *error);

// Removes one that has no children, with its label. A stale id does nothing.
void collide_take(struct collide_scene *scene, lope_thing thing);

// Sets the last id of a free slot, from which the next one follows.
void collide_set_last_id(struct collide_scene *scene, lope_handle_kind kind, uint32_t slot, uint32_t id);

// A digest of its name, or else of its shape and of the pose that it was added with. 0 for a stale id.
uint64_t collide_key(const struct collide_scene *scene, lope_thing thing);

#endif
