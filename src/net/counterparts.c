// Finds one end's own thing for each of the other's.
#include <stdlib.h>

#include "character/references.h"
#include "net/things.h"

typedef struct counterpart {
  net_thing theirs;
  uint32_t own; // the last that was found, or 0
} counterpart;

// A thing has one for its name, if any, and one for how it was added.
typedef struct counterpart_key {
  uint32_t digest;
  lope_thing thing;
} counterpart_key;

// From the worst to the best.
typedef enum fit { NO_FIT, BY_POSE, BY_NAME, BY_BOTH, BY_ALL } fit;

static fit fit_of(const net_thing *own, const net_thing *theirs) {
  if (!net_thing_is_there(own) || own->thing.kind != theirs->thing.kind) return NO_FIT;
  if (own->name == theirs->name && own->added == theirs->added) return own->shape == theirs->shape ? BY_ALL : BY_BOTH;
  return own->name && own->name == theirs->name ? BY_NAME : own->added == theirs->added ? BY_POSE : NO_FIT;
}

static bool names_clash(const net_thing *a, const net_thing *b) { return a->name && b->name && a->name != b->name; }

void counterparts_free(counterparts *known, const lope_allocator *memory) {
  for (int kind = 0; kind < COLLIDE_KINDS; kind++) memory_free(memory, known->tables[kind].by_slot);
  memory_free(memory, known->keys);
}

bool counterparts_learn(counterparts *known, const lope_allocator *memory, const net_thing *introduced) {
  struct counterpart_table *table = &known->tables[introduced->thing.kind];
  uint32_t slot = slots_index(introduced->thing.id);
  if (!memory_extend(memory, &table->by_slot, &table->count, &table->capacity, slot + 1u, sizeof *table->by_slot))
    return false;
  counterpart *entry = &table->by_slot[slot];
  bool is_known = entry->theirs.thing.id == introduced->thing.id &&
                  (!net_thing_is_there(introduced) || net_look_alike(&entry->theirs, introduced));
  if (!is_known) *entry = (counterpart){*introduced};
  return true;
}

// ---- What the player has lately touched

typedef struct noting {
  counterparts *known;
  const lope_world *world;
} noting;

static uint32_t note(void *user, lope_thing thing) {
  const noting *n = user;
  uint64_t tick = n->world->stage.tick;
  struct recent_thing *all = n->known->recent, *oldest = all;
  for (struct recent_thing *recent = all; recent < all + COUNTERPARTS_RECENT; recent++) {
    if (recent->described.thing.id == thing.id && recent->described.thing.kind == thing.kind) {
      recent->first = tick < recent->first ? tick : recent->first;
      recent->last = tick > recent->last ? tick : recent->last;
      return thing.id;
    }
    if (recent->last < oldest->last) oldest = recent;
  }
  *oldest = (struct recent_thing){net_describe(n->world, thing), tick, tick};
  return thing.id;
}

void counterparts_note(counterparts *known, const lope_world *world, const world_character *player) {
  character_each_reference(player->record, &world_rules_of(world, player)->shape, note, &(noting){known, world});
}

// Looks only among things that have since been removed, because those that remain are searched in full.
static uint32_t find_recent(const counterparts *known, const lope_world *world, const net_thing *theirs,
                            uint64_t tick) {
  const slots *table = world->stage.scene->tables[theirs->thing.kind].items;
  for (const struct recent_thing *recent = known->recent; recent < known->recent + COUNTERPARTS_RECENT; recent++)
    if (recent->first <= tick && tick <= recent->last && fit_of(&recent->described, theirs) &&
        !names_clash(&recent->described, theirs) && !slots_find(table, recent->described.thing.id))
      return recent->described.thing.id;
  return 0;
}

// ---- The search among all

static int compare_keys(const void *first, const void *second) {
  const counterpart_key *a = first, *b = second;
  if (a->digest != b->digest) return a->digest < b->digest ? -1 : 1;
  return a->thing.id < b->thing.id ? -1 : a->thing.id > b->thing.id;
}

static bool add_keys(counterparts *known, const lope_world *world, lope_handle_kind kind) {
  const slots *table = world->stage.scene->tables[kind].items;
  size_t most = known->key_count + 2 * (size_t)table->count;
  if (!memory_reserve(&world->memory, &known->keys, &known->key_capacity, most, sizeof *known->keys)) return false;
  for (uint32_t i = 0; i < table->end; i++) {
    net_thing own = net_describe(world, (lope_thing){kind, table->entries[i].id});
    if (own.name) known->keys[known->key_count++] = (counterpart_key){own.name, own.thing};
    if (own.added) known->keys[known->key_count++] = (counterpart_key){own.added, own.thing};
  }
  return true;
}

// Returns whether the keys were out of date.
static bool renew_keys(counterparts *known, const lope_world *world) {
  uint64_t level = world->stage.scene->additions + 1;
  if (level == known->keys_level) return false;
  known->key_count = 0;
  bool whole = true;
  for (int kind = 0; kind < COLLIDE_KINDS; kind++)
    if (kind != LOPE_HANDLE_CHARACTER) whole &= add_keys(known, world, (lope_handle_kind)kind);
  if (known->key_count > 1) qsort(known->keys, known->key_count, sizeof *known->keys, compare_keys);
  known->keys_level = whole ? level : 0;
  return true;
}

typedef struct search {
  const lope_world *world;
  const net_thing *theirs;
  fit fit;
  uint32_t best;
} search;

// Of those that fit equally, the first stays.
static void consider(search *s, lope_thing thing) {
  net_thing own = net_describe(s->world, thing);
  fit found = fit_of(&own, s->theirs);
  if (found > s->fit) s->fit = found, s->best = thing.id;
}

static void consider_key(search *s, const counterparts *known, uint32_t digest) {
  size_t low = 0;
  for (size_t high = known->key_count; low < high;) {
    size_t middle = (low + high) / 2;
    if (known->keys[middle].digest < digest)
      low = middle + 1;
    else
      high = middle;
  }
  for (; s->fit < BY_ALL && low < known->key_count && known->keys[low].digest == digest; low++)
    consider(s, known->keys[low].thing);
}

static void consider_keys(search *s, const counterparts *known) {
  consider_key(s, known, s->theirs->name);
  consider_key(s, known, s->theirs->added);
}

// Where both ends built the level alike, the same id settles it at once.
static uint32_t find_present(counterparts *known, const lope_world *world, const counterpart *entry) {
  const net_thing *theirs = &entry->theirs;
  search s = {world, theirs};
  consider(&s, (lope_thing){theirs->thing.kind, entry->own});
  if (s.best) return s.best;
  consider(&s, theirs->thing);
  if (s.fit < BY_ALL) consider_keys(&s, known);
  if (s.fit < BY_ALL && renew_keys(known, world)) consider_keys(&s, known);
  if (s.best) return s.best;
  net_thing namesake = net_describe(world, theirs->thing);
  bool fits = net_thing_is_there(&namesake) && namesake.shape == theirs->shape && !names_clash(&namesake, theirs);
  return fits ? theirs->thing.id : 0;
}

lope_thing counterparts_match(counterparts *known, const lope_world *world, const net_thing *theirs) {
  return (lope_thing){theirs->thing.kind,
                      net_thing_is_there(theirs) ? find_present(known, world, &(counterpart){*theirs}) : 0};
}

uint32_t counterparts_find(counterparts *known, lope_world *world, lope_thing theirs, uint64_t tick) {
  const struct counterpart_table *table = &known->tables[theirs.kind];
  if (theirs.kind == LOPE_HANDLE_CHARACTER) return theirs.id;
  uint32_t slot = slots_index(theirs.id);
  if (slot >= table->count || table->by_slot[slot].theirs.thing.id != theirs.id) return 0;
  counterpart *entry = &table->by_slot[slot];
  const slots *own = world->stage.scene->tables[theirs.kind].items;
  if (net_thing_is_there(&entry->theirs)) {
    uint32_t found = slots_find(own, entry->own) ? 0 : find_recent(known, world, &entry->theirs, tick);
    if (!found) found = find_present(known, world, entry);
    if (found) entry->own = found;
  }
  // With no match the id must be stale here. If it is in use, the slot's last generation stands in, which is in
  // practice never reached.
  return entry->own ? entry->own : slots_find(own, theirs.id) ? theirs.id | ~SLOTS_MAX : theirs.id;
}
