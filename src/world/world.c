// A world's life, and its ticks.
#include "world/world.h"

#include "world/recorder.h"
#include "world/tasks.h"

#define MOST_SECONDS_AN_UPDATE 0.25

// Sixty updates of a sixtieth must make sixty ticks, even when the host's sixtieth is a float.
#define TICK_ROUNDING 1e-6

static lope_status furnish(lope_world *world, const lope_world_def *def, const script_sources *from) {
  world->reader = def->reader;
  world->seed = def->seed;
  world->save.memory = &world->memory;
  world->interpolate = def->interpolate;
  world->watch.on = def->watch;
  world->characters = (slots){.memory = &world->memory, .item_size = sizeof(world_character)};
  world->stage = (actor_stage){
      .scene = collide_scene_create(&world->memory), .tick_rate = def->tick_rate, .dt = 1.0f / (float)def->tick_rate};
  world->workspace = (actor_workspace){.events = &world->events, .scratch = solver_scratch_create(&world->memory)};
  world->crowd = solver_crowd_create(&world->memory);
  world->objects = (slots){.memory = &world->memory, .item_size = sizeof(nav_object)};
  world->stage.nav = nav_create(&world->memory, world->stage.scene, &world->loading);
  if (!world->stage.scene || !world->stage.nav || !world->workspace.scratch || !world->crowd ||
      !world_reserve_events(world, 0))
    return error_no_memory(&world->error);
  if (!workers_create(world, def)) return error_no_memory(&world->error);
  return world_add_pack(world, def->rules, from);
}

lope_status world_create(const lope_world_def *def, const script_sources *from, lope_world **created,
                         lope_error *error) {
  lope_allocator memory = memory_allocator(def->allocator);
  lope_world *world = memory_new(&memory, 1, sizeof *world);
  if (!world) return error_no_memory(error);
  world->memory = memory;
  lope_status status = furnish(world, def, from);
  if (status) {
    if (error) *error = world->error;
    world_destroy(world);
    return status;
  }
  *created = world;
  return LOPE_OK;
}

void world_destroy(lope_world *world) {
  lope_allocator memory = world->memory;
  world->doomed = true;
  if (world->role) world->role->end(world);
  if (world->recorder) recorder_stop(world);
  if (world->on_destroy) world->on_destroy(world->on_destroy_user);
  bytes_free(&world->save);
  for (uint32_t i = 0; i < world->characters.end; i++) {
    world_character *entry = slots_at(&world->characters, i);
    if (!entry) continue;
    memory_free(&memory, entry->record);
    memory_free(&memory, entry->cache);
  }
  slots_free(&world->characters);
  objects_remove_all(&world->objects);
  nav_destroy(world->stage.nav);
  memory_free(&memory, world->answer);
  workers_destroy(world);
  world_free_packs(world);
  script_sources_free(&world->watch.files, &memory);
  events_free(&world->events, &memory);
  memory_free(&memory, world->workspace.undo);
  if (world->crowd) solver_crowd_destroy(world->crowd);
  if (world->workspace.scratch) solver_scratch_destroy(world->workspace.scratch);
  if (world->stage.scene) collide_scene_destroy(world->stage.scene);
  memory_free(&memory, world);
}

lope_status world_tick(lope_world *world) {
  world->stage.tick++;
  events_compact(&world->events);
  collide_begin_tick(world->stage.scene);
  if (world->objects.end > 0) tasks_steer(world);
  bool whole = workers_step(world);
  recorder_end_tick(world);
  if (whole) return nav_take_failure(world->stage.nav, &world->error);
  return error_set(&world->error, LOPE_OUT_OF_MEMORY, "out of memory in tick %llu: a character stayed where it was",
                   (unsigned long long)world->stage.tick);
}

static bool host_allows_tick(lope_world *world) {
  world_poll(world);
  if (!world->before_tick || world->doomed) return !world->doomed;
  world->stepping = true;
  bool allowed = world->before_tick(world->before_tick_user, world, world->stage.tick + 1);
  world->stepping = false;
  return allowed && !world->doomed;
}

static lope_status run_ticks(lope_world *world, uint32_t ticks, uint32_t *ticks_run) {
  lope_status status = LOPE_OK;
  if (ticks == 0) world_poll(world); // a paused game still takes edits
  for (*ticks_run = 0; *ticks_run < ticks && !status && host_allows_tick(world); ++*ticks_run)
    status = world->role ? world->role->tick(world) : world_tick(world);
  return status;
}

static double pace(lope_world *world, double ticks, bool whole) {
  return world->role && world->role->pace ? world->role->pace(world, ticks, whole) : ticks;
}

lope_status world_step(lope_world *world, uint32_t ticks) {
  uint32_t ticks_run;
  if (ticks > 0) world->blending = false;
  double paced = pace(world, ticks, true);
  return run_ticks(world, paced < UINT32_MAX ? (uint32_t)paced : UINT32_MAX, &ticks_run);
}

lope_status world_update(lope_world *world, double seconds, uint32_t *ticks_run) {
  double rate = world->stage.tick_rate, most = ceil(MOST_SECONDS_AN_UPDATE * rate);
  double owed = world->lag + pace(world, seconds * rate, false), ticks = floor(owed + TICK_ROUNDING);
  world->lag = ticks > most || owed < ticks ? 0 : owed - ticks;
  // A paused update after a step must not draw the body back at the start of that tick.
  if (ticks > 0) world->blending = true;
  return run_ticks(world, (uint32_t)(ticks > most ? most : ticks), ticks_run);
}

double world_blend(const lope_world *world) { return world->interpolate && world->blending ? world->lag : 1; }
