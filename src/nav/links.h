// One trial: what comes of leaving the mesh at a place on its rim.
#ifndef LOPE_NAV_LINKS_H
#define LOPE_NAV_LINKS_H

#include "nav/mesh.h"
#include "nav/traversals.h"
#include "solver/cache.h"

// On the level, in radii of the hull.
#define NAV_LONGEST_LINK_RADII 12.0

typedef struct nav_prober {
  nav_mesh *mesh;
  actor_stage stage;
  solver_cache cache;
  actor a; // under the mesh's rules and with its hull, but with no tags
  nav_traversals traversals;
} nav_prober;

// False when memory runs out. Otherwise `a.c` is the caller's to free.
bool nav_prober_create(nav_prober *p, nav_mesh *mesh);

typedef struct nav_trial {
  lope_vec3 rim;
  float yaw;
  bool is_aslant; // to the rim, so that only gaps are tried
  int count;      // of the ways on that it found
  lope_link ends[NAV_MAX_TRAVERSALS];
  uint32_t traversals[NAV_MAX_TRAVERSALS];
} nav_trial;

void nav_try(const nav_prober *p, nav_trial *tried);

// In gaps.c, for a pack that has moves. `from` is where the body stands at the rim.
void nav_try_gaps(const nav_prober *p, lope_vec3 from, nav_trial *tried);

#endif
