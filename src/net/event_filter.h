// Decides which events of a client's own character reach the host. One happening can be met three times: when it is
// predicted, when it is replayed, and when the server reports it. Whichever comes first is delivered.
#ifndef LOPE_NET_EVENT_FILTER_H
#define LOPE_NET_EVENT_FILTER_H

#include "world/world.h"

#define EVENT_FILTER_ENTRIES 1024

// An event that was delivered.
typedef struct delivered_event {
  uint64_t tick, key;
  bool predicted; // the prediction in force has had it
  bool confirmed; // the server has
} delivered_event;

// Starts as all zero.
typedef struct event_filter {
  delivered_event entries[EVENT_FILTER_ENTRIES];
  uint64_t count;
  uint64_t settled;                         // the tick of the last snapshot that was replayed from
  uint64_t digest;                          // of the rules that `states` belongs to
  uint64_t states[RULESET_MAX_STATES / 64]; // those that the host was told are active
} event_filter;

typedef enum event_source { EVENT_FROM_PREDICTION, EVENT_FROM_REPLAY, EVENT_FROM_SERVER } event_source;

// Adds the event to the world's queue unless the host has had it.
void event_filter_offer(event_filter *filter, lope_world *world, const world_character *player, const lope_event *event,
                        event_source source);

// The prediction starts again from the end of this tick.
void event_filter_rewind(event_filter *filter, uint64_t tick);

// Reports the states that a correction has started or ended, so that entries and exits still come in turn.
void event_filter_sync_states(event_filter *filter, lope_world *world, const world_character *player, uint64_t tick);

#endif
