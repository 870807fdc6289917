// The reading of one level: its files, the triangles collected so far, and its failure.
#ifndef LOPE_IMPORT_JOB_H
#define LOPE_IMPORT_JOB_H

#include "base/data.h"

// Instancing lets a small file ask for any number of triangles.
#define IMPORT_MAX_TRIANGLES 50000000u
#define IMPORT_MAX_VERTICES (3 * IMPORT_MAX_TRIANGLES)

struct lope_level {
  lope_allocator memory;
  double *vertices;
  uint32_t *indices;
  size_t vertex_count, vertex_capacity, triangle_count, triangle_capacity;
};

// One call of `lope_level_read` or `lope_level_read_nodes`.
typedef struct import_job {
  const char *path;
  const lope_allocator *memory;
  const lope_reader *reader;
  lope_level *level;
  lope_error *error; // never NULL: whatever returns false has filled it
  const lope_level_def *def;
  data_writer *nodes;   // NULL when only the triangles are wanted
  uint32_t *renumbered; // room for nodes.c
  size_t renumbered_capacity;
} import_job;

// These return false, to be returned in turn.
bool import_fail(import_job *job, lope_status status, const char *cause);
bool import_no_memory(import_job *job);
bool import_over_limit(import_job *job);

// Makes room for so many more. The two calls below need it.
bool import_reserve(import_job *job, size_t vertices, size_t triangles);
void import_add_vertex(lope_level *level, lope_vec3 position);
void import_add_triangle(lope_level *level, uint32_t a, uint32_t b, uint32_t c);
lope_vec3 import_vertex(const lope_level *level, uint32_t index);

// Reads the level's file or one that it names. Refuses one that is empty or a Git LFS pointer.
bool import_read_file(import_job *job, const char *path, char **bytes, size_t *size);

// `extension` is in lower case; the path's may be in either.
bool import_has_extension(const char *path, const char *extension);

// A NUL follows the bytes, which the glTF reader overwrites.
bool import_obj(import_job *job, const char *bytes, size_t size);
bool import_gltf(import_job *job, char *bytes, size_t size);

#endif
