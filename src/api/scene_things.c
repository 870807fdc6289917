// What the mapping of a scene may ask of the world: lua/lope/scene/host.lua describes each call.
#include "api/scenes.h"
#include "collide/water.h"
#include "persist/copy.h"

// How far round a hit its face is looked for.
#define HIT_METRES 1e-4

#define MOST_NODE_DEPTH 256 // twice what a file may have

static const lope_vec3 ZERO = {0, 0, 0};

static lope_status answer_numbers(const api_scene *self, mapping *run, const double *numbers, size_t count) {
  return mapping_answer(run, &(lope_data){LOPE_DATA_NUMBERS, NULL, count, .numbers = numbers}, &self->world->error);
}

// ---- Files and names

static const char *path_in(const lope_data *given) { return given->type == LOPE_DATA_STRING ? given->string : ""; }

typedef struct reading {
  mapping *run;
  const char *path;
  bool taken;
} reading;

// They may come from an engine's own loader.
static lope_status take_nodes(void *user, const lope_data *file, lope_error *error) {
  reading *r = user;
  const char *key = NULL, *fault = r->taken ? "they were given twice" : data_fault(file, MOST_NODE_DEPTH, &key);
  r->taken = true;
  if (!fault) return mapping_answer(r->run, file, error);
  return error_set(error, LOPE_BAD_FILE, "%s: the reader's nodes are unsound: %s%s%s", r->path, fault,
                   key ? ", under the key " : "", key ? key : "");
}

static lope_status call_read(void *user, const lope_data *given, mapping *run) {
  api_scene *self = user;
  lope_world *world = self->world;
  const lope_data *options = data_finish(&self->options);
  const char *up = data_string(options, "up");
  lope_level_def def = {sizeof def,
                        path_in(given),
                        data_number(options, "scale", 1),
                        *up == 'z' ? LOPE_UP_Z : LOPE_UP_Y,
                        world->memory,
                        world->host.reader,
                        options,
                        scene_watch_file,
                        self};
  reading r = {run, def.path};
  lope_status status = self->read(&def, take_nodes, &r, &world->error);
  if (status || r.taken) return status;
  return error_set(&world->error, LOPE_BAD_FILE, "%s: the reader succeeded without giving any nodes", def.path);
}

static lope_status call_watch(void *self, const lope_data *given, mapping *run) {
  (void)run;
  scene_watch_file(self, path_in(given));
  return LOPE_OK;
}

static lope_status call_check_name(void *user, const lope_data *given, mapping *run) {
  (void)run;
  lope_world *world = ((api_scene *)user)->world;
  const char *tag = data_string(given, "tag"), *gait = data_string(given, "gait");
  return world_check_name(world, world->packs.list[0].rules, tag ? RULESET_TAG : RULESET_GAIT,
                          tag    ? tag
                          : gait ? gait
                                 : "");
}

// ---- Things

// The scene's next thing, by kind and then by slot. Start with a `slot` and a kind of 0.
static const collide_label *next_thing(const api_scene *self, lope_handle_kind *kind, uint32_t *slot) {
  const collide_scene *all = self->world->stage.scene;
  for (; *kind < COLLIDE_KINDS; ++*kind, *slot = 0)
    for (const slots *table = all->tables[*kind].items; *slot < table->end;) {
      const collide_label *label = collide_label_on(&all->labels, (lope_thing){*kind, table->entries[(*slot)++].id});
      if (label && label->source == self->id) return label;
    }
  return NULL;
}

#define EACH_THING(label, self)                                                                                        \
  lope_handle_kind kind = 0;                                                                                           \
  uint32_t slot = 0;                                                                                                   \
  for (const collide_label *label; ((label) = next_thing(self, &kind, &slot));)

size_t scene_count_things(const api_scene *self) {
  size_t count = 0;
  EACH_THING(label, self) count++;
  return count;
}

static void remove_thing(lope_world *world, lope_thing thing) {
  RECORD(world, "thing_remove", "ii", (uint32_t)thing.kind, thing.id);
  collide_remove(world->stage.scene, thing);
}

collide_label *scene_remove_things(const api_scene *self) {
  collide_label *first = NULL;
  EACH_THING(label, self) {
    if (!first) first = collide_label_share(&self->world->stage.scene->labels, label->thing);
    remove_thing(self->world, label->thing);
  }
  return first;
}

// Children go first, so that each slot can be given the id that it had before.
void scene_take_back(const api_scene *self) {
  collide_scene *all = self->world->stage.scene;
  while (scene_count_things(self)) {
    EACH_THING(label, self) {
      lope_thing thing = label->thing;
      const collide_collider *collider = thing.kind == LOPE_HANDLE_COLLIDER ? collide_find(all, thing.id) : NULL;
      if (collider && collider->motion && collider->motion->child_count) continue;
      remove_thing(self->world, thing);
      collide_set_last_id(all, thing.kind, slots_index(thing.id), thing.id > SLOTS_MAX ? thing.id - SLOTS_MAX - 1 : 0);
    }
  }
}

static lope_status call_things(void *user, const lope_data *given, mapping *run) {
  (void)given;
  api_scene *self = user;
  data_writer out = {.arena.memory = &self->world->memory};
  data_open(&out, NULL, LOPE_DATA_LIST);
  EACH_THING(label, self) {
    data_open(&out, NULL, LOPE_DATA_TABLE);
    data_put_number(&out, "kind", label->thing.kind);
    data_put_string(&out, "type", self->world->stage.scene->tables[kind].kind->name);
    data_put_number(&out, "id", label->thing.id);
    data_put_number(&out, "mark", label->mark);
    data_put_string(&out, "name", label->info.name);
    data_close(&out);
  }
  data_close(&out);
  lope_error *error = &self->world->error;
  lope_status status = data_finish(&out) ? mapping_answer(run, data_finish(&out), error) : error_no_memory(error);
  data_free(&out);
  return status;
}

// Keeps the world as it was, for a load that fails later. A world that the host's reader has destroyed is left alone.
static lope_status prepare_change(api_scene *self) {
  if (self->world->host.doomed) return error_set(&self->world->error, LOPE_BUSY, "the world was destroyed");
  return self->before ? LOPE_OK : copy_world(self->world, &self->before);
}

static lope_thing thing_in(const lope_data *given) {
  return (lope_thing){(lope_handle_kind)data_number(given, "kind", 0), scene_id(given, "id")};
}

static lope_status call_remove(void *user, const lope_data *given, mapping *run) {
  (void)run;
  api_scene *self = user;
  API_TRY(prepare_change(self));
  remove_thing(self->world, thing_in(given));
  return LOPE_OK;
}

lope_thing_info scene_label(const lope_data *given, lope_field *fields) {
  lope_data table = data_get(given, "properties", LOPE_DATA_TABLE);
  for (size_t i = 0; i < table.count; i++) {
    const lope_data *item = &table.items[i];
    fields[i].name = item->key;
    if (item->type == LOPE_DATA_BOOLEAN) fields[i].value = (lope_value){LOPE_BOOLEAN, .boolean = item->boolean};
    if (item->type == LOPE_DATA_NUMBER) fields[i].value = (lope_value){LOPE_NUMBER, .number = item->number};
    if (item->type == LOPE_DATA_STRING) fields[i].value = (lope_value){LOPE_STRING, .string = item->string};
  }
  return (lope_thing_info){data_string(given, "name"), fields, table.count};
}

static lope_status call_add(void *user, const lope_data *given, mapping *run) {
  api_scene *self = user;
  lope_world *world = self->world;
  lope_field *fields = mapping_room(run, data_get(given, "properties", LOPE_DATA_TABLE).count, sizeof *fields);
  collide_label *label;
  lope_thing thing;
  if (!fields) return error_no_memory(&world->error);
  API_TRY(prepare_change(self));
  API_TRY(collide_label_make(&world->stage.scene->labels, scene_label(given, fields), &label, &world->error));
  label->source = self->id;
  label->mark = data_number(given, "mark", 0);
  world->host.loading = false;
  world->stage.scene->heir_of = thing_in(data_find(given, "heir_of"));
  lope_status status = scene_add(world, given, run, &thing);
  world->stage.scene->heir_of = (lope_thing){0};
  world->host.loading = true;
  // One that was added only in part needs its label too, to be found and removed.
  api_attach_label(world, thing.id ? LOPE_OK : status, label, thing);
  if (status) return status;
  return mapping_answer(run, &(lope_data){LOPE_DATA_NUMBER, .number = thing.id}, &world->error);
}

// ---- Questions about places

lope_pose scene_pose(const lope_world *world, const lope_data *given) {
  const collide_collider *parent = collide_find(world->stage.scene, scene_id(given, "parent"));
  return parent ? collide_compose(parent->pose, data_pose(given)) : data_pose(given);
}

static lope_status call_pose(void *self, const lope_data *given, mapping *run) {
  lope_pose pose = scene_pose(((api_scene *)self)->world, given);
  lope_vec3 p = pose.position;
  lope_quat q = pose.rotation;
  return answer_numbers(self, run, (double[]){p.x, p.y, p.z, q.x, q.y, q.z, q.w}, 7);
}

typedef struct facing {
  lope_vec3 way;
  double sum;
} facing;

static void add_facing(void *user, const collide_face *face, uint32_t surface) {
  (void)surface;
  facing *f = user;
  f->sum += point_dot(point_unit(collide_face_front(face)), f->way);
}

static lope_status call_raycast(void *user, const lope_data *given, mapping *run) {
  lope_world *world = ((api_scene *)user)->world;
  facing f = {data_point(given, "delta", ZERO)};
  lope_hit hit;
  API_TRY(lope_world_raycast(world, data_point(given, "from", ZERO), f.way, &hit, sizeof hit));
  const collide_collider *met = collide_find(world->stage.scene, hit.collider.id);
  if (!met) return LOPE_OK;
  collide_bounds near = bounds_grow(bounds_at(hit.position), HIT_METRES);
  if (met->shape->type->kind == LOPE_SHAPE_MESH) collide_each_face(met, &met->pose, &near, NULL, add_facing, &f);
  return answer_numbers(user, run, (double[]){hit.distance, met->id, f.sum}, 3);
}

static lope_status call_water(void *user, const lope_data *given, mapping *run) {
  lope_world *world = ((api_scene *)user)->world;
  bool meets = collide_trace_water(world->stage.scene, data_point(given, "from", ZERO), data_point(given, "to", ZERO),
                                   &(lope_vec3){0}, &(bool){false});
  return meets ? mapping_answer(run, &(lope_data){LOPE_DATA_BOOLEAN, .boolean = true}, &world->error) : LOPE_OK;
}

static lope_status call_overlap(void *user, const lope_data *given, mapping *run) {
  lope_query_def def = {sizeof def,
                        data_point(given, "center", ZERO),
                        data_number(given, "radius", 0),
                        0,
                        {(const char *[]){COLLIDE_ONE_WAY_TAG}, 1}};
  lope_thing first;
  size_t count;
  API_TRY(lope_world_overlap(((api_scene *)user)->world, &def, &first, 1, &count));
  return count ? answer_numbers(user, run, (double[]){first.id}, 1) : LOPE_OK;
}

const mapping_call scene_calls[] = {{"read", call_read},
                                    {"watch", call_watch},
                                    {"check_name", call_check_name},
                                    {"things", call_things},
                                    {"remove", call_remove},
                                    {"add", call_add},
                                    {"pose", call_pose},
                                    {"raycast", call_raycast},
                                    {"water", call_water},
                                    {"overlap", call_overlap},
                                    {0}};
