// A mesh's triangles, under a tree of bounds with four children to a node.
#ifndef LOPE_COLLIDE_MESH_H
#define LOPE_COLLIDE_MESH_H

#include "base/memory.h"
#include "collide/face.h"

#define COLLIDE_MESH_FACE_BITS 27
#define COLLIDE_MESH_MAX_TRIANGLES ((size_t)1 << COLLIDE_MESH_FACE_BITS)

typedef struct collide_mesh {
  collide_face *faces; // in the tree's order, which is that of every query; no normal points down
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

// Visits, in order, every face whose bounds meet these, and perhaps some that miss by a rounding error.
typedef void collide_mesh_visitor(void *user, uint32_t face);
void collide_mesh_query(const collide_mesh *mesh, collide_bounds bounds, collide_mesh_visitor *visit, void *user);

// The first face that from + t delta meets, for t from 0 to `*t`, which it lowers. NULL on a miss.
const collide_face *collide_mesh_cast(const collide_mesh *mesh, lope_vec3 from, lope_vec3 delta, double *t);

#endif
