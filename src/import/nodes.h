// Readers write nodes with these. `job->nodes` holds the tree (docs/reference/nodes.md), with its root open.
#ifndef LOPE_IMPORT_NODES_H
#define LOPE_IMPORT_NODES_H

#include "import/json.h"

// With each copy of a mesh that a node asks for. Mapping one takes about 4 KB.
#define IMPORT_MAX_NODES 250000u

// Returns false, to be returned in turn.
bool import_too_many_nodes(import_job *job);

// From the file's units and axes to metres with Y up.
lope_vec3 import_turned(const import_job *job, lope_vec3 direction);
lope_vec3 import_placed(const import_job *job, lope_vec3 point);

// The twelve numbers of a matrix in the file's units and axes: where X, Y and Z go, and then the origin.
void import_matrix(const import_job *job, const lope_vec3 columns[4], double numbers[12]);

// Copies a JSON value. A null is left out of an object, and is false in an array. NULL adds nothing.
void import_put_json(import_job *job, const char *key, const json *value);

// A run of the job's triangles.
typedef struct import_part {
  const char *object, *material; // or NULL
  size_t first, count;
  bool edges;    // the first two corners of each are a loose edge
  size_t serial; // tells apart objects that have one name
} import_part;

typedef struct import_parts {
  import_part *list;
  size_t count, capacity;
} import_parts;

// Makes a part of the triangles from `part.first` on, if there are any.
bool import_add_part(import_job *job, import_parts *parts, import_part part);

// Whether they are of one object.
bool import_same_object(const import_part *a, const import_part *b);

// By object, then by material, and then as they were in the file.
void import_sort_parts(import_parts *parts);

// Writes the vertices, triangles, edges and materials of some sorted parts, into the table that is open.
bool import_put_mesh(import_job *job, const import_part *parts, size_t count);

#endif
