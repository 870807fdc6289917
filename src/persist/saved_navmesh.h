// A navmesh as a file: the hull that it is for, and what was baked and tried, each under a digest of its surroundings.
#ifndef LOPE_PERSIST_SAVED_NAVMESH_H
#define LOPE_PERSIST_SAVED_NAVMESH_H

#include "base/bytes.h"
#include "world/world.h"

lope_status save_navmesh(lope_world *world, bytes_writer *out);

// Sets `def->links` as the file has it. `*mended` counts the tiles that had to be baked. A failure changes nothing.
lope_status load_navmesh(lope_world *world, const void *bytes, size_t size, lope_navmesh_def *def, size_t *mended);

#endif
