// The tasks of a world's characters. They look at objects, at the navmesh and at each other, so they run one after
// another, before the characters' own ticks.
#ifndef LOPE_WORLD_TASKS_H
#define LOPE_WORLD_TASKS_H

#include "nav/nav.h"
#include "script/resolver.h"
#include "world/world.h"

// Where the object is now. Fails when it, or what it follows, was removed.
lope_status tasks_find_object(lope_world *world, uint32_t id, nav_destination *destination, lope_error *error);

// The same, with the part and the radius that are asked for.
lope_status tasks_find_destination(lope_world *world, const ruleset *rules, const lope_destination_def *def,
                                   nav_destination *destination, lope_error *error);

// Cancels the character's task and starts another, which may be over at once. `escortee` is NULL for none.
void tasks_start(lope_world *world, world_character *entry, const lope_destination_def *def,
                 const lope_character *escortee);
void tasks_finish(lope_world *world, world_character *entry, lope_task_code code);

// Leaves each task's wish in its character's entry. False when there was no memory for that.
bool tasks_steer(lope_world *world);

// The way from the character to its task's goal.
nav_route tasks_route(lope_world *world, const actor *a, lope_vec3 goal);

const char *tasks_code_name(lope_task_code code);

#endif
