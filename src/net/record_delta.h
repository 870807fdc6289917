// A player's own record, sent bit for bit as a change from one that both ends have, and rings of past records.
#ifndef LOPE_NET_RECORD_DELTA_H
#define LOPE_NET_RECORD_DELTA_H

#include "net/wire.h"
#include "world/world.h"

// A NULL `base` is a record of zeros.
void record_delta_write(bytes_writer *out, const ruleset *rules, const character *base, const character *c);

// Fails the reader unless the result is a record that a tick can safely run on.
void record_delta_read(bytes_reader *in, const ruleset *rules, const character *base, character *c);

// Records of one pack, each under a number above 0. Starts as `{.length = how many it keeps}`.
typedef struct record_ring {
  size_t length;
  uint64_t digest;      // of the pack
  unsigned char *items; // each a number and then a record
} record_ring;

// NULL unless the ring still has that record, under these rules.
const character *record_ring_find(const record_ring *ring, const world_pack *pack, uint64_t number);

// Records of other rules are forgotten. False when memory runs out.
bool record_ring_keep(record_ring *ring, const lope_allocator *memory, const world_pack *pack, uint64_t number,
                      const character *c);
void record_ring_forget(record_ring *ring, const lope_allocator *memory);

#endif
