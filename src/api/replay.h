// A replay, and the players that make each recorded call again.
#ifndef LOPE_API_REPLAY_H
#define LOPE_API_REPLAY_H

#include "api/api.h"
#include "persist/playback.h"
#include "persist/recorded_moves.h"
#include "persist/trace.h"

// `at` has an argument for each letter. A player checks what the call that it makes does not.
typedef lope_status replay_play(lope_replay *replay, lope_world *world, const playback_argument *at);

#define REPLAY_PLAYER(name) static lope_status name(lope_replay *replay, lope_world *world, const playback_argument *at)

// What a call means for going back to an earlier tick.
typedef enum replay_effect {
  REPLAY_EDIT,    // a copy of the world may have to keep what the call replaces
  REPLAY_MOVE,    // it changes only what every copy holds anyway
  REPLAY_SETTING, // it changes what no copy holds
  REPLAY_RESTORE, // its first argument is a save of the world
} replay_effect;

typedef struct replay_player {
  const char *name; // that of the call in lope.h, without "lope_"
  const char *letters;
  replay_play *play;
  replay_effect effect;
} replay_player;

// Those written by hand, and those that follow from src/calls. Each list ends with {0}.
extern const replay_player replay_players[], replay_generated_players[];

// The calls that frame a recording, in the order in which they come. They have no `play`.
enum { REPLAY_CREATE, REPLAY_START, REPLAY_TICK, REPLAY_END, REPLAY_STAGES };
extern const replay_player replay_stages[REPLAY_STAGES + 1];

// All that playing changes, outside the world and the tape.
typedef struct replay_progress {
  lope_replay_info info;
  char fields[1024];
  uint64_t hash;     // the last that was recorded
  uint64_t settings; // how many calls with the effect REPLAY_SETTING have been made
  bool has_ended;
  uint64_t buttons[WORLD_MAX_BUTTONS]; // this world's bit for each recorded one
  moves_past moves;
} replay_progress;

typedef struct replay_bookmark {
  lope_copy *copy;
  playback_place place;
  uint64_t edit_bytes;
  replay_progress progress;
} replay_bookmark;

#define REPLAY_BOOKMARKS 24

struct lope_replay {
  lope_allocator memory;
  lope_world *world;
  playback tape;
  const replay_player *players[PLAYBACK_MAX_NAMES]; // for each of the tape's names
  char version[64];
  bool other_rules;
  bool jumps;                // it restores a save after its start, so its ticks need not follow each other
  struct replay_path *paths; // that the host has supplied since the last hash, the latest first
  memory_arena path_arena;
  lope_error failure; // that left it between two ticks
  trace trace;
  replay_progress now;
  playback_place start;                        // of the first tick
  uint64_t edit_bytes;                         // a rough measure of all the edits to the level that it has ever made
  replay_bookmark bookmarks[REPLAY_BOOKMARKS]; // in order
  size_t bookmark_count;
};

// ---- replays.c

// `*player` is NULL at the end.
lope_status replay_next_call(lope_replay *replay, const replay_player **player, lope_error *error);
lope_status replay_play_to_next_hash(lope_replay *replay);
void replay_drop_events(lope_replay *replay);

// ---- players.c

// Reloads with these sources for `count` packs from `first` on. The others keep theirs.
lope_status replay_reload(lope_replay *replay, const script_sources *sources, size_t first, size_t count);

// ---- replay_seek.c

void replay_drop_costly_bookmarks(lope_replay *replay);
void replay_free_bookmarks(lope_replay *replay);

#endif
