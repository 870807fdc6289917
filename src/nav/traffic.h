// Right of way among solid walkers. Each has said where it wants to go; this settles where each may.
#ifndef LOPE_NAV_TRAFFIC_H
#define LOPE_NAV_TRAFFIC_H

#include "nav/neighbours.h"

// Room to work in, which starts zeroed. Nothing in it outlasts a tick.
typedef struct traffic {
  struct traffic_walker *walkers; // by slot
  uint64_t *order;
  size_t walker_capacity, order_capacity, count;
} traffic;

void traffic_free(traffic *all, const lope_allocator *memory);

// Makes room for the characters in so many slots. It must be called before one of them joins.
bool traffic_reserve(traffic *all, const lope_allocator *memory, size_t slot_count);

// Enters a solid walker for this tick. `*wish` is where it wants to go, and `traffic_settle` may change it.
void traffic_join(traffic *all, const actor *a, vec3s *wish);
void traffic_settle(traffic *all, const nav_roll *roll);

#endif
