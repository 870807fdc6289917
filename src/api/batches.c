// lope.h: commands and snapshots for many characters in one call.
#include "api/api.h"

static lope_status at_place(lope_world *world, lope_status status, size_t index) {
  return error_set(&world->error, status, "at index %zu: %s", index, world->error.message);
}

static lope_status check_handles(lope_world *world, const lope_character *characters, const void *items, size_t count) {
  if (!world) return LOPE_BAD_ARGUMENT;
  if (count == 0) return LOPE_OK;
  API_TRY(api_need(world, characters, "characters"));
  API_TRY(api_need(world, items, "the array that goes with the characters"));
  for (size_t i = 0; i < count; i++)
    if (!world_find_character(world, characters[i].id))
      return at_place(world, api_stale(world, "character", characters[i].id), i);
  return LOPE_OK;
}

lope_status lope_character_command_all(lope_world *world, const lope_character *characters,
                                       const lope_command *commands, size_t count) {
  API_TRY(check_handles(world, characters, commands, count));
  for (size_t i = 0; i < count; i++)
    if (api_check_command(&world->error, &commands[i])) return at_place(world, LOPE_BAD_ARGUMENT, i);
  for (size_t i = 0; i < count; i++) API_TRY(lope_character_command(world, characters[i], &commands[i]));
  return LOPE_OK;
}

lope_status lope_character_snapshot_all(lope_world *world, const lope_character *characters, lope_snapshot *snapshots,
                                        size_t size, size_t count) {
  API_TRY(check_handles(world, characters, snapshots, count));
  for (size_t i = 0; i < count; i++)
    API_TRY(lope_character_snapshot(world, characters[i], (lope_snapshot *)((char *)snapshots + i * size), size));
  return LOPE_OK;
}
