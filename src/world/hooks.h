// How the later layers, persist/ and net/, take part in a world without its knowing them.
#ifndef LOPE_WORLD_HOOKS_H
#define LOPE_WORLD_HOOKS_H

#include "world/packs.h"

// What a recording is told of, besides the host's calls.
typedef struct world_observer {
  void (*ticked)(lope_world *world);
  void (*added_pack)(lope_world *world, size_t index);
  void (*reloaded)(lope_world *world);
  void (*end)(lope_world *world);
} world_observer;

typedef struct world_persistence {
  const world_observer *observer; // these two are NULL unless the world is being recorded
  struct recorder *recorder;
  struct restoration *restoration;         // while a save is being restored
  lope_copy *copies;                       // the first of those that hold this world
  void (*empty_copies)(lope_world *world); // when it is destroyed; NULL if it never had one
  uint64_t rewinds;
} world_persistence;

// What api/scenes.c keeps. The functions are NULL until a scene has been loaded.
typedef struct world_scenes {
  struct api_scene *first;
  uint32_t loaded;
  void (*poll)(lope_world *world, double passed); // seconds since the last
  void (*end)(lope_world *world);
} world_scenes;

// What a server or a client does differently.
typedef struct world_role {
  lope_status (*tick)(lope_world *world); // in place of `world_tick`

  // How many ticks to run for this many of the host's; with `whole`, a whole number. NULL runs just those.
  double (*pace)(lope_world *world, double ticks, bool whole);

  // Is offered packs that have loaded from their files. Returns true to keep the old ones for now.
  bool (*hold_reload)(lope_world *world, const world_pack *packs, lope_status *status);
  void (*end)(lope_world *world);
} world_role;

#endif
