// Derives what a tick wants ready from a pack's declarations.
#include "ruleset/ruleset.h"

#include <string.h>

const char *const ruleset_sense_names[RULESET_SENSE_COUNT] = {
    "Body.Grounded", "Body.Airborne", "Body.Falling", "Body.Footing",  "Body.Moving",
    "Body.InWater",  "Body.Crouched", "Body.AtWall",  "Body.AtLadder", "Input.Move"};

const char *const ruleset_scale_names[RULESET_SCALE_COUNT] = {
    "speed", "acceleration", "braking", "friction", "air_acceleration", "jump_speed", "gravity"};

// A parent sorts before its children, so its own set is ready when they need it.
static bool derive_tags(ruleset *rules, memory_arena *arena) {
  names known = rules->shape.names[RULESET_TAG];
  size_t words = (size_t)rules->shape.tag_words;
  ruleset_tag *tags = memory_arena_new(arena, (size_t)known.count, sizeof *tags);
  uint64_t *sets = memory_arena_new(arena, (size_t)known.count * words, sizeof *sets);
  if (!tags || !sets) return false;
  for (int i = 0; i < known.count; i++) {
    uint64_t *implies = sets + (size_t)i * words;
    tags[i].implies = implies;
    bits_put(implies, i, true);
    char *parent = memory_arena_string(arena, known.list[i]);
    if (!parent) return false;
    char *dot = strrchr(parent, '.');
    if (!dot) continue;
    *dot = '\0';
    int index = names_find(known, parent);
    if (index != NAMES_NONE) bits_add(implies, tags[index].implies, (int)words);
  }
  rules->tags = tags;
  for (int i = 0; i < RULESET_SENSE_COUNT; i++) rules->sense_tags[i] = names_find(known, ruleset_sense_names[i]);
  return true;
}

bool ruleset_condition_is_met(const ruleset_condition *when, const uint64_t *tags, int words) {
  return bits_all(tags, when->all, words) && !bits_any(tags, when->none, words) &&
         (!when->any || bits_any(tags, when->any, words));
}

// The rule set is still being built, so what it will hold as constant may be written.
static void derive_short_cut(const ruleset_condition *condition, int words) {
  ruleset_condition *when = (ruleset_condition *)condition;
  uint64_t none = when->none ? when->none[0] : 0;
  when->wanted = when->all ? when->all[0] : 0;
  when->mask = when->wanted | none;
  when->settled_by_mask = !when->any && !(when->wanted & none);
  for (int w = 1; w < words; w++)
    if ((when->all && when->all[w]) || (when->none && when->none[w])) when->settled_by_mask = false;
}

static void derive_short_cuts(const ruleset *rules) {
  int words = rules->shape.tag_words;
  for (int i = 0; i < ruleset_count(rules, RULESET_STATE); i++) derive_short_cut(&rules->states[i].when, words);
  for (int i = 0; i < ruleset_count(rules, RULESET_GAIT); i++) derive_short_cut(&rules->gaits[i].when, words);
  for (int i = 0; i < ruleset_count(rules, RULESET_SENSOR); i++) derive_short_cut(&rules->sensors[i].when, words);
  for (int i = 0; i < ruleset_count(rules, RULESET_MODIFIER); i++) derive_short_cut(&rules->modifiers[i].when, words);
}

static bool derive_state_sets(ruleset *rules, memory_arena *arena) {
  uint64_t *automatic = memory_arena_new(arena, (size_t)rules->shape.state_words, sizeof *automatic);
  uint64_t *suspendable = memory_arena_new(arena, (size_t)rules->shape.state_words, sizeof *suspendable);
  uint64_t *draining = memory_arena_new(arena, (size_t)rules->shape.state_words, sizeof *draining);
  if (!automatic || !suspendable || !draining) return false;
  for (int i = 0; i < ruleset_count(rules, RULESET_STATE); i++) {
    bits_put(automatic, i, rules->states[i].automatic);
    bits_put(draining, i, rules->states[i].drain.count + rules->states[i].spread_cost.count > 0);
    bits_put(suspendable, i, rules->states[i].suspended_by != NULL);
    rules->has_scales |= rules->states[i].scales != NULL;
    rules->has_notifies |= rules->states[i].notify_count > 0;
  }
  rules->automatic_states = automatic;
  rules->suspendable_states = suspendable;
  rules->draining_states = draining;
  return true;
}

static bool derive_gait_order(ruleset *rules, memory_arena *arena) {
  int count = ruleset_count(rules, RULESET_GAIT);
  int *order = memory_arena_new(arena, (size_t)count, sizeof *order);
  if (!order) return false;
  for (int gait = 0; gait < count; gait++) {
    int at = gait;
    for (; at > 0 && rules->gaits[order[at - 1]].priority < rules->gaits[gait].priority; at--)
      order[at] = order[at - 1];
    order[at] = gait;
  }
  rules->gait_order = order;
  return true;
}

static bool derive_timer_keys(ruleset *rules, memory_arena *arena) {
  int count = ruleset_count(rules, RULESET_TIMER);
  uint32_t *keys = memory_arena_new(arena, (size_t)count, sizeof *keys);
  if (!keys) return false;
  for (int i = 0; i < count; i++) keys[i] = names_key(ruleset_name(rules, RULESET_TIMER, i));
  rules->timer_keys = keys;
  return true;
}

bool ruleset_finish(ruleset *rules, memory_arena *arena) {
  ruleset_shape_measure(&rules->shape);
  derive_short_cuts(rules);
  for (int i = 0; i < rules->passable.count; i++) rules->passable_key += names_key(rules->passable.list[i]);
  rules->reported = memory_arena_new(arena, (size_t)rules->function_count + 1, sizeof *rules->reported);
  rules->noticed = memory_arena_new(arena, (size_t)rules->function_count + 1, sizeof *rules->noticed);
  return rules->reported && rules->noticed && derive_tags(rules, arena) && derive_state_sets(rules, arena) &&
         derive_gait_order(rules, arena) && derive_timer_keys(rules, arena);
}
