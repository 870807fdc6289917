// The part of a walker's way that is a link: a ladder, a traversal, a drop or a leap.
#ifndef LOPE_NAV_CROSSING_H
#define LOPE_NAV_CROSSING_H

#include "nav/queue.h"
#include "nav/traversals.h"
#include "nav/walker.h"

static inline bool crossing_is_under_way(const character_task *task) { return task->stage >= TASK_AT_LINK; }

// Whether the body has left the link's start, and whether it has come to the far side.
bool crossing_has_started(const actor *a);
bool crossing_is_over(const actor *a);

// One tick before the link, at its start, and on it. A code other than LOPE_TASK_RUNNING ends the task.
lope_task_code crossing_wait_for_turn(actor *a, queue_answer answer);
lope_task_code crossing_enter(actor *a);
void crossing_follow(actor *a, const nav_roll *roll);

// Presses the button of a traversal that leads to the link's end, if one can start from here.
nav_attempt crossing_try_traversal(actor *a);

// Asks for a route that avoids this link, or with `whole_kind` every link of its kind.
lope_task_code crossing_give_up(actor *a, bool whole_kind);

// Releases the buttons that it held for a leap. It is called in every tick, before it may hold them again.
void crossing_let_go(const actor *a);

#endif
