// Tells which places can be got to from a start, far more cheaply than a search would.
#ifndef LOPE_NAV_FLOOD_H
#define LOPE_NAV_FLOOD_H

#include "nav/heap.h"
#include "nav/mesh.h"
#include "nav/nav.h"

// Starts as all zero, and keeps its room from one start to the next.
typedef struct nav_flood {
  nav_mesh *mesh;
  const nav_traveller *traveller;
  nav_spot start, aim;
  uint64_t reached, barred; // stamps of polygons

  // From the start.
  nav_place *fronts;
  nav_heap open; // of those
  size_t front_count, front_capacity;

  // Back from a goal: the polygons that lead to it, and how many of them have had their edges and links followed.
  nav_polygon **sources;
  size_t source_count, source_capacity, walked, linked;
  uint64_t back;
  bool met;
} nav_flood;

void nav_flood_free(nav_flood *flood, const lope_allocator *memory);
void nav_flood_start(nav_flood *flood, nav_mesh *mesh, const nav_traveller *traveller, nav_place start);
bool nav_flood_reaches(nav_flood *flood, nav_place goal);

static inline bool nav_may_take(const nav_traveller *traveller, const nav_link *link) {
  return link->ends.kind != LOPE_LINK_TRAVERSAL || (link->traversals & traveller->traversals);
}

#endif
