// lope.h: colliders, volumes and ladders.
#include "api/api.h"
#include "collide/volumes.h"

static lope_status find_collider(lope_world *world, lope_collider handle, const collide_collider **collider) {
  if (!world) return LOPE_BAD_ARGUMENT;
  *collider = collide_find(world->stage.scene, handle.id);
  return *collider ? LOPE_OK : api_stale(world, "collider", handle.id);
}

lope_status api_collider_add_box(lope_world *world, const lope_box_def *def, uint32_t *id) {
  return collide_add_box(world->stage.scene, def, id, &world->error);
}

lope_status lope_collider_add_mesh(lope_world *world, const lope_mesh_def *def, lope_collider *collider) {
  API_TRY(api_may_change(world));
  lope_mesh_def own = api_mesh_defaults;
  uint32_t id = 0;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  API_TRY(collide_add_mesh(world->stage.scene, &own, &id, &world->error));
  recorder_note_collider(world, id);
  if (collider) collider->id = id;
  return LOPE_OK;
}

lope_status api_collider_remove(lope_world *world, lope_collider collider) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  collide_remove(world->stage.scene, collider.id);
  return LOPE_OK;
}

static lope_status take_pose(lope_world *world, lope_collider collider, lope_vec3 position, const lope_quat *rotation,
                             lope_pose *pose) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  *pose = (lope_pose){position, rotation ? *rotation : found->target.rotation};
  return collide_check_pose(pose, &world->error);
}

lope_status api_collider_move(lope_world *world, lope_collider collider, lope_vec3 position,
                              const lope_quat *rotation) {
  lope_pose pose;
  API_TRY(take_pose(world, collider, position, rotation, &pose));
  collide_move(world->stage.scene, collider.id, pose);
  return LOPE_OK;
}

lope_status api_collider_teleport(lope_world *world, lope_collider collider, lope_vec3 position,
                                  const lope_quat *rotation) {
  lope_pose pose;
  API_TRY(take_pose(world, collider, position, rotation, &pose));
  collide_teleport(world->stage.scene, collider.id, pose);
  return LOPE_OK;
}

lope_status lope_collider_get(lope_world *world, lope_collider collider, lope_collider_info *info, size_t size) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  lope_collider_info own = {.pose = found->pose,
                            .render_pose = collide_blend_pose(found->previous, found->pose, world_blend(world)),
                            .min = found->bounds.min,
                            .max = found->bounds.max,
                            .triangle_count = found->triangle_count,
                            .dropped_count = found->dropped_count,
                            .area = found->area,
                            .tags = found->tags,
                            .tag_count = found->tag_count};
  return api_give(world, info, size, &own, sizeof own);
}

lope_status lope_collider_triangles(lope_world *world, lope_collider collider, double *corners, size_t capacity,
                                    size_t *count) {
  const collide_collider *found;
  API_TRY(find_collider(world, collider, &found));
  API_TRY(api_need(world, count, "count"));
  if (capacity > 0) API_TRY(api_need(world, corners, "corners"));
  *count = found->triangle_count;
  for (size_t i = 0; i < found->triangle_count && i < capacity; i++) {
    lope_vec3 triangle[3];
    collide_triangle(found, i, triangle);
    for (int k = 0; k < 3; k++) {
      *corners++ = triangle[k].x;
      *corners++ = triangle[k].y;
      *corners++ = triangle[k].z;
    }
  }
  return LOPE_OK;
}

lope_status lope_world_raycast(lope_world *world, lope_vec3 from, lope_vec3 delta, lope_hit *hit, size_t size) {
  API_TRY(api_need(world, hit, "the result"));
  API_TRY(collide_check_point(from, "from", &world->error));
  API_TRY(collide_check_point(delta, "delta", &world->error));
  lope_hit own;
  collide_raycast(world->stage.scene, from, delta, &own);
  return api_give(world, hit, size, &own, sizeof own);
}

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
  return collide_add_volume(world->stage.scene, def, id, &world->error);
}

lope_status api_volume_remove(lope_world *world, lope_volume volume) {
  if (!slots_find(&world->stage.scene->volumes, volume.id)) return api_stale(world, "volume", volume.id);
  collide_remove_volume(world->stage.scene, volume.id);
  return LOPE_OK;
}

lope_status api_ladder_add(lope_world *world, const lope_ladder_def *def, uint32_t *id) {
  return collide_add_ladder(world->stage.scene, def, id, &world->error);
}

lope_status api_ladder_remove(lope_world *world, lope_ladder ladder) {
  if (!slots_find(&world->stage.scene->ladders, ladder.id)) return api_stale(world, "ladder", ladder.id);
  collide_remove_ladder(world->stage.scene, ladder.id);
  return LOPE_OK;
}
