// Solid walkers take turns at a link, and gather round a goal that they share.
#ifndef LOPE_NAV_QUEUE_H
#define LOPE_NAV_QUEUE_H

#include "nav/neighbours.h"

typedef enum queue_answer {
  QUEUE_GO,
  QUEUE_WAIT,
  QUEUE_GATHERED, // blocked by those who have arrived where it is going
  QUEUE_BLOCKED,  // by anyone else who is going nowhere
} queue_answer;

// For a walker with a link ahead. Unless it may go on, this sets the wish that holds it clear of the link.
queue_answer queue_ask_turn(actor *a, const nav_roll *roll, float spread);

static inline bool queue_link_leads_up(const character_task *task) {
  return task->link && task->link_end.y > task->waypoints[task->waypoint_count - 1].y;
}

// The character that a climber is about to meet on its ladder, or NULL.
const character *queue_next_on_ladder(const actor *a, const nav_roll *roll);

// Whether the other has arrived at the walker's goal, or within `spread` of it, and still stands where it stopped.
bool queue_has_gathered(const character *c, const character *other, float spread);

#endif
