// A mesh's triangles, under a tree of bounds with four children to a node.
#ifndef LOPE_COLLIDE_SHAPES_MESH_H
#define LOPE_COLLIDE_SHAPES_MESH_H

#include "collide/shapes/shape.h"

#define COLLIDE_MESH_FACE_BITS 27
#define COLLIDE_MESH_MAX_TRIANGLES ((size_t)1 << COLLIDE_MESH_FACE_BITS)
#define COLLIDE_MESH_BATCH 128
#define COLLIDE_MESH_PENDING 128 // three for each level of the deepest tree, and a node's own four

// Measured from the mesh's `origin`, and rounded to the nearest floats.
typedef struct collide_tree_box {
  float min[3], max[3];
} collide_tree_box;

typedef struct collide_mesh {
  collide_shape shape;
  collide_face *faces; // in the tree's order; no normal points down
  uint16_t *surfaces;  // of those, or NULL
  uint32_t *places;    // where in `faces` each triangle that was kept is, in the order they were given
  uint32_t count;
  struct collide_mesh_node *nodes;
  lope_vec3 origin;
  lope_vec3 middle; // of its area
} collide_mesh;

extern const collide_shape_type collide_mesh_type;

// Checks the def's vertices, indices and surfaces, and drops the triangles with no area.
lope_status collide_mesh_create(const lope_allocator *memory, const lope_mesh_def *def, collide_shape **shape,
                                lope_error *error);

// Refuses a flat list that holds a bad place. `list` and `item` are their names in the message.
lope_status collide_check_vertices(const double *vertices, size_t count, const char *list, const char *item,
                                   lope_error *error);

static inline uint32_t collide_mesh_surface(const collide_mesh *mesh, uint32_t face) {
  return mesh->surfaces ? mesh->surfaces[face] : 0;
}

// A walk through every face whose bounds meet a box, and perhaps some that miss it by a rounding error. Any two faces
// come in the same order in every walk.
typedef struct collide_mesh_walk {
  const struct collide_mesh_node *nodes;
  collide_tree_box box;
  uint32_t depth;
  bool fetches; // nodes ahead of need
  uint32_t pending[COLLIDE_MESH_PENDING];
} collide_mesh_walk;

void collide_mesh_begin(collide_mesh_walk *walk, const collide_mesh *mesh, collide_bounds bounds);

// Stores the next faces' places in `faces`, and returns how many; 0 at the end.
size_t collide_mesh_next(collide_mesh_walk *walk, uint32_t faces[COLLIDE_MESH_BATCH]);

// The same with the faces' bounds, which spares reading the faces.
size_t collide_mesh_next_boxed(collide_mesh_walk *walk, uint32_t faces[COLLIDE_MESH_BATCH],
                               collide_tree_box boxes[COLLIDE_MESH_BATCH]);

// Fetches the nodes of a walk that has just begun, a level at a time, so that the waits for memory overlap.
void collide_mesh_fetch_ahead(collide_mesh_walk *walk);

// What a convex hull shares with a mesh.
void collide_mesh_faces(const collide_shape *shape, collide_search *search);
void collide_mesh_cast(const collide_shape *shape, collide_ray *ray);
void collide_mesh_free(const lope_allocator *memory, collide_shape *shape);
void collide_mesh_write(const collide_shape *shape, bytes_writer *out);

#endif
