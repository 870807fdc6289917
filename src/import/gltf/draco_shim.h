// The little of libdraco that lope uses, for C. No exception leaves these calls.
#ifndef LOPE_IMPORT_GLTF_DRACO_SHIM_H
#define LOPE_IMPORT_GLTF_DRACO_SHIM_H

#include "lope.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh {
  void *decoded;
  size_t vertex_count, triangle_count;
} draco_mesh;

// Gives LOPE_BAD_FILE, LOPE_OUT_OF_MEMORY, LOPE_OVER_LIMIT, or LOPE_UNSUPPORTED for a version that the library does
// not know. Whatever it gives, the mesh is to be freed.
lope_status draco_decode(const unsigned char *bytes, size_t size, size_t max_triangles, draco_mesh *mesh);
void draco_free(draco_mesh *mesh);

// Three for each triangle. Damaged data may name vertices that the mesh lacks.
void draco_read_corners(const draco_mesh *mesh, double *corners);

// How an attribute's numbers are stored.
typedef enum draco_storage { DRACO_MISSING, DRACO_FLOATS, DRACO_INTEGERS } draco_storage;

// Writes `width` numbers for each vertex, or finds that no sound attribute has that id and width. With `raw`, integers
// keep their values even where Draco marks them as fractions.
draco_storage draco_read_attribute(const draco_mesh *mesh, uint32_t id, size_t width, bool raw, double *numbers);

#ifdef __cplusplus
}
#endif

#endif
