// Follows the waypoints in a character's task, by the stick and the buttons alone.
#ifndef LOPE_NAV_WALKER_H
#define LOPE_NAV_WALKER_H

#include "nav/nav.h"
#include "nav/queue.h"

// ---- walker.c

// Keeps the start of a route. `same_point`: a goal that has moved is the old one, and not another choice.
void walker_take_route(actor *a, const nav_route *route, lope_vec3 goal, bool same_point);

// The next tick finds a new one.
void walker_forget_route(character_task *task);

// Metres along the way, on the level.
float walker_remaining(const character *c);
bool walker_has_arrived(const character *c);

// Passes the waypoints that the body has come to. May ask for a new route, by setting `resolve_in` to 0.
void walker_advance(actor *a);

// Sets the actor's wish, and presses what a link needs. Gives a code once the task must end.
lope_task_code walker_steer(actor *a, queue_roll roll);

// ---- steering.c

// The fastest that the body may go now, to be no faster than `then` after `distance`.
float steering_speed_before(const actor *a, float distance, float then);

// The fastest at which it can turn from one level direction to another and keep to its way.
float steering_corner_speed(const actor *a, vec3s in, vec3s out);

// Sets the wish that takes the body along a level direction, at no more than `speed`.
void steering_wish(actor *a, vec3s direction, float speed);

// The nearest solid character in the way within `distance`. Its id is 0 when there is none.
solver_member steering_find_blocker(const actor *a, vec3s direction, float distance);

// The direction that passes it.
vec3s steering_pass(const actor *a, vec3s direction, const solver_member *blocker);

// Whether there is level ground, and no wall, that far in a direction.
bool steering_is_safe(const actor *a, vec3s offset);

#endif
