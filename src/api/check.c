// lope.h: checking a pack.
#include "script/check.h"
#include "api/api.h"

// No finding depends on the tick rate.
#define TICK_RATE 60

static const lope_check_def check_defaults = {.rules = "action_rpg"};

void lope_check_def_init(lope_check_def *def, size_t size) {
  api_init_def(def, size, &check_defaults, sizeof check_defaults);
}

lope_status lope_rules_check(const lope_check_def *def, lope_finding_callback *callback, void *user,
                             lope_error *error) {
  lope_check_def own = check_defaults;
  API_TRY(api_take_def(error, &own, sizeof own, def));
  lope_allocator memory = memory_allocator(own.allocator);
  script_def pack = {own.rules ? own.rules : check_defaults.rules, TICK_RATE, &memory, &own.reader};
  return check_pack(&pack, own.maps, (check_listener){callback, user}, error);
}

lope_status lope_character_list_rules(lope_world *world, lope_character handle, lope_finding_callback *callback,
                                      void *user) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  if (!callback) return error_set(&world->error, LOPE_BAD_ARGUMENT, "the callback is NULL");
  const world_pack *pack = world_pack_of(world, entry);
  script_def def = {pack->name,          world->stage.tick_rate, &world->memory,
                    &world->host.reader, &pack->sources,         pack->script};
  bool loading = world->host.loading;
  world->host.loading = true; // so that the callback cannot change or free the world
  lope_status status = check_list_settings(&def, (check_listener){callback, user}, &world->error);
  world->host.loading = loading;
  return api_leave(world, status);
}
