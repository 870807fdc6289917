// Swapping rules under live characters. All that can fail comes first, so a reload is all or nothing.
#include "character/character.h"
#include "character/remap.h"
#include "nav/nav.h"
#include "world/planning.h"
#include "world/world.h"

typedef struct reload {
  world_pack *packs;   // the new ones
  remap *maps;         // for each pack
  character **records; // for each slot
} reload;

// States that the new rules lack end under the old ones, which still have their exit functions. One of those may
// start another such state, so this goes round more than once; the remap drops any that are left.
static void end_removed_states(lope_world *world, world_character *entry, const remap *map) {
  actor a;
  world_actor(world, entry, &a);
  for (int round = 0; round < ACTOR_MAX_DEPTH; round++) {
    unsigned changes = a.changes;
    BITS_EACH(state, character_active(a.c, a.shape), a.shape->state_words) {
      if (map->index[RULESET_STATE][state] == NAMES_NONE) gate_drop(&a, state, "the rules no longer have it");
    }
    if (a.changes == changes) return;
  }
}

// The entry's pack has the new rules by now.
static void move_into(lope_world *world, world_character *entry, const remap *map, character *record,
                      float old_radius) {
  character *old = entry->record;
  actor a;
  world_actor(world, entry, &a);
  a.c = entry->record = record;
  remap_record(map, old, &a);
  memory_free(&world->memory, old);
  // Applying them afresh would take in the latest command, or room to stand, a tick before it is otherwise noticed.
  if (a.rules->motor.radius != old_radius || !gate_is_applied(&a)) gate_apply_states(&a);
  world_place_in_crowd(world, entry);
}

static lope_status prepare_pack(lope_world *world, const script_sources *from, size_t index, reload *next) {
  const world_pack *old = &world->packs.list[index];
  world_pack *pack = &next->packs[index];
  lope_status status = world_load_pack(world, old->name, from, pack);
  // The files of a failed load are watched too: the fix may be in one that the old rules never read.
  if (!from && !world_watch_files(world, &pack->sources, true) && !status) status = error_no_memory(&world->error);
  if (!status) status = world_admit_rules(world, pack->rules);
  if (status) return status;
  bool ready = remap_create(&next->maps[index], &world->memory, &old->rules->shape, pack->rules) &&
               world_retire_names(world, old->rules, pack->rules);
  return ready ? LOPE_OK : error_no_memory(&world->error);
}

static lope_status prepare(lope_world *world, const script_sources *from, reload *next, size_t *pack) {
  next->packs = memory_new(&world->memory, world->packs.count, sizeof *next->packs);
  next->maps = memory_new(&world->memory, world->packs.count, sizeof *next->maps);
  next->records = memory_new(&world->memory, world->characters.table.end, sizeof(character *));
  if (!next->packs || !next->maps || !next->records) return error_no_memory(&world->error);
  for (size_t i = 0; i < world->packs.count; i++) {
    *pack = i;
    lope_status status = prepare_pack(world, from ? &from[i] : NULL, i, next);
    if (status) return status;
  }
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    const world_character *entry = slots_at(&world->characters.table, i);
    if (!entry) continue;
    next->records[i] = memory_new(&world->memory, 1, next->packs[entry->pack].rules->shape.record_size);
    if (!next->records[i]) return error_no_memory(&world->error);
  }
  return LOPE_OK;
}

static void report(lope_world *world, lope_event_type type, const char *pack, const char *message) {
  events_add(&world->events, &(lope_event){.type = type, .tick = world->stage.tick, .name = pack, .message = message});
}

// Leaves the old packs in `next`, to be freed.
static void swap(lope_world *world, reload *next) {
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    world_character *entry = slots_at(&world->characters.table, i);
    if (entry) end_removed_states(world, entry, &next->maps[entry->pack]);
  }
  for (size_t i = 0; i < world->packs.count; i++) {
    world_pack old = world->packs.list[i];
    world->packs.list[i] = next->packs[i];
    next->packs[i] = old;
    world_map_buttons(world, &world->packs.list[i]);
    char buffer[512];
    text changes = text_in(buffer, sizeof buffer);
    script_describe_changes(old.script, world->packs.list[i].script, &changes);
    report(world, LOPE_EVENT_RELOADED, old.name, buffer);
  }
  nav_set_rules(world->stage.nav, world->packs.list[0].rules);
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    world_character *entry = slots_at(&world->characters.table, i);
    if (entry)
      move_into(world, entry, &next->maps[entry->pack], next->records[i], next->packs[entry->pack].rules->motor.radius);
    if (entry) planning_note_reload(world, entry, next->packs[entry->pack].rules);
    next->records[i] = NULL;
  }
}

static void discard(lope_world *world, reload *next) {
  for (uint32_t i = 0; next->records && i < world->characters.table.end; i++)
    memory_free(&world->memory, next->records[i]);
  for (size_t i = 0; next->maps && i < world->packs.count; i++) remap_destroy(&next->maps[i], &world->memory);
  for (size_t i = 0; next->packs && i < world->packs.count; i++) world_unload_pack(world, &next->packs[i]);
  memory_free(&world->memory, next->records);
  memory_free(&world->memory, next->maps);
  memory_free(&world->memory, next->packs);
}

lope_status world_reload(lope_world *world, const script_sources *from) {
  reload next = {0};
  size_t pack = 0;
  lope_status status = prepare(world, from, &next, &pack);
  bool held = !status && !from && world->role && world->role->hold_reload(world, next.packs, &status);
  if (status)
    report(world, LOPE_EVENT_RELOAD_FAILED, world->packs.list[pack].name, world->error.message);
  else if (!held)
    swap(world, &next);
  if (!status && !held && world->persistence.observer) world->persistence.observer->reloaded(world);
  discard(world, &next);
  return status;
}

lope_status world_set_pack(lope_world *world, world_character *entry, uint16_t pack) {
  if (pack == entry->pack) return LOPE_OK;
  const ruleset *rules = world->packs.list[pack].rules;
  character *record = memory_new(&world->memory, 1, rules->shape.record_size);
  remap map;
  if (!record || !remap_create(&map, &world->memory, &world_rules_of(world, entry)->shape, rules)) {
    memory_free(&world->memory, record);
    return error_no_memory(&world->error);
  }
  end_removed_states(world, entry, &map);
  float old_radius = world_rules_of(world, entry)->motor.radius;
  entry->pack = pack;
  move_into(world, entry, &map, record, old_radius);
  remap_destroy(&map, &world->memory);
  return LOPE_OK;
}
