// lope.h: saves.
#include "api/api.h"
#include "persist/save.h"

static lope_status give_save(lope_world *world, lope_status status, const void **bytes, size_t *size) {
  API_TRY(api_need(world, bytes, "the result"));
  API_TRY(api_need(world, size, "size"));
  *bytes = status ? NULL : world->answers.save.data;
  *size = status ? 0 : world->answers.save.size;
  return status;
}

lope_status lope_world_save(lope_world *world, const void **bytes, size_t *size) {
  return world ? give_save(world, save_world(world, &world->answers.save), bytes, size) : LOPE_BAD_ARGUMENT;
}

static lope_status restore(lope_world *world, const void *bytes, size_t size, restore_mode mode, lope_notes *left_out) {
  API_TRY(api_may_step(world));
  API_TRY(api_need(world, bytes, "the save"));
  API_TRY(net_refuse_client(world, "restore a save"));
  return restore_world(world, bytes, size, mode, left_out);
}

lope_status api_world_restore(lope_world *world, const void *save, size_t size) {
  return restore(world, save, size, RESTORE_PLAIN, NULL);
}

lope_status lope_world_restore_partial(lope_world *world, const void *bytes, size_t size, lope_notes *left_out) {
  API_TRY(restore(world, bytes, size, RESTORE_PARTIAL, left_out));
  RECORD(world, "world_restore_partial", "x", bytes, size);
  return LOPE_OK;
}

lope_status lope_character_save(lope_world *world, lope_character handle, const void **bytes, size_t *size) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  return give_save(world, save_character(world, entry, &world->answers.save), bytes, size);
}

lope_status api_character_restore(lope_world *world, lope_character handle, const void *save, size_t size) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  API_TRY(api_need(world, save, "the save"));
  API_TRY(net_refuse_client(world, "restore a save"));
  API_TRY(restore_character(world, entry, save, size, false));
  entry->teleports++;
  return LOPE_OK;
}

lope_status api_character_spawn_saved(lope_world *world, const void *save, size_t size, const char *rules,
                                      uint32_t *id) {
  API_TRY(api_need(world, save, "the save"));
  API_TRY(net_refuse_client(world, "spawn a character"));
  uint16_t pack;
  API_TRY(world_use_pack(world, rules, &pack));
  return restore_as_new(world, pack, save, size, id);
}
