// Shortest ways over the mesh, from one place to any number of goals at once.
#ifndef LOPE_NAV_SEARCH_H
#define LOPE_NAV_SEARCH_H

#include "nav/flood.h"

// A place where a way starts, bends round a corner, or comes off a link. Costs are in cells.
typedef struct nav_turn {
  nav_place place;
  double cost;
  uint32_t before; // the turn that it is reached from; the start's is itself
  nav_link *link;  // taken to get here
  nav_edge *corner;
  double side; // on which the corner's shadow lies: 1 for the left, -1 for the right
} nav_turn;

typedef struct nav_goal {
  nav_place place; // one with no polygon is left out
  double cost;     // HUGE_VAL while there is no way
  uint32_t turn;   // the last on the way
} nav_goal;

// Starts as all zero, and keeps its room from one search to the next.
typedef struct nav_search {
  nav_turn *turns;
  struct nav_view *views;
  nav_heap open;
  size_t turn_count, view_count, turn_capacity, view_capacity;
} nav_search;

void nav_search_free(nav_search *search, const lope_allocator *memory);

// Fills in the cost and turn of each goal.
void nav_search_run(nav_search *search, nav_mesh *mesh, const nav_traveller *traveller, nav_place start,
                    nav_goal *goals, size_t goal_count);

#endif
