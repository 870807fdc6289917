// A replay, and the players that make each recorded call again.
#ifndef LOPE_API_REPLAY_H
#define LOPE_API_REPLAY_H

#include "api/api.h"
#include "persist/playback.h"
#include "persist/trace.h"

// `at` has an argument for each letter. A player checks what the call that it makes does not.
typedef lope_status replay_play(lope_replay *replay, lope_world *world, const playback_argument *at);

#define REPLAY_PLAYER(name) static lope_status name(lope_replay *replay, lope_world *world, const playback_argument *at)

typedef struct replay_player {
  const char *name; // that of the call in lope.h, without "lope_"
  const char *letters;
  replay_play *play;
} replay_player;

// Those written by hand, and those that follow from src/calls. Each list ends with {0}.
extern const replay_player replay_players[], replay_generated_players[];

struct lope_replay {
  lope_allocator memory;
  lope_world *world;
  char *bytes;
  size_t size;
  playback tape;
  const replay_player *players[PLAYBACK_MAX_NAMES]; // for each of the tape's names; NULL for the replay's own calls
  uint64_t buttons[WORLD_MAX_BUTTONS];              // this world's bit for each recorded one
  bool other_rules;
  struct replay_path *paths; // that the host has supplied since the last hash, the latest first
  memory_arena path_arena;
  lope_error failure; // that left it between two ticks
  trace trace;
  lope_replay_info info;
  char fields[1024];
};

#endif
