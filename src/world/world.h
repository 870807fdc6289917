// A world owns the scene, the packs and the characters, and runs the ticks.
#ifndef LOPE_WORLD_WORLD_H
#define LOPE_WORLD_WORLD_H

#include "base/bytes.h"
#include "base/slots.h"
#include "character/character.h"
#include "character/parts.h"
#include "script/script.h"
#include "solver/crowd.h"
#include "world/workers.h"

#define WORLD_MAX_BUTTONS 64
#define WORLD_MAX_PACKS 256

typedef struct world_pack {
  char *name;
  script *script;
  script **twins; // the same again for each further thread
  const ruleset *rules;
  script_sources sources;                  // that the rules in force came from
  int8_t button_of_bit[WORLD_MAX_BUTTONS]; // the pack's button for each of the host's bits, or NAMES_NONE
  int8_t bit_of_button[RULESET_MAX_BUTTONS];
  parts parts;
  uint64_t digest; // of the sources' bytes and the tick rate, but not of any path
} world_pack;

typedef struct world_character {
  character *record;
  solver_cache *cache;
  uint32_t id;
  uint16_t pack;
  bool report_refusals;
  uint8_t teleports; // the low bits of their count, by which a client knows not to blend across one
  bool steered;      // in this tick, by a task, with `wish` in place of the stick
  bool solid;        // as the record said before this tick; a thread may read this while another steps the record
  vec3s wish;
} world_character;

// A name that a reload took away.
typedef struct world_retired {
  ruleset_kind kind;
  char *name;
} world_retired;

typedef struct world_watch {
  bool on;
  script_sources files; // as they were at the last attempt to load
  double polled_at;     // seconds on the monotonic clock
  uint64_t polled_tick;
  uint64_t pending; // a digest of changed files that may still be being written, or 0
  double rested;    // seconds for which that digest has held
} world_watch;

// What a server or a client does differently.
typedef struct world_role {
  lope_status (*tick)(lope_world *world); // in place of `world_tick`

  // How many ticks to run for this many of the host's; with `whole`, a whole number. NULL runs just those.
  double (*pace)(lope_world *world, double ticks, bool whole);

  // Is offered packs that have loaded from their files. Returns true to keep the old ones for now.
  bool (*hold_reload)(lope_world *world, const world_pack *packs, lope_status *status);
  void (*end)(lope_world *world);
} world_role;

struct lope_world {
  lope_allocator memory;
  lope_reader reader;
  uint64_t seed;
  actor_stage stage;
  actor_workspace workspace;
  size_t undo_capacity;
  events events;
  workers workers;
  solver_crowd *crowd;
  bool any_solid;   // now or ever
  slots characters; // of world_character
  slots objects;    // of nav_object

  world_pack *packs; // the first is the world's own
  size_t pack_count, pack_capacity;
  char *buttons[WORLD_MAX_BUTTONS]; // the name of each of the host's bits
  world_retired *retired;
  size_t retired_count, retired_capacity;
  world_watch watch;
  uint64_t still_hash, hashed_revision; // the share of the colliders at rest, as of that revision of the scene

  bool interpolate;
  double lag;    // the part of a tick that `update` has been given and not yet run
  bool blending; // the host last called `update`, not `step`
  lope_tick_callback *before_tick;
  void *before_tick_user;
  bool stepping; // inside `before_tick`
  bool loading;  // inside the host's reader, or its callback for progress or paths
  bool doomed;   // destroyed from inside a callback

  const world_role *role; // NULL unless it has connections
  struct net *net;
  uint32_t connections_made;

  lope_path_callback *supply_path; // the host's, or NULL
  void *supply_path_user;
  struct recorder *recorder; // or NULL
  bytes_writer save;         // the last one that the host asked for
  void (*on_destroy)(void *user);
  void *on_destroy_user;

  lope_error error;
  char explanation[4096];
  choice choice;
  void *answer; // the lists that the last question about an object gave
  size_t answer_capacity;
  lope_error task_error;
};

// ---- world.c

// `from` is as in `script_def`.
lope_status world_create(const lope_world_def *def, const script_sources *from, lope_world **created,
                         lope_error *error);
void world_destroy(lope_world *world);

// One tick of every collider and character, without the host's callback.
lope_status world_tick(lope_world *world);

// The host's ticks: each polls the watched files and calls `before_tick` first.
lope_status world_step(lope_world *world, uint32_t ticks);
lope_status world_update(lope_world *world, double seconds, uint32_t *ticks_run);

// How far the render positions are from the last tick's start to its end.
double world_blend(const lope_world *world);

// ---- characters.c

// `*id` is 0, or the id that the character must have.
lope_status world_spawn(lope_world *world, const lope_character_def *def, uint32_t *id);

// The same for one whose record is still all zero.
lope_status world_add_character(lope_world *world, uint16_t pack, uint32_t *id, world_character **entry);
bool world_reserve_events(lope_world *world, size_t characters);
void world_remove_character(lope_world *world, world_character *entry);
void world_actor(lope_world *world, world_character *entry, actor *a);

// Tells the broad phase where a solid character now is, or that it is disabled. Only its return can run out of memory.
bool world_place_in_crowd(lope_world *world, const world_character *entry);

// ---- packs.c

// Finds the pack, or loads it. NULL is the world's own. `from` is as in `script_def`.
lope_status world_use_pack(lope_world *world, const char *name, const script_sources *from, uint16_t *index);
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

lope_status world_button(lope_world *world, const char *name, uint64_t *bit);

// Between the host's button bits and the pack's.
uint64_t world_translate_buttons(const int8_t *table, uint64_t bits);
uint64_t world_pack_buttons(const world_pack *pack, uint64_t host_bits);
uint64_t world_host_buttons(const world_pack *pack, uint64_t pack_bits);

// LOPE_OK when some pack of the world declares the name, or once did. Otherwise suggests one of `nearest_in`.
lope_status world_check_name(lope_world *world, const ruleset *nearest_in, ruleset_kind kind, const char *name);

// ---- reload.c

// `from` is NULL to read the packs' files again, or else has the sources of each pack.
lope_status world_reload(lope_world *world, const script_sources *from);
lope_status world_set_pack(lope_world *world, world_character *entry, uint16_t pack);

// ---- watch.c

// Watches the files that a load asked for, as they were then.
bool world_watch_files(lope_world *world, const script_sources *sources, bool reloading);

// Reloads when a watched file has changed and is at rest.
void world_poll(lope_world *world);

#endif
