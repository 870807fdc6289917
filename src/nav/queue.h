// Right of way among solid walkers: one who holds up a walker of a better rank makes room, and passes that rank on.
#ifndef LOPE_NAV_QUEUE_H
#define LOPE_NAV_QUEUE_H

#include "character/actor.h"

// Finds a character by its id, or gives NULL.
typedef struct queue_roll {
  const character *(*find)(const void *user, uint32_t id);
  const void *user;
} queue_roll;

// Sets the actor's wish and gives true, if the walker spends this tick on making room for another.
bool queue_give_way(actor *a, queue_roll roll);

// Holds the wish back, close behind a slow walker who is going the same way.
void queue_keep_behind(actor *a, queue_roll roll);

// Of a walker that is stuck: whether other walkers are near enough to be the cause. That uses up some of its patience.
bool queue_excuses(actor *a, queue_roll roll);

// While it is, `task.held_up` holds the rank that it gives way to, and `task.link_yaw` where it is going.
static inline bool queue_is_giving_way(const character_task *task) {
  return task->stage == TASK_BACKING_OFF && task->held_up != 0 && !task->escortee;
}

#endif
