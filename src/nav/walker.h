// Follows the waypoints in a character's task, by the stick and the buttons alone.
#ifndef LOPE_NAV_WALKER_H
#define LOPE_NAV_WALKER_H

#include "nav/nav.h"
#include "nav/neighbours.h"

// The nearest to a place that a walker is ever asked to come.
#define WALKER_LEAST_RADIUS_METRES 0.02f

// Keeps the start of a route. `same_point`: a goal that has moved is the old one, and not another choice.
void walker_take_route(actor *a, const nav_route *route, lope_vec3 goal, bool same_point);

// The next tick finds a new route.
void walker_forget_route(character_task *task);

// Metres along the way, on the level.
float walker_remaining(const character *c);
bool walker_has_arrived(const character *c);

// Whether it has no route, or has come to the last of the waypoints that it could keep.
static inline bool walker_needs_route(const character_task *task) {
  return task->waypoint_count == 0 || (task->waypoint_count == 1 && !task->link && task->beyond > 0);
}

static inline bool walker_is_hindered(const actor *a) {
  return a->c->task.stalled > a->rules->navigation.stuck_time / 4;
}

// Of one whose route may be out of date: whether the next stretch of it can still be walked.
bool walker_can_go_on(const actor *a);

// Passes the waypoints that the body has come to. May ask for a new route, by setting `resolve_in` to 0.
void walker_advance(actor *a, const nav_roll *roll);

// Sets the actor's wish, and presses what a link needs. Gives a code once the task must end.
// `spread`: how far apart the goals of those who are sent to the same object may be.
lope_task_code walker_steer(actor *a, const nav_roll *roll, float spread);

// Counts a tick of the task. True once it has come no nearer for too long.
bool walker_is_hopeless(actor *a);

#endif
