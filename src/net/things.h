// Colliders, volumes and the like on the wire. A server names one by its own id, having first introduced that id, and a
// client finds its own thing by name, failing that by the shape and pose that it was added with, and failing that by
// id. A client describes a thing in each request that names it, and the server finds its own in the same way.
#ifndef LOPE_NET_THINGS_H
#define LOPE_NET_THINGS_H

#include "net/wire.h"
#include "world/world.h"

// ---- things.c

typedef struct net_thing {
  lope_thing thing;
  // Digests, which are all 0 for a thing that has gone.
  uint32_t name;  // or 0
  uint32_t added; // of its shape and its first pose
  uint32_t shape; // of that and its tags
} net_thing;

net_thing net_describe(const lope_world *world, lope_thing thing);
void net_thing_write(bytes_writer *out, const net_thing *described);
net_thing net_thing_read(bytes_reader *in);

static inline bool net_thing_is_there(const net_thing *described) { return described->added != 0; }
static inline bool net_look_alike(const net_thing *a, const net_thing *b) {
  return a->thing.kind == b->thing.kind && a->name == b->name && a->added == b->added && a->shape == b->shape;
}

// ---- counterparts.c

#define COUNTERPARTS_RECENT 64

// What one end knows of the other's things. Starts as all zero.
typedef struct counterparts {
  struct counterpart_table {
    struct counterpart *by_slot; // the server's
    size_t count, capacity;
  } tables[COLLIDE_KINDS];

  // Its own things, in order of their digests. It is made when ids alone first fail.
  struct counterpart_key *keys;
  size_t key_count, key_capacity;
  uint64_t keys_level; // a digest of what the level then held

  // Those that the player's record has lately held. The client is ahead, so they may have gone by the time that the
  // server speaks of them.
  struct recent_thing {
    net_thing described;
    uint64_t first, last; // ticks
  } recent[COUNTERPARTS_RECENT];
} counterparts;

void counterparts_free(counterparts *known, const lope_allocator *memory);

// Takes an introduction. False when memory runs out.
bool counterparts_learn(counterparts *known, const lope_allocator *memory, const net_thing *introduced);

// Notes what a predicted record holds at the world's tick.
void counterparts_note(counterparts *known, const lope_world *world, const world_character *player);

// Its own thing that fits a description best. The id is 0 when none does.
lope_thing counterparts_match(counterparts *known, const lope_world *world, const net_thing *theirs);

// The client's id for what the server's stood for at a tick. It is stale where the client has no such thing, and 0 for
// one that was never introduced.
uint32_t counterparts_find(counterparts *known, lope_world *world, lope_thing theirs, uint64_t tick);

#endif
