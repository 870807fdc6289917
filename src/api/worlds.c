// lope.h: worlds, their rules and their events.
#include <float.h>

#include "api/scenes.h"
#include "motor/revision.h"

#define LOWEST_TICK_RATE 10
#define HIGHEST_TICK_RATE 250

static const lope_world_def world_defaults = {
    .rules = "action_rpg", .tick_rate = 60, .interpolate = true, .threads = 1};

const char *lope_version(void) { return LOPE_VERSION; }
uint32_t lope_movement_revision(void) { return MOTOR_REVISION; }

void lope_world_def_init(lope_world_def *def, size_t size) {
  api_init_def(def, size, &world_defaults, sizeof world_defaults);
}

lope_status api_check_tick_rate(lope_error *error, uint32_t tick_rate) {
  return api_check_number(error, tick_rate, LOWEST_TICK_RATE, HIGHEST_TICK_RATE, "tick_rate");
}

lope_status lope_world_create(const lope_world_def *def, lope_world **world, lope_error *error) {
  if (!world) return error_set(error, LOPE_BAD_ARGUMENT, "the result is NULL");
  *world = NULL;
  lope_world_def own = world_defaults;
  API_TRY(api_take_def(error, &own, sizeof own, def));
  API_TRY(api_check_tick_rate(error, own.tick_rate));
  API_TRY(api_check_number(error, own.threads, 1, API_MOST_THREADS, "threads"));
  if (!own.rules) own.rules = world_defaults.rules;
  return world_create(&own, NULL, world, error);
}

void lope_world_destroy(lope_world *world) {
  if (!world) return;
  if (world->host.stepping || world->host.loading)
    world->host.doomed = true;
  else
    world_destroy(world);
}

const lope_error *lope_world_error(const lope_world *world) {
  static const lope_error no_world = {LOPE_BAD_ARGUMENT, "the world is NULL"};
  return world ? &world->error : &no_world;
}

lope_status lope_world_step(lope_world *world, uint32_t ticks) {
  API_TRY(api_may_step(world));
  return api_leave(world, world_step(world, ticks));
}

lope_status lope_world_update(lope_world *world, double seconds, uint32_t *ticks_run) {
  uint32_t ignored;
  if (!ticks_run) ticks_run = &ignored;
  *ticks_run = 0;
  API_TRY(api_may_step(world));
  API_TRY(api_check_number(&world->error, seconds, 0, FLT_MAX, "seconds"));
  return api_leave(world, world_update(world, seconds, ticks_run));
}

uint64_t lope_world_tick(const lope_world *world) { return world ? world->stage.tick : 0; }
uint32_t lope_world_tick_rate(const lope_world *world) { return world ? world->stage.tick_rate : 0; }

void lope_world_before_tick(lope_world *world, lope_tick_callback *callback, void *user) {
  if (!world) return;
  world->host.before_tick = callback;
  world->host.before_tick_user = user;
}

lope_status lope_world_counters(lope_world *world, lope_counters *counters, size_t size) {
  if (!world) return LOPE_BAD_ARGUMENT;
  lope_counters own = {.rule_calls = world->workers.workspace.rule_calls,
                       .characters = world->characters.table.count,
                       .colliders = world->stage.scene->colliders.count};
  for (const world_pack *pack = world->packs.list; pack < world->packs.list + world->packs.count; pack++) {
    own.rule_bytes += script_bytes(pack->script);
    for (uint32_t i = 0; i < world->workers.count - 1; i++) own.rule_bytes += script_bytes(pack->thread_scripts[i]);
  }
  return api_give(world, counters, size, &own, sizeof own);
}

lope_status lope_world_reload(lope_world *world) {
  API_TRY(api_may_change(world));
  lope_status status = world_reload(world, NULL);
  return api_leave(world, status ? status : scenes_reload(world));
}

lope_status lope_world_load_rules(lope_world *world, const char *rules) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, rules, "rules"));
  uint16_t pack;
  return api_leave(world, world_use_pack(world, rules, &pack));
}

lope_status lope_world_button(lope_world *world, const char *name, uint64_t *bit) {
  API_TRY(api_need(world, name, "the button's name"));
  API_TRY(api_need(world, bit, "the result"));
  return world_button(world, name, bit);
}

// A host may remove the collider on hearing of it. Without memory for a copy, the event has no tags.
static lope_tags copy_event_tags(lope_world *world, const lope_event *event) {
  world_tag_list *room = &world->answers.event_tags;
  bytes_writer *copies = &world->answers.event_text;
  lope_tags tags;
  if (!api_tags_of(world, room, event->collider.id, event->surface, &tags) || !tags.count ||
      !memory_reserve(&world->memory, &room->names, &room->capacity, tags.count, sizeof *room->names))
    return (lope_tags){0};
  copies->memory = &world->memory;
  bytes_clear(copies);
  for (size_t i = 0; i < tags.count; i++) bytes_put(copies, tags.names[i], strlen(tags.names[i]) + 1);
  if (copies->failed) return (lope_tags){0};
  const char *name = (const char *)copies->data;
  for (size_t i = 0; i < tags.count; name += strlen(name) + 1) room->names[i++] = name;
  return (lope_tags){room->names, tags.count};
}

const lope_event *lope_world_next_event(lope_world *world) {
  if (!world) return NULL;
  const lope_event *event = world->net ? server_next_event(world) : events_next(&world->events, world->stage.tick);
  if (!event || !event->collider.id) return event;
  world_answers *answers = &world->answers;
  answers->event = *event;
  answers->event.tags = copy_event_tags(world, event);
  return &answers->event;
}

const char *lope_event_type_name(lope_event_type type) {
  static const char *const type_names[] = {
      "jumped",        "landed",        "stepped",     "footstep",       "state_entered", "state_exited",
      "gait_changed",  "traversal",     "notify",      "volume_entered", "volume_exited", "crushed",
      "stuck",         "task_finished", "reloaded",    "reload_failed",  "script_error",  "refused",
      "overflow",      "appeared",      "disappeared", "corrected",      "disconnected",  "recording_failed",
      "level_differs", "bumped",        "pushed"};
  return (size_t)type < sizeof type_names / sizeof *type_names ? type_names[type] : "unknown";
}
