// Spreads the planning of tasks, and the baking that it needs, over ticks. When a task plans follows from the records
// alone. What is baked in the meantime depends on what the navmesh happens to hold, and changes no result.
#ifndef LOPE_WORLD_PLANNING_H
#define LOPE_WORLD_PLANNING_H

#include "world/world.h"

// Tells the navmesh of the world `user`, and the tasks whose ways lie near, of a change. It writes to their
// records, so whatever puts a world back must put the scene back first.
void planning_note_change(void *user, collide_bounds where);

// The same for a character whose pack was reloaded.
void planning_note_reload(lope_world *world, world_character *entry, const ruleset *old);

// Does a tick's share of the baking, and returns how many tasks may plan in it.
int planning_begin_tick(lope_world *world);

// Whether a task that is due may plan now. One that `cannot_go_on` without it waits for no other's turn.
bool planning_allows(character_task *task, int *turns, bool cannot_go_on);

#endif
