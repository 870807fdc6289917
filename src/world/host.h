// The host's callbacks, and which of them is running.
#ifndef LOPE_WORLD_HOST_H
#define LOPE_WORLD_HOST_H

#include "lope.h"

typedef struct world_host {
  lope_reader reader;
  lope_tick_callback *before_tick;
  void *before_tick_user;
  lope_path_callback *supply_path; // or NULL
  void *supply_path_user;
  void (*on_destroy)(void *user); // a replay's, which ends with its world
  void *on_destroy_user;

  bool stepping; // inside `before_tick`
  bool loading;  // inside the reader, or the callback for progress or paths
  bool doomed;   // destroyed from inside a callback
} world_host;

#endif
