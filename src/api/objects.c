// lope.h: objects, which are the destinations of tasks.
#include "api/api.h"
#include "persist/sections.h"
#include "world/tasks.h"

static const lope_object_def object_defaults = {0};

void lope_object_def_init(lope_object_def *def, size_t size) { api_init_def(def, size, &object_defaults, sizeof *def); }

// For a call that changes it.
static lope_status find_object(lope_world *world, lope_object handle, nav_object **object) {
  API_TRY(api_may_change(world));
  *object = slots_find(&world->objects, handle.id);
  if (*object) objects_will_change(world->stage.scene, *object);
  return *object ? LOPE_OK : api_stale(world, "object", handle.id);
}

lope_status lope_object_add(lope_world *world, const lope_object_def *def, lope_object *object) {
  API_TRY(api_may_change(world));
  lope_object_def own = object_defaults;
  uint32_t id = 0;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(&own), &label));
  lope_status status = objects_add(world->stage.scene, &own, &id, &world->error);
  if (!status) saved_object_note(world, id);
  API_TRY(api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_OBJECT, id}));
  if (object) object->id = id;
  return LOPE_OK;
}

lope_status api_object_remove(lope_world *world, lope_object handle) {
  return api_remove(world, (lope_thing){LOPE_HANDLE_OBJECT, handle.id});
}

lope_status api_object_move(lope_world *world, lope_object handle, lope_vec3 position, const double *yaw) {
  nav_object *object;
  API_TRY(find_object(world, handle, &object));
  API_TRY(collide_check_point(position, "position", &world->error));
  if (yaw) API_TRY(api_check_angle(&world->error, *yaw, "yaw"));
  object->def.position = position;
  if (yaw) object->def.yaw = *yaw;
  object->leader = OBJECT_PLACED;
  object->leader_id = 0;
  return LOPE_OK;
}

static lope_status follow(lope_world *world, lope_object handle, object_leader leader, uint32_t id) {
  nav_object *object;
  API_TRY(find_object(world, handle, &object));
  bool on_character = leader == OBJECT_ON_CHARACTER;
  if (!slots_find(on_character ? &world->characters.table : &world->stage.scene->colliders, id))
    return api_stale(world, on_character ? "character" : "collider", id);
  object->leader = leader;
  object->leader_id = id;
  RECORD(world, on_character ? "object_follow_character" : "object_follow_collider", "ii", handle.id, id);
  return LOPE_OK;
}

lope_status lope_object_follow_character(lope_world *world, lope_object object, lope_character leader) {
  return follow(world, object, OBJECT_ON_CHARACTER, leader.id);
}

lope_status lope_object_follow_collider(lope_world *world, lope_object object, lope_collider leader) {
  return follow(world, object, OBJECT_ON_COLLIDER, leader.id);
}

lope_status api_object_enable_point(lope_world *world, lope_object handle, size_t index, bool on) {
  nav_object *object;
  API_TRY(find_object(world, handle, &object));
  if (index >= object->def.point_count)
    return error_set(&world->error, LOPE_BAD_ARGUMENT, "there is no such point: the object has %zu",
                     object->def.point_count);
  object->points[index].enabled = on;
  return LOPE_OK;
}

lope_status api_object_move_component(lope_world *world, lope_object handle, const char *component,
                                      lope_vec3 position) {
  nav_object *object;
  API_TRY(find_object(world, handle, &object));
  return objects_move_part(object, component, NULL, position, &world->error);
}

lope_status api_object_move_socket(lope_world *world, lope_object handle, const char *component, const char *socket,
                                   lope_vec3 position) {
  nav_object *object;
  API_TRY(find_object(world, handle, &object));
  API_TRY(api_need(world, socket, "the socket"));
  return objects_move_part(object, component, socket, position, &world->error);
}

lope_status lope_object_get(lope_world *world, lope_object object, lope_object_info *info, size_t size) {
  API_TRY(api_may_change(world));
  nav_destination at;
  API_TRY(tasks_find_object(world, object.id, &at, &world->error));
  const lope_object_def *def = &at.object->def;
  lope_point *points = world_answer_room(world, def->point_count * sizeof *points);
  if (!points) return error_no_memory(&world->error);
  for (size_t i = 0; i < def->point_count; i++)
    points[i] = (lope_point){object_to_world(&at, def->points[i].position), def->points[i].enabled};
  lope_object_info own = {at.position, at.yaw, def->size, points, def->point_count, def->tags, def->tag_count};
  return api_give(world, info, size, &own, sizeof own);
}
