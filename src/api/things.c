// lope.h: what things of every kind share: their lists, names and properties.
#include "api/api.h"
#include "base/data.h"

const lope_data *lope_data_find(const lope_data *table, const char *key) { return data_find(table, key); }

static const slots *table_of(const lope_world *world, lope_handle_kind kind) {
  return (unsigned)kind < COLLIDE_KINDS ? world->stage.scene->tables[kind].items : NULL;
}

lope_status lope_world_list(lope_world *world, lope_handle_kind kind, uint32_t *ids, size_t capacity, size_t *count) {
  API_TRY(api_need_list(world, ids, capacity, count, "ids"));
  const slots *table = table_of(world, kind);
  if (!table) return error_set(&world->error, LOPE_BAD_ARGUMENT, "%d is no kind of handle", (int)kind);
  *count = 0;
  for (uint32_t i = 0; i < table->end; i++) {
    if (!slots_at(table, i)) continue;
    if (*count < capacity) ids[*count] = table->entries[i].id;
    ++*count;
  }
  return LOPE_OK;
}

lope_status api_check_thing(lope_world *world, lope_thing thing) {
  if (!world) return LOPE_BAD_ARGUMENT;
  const slots *table = table_of(world, thing.kind);
  if (!table) return error_set(&world->error, LOPE_BAD_ARGUMENT, "%d is no kind of handle", (int)thing.kind);
  return slots_find(table, thing.id) ? LOPE_OK
                                     : api_stale(world, world->stage.scene->tables[thing.kind].kind->name, thing.id);
}

lope_status api_remove(lope_world *world, lope_thing thing) {
  API_TRY(api_check_thing(world, thing));
  collide_remove(world->stage.scene, thing);
  return LOPE_OK;
}

lope_status api_make_label(lope_world *world, lope_thing_info given, collide_label **label) {
  return collide_label_create(&world->stage.scene->labels, given, label, &world->error);
}

lope_status api_attach_label(lope_world *world, lope_status status, collide_label *label, lope_thing thing) {
  if (status) {
    collide_label_release(&world->stage.scene->labels, label);
    return status;
  }
  collide_label_attach(&world->stage.scene->labels, label, thing);
  recorder_note_label(world, thing);
  return LOPE_OK;
}

lope_status api_label(lope_world *world, lope_thing thing, lope_thing_info given) {
  collide_label *label;
  API_TRY(api_check_thing(world, thing));
  API_TRY(api_make_label(world, given, &label));
  collide_label_remove(&world->stage.scene->labels, thing);
  return api_attach_label(world, LOPE_OK, label, thing);
}

lope_status lope_world_find(lope_world *world, const char *name, lope_thing *thing) {
  API_TRY(api_need(world, name, "the name"));
  API_TRY(api_need(world, thing, "the result"));
  *thing = collide_label_find(&world->stage.scene->labels, name);
  return LOPE_OK;
}

lope_status lope_thing_get(lope_world *world, lope_thing thing, lope_thing_info *info, size_t size) {
  API_TRY(api_need(world, info, "the result"));
  API_TRY(api_check_thing(world, thing));
  lope_thing_info own = collide_label_of(&world->stage.scene->labels, thing);
  return api_give(world, info, size, &own, sizeof own);
}
