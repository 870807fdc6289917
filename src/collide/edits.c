// Changes to a grid's cells and a heightfield's samples.
#include "collide/edits.h"

#include "base/bits.h"
#include "collide/family.h"
#include "collide/history.h"

typedef enum edit_kind {
  EDIT_LEVEL,    // before the first tick
  EDIT_STATE,    // after it
  EDIT_UNLISTED, // the same, but it leaves the list of changes alone
} edit_kind;

static bool reserve_changes(const collide_scene *scene, collide_cells *cells, size_t count) {
  return memory_reserve(scene->memory, &cells->changes, &cells->change_capacity, count, sizeof *cells->changes);
}

static bool is_changed(const collide_cells *cells, size_t cell) { return bits_has(cells->changed, (int)cell); }

static void note_original(collide_cells *cells, size_t cell, double original) {
  cells->changes[cells->change_count++] = (collide_change){original, (uint32_t)cell};
  bits_put(cells->changed, (int)cell, true);
}

// Gives the collider a copy of its shape. The scene's history keeps the old one.
static bool copy_shape(collide_scene *scene, collide_collider *collider) {
  collide_shape *shape = collider->shape, *copy = NULL;
  bytes_writer bytes = {.memory = scene->memory};
  collide_shape_write(shape, &bytes);
  if (!bytes.failed) collide_shape_read(scene->memory, bytes_from(bytes.data, bytes.size), &copy, NULL);
  bytes_free(&bytes);
  const collide_cells *old = shape->cells;
  if (!copy || !reserve_changes(scene, copy->cells, old->change_capacity)) {
    collide_shape_release(scene->memory, copy);
    return false;
  }
  for (size_t i = 0; i < old->change_count; i++)
    note_original(copy->cells, old->changes[i].cell, old->changes[i].original);
  collide_keep_shape(scene, collider->id, collide_swap_shape(scene, collider->id, copy));
  return true;
}

// An edit reaches no other collider, so one that shares its shape first gets a copy.
static bool make_shape_own(collide_scene *scene, collide_collider *collider) {
  return collider->shape->users == 1 || copy_shape(scene, collider);
}

collide_shape *collide_swap_shape(collide_scene *scene, uint32_t id, collide_shape *shape) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  collide_shape *old = collider->shape;
  old->users--;
  shape->users++;
  collider->shape = shape;
  return old;
}

// What undoing a change would add to the cells' digest.
static uint64_t undoing(collide_change change, double value) {
  return collide_cell_digest(change.cell, change.original) - collide_cell_digest(change.cell, value);
}

// Empties the list, to make way for one whose undoing adds `next` to the digest. If that leads to another level than
// this list does, no log of cells could bring this one back, so the history keeps the whole shape.
static void forget_changes(collide_scene *scene, collide_collider *collider, uint64_t next) {
  collide_cells *cells = collider->shape->cells;
  uint64_t own = 0;
  for (size_t i = 0; i < cells->change_count; i++)
    own += undoing(cells->changes[i], cells->type->get(collider->shape, cells->changes[i].cell));
  if (own != next && scene->history.open && !copy_shape(scene, collider)) collide_lose_versions(scene);
  cells = collider->shape->cells;
  while (cells->change_count) bits_put(cells->changed, (int)cells->changes[--cells->change_count].cell, false);
}

static size_t cell_of(const collide_cells *cells, const collide_patch *patch, size_t i) {
  return patch->width == cells->count[0] ? patch->first + i
                                         : patch->first + i / patch->width * cells->count[0] + i % patch->width;
}

static double value_of(const collide_patch *patch, size_t i) {
  return patch->numbers ? patch->numbers[i] : patch->bytes[i];
}

// `differing` cells will change. For EDIT_STATE, the list must have room for them.
static void write_patch(collide_scene *scene, collide_collider *collider, const collide_patch *patch, size_t differing,
                        edit_kind kind) {
  collide_shape *shape = collider->shape;
  collide_cells *cells = shape->cells;
  size_t last = cell_of(cells, patch, patch->count - 1);
  collide_bounds where =
      bounds_join(collide_cell_surroundings(cells, patch->first), collide_cell_surroundings(cells, last));
  collide_bounds before = shape->bounds;
  collide_shape_tally(shape, where, -1);
  scene->contents -= digest_seal(collider->id, cells->digest);
  scene->likeness[LOPE_HANDLE_COLLIDER] -= digest_seal(collider->added, cells->digest);
  collide_change *lost = collide_note_cells(scene, collider->id, differing, kind != EDIT_LEVEL);
  for (size_t i = 0; i < patch->count; i++) {
    size_t cell = cell_of(cells, patch, i);
    double old = cells->type->get(shape, cell), value = value_of(patch, i);
    if (old == value) continue;
    if (lost) *lost++ = (collide_change){old, (uint32_t)cell};
    if (kind == EDIT_STATE && !is_changed(cells, cell)) note_original(cells, cell, old);
    cells->digest += collide_cell_digest(cell, value) - collide_cell_digest(cell, old);
    cells->type->put(shape, cell, value);
  }
  scene->contents += digest_seal(collider->id, cells->digest);
  scene->likeness[LOPE_HANDLE_COLLIDER] += digest_seal(collider->added, cells->digest);
  if (cells->type->finish) cells->type->finish(shape, patch->first, last);
  collide_shape_tally(shape, where, 1);
  collide_bounds held = collider->bounds;
  if (before.min.y != shape->bounds.min.y || before.max.y != shape->bounds.max.y) collide_remeasure(scene, collider);
  // One that is tilted may now lie over more ground, or less.
  collide_bounds now = collider->bounds;
  if (held.min.x != now.min.x || held.max.x != now.max.x || held.min.z != now.min.z || held.max.z != now.max.z)
    collide_note_change(scene, bounds_join(held, now));
  where = bounds_overlap(where, bounds_join(before, shape->bounds));
  where = (collide_bounds){point_times(where.min, collider->scale), point_times(where.max, collider->scale)};
  collide_note_change(scene, collide_bounds_to_world(collider->pose, where));
}

bool collide_edit(collide_scene *scene, uint32_t id, const collide_patch *patch) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  const collide_cells *cells = collider->shape->cells;
  size_t differing = 0;
  for (size_t i = 0; i < patch->count; i++)
    differing += cells->type->get(collider->shape, cell_of(cells, patch, i)) != value_of(patch, i);
  if (!differing) return true;
  bool as_state = !collider->motion->is_new;
  size_t most = cells->change_count + differing;
  if (!make_shape_own(scene, collider) || (as_state && !reserve_changes(scene, collider->shape->cells, most)))
    return false;
  if (!as_state) forget_changes(scene, collider, 0);
  write_patch(scene, collider, patch, differing, as_state ? EDIT_STATE : EDIT_LEVEL);
  return true;
}

double collide_swap_cell(collide_scene *scene, uint32_t id, collide_change change, bool is_state) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  if (!is_state) forget_changes(scene, collider, 0);
  collide_cells *cells = collider->shape->cells;
  double old = cells->type->get(collider->shape, change.cell);
  // The list has almost always held this cell before, and so has the room.
  edit_kind kind = !is_state                                                ? EDIT_LEVEL
                   : reserve_changes(scene, cells, cells->change_count + 1) ? EDIT_STATE
                                                                            : EDIT_UNLISTED;
  if (old != change.original)
    write_patch(scene, collider, &(collide_patch){change.cell, 1, 1, &change.original}, 1, kind);
  return old;
}

lope_status collide_rebuild_cell(collide_scene *scene, uint32_t id, collide_change change, bool is_state) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  const collide_cells *cells = collider ? collider->shape->cells : NULL;
  if (!cells || change.cell >= collide_cell_total(cells) || !cells->type->admits(collider->shape, change.original))
    return LOPE_BAD_ARGUMENT;
  if (!make_shape_own(scene, collider)) return LOPE_OUT_OF_MEMORY;
  collide_swap_cell(scene, id, change, is_state);
  return LOPE_OK;
}

// ---- Saves

void collide_write_changes(const collide_collider *collider, bytes_writer *out) {
  const collide_cells *cells = collider->shape->cells;
  bytes_put_count(out, !collider->motion->is_new);
  bytes_put_count(out, cells->change_count);
  for (size_t k = 0; k < cells->change_count; k++) {
    const collide_change *change = &cells->changes[k];
    double values[] = {change->original, cells->type->get(collider->shape, change->cell)};
    bytes_put_count(out, change->cell);
    for (int i = 0; i < 2; i++) {
      if (cells->type->holds_bytes)
        bytes_put_fixed(out, (uint8_t)values[i], 1);
      else
        bytes_put_double(out, values[i]);
    }
  }
}

static double read_value(const collide_shape *shape, bytes_reader *in) {
  const collide_cells_type *type = shape->cells->type;
  double value = type->holds_bytes ? (double)bytes_get_fixed(in, 1) : bytes_get_double(in);
  bytes_expect(in, type->admits(shape, value));
  return value;
}

static collide_change read_change(const collide_shape *shape, bytes_reader *in, double *value) {
  collide_change change = {.cell = (uint32_t)bytes_get_count(in, collide_cell_total(shape->cells) - 1)};
  change.original = read_value(shape, in);
  *value = read_value(shape, in);
  return change;
}

static void put_one(collide_scene *scene, collide_collider *collider, size_t cell, double value, edit_kind kind) {
  if (collider->shape->cells->type->get(collider->shape, cell) != value)
    write_patch(scene, collider, &(collide_patch){cell, 1, 1, &value}, 1, kind);
}

static void apply_changes(collide_scene *scene, collide_collider *collider, size_t count, bytes_reader *in) {
  collide_cells *cells = collider->shape->cells;
  bytes_reader again = *in;
  double value;
  uint64_t saved = 0;
  // Of the cells that have changed here, those that the save does not name go back to what they were.
  for (size_t i = 0; i < count; i++) {
    collide_change change = read_change(collider->shape, in, &value);
    saved += undoing(change, value);
    put_one(scene, collider, change.cell, value, EDIT_STATE);
    bits_put(cells->changed, (int)change.cell, false);
  }
  for (size_t k = 0; k < cells->change_count; k++) {
    const collide_change *change = &cells->changes[k];
    if (is_changed(cells, change->cell)) put_one(scene, collider, change->cell, change->original, EDIT_UNLISTED);
    bits_put(cells->changed, (int)change->cell, true);
  }
  forget_changes(scene, collider, saved);
  cells = collider->shape->cells;
  for (size_t i = 0; i < count; i++) {
    collide_change change = read_change(collider->shape, &again, &value);
    if (!is_changed(cells, change.cell)) note_original(cells, change.cell, change.original);
  }
}

bool collide_read_changes(collide_scene *scene, uint32_t id, bytes_reader *in, bool apply) {
  collide_collider *collider = slots_find(&scene->colliders, id);
  bool had_ticked = bytes_get_count(in, 1);
  size_t count = (size_t)bytes_get_count(in, in->left);
  if (apply) {
    apply_changes(scene, collider, count, in);
    if (collider->motion->is_new == had_ticked) collide_list(scene, collider);
    collider->motion->is_new = !had_ticked;
    return true;
  }
  double value;
  for (size_t i = 0; i < count && !in->failed; i++) read_change(collider->shape, in, &value);
  if (in->failed || (!count && !collider->shape->cells->change_count)) return true;
  return make_shape_own(scene, collider) &&
         reserve_changes(scene, collider->shape->cells, collider->shape->cells->change_count + count);
}
