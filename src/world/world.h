// A world is a few parts, each kept by the file of its name. This file makes them, frees them, and runs one tick.
#ifndef LOPE_WORLD_WORLD_H
#define LOPE_WORLD_WORLD_H

#include "world/answers.h"
#include "world/census.h"
#include "world/characters.h"
#include "world/clock.h"
#include "world/hooks.h"
#include "world/host.h"
#include "world/onlookers.h"
#include "world/packs.h"
#include "world/reload.h"
#include "world/watch.h"
#include "world/workers.h"

struct lope_world {
  lope_allocator memory;
  actor_stage stage; // the scene, the navmesh and the tick
  events events;
  slots objects; // of nav_object

  world_packs packs;
  world_characters characters;
  workers workers;
  world_clock clock;
  world_watch watch;
  world_host host;
  world_census census;
  world_onlookers onlookers;

  world_scenes scenes;
  world_persistence persistence;
  const world_role *role; // these two are NULL unless it has connections
  struct net *net;
  uint32_t connections_made;

  lope_error error;
  world_answers answers;
};

// `from` is as in `script_def`.
lope_status world_create(const lope_world_def *def, const script_sources *from, lope_world **created,
                         lope_error *error);
void world_destroy(lope_world *world);

// One tick of every collider and character, without the host's callback.
lope_status world_tick(lope_world *world);

// NULL where no character has the id.
static inline world_character *world_find_character(const lope_world *world, uint32_t id) {
  return slots_find(&world->characters.table, id);
}

static inline const world_pack *world_pack_of(const lope_world *world, const world_character *entry) {
  return &world->packs.list[entry->pack];
}

static inline const ruleset *world_rules_of(const lope_world *world, const world_character *entry) {
  return world_pack_of(world, entry)->rules;
}

#endif
