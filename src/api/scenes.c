// lope.h: scenes. A load and a reload both run the mapping, which makes the world match the file.
#include "api/scenes.h"

#include <float.h>

#include "base/maths.h"
#include "character/up.h"
#include "motor/tilt.h"
#include "persist/copy.h"

static const lope_scene_def scene_defaults = {.rotation = {0, 0, 0, 1}};

void lope_scene_def_init(lope_scene_def *def, size_t size) { api_init_def(def, size, &scene_defaults, sizeof *def); }

// ---- Options

static lope_status check_names(lope_world *world, lope_tags list, const char *what) {
  if (list.count) API_TRY(api_need(world, (const void *)list.names, what));
  for (size_t i = 0; i < list.count; i++) API_TRY(api_need(world, list.names[i], what));
  return LOPE_OK;
}

static lope_status check_def(lope_world *world, lope_scene_def *def) {
  lope_error *error = &world->error;
  if (!def->path || !*def->path) return error_set(error, LOPE_BAD_FILE, "a level needs a path");
  if (def->up != LOPE_UP_Y && def->up != LOPE_UP_Z)
    return error_set(error, LOPE_BAD_ARGUMENT, "up must be LOPE_UP_Y or LOPE_UP_Z");
  if (def->parent.id && !collide_find(world->stage.scene, def->parent.id))
    return api_stale(world, "collider", def->parent.id);
  lope_pose pose = {def->position, def->rotation};
  API_TRY(api_check_number(error, def->scale, 0, DBL_MAX, "scale"));
  API_TRY(collide_check_pose(&pose, error));
  def->rotation = pose.rotation;
  API_TRY(collide_check_tags((lope_tags){def->tags, def->tag_count}, error));
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  collide_label_release(&world->stage.scene->labels, label);
  return LOPE_OK;
}

static void put_properties(data_writer *out, const lope_scene_def *def) {
  data_open(out, "properties", LOPE_DATA_TABLE);
  for (size_t i = 0; i < def->property_count; i++) {
    const lope_field *each = &def->properties[i];
    const char *key = data_keep(out, each->name, strlen(each->name));
    if (each->value.type == LOPE_BOOLEAN) data_put_boolean(out, key, each->value.boolean);
    if (each->value.type == LOPE_NUMBER) data_put_number(out, key, each->value.number);
    if (each->value.type == LOPE_STRING) data_put_string(out, key, each->value.string);
  }
  data_close(out);
}

static lope_status take_options(api_scene *self, const lope_scene_def *def) {
  static const char *const keys[] = {"tags", "solid", "one_way", "ladder", "water"};
  const lope_tags lists[] = {{def->tags, def->tag_count}, def->solid, def->one_way, def->ladder, def->water};
  data_writer *out = &self->options;
  data_open(out, NULL, LOPE_DATA_TABLE);
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
    API_TRY(check_names(self->world, lists[i], keys[i]));
    if (lists[i].names) data_put_strings(out, keys[i], lists[i]);
  }
  data_put_string(out, "path", def->path);
  if (def->scale > 0) data_put_number(out, "scale", def->scale);
  data_put_string(out, "up", def->up == LOPE_UP_Z ? "z" : "y");
  data_put_point(out, "position", def->position);
  data_put_rotation(out, "rotation", def->rotation);
  if (def->parent.id) data_put_number(out, "parent", def->parent.id);
  data_put_string(out, "name", def->name);
  put_properties(out, def);
  data_put_boolean(out, "only_marked", def->only_marked);
  data_put_string(out, "mapping", def->mapping);
  data_put_string(out, "level", def->level);
  data_close(out);
  return data_finish(out) ? LOPE_OK : error_no_memory(&self->world->error);
}

// ---- Loading

static lope_data result_list(const data_writer *result, const char *key, lope_data_type type) {
  return data_get(data_finish(result), key, type);
}

static const char *path_of(const api_scene *self) { return data_string(data_finish(&self->options), "path"); }

// Takes over the result, if there is room to list its notes and spawns.
static bool take_result(api_scene *self, data_writer *result) {
  lope_data notes = result_list(result, "notes", LOPE_DATA_LIST),
            places = result_list(result, "spawns", LOPE_DATA_LIST);
  const char **lines = (const char **)memory_arena_new(&result->arena, notes.count, sizeof *lines);
  lope_spawn *spawns = memory_arena_new(&result->arena, places.count, sizeof *spawns);
  if (!lines || !spawns) return false;
  for (size_t i = 0; i < notes.count; i++)
    lines[i] = notes.items[i].type == LOPE_DATA_STRING ? notes.items[i].string : "";
  for (size_t i = 0; i < places.count; i++) {
    size_t count = data_get(&places.items[i], "properties", LOPE_DATA_TABLE).count;
    lope_field *fields = memory_arena_new(&result->arena, count, sizeof *fields);
    if (!fields) return false;
    spawns[i] =
        (lope_spawn){.name = scene_label(&places.items[i], fields).name, .properties = fields, .property_count = count};
  }
  data_writer old = self->result;
  self->result = *result;
  *result = old;
  self->notes = (lope_notes){lines, notes.count};
  self->spawns = spawns;
  collide_label_release(&self->world->stage.scene->labels, self->relic);
  self->relic = NULL;
  self->rewinds = self->world->persistence.rewinds;
  return true;
}

// After a rewind, a thing that is missing need not be one that the host removed.
static lope_status run_mapping(api_scene *self, data_writer *result) {
  lope_world *world = self->world;
  const world_pack *pack = &world->packs.list[0];
  lope_data items[] = {*data_finish(&self->options),
                       result_list(&self->result, "marks", LOPE_DATA_NUMBERS),
                       {LOPE_DATA_NUMBER, "radius", .number = pack->rules->motor.radius},
                       {LOPE_DATA_NUMBER, "height", .number = pack->rules->motor.height}};
  items[0].key = "options";
  items[1].key = "marks";
  if (self->rewinds != world->persistence.rewinds) items[1].count = 0;
  script_def def = {path_of(self), world->stage.tick_rate, &world->memory, &world->host.reader, NULL, pack->script};
  world->host.loading = true;
  lope_status status = mapping_run(&def, scene_calls, self, &(lope_data){LOPE_DATA_TABLE, NULL, 4, .items = items},
                                   result, &world->error);
  world->host.loading = false;
  return status;
}

static lope_status load(api_scene *self) {
  lope_world *world = self->world;
  data_writer result = {.arena.memory = &world->memory};
  scene_forget_files(self);
  self->rules = world_digest_rules(world);
  lope_status status = run_mapping(self, &result);
  if (!status && !take_result(self, &result)) status = error_no_memory(&world->error);
  if (status && self->before) {
    lope_error cause = world->error;
    if (rewind_world(world, self->before))
      self->rewinds = UINT64_MAX; // there was no memory to go back, so the next load must add all that is missing
    else
      world->persistence.rewinds--;
    world->error = cause;
  }
  copy_free(self->before);
  self->before = NULL;
  data_free(&result);
  return status;
}

static lope_status reload(api_scene *self) {
  lope_world *world = self->world;
  lope_status status = load(self);
  const char *message = status ? world->error.message : data_string(data_finish(&self->result), "changes");
  events_add(&world->events, &(lope_event){status ? LOPE_EVENT_RELOAD_FAILED : LOPE_EVENT_RELOADED, world->stage.tick,
                                           .name = path_of(self), .message = message});
  return status;
}

// A scene is gone if it was removed and no rewind has brought its things back, or if the world was rewound to
// before its load.
static bool is_gone(const api_scene *self) {
  if (self->rewinds == self->world->persistence.rewinds) return self->relic != NULL;
  return result_list(&self->result, "marks", LOPE_DATA_NUMBERS).count && !scene_count_things(self);
}

lope_status scenes_reload(lope_world *world) {
  for (api_scene *each = world->scenes.first; each && !world->host.doomed; each = each->next)
    if (!is_gone(each)) API_TRY(reload(each));
  return LOPE_OK;
}

// A scene that names a tag or a gait that the rules lack is tried again when they change.
static void poll(lope_world *world, double passed) {
  for (api_scene *each = world->scenes.first; each && !world->host.doomed; each = each->next) {
    if (each->relic && !collide_label_on(&world->stage.scene->labels, each->relic->thing)) continue;
    bool waited = data_boolean(data_finish(&each->result), "awaits_rules") && each->rules != world_digest_rules(world);
    if ((scene_is_due(each, passed) || waited) && !is_gone(each)) reload(each);
  }
}

static void discard(api_scene **link) {
  api_scene *self = *link;
  *link = self->next;
  scene_forget_files(self);
  collide_label_release(&self->world->stage.scene->labels, self->relic);
  data_free(&self->options);
  data_free(&self->result);
  memory_free(&self->world->memory, self->files);
  memory_free(&self->world->memory, self);
}

static void end(lope_world *world) {
  while (world->scenes.first) discard(&world->scenes.first);
}

// The link to the scene, or else the one that ends the list.
static api_scene **link_to(lope_world *world, uint32_t id) {
  api_scene **link = &world->scenes.first;
  while (*link && (*link)->id != id) link = &(*link)->next;
  return link;
}

lope_status lope_scene_load(lope_world *world, const lope_scene_def *def, lope_nodes_reader *read, lope_scene *loaded) {
  API_TRY(api_may_change(world));
  if (loaded) loaded->id = 0;
  if (!read) return error_set(&world->error, LOPE_BAD_ARGUMENT, "the reader is NULL; pass that of lope_import");
  lope_scene_def own = scene_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  API_TRY(check_def(world, &own));
  api_scene **link = link_to(world, 0), *self = memory_new(&world->memory, 1, sizeof *self);
  if (!self) return error_no_memory(&world->error);
  *self = (api_scene){
      NULL, world, ++world->scenes.loaded, read, {.arena.memory = &world->memory}, {.arena.memory = &world->memory}};
  *link = self;
  world->scenes.poll = poll;
  world->scenes.end = end;
  lope_status status = take_options(self, &own);
  if (!status) status = load(self);
  if (!status && loaded) loaded->id = self->id;
  if (status) scene_take_back(self);
  if (status) discard(link);
  return api_leave(world, status);
}

// ---- A scene that has loaded

static lope_status find(lope_world *world, lope_scene handle, api_scene **found) {
  if (!world) return LOPE_BAD_ARGUMENT;
  *found = *link_to(world, handle.id);
  if (*found && !((*found)->relic && is_gone(*found))) return LOPE_OK;
  api_stale(world, "scene", handle.id);
  return LOPE_STALE_HANDLE;
}

lope_status lope_scene_reload(lope_world *world, lope_scene handle) {
  api_scene *self;
  API_TRY(api_may_change(world));
  API_TRY(find(world, handle, &self));
  return api_leave(world, reload(self));
}

lope_status lope_scene_remove(lope_world *world, lope_scene handle) {
  api_scene *self;
  API_TRY(api_may_change(world));
  API_TRY(find(world, handle, &self));
  collide_label_release(&world->stage.scene->labels, self->relic);
  self->relic = scene_remove_things(self);
  self->rewinds = world->persistence.rewinds;
  for (api_scene **link = &world->scenes.first; *link;) {
    if ((*link)->relic ? (*link)->relic->references == 1 : *link == self)
      discard(link);
    else
      link = &(*link)->next;
  }
  return LOPE_OK;
}

lope_status lope_scene_notes(lope_world *world, lope_scene handle, lope_notes *notes) {
  api_scene *self;
  API_TRY(api_need(world, notes, "the result"));
  API_TRY(find(world, handle, &self));
  *notes = self->notes;
  return LOPE_OK;
}

// A spawn whose collider has been removed is reported where it stood at rest.
lope_status lope_scene_spawns(lope_world *world, lope_scene handle, lope_spawn *spawns, size_t capacity,
                              size_t *count) {
  api_scene *self;
  API_TRY(api_need_list(world, spawns, capacity, count, "spawns"));
  API_TRY(find(world, handle, &self));
  lope_data places = result_list(&self->result, "spawns", LOPE_DATA_LIST);
  *count = places.count;
  for (size_t i = 0; i < places.count && i < capacity; i++) {
    const lope_data *place = &places.items[i];
    bool rides = collide_find(world->stage.scene, scene_id(place, "parent"));
    lope_pose pose = scene_pose(world, rides ? place : data_find(place, "rest"));
    lope_vec3 up = tilt_up_at(world->stage.scene, pose.position), axis;
    double lean = up_arc(up, &axis);
    lope_vec3 back = collide_unrotate(up_turn_about(axis, lean), collide_rotate(pose.rotation, (lope_vec3){0, 0, 1}));
    spawns[i] = self->spawns[i];
    spawns[i].position = pose.position;
    spawns[i].up = up;
    spawns[i].yaw = maths_atan2(back.x, back.z);
  }
  return LOPE_OK;
}
