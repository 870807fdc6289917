// A world's packs, and the names that they share with the host.
#ifndef LOPE_WORLD_PACKS_H
#define LOPE_WORLD_PACKS_H

#include "character/parts.h"
#include "script/script.h"

#define WORLD_MAX_BUTTONS 64
#define WORLD_MAX_PACKS 256

typedef struct world_pack {
  char *name;
  script *script;
  script **thread_scripts; // a copy for each thread after the first
  script *moves_script;    // and one for trying moves, if its walkers have any
  const ruleset *rules;
  script_sources sources;                  // that the rules in force came from
  int8_t button_of_bit[WORLD_MAX_BUTTONS]; // the pack's button for each of the host's bits, or NAMES_NONE
  int8_t bit_of_button[RULESET_MAX_BUTTONS];
  parts parts;
  uint64_t digest; // of the sources' bytes and the tick rate, but not of any path
} world_pack;

// A name that a reload took away.
typedef struct world_retired {
  ruleset_kind kind;
  char *name;
} world_retired;

typedef struct world_packs {
  world_pack *list; // the first is the world's own
  size_t count, capacity;
  char *buttons[WORLD_MAX_BUTTONS]; // the name of each of the host's bits
  world_retired *retired;
  size_t retired_count, retired_capacity;
  bool knows_any_name; // while a replay makes a call: it cannot tell what was retired before it began
} world_packs;

// Between a pack's name and its place in the list. NULL is the world's own, and one that is not there comes last.
uint32_t world_pack_index(const lope_world *world, const char *name);
const char *world_pack_name(const lope_world *world, uint32_t index);

// Of the first `count` packs together, and of all that are in force.
uint64_t world_digest_packs(const world_pack *packs, size_t count);
uint64_t world_digest_rules(const lope_world *world);

// Finds the pack, or loads it. NULL is the world's own.
lope_status world_use_pack(lope_world *world, const char *name, uint16_t *index);

// `from` is as in `script_def`.
lope_status world_add_pack(lope_world *world, const char *name, const script_sources *from);
void world_free_packs(lope_world *world);

// Whether it loads or not, the pack has the files that were read, and must be unloaded.
lope_status world_load_pack(lope_world *world, const char *name, const script_sources *from, world_pack *pack);
void world_unload_pack(lope_world *world, world_pack *pack);

// Remembers the names that only the old rules have.
bool world_retire_names(lope_world *world, const ruleset *old, const ruleset *rules);

// Makes the room, and gives out the button bits, that these rules need.
lope_status world_admit_rules(lope_world *world, const ruleset *rules);
void world_map_buttons(const lope_world *world, world_pack *pack);

// How many of the host's bits have been given a name.
int world_button_count(const lope_world *world);

lope_status world_button(lope_world *world, const char *name, uint64_t *bit);

// Between the host's button bits and the pack's.
uint64_t world_translate_buttons(const int8_t *table, uint64_t bits);
uint64_t world_pack_buttons(const world_pack *pack, uint64_t host_bits);
uint64_t world_host_buttons(const world_pack *pack, uint64_t pack_bits);

// LOPE_OK when some pack of the world declares the name, or once did. Otherwise suggests one of `nearest_in`.
lope_status world_check_name(lope_world *world, const ruleset *nearest_in, ruleset_kind kind, const char *name);

#endif
