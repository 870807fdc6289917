// A world's navmeshes: the one for its own pack, and one for each other class of traveller that has asked for a way.
// A class follows from the traveller alone, and a mesh from its class and the scene, so no answer depends on which
// meshes happen to be kept.
#ifndef LOPE_NAV_SIZES_H
#define LOPE_NAV_SIZES_H

#include "nav/mesh.h"

#define NAV_KEPT_SIZES 16

// Starts as all zero.
typedef struct nav_sizes {
  nav_mesh *own;
  nav_mesh *others[NAV_KEPT_SIZES]; // the last used first
} nav_sizes;

void nav_sizes_free(nav_sizes *sizes);

// The standing hull of the pack, and of the smallest class that a character fits in.
solver_hull nav_hull_of_pack(const ruleset *rules);
solver_hull nav_hull_of_class(const actor *a);

// The mesh for such a hull under these rules, which may have yet to be baked. NULL when memory runs out.
nav_mesh *nav_sizes_find(nav_sizes *sizes, const ruleset *rules, solver_hull hull);

#endif
