// Notices edits to the packs' files.
#ifndef LOPE_WORLD_WATCH_H
#define LOPE_WORLD_WATCH_H

#include "script/script.h"

typedef struct world_watch {
  bool on;
  script_sources files; // as they were at the last attempt to load
  double polled_at;     // seconds on the monotonic clock
  uint64_t polled_tick;
  uint64_t pending; // a digest of changed files that may still be being written, or 0
  double rested;    // seconds for which that digest has held
} world_watch;

// Watches the files that a load asked for, as they were then.
bool world_watch_files(lope_world *world, const script_sources *sources, bool reloading);

// Reloads when a watched file has changed and is at rest.
void world_poll(lope_world *world);

#endif
