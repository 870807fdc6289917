// lope.h: volumes and ladders.
#include "collide/volumes.h"

#include "api/api.h"
#include "collide/ladders.h"

static lope_status check_volume_names(lope_world *world, const lope_volume_def *def) {
  const ruleset *rules = world->packs.list[0].rules;
  if (def->tag_count > 0) API_TRY(api_need(world, def->tags, "tags"));
  for (size_t i = 0; i < def->tag_count; i++) {
    API_TRY(api_need(world, def->tags[i], "a tag"));
    API_TRY(world_check_name(world, rules, RULESET_TAG, def->tags[i]));
  }
  return def->gait ? world_check_name(world, rules, RULESET_GAIT, def->gait) : LOPE_OK;
}

lope_status api_volume_add(lope_world *world, const lope_volume_def *def, uint32_t *id) {
  API_TRY(check_volume_names(world, def));
  API_TRY(api_check_velocity(&world->error, def->drift, "drift"));
  return collide_add_volume(world->stage.scene, def, id, &world->error);
}

lope_status api_volume_remove(lope_world *world, lope_volume handle) {
  return api_remove(world, (lope_thing){LOPE_HANDLE_VOLUME, handle.id});
}

lope_status api_ladder_add(lope_world *world, const lope_ladder_def *def, uint32_t *id) {
  return collide_add_ladder(world->stage.scene, def, id, &world->error);
}

lope_status api_ladder_remove(lope_world *world, lope_ladder handle) {
  return api_remove(world, (lope_thing){LOPE_HANDLE_LADDER, handle.id});
}

lope_status lope_volume_get(lope_world *world, lope_volume handle, lope_volume_def *def, size_t size) {
  API_TRY(api_check_thing(world, (lope_thing){LOPE_HANDLE_VOLUME, handle.id}));
  lope_volume_def own = collide_volume_def(world->stage.scene, handle.id);
  own.struct_size = size;
  return api_give(world, def, size, &own, sizeof own);
}

lope_status lope_ladder_get(lope_world *world, lope_ladder handle, lope_ladder_def *def, size_t size) {
  API_TRY(api_check_thing(world, (lope_thing){LOPE_HANDLE_LADDER, handle.id}));
  lope_ladder_def own = collide_ladder_def(world->stage.scene, handle.id);
  own.struct_size = size;
  return api_give(world, def, size, &own, sizeof own);
}
