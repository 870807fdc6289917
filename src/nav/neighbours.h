// The solid characters that a walker can see round it.
#ifndef LOPE_NAV_NEIGHBOURS_H
#define LOPE_NAV_NEIGHBOURS_H

#include "character/actor.h"

#define NEIGHBOURS_MOST 14
#define NEIGHBOURS_JAM_RADII 2.0f // a gap between hulls, within which one holds the other up

// A world's characters, by id.
typedef struct nav_roll {
  const character *(*find)(const void *world, uint32_t id);
  void (*ready)(void *world, uint32_t id, actor *a);
  void *world;
} nav_roll;

typedef struct neighbour {
  const character *c;
  uint32_t id;
  vec3s toward;        // the level direction to it
  vec3s heading;       // of its task; zero for one who is going nowhere
  float distance, gap; // between the middles, and between the hulls
} neighbour;

// The nearest first, then by id, whatever the order in which they were found.
typedef struct neighbours {
  neighbour items[NEIGHBOURS_MOST + 1];
  int count;
} neighbours;

// Those whose hulls are within `gap` of the actor's. One who is not solid has none.
void neighbours_find(const actor *a, const nav_roll *roll, float gap, neighbours *near);

// The nearest that the body would meet, going `distance` in a direction; or NULL.
const neighbour *neighbours_in_the_way(const neighbours *near, vec3s direction, float distance);

// Whether it is on its way somewhere, and so can be expected to move on or to make room.
static inline bool neighbour_is_walking(const character *c) {
  return c->task.stage && c->task.waypoint_count > 0 && !c->task.waiting;
}

#endif
