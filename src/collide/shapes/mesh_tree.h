// The tree of bounds over a mesh's triangles.
#ifndef LOPE_COLLIDE_SHAPES_MESH_TREE_H
#define LOPE_COLLIDE_SHAPES_MESH_TREE_H

#include "collide/shapes/mesh.h"

typedef struct collide_tree_item {
  collide_tree_box box;
  uint32_t given, kept; // its number among the def's triangles, and among those with area
} collide_tree_item;

// Rounding keeps order, so two boxes that meet still do as floats.
static inline collide_tree_box collide_tree_narrow(collide_bounds bounds, lope_vec3 origin) {
  vec3s min = point_between(origin, bounds.min), max = point_between(origin, bounds.max);
  return (collide_tree_box){{min.x, min.y, min.z}, {max.x, max.y, max.z}};
}

// Gives a mesh of one triangle or more its nodes, and puts their items in the tree's order. False when memory runs out.
bool collide_tree_build(const lope_allocator *memory, collide_mesh *mesh, collide_tree_item *items);

#endif
