// Which of two solid walkers has the right of way: the one whose task has the lower `rank`.
#ifndef LOPE_NAV_RANK_H
#define LOPE_NAV_RANK_H

#include "nav/neighbours.h"

// Once in each tick.
void rank_count_tick(const actor *a);

// Of a walker that has come nearer than ever: it now goes before those who have not.
void rank_note_progress(const actor *a);

// Of one that must get clear before others can go on: for a while it goes before all.
static inline void rank_put_first(character_task *task) { task->rank = 0; }

// Once in each tick: for whom the walker is making room, or NULL, and whether others and walls hold it still.
void rank_note_pressure(const actor *a, const character *owner, bool pinned);

// One who is held behind another goes after it, and has waited in vain no longer than it has.
void rank_join_queue(const actor *a, const neighbours *near);

// Of one that is stuck: lets the walkers who are in its way go first, and says whether there were any.
bool rank_give_way(const actor *a, const neighbours *near);

#endif
