// Notices edits to the packs' files.
#ifndef LOPE_WORLD_WATCH_H
#define LOPE_WORLD_WATCH_H

#include "script/script.h"

// A change to some files that may still be being written.
typedef struct world_change {
  uint64_t digest; // or 0 for none
  double rested;   // seconds for which that digest has held
} world_change;

// Takes in one more look at the files, and says whether they are due to be loaded. `hollow`: one is missing or empty.
bool world_change_is_due(world_change *change, uint64_t digest, bool hollow, double passed);

typedef struct world_watch {
  bool on;
  script_sources files; // as they were at the last attempt to load
  double polled_at;     // seconds on the monotonic clock
  uint64_t polled_tick;
  world_change change;
} world_watch;

// Watches the files that a load asked for, as they were then.
bool world_watch_files(lope_world *world, const script_sources *sources, bool reloading);

// Reloads when a watched file has changed and is at rest.
void world_poll(lope_world *world);

#endif
