// A mesh's triangles, under a tree of bounds with four children to a node.
#ifndef LOPE_COLLIDE_SHAPES_MESH_H
#define LOPE_COLLIDE_SHAPES_MESH_H

#include "base/memory.h"
#include "collide/face.h"

#define COLLIDE_MESH_FACE_BITS 27
#define COLLIDE_MESH_MAX_TRIANGLES ((size_t)1 << COLLIDE_MESH_FACE_BITS)
#define COLLIDE_MESH_BATCH 128
#define COLLIDE_MESH_PENDING 128 // three for each level of the deepest tree, and a node's own four

typedef struct collide_mesh {
  collide_face *faces; // in the tree's order; no normal points down
  uint32_t *places;    // where in `faces` each triangle that was kept is, in the order they were given
  uint32_t count;
  struct collide_mesh_node *nodes;
  collide_bounds bounds;
  lope_vec3 origin; // the nodes hold floats, measured from here
  double area;
} collide_mesh;

// Checks the def's vertices and indices, and drops the triangles with no area.
lope_status collide_mesh_create(const lope_allocator *memory, const lope_mesh_def *def, collide_mesh **mesh,
                                lope_error *error);
void collide_mesh_destroy(const lope_allocator *memory, collide_mesh *mesh);

// A walk through every face whose bounds meet a box, and perhaps some that miss it by a rounding error. Any two faces
// come in the same order in every walk.
typedef struct collide_mesh_walk {
  const struct collide_mesh_node *nodes;
  float min[3], max[3];
  uint32_t depth;
  uint32_t pending[COLLIDE_MESH_PENDING];
} collide_mesh_walk;

void collide_mesh_begin(collide_mesh_walk *walk, const collide_mesh *mesh, collide_bounds bounds);

// Stores the next faces' places in `faces`, and returns how many; 0 at the end.
size_t collide_mesh_next(collide_mesh_walk *walk, uint32_t faces[COLLIDE_MESH_BATCH]);

// The first face that from + t delta meets, for t from 0 to `*t`, which it lowers. NULL on a miss.
const collide_face *collide_mesh_cast(const collide_mesh *mesh, lope_vec3 from, lope_vec3 delta, double *t);

#endif
