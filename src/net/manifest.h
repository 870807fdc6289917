// A server's rules as a message: the tick that they follow, the names of its buttons, and the sources of its packs.
#ifndef LOPE_NET_MANIFEST_H
#define LOPE_NET_MANIFEST_H

#include "net/wire.h"
#include "world/world.h"

// To be put in force at once. `packs` stand in for the world's. Without `sources`, the client must have the same rules
// already.
void manifest_write(bytes_writer *out, const lope_world *world, const world_pack *packs, bool sources);

typedef struct manifest {
  uint64_t tick, digest;
  size_t pack_count;
  const char *buttons[WORLD_MAX_BUTTONS]; // the name of each of the server's bits, or NULL
  bytes_reader packs;
} manifest;

// It points into the reader's bytes.
manifest manifest_read(bytes_reader *in);

// The same rules for a later tick, and for a client that has the world's: files that have not changed are left out.
void manifest_write_changes(bytes_writer *out, const lope_world *world, const manifest *rules, uint64_t tick);

// Makes them the world's rules, unless they are already. A failure is in the world's error.
lope_status manifest_apply(const manifest *rules, lope_world *world);

#endif
