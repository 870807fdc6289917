// Enough about a level to tell whether the other end has the same one.
#ifndef LOPE_NET_LEVEL_H
#define LOPE_NET_LEVEL_H

#include "base/bytes.h"
#include "world/world.h"

enum { LEVEL_COLLIDERS, LEVEL_VOLUMES, LEVEL_LADDERS, LEVEL_KINDS };

// A collider counts as it was added, since the two ends are at different ticks and so have platforms elsewhere.
typedef struct level_summary {
  uint32_t counts[LEVEL_KINDS], digests[LEVEL_KINDS];
} level_summary;

level_summary level_summarise(lope_world *world);
bool level_same(const level_summary *a, const level_summary *b);

void level_write(bytes_writer *out, const level_summary *level);
level_summary level_read(bytes_reader *in);

// Names the first kind of thing in which they differ.
void level_describe(const level_summary *ours, const level_summary *servers, char *message, size_t size);

#endif
