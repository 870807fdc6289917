// Changes to a grid's cells and a heightfield's samples. Those made after the shape's first tick are state.
#ifndef LOPE_COLLIDE_EDITS_H
#define LOPE_COLLIDE_EDITS_H

#include "collide/scene.h"
#include "collide/shapes/cells.h"

// New values for rows of cells, as numbers or else as bytes. The caller has checked both cells and values.
typedef struct collide_patch {
  size_t first, width, count; // the first cell, the cells in a row, and in all
  const double *numbers;
  const uint8_t *bytes;
} collide_patch;

// False when memory runs out, and then nothing has changed.
bool collide_edit(collide_scene *scene, uint32_t id, const collide_patch *patch);

// For the scene's history: gives a cell the change's value, and returns the one that it had.
double collide_swap_cell(collide_scene *scene, uint32_t id, collide_change change, bool is_state);

// For a replay of that. It checks what it is given.
lope_status collide_rebuild_cell(collide_scene *scene, uint32_t id, collide_change change, bool is_state);

// Also for the history: gives a collider a shape whose cells hold the same, and returns the one that it had.
collide_shape *collide_swap_shape(collide_scene *scene, uint32_t id, collide_shape *shape);

// The changes to a collider's cells, for a save.
void collide_write_changes(const collide_collider *collider, bytes_writer *out);

// Makes them the only ones. Without `apply` it checks the bytes and sets memory aside, and is false when that runs out.
// With `apply` it cannot fail.
bool collide_read_changes(collide_scene *scene, uint32_t id, bytes_reader *in, bool apply);

#endif
