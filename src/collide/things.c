// Adds and removes things of every kind.
#include "base/digest.h"
#include "base/error.h"
#include "collide/family.h"
#include "collide/history.h"

lope_status collide_take_slot(slots *table, const char *kind, uint32_t *id, void **item, lope_error *error) {
  if (table->count >= SLOTS_MAX)
    return error_set(error, LOPE_OVER_LIMIT, "a world holds at most %u %ss", SLOTS_MAX, kind);
  uint32_t index = slots_index(*id);
  if (*id && (index >= SLOTS_MAX || (index < table->end && slots_at(table, index))))
    return error_set(error, LOPE_BAD_ARGUMENT, "the %s id %u is not free", kind, (unsigned)*id);
  *item = slots_add(table, id);
  return *item ? LOPE_OK : error_no_memory(error);
}

lope_status collide_put(collide_scene *scene, lope_handle_kind kind, void *made, lope_status status, uint32_t *id,
                        lope_error *error) {
  const collide_table *table = &scene->tables[kind];
  slots *items = table->items;
  uint32_t left = scene->heir_of.kind == kind ? slots_index(scene->heir_of.id) : SLOTS_MAX;
  if (!*id && left < items->end && !items->entries[left].used) *id = items->entries[left].id;
  uint32_t slot = *id ? slots_index(*id) : slots_next_free(items),
           last_id = slot < items->end ? items->entries[slot].id : 0;
  void *item = NULL;
  if (!status) status = collide_take_slot(items, table->kind->name, id, &item, error);
  if (!item) {
    if (table->kind->release) table->kind->release(scene, made);
    return status;
  }
  memcpy(item, made, items->item_size);
  scene->additions++;
  collide_note_added(scene, (lope_thing){kind, *id}, last_id);
  if (table->kind->enter) table->kind->enter(scene, item, *id);
  return LOPE_OK;
}

void collide_take(collide_scene *scene, lope_thing thing) {
  const collide_table *table = &scene->tables[thing.kind];
  void *item = slots_find(table->items, thing.id);
  if (!item || collide_keep_removed(scene, thing)) return;
  if (table->kind->leave) table->kind->leave(scene, item);
  if (table->kind->release) table->kind->release(scene, item);
  collide_label_remove(&scene->labels, thing);
  slots_remove(table->items, thing.id);
}

void collide_count_still(collide_scene *scene, lope_thing thing, collide_mark mark, int sign) {
  scene->likeness[thing.kind] += (uint64_t)sign * mark.added;
  scene->shares[thing.kind] += (uint64_t)sign * digest_seal(thing.id, mark.shape);
}

void collide_set_last_id(collide_scene *scene, lope_handle_kind kind, uint32_t slot, uint32_t id) {
  slots *items = scene->tables[kind].items;
  if (items->entries[slot].used || items->entries[slot].id == id) return;
  if (kind != LOPE_HANDLE_CHARACTER)
    collide_note_last_id(scene, kind, slot); // a copy holds the characters' table whole
  slots_set_last_id(items, slot, id);
}

uint64_t collide_key(const collide_scene *scene, lope_thing thing) {
  const collide_table *table = &scene->tables[thing.kind];
  const void *item = slots_find(table->items, thing.id);
  if (!item) return 0;
  const char *name = collide_label_of(&scene->labels, thing).name;
  return digest_seal(thing.kind, name ? digest_string(0, name) : table->kind->mark(scene, item).added);
}
