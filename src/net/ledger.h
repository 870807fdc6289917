// Decides which events of a client's own character reach the host. One happening can be met three times: when it is
// predicted, when it is replayed, and when the server reports it. Whichever comes first is delivered.
#ifndef LOPE_NET_LEDGER_H
#define LOPE_NET_LEDGER_H

#include "world/world.h"

#define LEDGER_ENTRIES 1024

// An event that was delivered.
typedef struct ledger_entry {
  uint64_t tick, key;
  bool predicted; // the prediction in force has had it
  bool confirmed; // the server has
} ledger_entry;

// Starts as all zero.
typedef struct ledger {
  ledger_entry entries[LEDGER_ENTRIES];
  uint64_t count;
  uint64_t settled;                         // the tick of the last snapshot that was replayed from
  uint64_t digest;                          // of the rules that `states` belongs to
  uint64_t states[RULESET_MAX_STATES / 64]; // those that the host was told are active
} ledger;

typedef enum ledger_source { LEDGER_PREDICTION, LEDGER_REPLAY, LEDGER_SERVER } ledger_source;

// Adds the event to the world's queue unless the host has had it.
void ledger_offer(ledger *book, lope_world *world, const world_character *player, const lope_event *event,
                  ledger_source source);

// The prediction starts again from the end of this tick.
void ledger_rewind(ledger *book, uint64_t tick);

// Reports the states that a correction has started or ended, so that entries and exits still come in turn.
void ledger_balance(ledger *book, lope_world *world, const world_character *player, uint64_t tick);

#endif
