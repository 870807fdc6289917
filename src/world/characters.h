// A world's characters: spawning, removing, and readying one to act.
#ifndef LOPE_WORLD_CHARACTERS_H
#define LOPE_WORLD_CHARACTERS_H

#include "base/slots.h"
#include "character/character.h"
#include "nav/traffic.h"
#include "solver/crowd.h"

typedef struct world_character {
  character *record;
  solver_cache *cache;
  uint32_t id;
  uint16_t added; // a digest of the pose that it was spawned with
  uint8_t pack;
  bool report_refusals;
  bool looked_on;       // the host is asking for what its rules draw
  uint8_t teleports;    // the low bits of their count, by which a client knows not to blend across one
  bool steered : 1;     // in this tick, by a task, with `wish` and `rise` in place of the stick
  bool unrehearsed : 1; // something near its way has changed since its search was last tried
  bool solid;           // as the record said before this tick; a thread may read this while another steps the record
  int8_t rise;
  vec3s wish;
} world_character;

typedef struct world_characters {
  slots table;         // of world_character
  solver_crowd *crowd; // the solid ones
  traffic traffic;
  uint32_t rehearsing; // the slot whose task is rehearsed next
  bool any_solid;      // now or ever
  uint64_t seed;       // of a new character's random numbers
} world_characters;

bool world_init_characters(lope_world *world, uint64_t seed);
void world_free_characters(lope_world *world);

// `*id` is 0, or the id that the character must have.
lope_status world_spawn(lope_world *world, const lope_character_def *def, uint32_t *id);

// The state of the random numbers that a character with this id starts with.
uint64_t world_first_random(const lope_world *world, uint32_t id);

// The same as a spawn, for one whose record is still all zero.
lope_status world_add_character(lope_world *world, uint16_t pack, uint32_t *id, world_character **entry);

// The same in steps, for a change of many that is all or nothing. After the first two, which are false when memory runs
// out, inserting and placing in the crowd cannot fail. What is made and not inserted is unmade.
bool world_reserve_characters(lope_world *world, uint32_t slot_count, bool any_solid);
bool world_make_character(lope_world *world, uint16_t pack, world_character *made);
void world_unmake_character(lope_world *world, world_character *made);
world_character *world_insert_character(lope_world *world, world_character *made, uint32_t id);

void world_remove_character(lope_world *world, world_character *entry);
void world_actor(lope_world *world, world_character *entry, actor *a);

// The same on a thread that has its own workspace and its own view of the solid characters.
void world_actor_in(lope_world *world, world_character *entry, actor_workspace *workspace, const solver_crowd *crowd,
                    actor *a);

solver_member world_member_of(const world_character *entry);

// Tells the broad phase where a solid character now is, or that it is disabled. Only its return can run out of memory.
bool world_place_in_crowd(lope_world *world, const world_character *entry);

#endif
