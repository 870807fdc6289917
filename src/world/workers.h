// Steps a world's characters, on one thread or several, with the same result and the same order of events.
#ifndef LOPE_WORLD_WORKERS_H
#define LOPE_WORLD_WORKERS_H

#include "base/pool.h"
#include "character/actor.h"
#include "world/turns.h"

typedef struct workers {
  actor_workspace workspace;         // that of the host's own thread
  size_t undo_capacity, record_size; // the largest
  uint32_t count;                    // threads; with 1 the rest is unused
  lope_job_system jobs;
  pool *pool;
  struct worker *list;
  struct workers_share *shares;
  size_t share_capacity;
  turns_round turns;
} workers;

bool workers_create(lope_world *world, const lope_world_def *def);
void workers_destroy(lope_world *world);

// Makes room for records of this size.
bool workers_admit_records(lope_world *world, size_t record_size);

// False when a character's move ran out of memory.
bool workers_step(lope_world *world);

#endif
