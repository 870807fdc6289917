// Cutting a face into triangles.
#ifndef LOPE_IMPORT_POLYGON_H
#define LOPE_IMPORT_POLYGON_H

#include "import/job.h"

// Ear clipping takes time with the square of the corners.
#define POLYGON_MAX_CONCAVE_CORNERS 16384u

// Adds `count` - 2 triangles, which cover the face exactly if it is flat and its outline does not cross itself.
// The outline may touch itself, as one does that reaches a hole along a slit. `line` is the face's, for a message.
bool polygon_add(import_job *job, const uint32_t *corners, size_t count, size_t line);

#endif
