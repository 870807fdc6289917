// Matches predicted, replayed and reported events.
#include "net/ledger.h"

#include "base/digest.h"

// By which a correction may move an event that is still the same one.
#define SAME_EVENT_SECONDS 0.5

static uint64_t key_of(const lope_event *event) {
  return digest_string(digest_add(event->type + 1u, event->volume.id), event->name ? event->name : "");
}

static uint64_t used(const ledger *book) { return book->count < LEDGER_ENTRIES ? book->count : LEDGER_ENTRIES; }

// Returns whether the event is new.
static bool enter(ledger *book, const lope_event *event, bool from_server, uint32_t tick_rate) {
  uint64_t key = key_of(event), nearest = (uint64_t)(SAME_EVENT_SECONDS * tick_rate) + 1;
  ledger_entry *match = NULL;
  for (ledger_entry *entry = book->entries; entry < book->entries + used(book); entry++) {
    uint64_t apart = entry->tick > event->tick ? entry->tick - event->tick : event->tick - entry->tick;
    if (entry->key != key || apart >= nearest || (from_server ? entry->confirmed : entry->predicted)) continue;
    match = entry;
    nearest = apart;
  }
  ledger_entry *entry = match ? match : &book->entries[book->count++ % LEDGER_ENTRIES];
  if (!match) *entry = (ledger_entry){.key = key};
  if (!entry->confirmed) entry->tick = event->tick;
  entry->confirmed |= from_server;
  entry->predicted |= !from_server || event->tick < book->settled;
  return !match;
}

void ledger_offer(ledger *book, lope_world *world, const world_character *player, const lope_event *event,
                  ledger_source source) {
  const world_pack *pack = &world->packs[player->pack];
  bool deliver = enter(book, event, source == LEDGER_SERVER, world->stage.tick_rate);
  bool entered = event->type == LOPE_EVENT_STATE_ENTERED;
  bool of_state = (entered || event->type == LOPE_EVENT_STATE_EXITED) && event->name && book->digest == pack->digest;
  int state = of_state ? ruleset_find(pack->rules, RULESET_STATE, event->name) : NAMES_NONE;
  if (state != NAMES_NONE) {
    deliver = (deliver || source == LEDGER_PREDICTION) && bits_has(book->states, state) != entered;
    if (deliver) bits_put(book->states, state, entered);
  }
  if (deliver) events_add(&world->events, event);
}

void ledger_rewind(ledger *book, uint64_t tick) {
  book->settled = tick;
  for (ledger_entry *entry = book->entries; entry < book->entries + used(book); entry++)
    entry->predicted = entry->confirmed && entry->tick < tick;
}

void ledger_balance(ledger *book, lope_world *world, const world_character *player, uint64_t tick) {
  const world_pack *pack = &world->packs[player->pack];
  const uint64_t *active = character_active(player->record, &pack->rules->shape);
  for (int state = 0; book->digest == pack->digest && state < ruleset_count(pack->rules, RULESET_STATE); state++) {
    bool entered = bits_has(active, state);
    if (entered == bits_has(book->states, state)) continue;
    lope_event event = {.type = entered ? LOPE_EVENT_STATE_ENTERED : LOPE_EVENT_STATE_EXITED,
                        .tick = tick,
                        .character = {player->id},
                        .name = ruleset_name(pack->rules, RULESET_STATE, state),
                        .message = entered ? NULL : "the server corrected it"};
    enter(book, &event, false, world->stage.tick_rate);
    events_add(&world->events, &event);
  }
  book->digest = pack->digest;
  memcpy(book->states, active, (size_t)pack->rules->shape.state_words * sizeof *active);
}
