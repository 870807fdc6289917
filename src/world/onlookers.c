// Gives a canvas to each character whose drawings the host asks for.
#include "world/world.h"

#define PATIENCE_SECONDS 1u

typedef struct world_onlooker {
  uint32_t ticks_left;
  canvas drawn;
} world_onlooker;

const canvas *world_look_on(lope_world *world, world_character *entry) {
  world_onlookers *all = &world->onlookers;
  uint32_t slot = slots_index(entry->id);
  if (!memory_extend(&world->memory, &all->list, &all->count, &all->capacity, slot + 1u, sizeof(world_onlooker *)))
    return NULL;
  if (!all->list[slot]) all->list[slot] = memory_new(&world->memory, 1, sizeof(world_onlooker));
  world_onlooker *onlooker = all->list[slot];
  if (!onlooker) return NULL;
  if (!entry->looked_on) canvas_clear(&onlooker->drawn);
  entry->looked_on = true;
  onlooker->ticks_left = PATIENCE_SECONDS * world->stage.tick_rate;
  return &onlooker->drawn;
}

canvas *world_fresh_canvas(const lope_world *world, world_character *entry) {
  world_onlooker *onlooker = world->onlookers.list[slots_index(entry->id)];
  canvas_clear(&onlooker->drawn);
  entry->looked_on = onlooker->ticks_left > 0;
  onlooker->ticks_left -= entry->looked_on;
  return entry->looked_on ? &onlooker->drawn : NULL;
}

void world_free_onlookers(lope_world *world) {
  for (size_t i = 0; i < world->onlookers.count; i++) memory_free(&world->memory, world->onlookers.list[i]);
  memory_free(&world->memory, world->onlookers.list);
}
