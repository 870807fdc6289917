// A world's life, and one tick.
#include "world/world.h"

#include "collide/tracks.h"
#include "world/lookup.h"
#include "world/planning.h"
#include "world/tasks.h"

static lope_status create_parts(lope_world *world, const lope_world_def *def, const script_sources *from) {
  world->host.reader = def->reader;
  world->answers.save.memory = &world->memory;
  world->clock.interpolate = def->interpolate;
  world->watch.on = def->watch;
  world->stage = (actor_stage){
      .scene = collide_scene_create(&world->memory), .tick_rate = def->tick_rate, .dt = 1.0f / (float)def->tick_rate};
  world->stage.lookup = world_lookup(world);
  world->objects = (slots){.memory = &world->memory, .item_size = sizeof(nav_object)};
  world->stage.nav = nav_create(&world->memory, world->stage.scene, &world->host.loading);
  if (!world->stage.scene || !world->stage.nav || !world_init_characters(world, def->seed) ||
      !workers_create(world, def))
    return error_no_memory(&world->error);
  world->stage.scene->tables[LOPE_HANDLE_OBJECT] = (collide_table){&objects_kind, &world->objects};
  world->stage.scene->tick_seconds = 1.0 / def->tick_rate;
  world->stage.scene->on_change = planning_note_change;
  world->stage.scene->on_change_user = world;
  return world_add_pack(world, def->rules, from);
}

lope_status world_create(const lope_world_def *def, const script_sources *from, lope_world **created,
                         lope_error *error) {
  lope_allocator memory = memory_allocator(def->allocator);
  lope_world *world = memory_new(&memory, 1, sizeof *world);
  if (!world) return error_no_memory(error);
  world->memory = memory;
  lope_status status = create_parts(world, def, from);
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
  world->host.doomed = true;
  if (world->role) world->role->end(world);
  if (world->persistence.observer) world->persistence.observer->end(world);
  if (world->host.on_destroy) world->host.on_destroy(world->host.on_destroy_user);
  if (world->persistence.empty_copies) world->persistence.empty_copies(world);
  if (world->scenes.end) world->scenes.end(world);
  world_free_answers(world);
  census_free(world);
  world_free_onlookers(world);
  world_free_characters(world);
  nav_destroy(world->stage.nav);
  workers_destroy(world);
  world_free_packs(world);
  script_sources_free(&world->watch.files, &memory);
  events_free(&world->events, &memory);
  if (world->stage.scene) collide_scene_destroy(world->stage.scene);
  slots_free(&world->objects);
  memory_free(&memory, world);
}

lope_status world_tick(lope_world *world) {
  world->stage.tick++;
  events_compact(&world->events);
  collide_follow_tracks(world->stage.scene, world->stage.tick);
  collide_begin_tick(world->stage.scene);
  bool whole = world->objects.end == 0 || tasks_steer(world);
  whole &= census_take(world);
  whole &= workers_step(world);
  world->census.in_force = false;
  if (world->persistence.observer) world->persistence.observer->ticked(world);
  if (whole) return nav_take_failure(world->stage.nav, &world->error);
  return error_set(&world->error, LOPE_OUT_OF_MEMORY, "out of memory in tick %llu: a character stayed where it was",
                   (unsigned long long)world->stage.tick);
}
