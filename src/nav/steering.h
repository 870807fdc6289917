// From where a walker wants to go to how it holds the stick.
#ifndef LOPE_NAV_STEERING_H
#define LOPE_NAV_STEERING_H

#include "character/motion.h"

// From the body to a place that its task holds.
static inline vec3s steering_toward(const character *c, vec3s from_goal) {
  return point_between(c->body.position, point_offset(c->task.goal, from_goal));
}

static inline vec3s steering_right_of(vec3s direction) { return vec_new(-direction.z, 0, direction.x); }

static inline bool steering_moves_by(const actor *a, const motion_type *motion) {
  return a->c->mover != NAMES_NONE && a->rules->states[a->c->mover].motion.type == motion;
}

// The level direction in which a character's task leads from here.
vec3s steering_heading(const character *c);

// What a full stick gives.
float steering_full_speed(const actor *a);

// The fastest that the body may go now, to be no faster than `then` after `distance`.
float steering_speed_before(const actor *a, float distance, float then);

// The fastest at which it can turn from one level direction to another and keep to its way.
float steering_corner_speed(const actor *a, vec3s in, vec3s out);

// Sets the wish that takes the body along a level direction, at no more than `speed`.
void steering_wish(actor *a, vec3s direction, float speed);

// Whether the body can walk by a level offset, with no wall in its way and no drop. Other characters do not count.
bool steering_can_walk(const actor *a, vec3s offset);

// The way that the body would go, along any wall, if it left its route in a direction. Zero if it would get nowhere,
// take hold of a ladder, or lack the ground to stop again from that speed.
vec3s steering_try(const actor *a, vec3s direction, float speed);

// Whether that is much the same as the direction.
bool steering_is_open(const actor *a, vec3s direction, float speed);

// Whether walking by that offset would take it over an edge, as it slides round walls and other characters.
bool steering_leads_off_edge(const actor *a, vec3s offset);

#endif
