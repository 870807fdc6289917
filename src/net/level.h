// Enough about a level to tell whether the other end has the same one.
#ifndef LOPE_NET_LEVEL_H
#define LOPE_NET_LEVEL_H

#include "base/bytes.h"
#include "world/world.h"

enum { LEVEL_COLLIDERS, LEVEL_VOLUMES, LEVEL_LADDERS, LEVEL_SPLINES, LEVEL_KINDS };

// A collider counts as it was added, since the two ends are at different ticks and so have platforms elsewhere.
typedef struct level_summary {
  uint32_t counts[LEVEL_KINDS], digests[LEVEL_KINDS];
} level_summary;

level_summary level_summarise(lope_world *world);
bool level_same(const level_summary *a, const level_summary *b);

void level_write(bytes_writer *out, const level_summary *level);

// A client's search for the cause of its corrections. Starts as all zero.
typedef struct level_comparison {
  level_summary servers, own;
  uint8_t received;   // the low bits of the count of the server's summaries
  uint64_t own_since; // the tick by which the client's level was as it is
  bool suspected;     // there has been a correction since the two were last compared
  bool reported;      // that these two differ
} level_comparison;

void level_comparison_read(level_comparison *levels, bytes_reader *in);

// For each snapshot, which has this tick and follows this many summaries. Gives the event `level_differs`.
void level_comparison_update(level_comparison *levels, lope_world *world, uint64_t tick, uint8_t summaries);

#endif
