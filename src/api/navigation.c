// lope.h: the navmesh, paths, objects and tasks.
#include <string.h>

#include "api/api.h"
#include "nav/mesh.h"
#include "persist/saved_navmesh.h"
#include "persist/sections.h"
#include "world/tasks.h"

static const lope_navmesh_def navmesh_defaults = {.links = true};
static const lope_object_def object_defaults = {0};
static const lope_destination_def destination_defaults = {.acceptance_radius = -1};

void lope_navmesh_def_init(lope_navmesh_def *def, size_t size) {
  api_init_def(def, size, &navmesh_defaults, sizeof *def);
}
void lope_object_def_init(lope_object_def *def, size_t size) { api_init_def(def, size, &object_defaults, sizeof *def); }
void lope_destination_def_init(lope_destination_def *def, size_t size) {
  api_init_def(def, size, &destination_defaults, sizeof *def);
}

// Ends a call that has asked for a way.
static lope_status leave(lope_world *world, lope_status status) {
  return api_leave(world, status ? status : nav_take_failure(world->stage.nav, &world->error));
}

// ---- The navmesh

lope_status lope_navmesh_build(lope_world *world, const lope_navmesh_def *def) {
  API_TRY(api_may_change(world));
  lope_navmesh_def own = navmesh_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  lope_status status =
      nav_build(world->stage.nav, world->packs.list[0].rules, &own, (bytes_reader){0}, NULL, &world->error);
  if (!status) RECORD(world, "navmesh_build", "b", own.links);
  return api_leave(world, status);
}

lope_status lope_navmesh_save(lope_world *world, const void **bytes, size_t *size) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, bytes, "the place for the bytes"));
  API_TRY(api_need(world, size, "the place for the size"));
  API_TRY(save_navmesh(world, &world->answers.save));
  *bytes = world->answers.save.data;
  *size = world->answers.save.size;
  return LOPE_OK;
}

lope_status lope_navmesh_load(lope_world *world, const void *bytes, size_t size, const lope_navmesh_def *def,
                              size_t *mended) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, bytes, "the navmesh"));
  lope_navmesh_def own = navmesh_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  lope_status status = load_navmesh(world, bytes, size, &own, mended);
  if (!status) RECORD(world, "navmesh_load", "b", own.links);
  return api_leave(world, status);
}

// The caller's list, which may be too short. `count` includes the items that did not fit.
typedef struct drawing {
  void *items;
  size_t capacity, count;
  const nav_mesh *mesh;
} drawing;

static lope_status draw(lope_world *world, drawing d, nav_tile_visitor *add, size_t *count) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, count, "the count"));
  if (d.capacity > 0) API_TRY(api_need(world, d.items, "the list"));
  nav_mesh *mesh = nav_whole_mesh(world->stage.nav);
  d.mesh = mesh;
  if (mesh) nav_each_made_tile(&mesh->root, add, &d);
  *count = d.count;
  return nav_take_failure(world->stage.nav, &world->error);
}

static void add_triangles(void *user, nav_tile *tile) {
  drawing *d = user;
  for (size_t i = 0; i < 3 * tile->triangle_count && d->count + i / 3 < d->capacity; i++) {
    lope_vec3 cells = tile->triangles[i / 3][i % 3],
              corner = nav_point_of(d->mesh, (nav_spot){cells.x, cells.z}, cells.y);
    memcpy((double *)d->items + 9 * d->count + 3 * i, &corner, sizeof corner);
  }
  d->count += tile->triangle_count;
}

static void add_links(void *user, nav_tile *tile) {
  drawing *d = user;
  for (size_t i = 0; !tile->doubts && i < tile->link_count; i++, d->count++)
    if (d->count < d->capacity) ((lope_link *)d->items)[d->count] = tile->links[i].ends;
}

lope_status lope_navmesh_triangles(lope_world *world, double *corners, size_t capacity, size_t *count) {
  return draw(world, (drawing){corners, capacity}, add_triangles, count);
}

lope_status lope_navmesh_links(lope_world *world, lope_link *links, size_t capacity, size_t *count) {
  return draw(world, (drawing){links, capacity}, add_links, count);
}

lope_status lope_world_find_path(lope_world *world, lope_vec3 from, lope_vec3 to, lope_path *path, size_t size) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, path, "the result"));
  API_TRY(collide_check_point(from, "from", &world->error));
  API_TRY(collide_check_point(to, "to", &world->error));
  nav_traveller traveller = nav_traveller_under(world->packs.list[0].rules, from);
  lope_path own = nav_find_route(world->stage.nav, &traveller, (nav_target){.position = to}).path;
  return leave(world, api_give(world, path, size, &own, sizeof own));
}

// A replay has no host to ask, so it needs the answers.
static const lope_vec3 *ask_host(void *user, lope_vec3 from, lope_vec3 to, size_t *count) {
  lope_world *world = user;
  const lope_vec3 *corners = world->host.supply_path(world->host.supply_path_user, from, to, count);
  RECORD(world, "path", "vvD", from, to, corners, corners ? 3 * *count : 0);
  return corners;
}

lope_status lope_world_supply_paths(lope_world *world, lope_path_callback *callback, void *user) {
  API_TRY(api_may_change(world));
  world->host.supply_path = callback;
  world->host.supply_path_user = user;
  nav_supply_paths(world->stage.nav, callback ? ask_host : NULL, world);
  RECORD(world, "world_supply_paths", "b", callback != NULL);
  return LOPE_OK;
}

// ---- Objects

static lope_status find_object(lope_world *world, lope_object handle, nav_object **object) {
  API_TRY(api_may_change(world));
  *object = slots_find(&world->objects, handle.id);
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

// ---- Resolving, and tasks

static lope_status take_destination(lope_world *world, const lope_destination_def *def, lope_destination_def *own) {
  API_TRY(api_may_change(world));
  *own = destination_defaults;
  API_TRY(api_take_def(&world->error, own, sizeof *own, def));
  return api_check_number(&world->error, own->acceptance_radius, -1e5, 1e5, "acceptance_radius");
}

// The resolver gets a copy of the record, and what it emits is taken back.
static lope_status resolve_aside(lope_world *world, actor *a, resolver_job *job) {
  size_t count = job->destination->object->def.point_count, record_size = a->shape->record_size;
  char *room = world_answer_room(world, record_size + count * (sizeof *job->costs + sizeof *job->reasons));
  if (!room) return error_no_memory(&world->error);
  a->c = memcpy(room, a->c, record_size);
  up_untwist(a);
  job->costs = (void *)(room + record_size);
  job->reasons = (void *)(job->costs + count);
  events_mark mark = world->events.mark;
  lope_status status = resolver_run(a, job, &world->error);
  events_take_back(&world->events, mark, false);
  job->resolution.points = job->costs;
  job->resolution.point_count = count;
  return status;
}

lope_status lope_character_resolve(lope_world *world, lope_character handle, const lope_destination_def *destination,
                                   lope_resolution *resolution, size_t size) {
  lope_destination_def own;
  actor a;
  nav_destination found;
  API_TRY(take_destination(world, destination, &own));
  API_TRY(api_read(world, handle, &a));
  API_TRY(tasks_find_destination(world, a.rules, &own, &found, &world->error));
  resolver_job job = {.destination = &found};
  lope_status status = resolve_aside(world, &a, &job);
  return leave(world, status ? status : api_give(world, resolution, size, &job.resolution, sizeof job.resolution));
}

static lope_status start(lope_world *world, lope_character handle, const lope_character *escortee,
                         const lope_destination_def *destination, lope_task *task) {
  lope_destination_def own;
  world_character *entry;
  API_TRY(take_destination(world, destination, &own));
  API_TRY(api_character(world, handle, &entry));
  API_TRY(net_refuse_client(world, "start a task"));
  if (escortee && escortee->id == handle.id)
    return error_set(&world->error, LOPE_BAD_ARGUMENT, "a character cannot escort itself");
  character_task before = entry->record->task;
  events_mark mark = world->events.mark;
  tasks_start(world, entry, &own, escortee);
  lope_status status = nav_take_failure(world->stage.nav, &world->error);
  if (status) {
    entry->record->task = before;
    events_take_back(&world->events, mark, false);
    return api_leave(world, status);
  }
  RECORD(world, escortee ? "character_escort" : "character_move_to", escortee ? "iissni" : "iissn", handle.id,
         own.object.id, own.component, own.socket, own.acceptance_radius, escortee ? escortee->id : 0);
  if (task) *task = (lope_task){handle, entry->record->task.serial};
  return api_leave(world, LOPE_OK);
}

lope_status lope_character_move_to(lope_world *world, lope_character handle, const lope_destination_def *destination,
                                   lope_task *task) {
  return start(world, handle, NULL, destination, task);
}

lope_status lope_character_escort(lope_world *world, lope_character handle, lope_character escortee,
                                  const lope_destination_def *destination, lope_task *task) {
  return start(world, handle, &escortee, destination, task);
}

lope_status lope_task_result(lope_world *world, lope_task task, lope_task_code *code) {
  world_character *entry;
  API_TRY(api_character(world, task.character, &entry));
  API_TRY(api_need(world, code, "the result"));
  const character_task *latest = &entry->record->task;
  uint32_t age = latest->serial - task.serial;
  if (!task.serial || age >= TASK_RESULTS_KEPT)
    return error_set(&world->error, LOPE_STALE_HANDLE, "task %u is not one of the character's last %d", task.serial,
                     TASK_RESULTS_KEPT);
  *code = (lope_task_code)(latest->results >> age * TASK_RESULT_BITS & ((1u << TASK_RESULT_BITS) - 1));
  return LOPE_OK;
}

lope_status lope_task_cancel(lope_world *world, lope_task task) {
  world_character *entry;
  API_TRY(api_may_change(world));
  API_TRY(api_character(world, task.character, &entry));
  if (task.serial == entry->record->task.serial) tasks_finish(world, entry, LOPE_TASK_CANCELLED);
  RECORD(world, "task_cancel", "ii", task.character.id, task.serial);
  return LOPE_OK;
}

lope_status lope_character_path(lope_world *world, lope_character handle, lope_path *path, size_t size) {
  actor a;
  API_TRY(api_act(world, handle, &a));
  API_TRY(api_need(world, path, "the result"));
  lope_path own = a.c->task.stage ? tasks_route(world, &a, a.c->task.goal).path : (lope_path){0};
  return leave(world, api_give(world, path, size, &own, sizeof own));
}

const char *lope_task_code_name(lope_task_code code) { return tasks_code_name(code); }
