// Matches predicted, replayed and reported events.
#include "net/event_filter.h"

#include "base/digest.h"

// By which a correction may move an event that is still the same one.
#define SAME_EVENT_SECONDS 0.5

static uint64_t key_of(const lope_event *event) {
  return digest_string(digest_add(event->type + 1u, event->volume.id), event->name ? event->name : "");
}

static uint64_t used(const event_filter *filter) {
  return filter->count < EVENT_FILTER_ENTRIES ? filter->count : EVENT_FILTER_ENTRIES;
}

// Returns whether the event is new.
static bool enter(event_filter *filter, const lope_event *event, bool from_server, uint32_t tick_rate) {
  uint64_t key = key_of(event), nearest = (uint64_t)(SAME_EVENT_SECONDS * tick_rate) + 1;
  delivered_event *match = NULL;
  for (delivered_event *entry = filter->entries; entry < filter->entries + used(filter); entry++) {
    uint64_t apart = entry->tick > event->tick ? entry->tick - event->tick : event->tick - entry->tick;
    if (entry->key != key || apart >= nearest || (from_server ? entry->confirmed : entry->predicted)) continue;
    match = entry;
    nearest = apart;
  }
  delivered_event *entry = match ? match : &filter->entries[filter->count++ % EVENT_FILTER_ENTRIES];
  if (!match) *entry = (delivered_event){.key = key};
  if (!entry->confirmed) entry->tick = event->tick;
  entry->confirmed |= from_server;
  entry->predicted |= !from_server || event->tick < filter->settled;
  return !match;
}

void event_filter_offer(event_filter *filter, lope_world *world, const world_character *player, const lope_event *event,
                        event_source source) {
  const world_pack *pack = world_pack_of(world, player);
  bool deliver = enter(filter, event, source == EVENT_FROM_SERVER, world->stage.tick_rate);
  bool entered = event->type == LOPE_EVENT_STATE_ENTERED;
  bool of_state = (entered || event->type == LOPE_EVENT_STATE_EXITED) && event->name && filter->digest == pack->digest;
  int state = of_state ? ruleset_find(pack->rules, RULESET_STATE, event->name) : NAMES_NONE;
  if (state != NAMES_NONE) {
    deliver = (deliver || source == EVENT_FROM_PREDICTION) && bits_has(filter->states, state) != entered;
    if (deliver) bits_put(filter->states, state, entered);
  }
  if (deliver) events_add(&world->events, event);
}

void event_filter_rewind(event_filter *filter, uint64_t tick) {
  filter->settled = tick;
  for (delivered_event *entry = filter->entries; entry < filter->entries + used(filter); entry++)
    entry->predicted = entry->confirmed && entry->tick < tick;
}

void event_filter_sync_states(event_filter *filter, lope_world *world, const world_character *player, uint64_t tick) {
  const world_pack *pack = world_pack_of(world, player);
  const uint64_t *active = character_active(player->record, &pack->rules->shape);
  for (int state = 0; filter->digest == pack->digest && state < ruleset_count(pack->rules, RULESET_STATE); state++) {
    bool entered = bits_has(active, state);
    if (entered == bits_has(filter->states, state)) continue;
    lope_event event = {.type = entered ? LOPE_EVENT_STATE_ENTERED : LOPE_EVENT_STATE_EXITED,
                        .tick = tick,
                        .character = {player->id},
                        .name = ruleset_name(pack->rules, RULESET_STATE, state),
                        .message = entered ? NULL : "the server corrected it"};
    enter(filter, &event, false, world->stage.tick_rate);
    events_add(&world->events, &event);
  }
  filter->digest = pack->digest;
  memcpy(filter->states, active, (size_t)pack->rules->shape.state_words * sizeof *active);
}
