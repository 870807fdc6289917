// A character's tags. The record stores their sources and the sets are rebuilt from those, so no tag can be left
// behind.
#include <string.h>

#include "character/character.h"
#include "collide/order.h"

#define MAX_WORDS (RULESET_MAX_TAGS / 64)

typedef struct tag_sets {
  uint64_t exact[MAX_WORDS], implied[MAX_WORDS];
} tag_sets;

static void imply(const actor *a, const uint64_t *exact, uint64_t *implied) {
  int words = a->shape->tag_words;
  for (int w = 0; w < words; w++) implied[w] = 0;
  for (int w = 0; w < words; w++)
    for (uint64_t rest = exact[w]; rest; rest &= rest - 1)
      bits_add(implied, a->rules->tags[w * 64 + bits_lowest(rest)].implies, words);
}

// Every source but the states.
static void gather_plain(const actor *a, unsigned senses, uint64_t *exact) {
  const character *c = a->c;
  const ruleset *rules = a->rules;
  int words = a->shape->tag_words;
  const uint64_t *added = character_added_tags(c, a->shape), *of_volumes = character_volume_tags(c, a->shape);
  for (int w = 0; w < words; w++) exact[w] = added[w] | of_volumes[w];
  for (uint64_t rest = senses; rest; rest &= rest - 1) bits_put(exact, rules->sense_tags[bits_lowest(rest)], true);
  for (uint64_t rest = c->input.down; rest; rest &= rest - 1)
    bits_put(exact, rules->buttons[bits_lowest(rest)].tag, true);
  if (c->gait.granting) bits_add(exact, actor_gait(a)->grants, words);
  for (int i = 0; i < ruleset_count(rules, RULESET_SENSOR); i++)
    if (character_sensors(c, a->shape)[i].on) bits_add(exact, rules->sensors[i].grants, words);
}

static void gather(const actor *a, unsigned senses, const uint64_t *giving, tag_sets *sets) {
  gather_plain(a, senses, sets->exact);
  BITS_EACH(state, giving, a->shape->state_words) {
    bits_add(sets->exact, a->rules->states[state].gives, a->shape->tag_words);
  }
  imply(a, sets->exact, sets->implied);
}

// A suspended state may be what suspends another, so this goes round until nothing changes. Two that suspend each
// other settle in order of name; an odd ring cannot settle, and stops after a round for each state.
static void find_giving(const actor *a, int except, uint64_t *giving) {
  int words = a->shape->state_words, rounds = 0;
  uint64_t doubtful[RULESET_MAX_STATES / 64];
  for (int w = 0; w < words; w++) giving[w] = character_active(a->c, a->shape)[w];
  if (except != NAMES_NONE) bits_put(giving, except, false);
  for (int w = 0; w < words; w++) doubtful[w] = giving[w] & a->rules->suspendable_states[w];
  BITS_EACH(state, doubtful, words) { rounds++; }
  for (bool changed = true; changed && rounds > 0; rounds--) {
    changed = false;
    BITS_EACH(state, doubtful, words) {
      bool gave = bits_has(giving, state);
      tag_sets others;
      bits_put(giving, state, false);
      gather(a, a->c->senses, giving, &others);
      bool gives = !bits_any(others.implied, a->rules->states[state].suspended_by, a->shape->tag_words);
      bits_put(giving, state, gives);
      changed |= gives != gave;
    }
  }
}

OUT_OF_LINE void tags_refresh(actor *a) {
  uint64_t giving[RULESET_MAX_STATES / 64];
  tag_sets sets;
  a->c->calm = 0;
  find_giving(a, NAMES_NONE, giving);
  gather(a, a->c->senses, giving, &sets);
  for (int w = 0; w < a->shape->tag_words; w++) {
    character_exact_tags(a->c, a->shape)[w] = sets.exact[w];
    character_tags(a->c, a->shape)[w] = sets.implied[w];
  }
  if (a->rules->passable.count && passing_refresh(a)) a->c->passing = true;
}

bool tags_match_without(const actor *a, const ruleset_condition *when, int state) {
  uint64_t giving[RULESET_MAX_STATES / 64];
  tag_sets sets;
  find_giving(a, state, giving);
  unsigned senses = a->c->senses;
  // Without the footing that it gives, the body would fall.
  if (state == a->c->mover && a->rules->states[state].grounded)
    senses = (senses & ~(1u << RULESET_GROUNDED)) | 1u << RULESET_AIRBORNE | 1u << RULESET_FALLING;
  gather(a, senses, giving, &sets);
  return ruleset_condition_holds(when, sets.implied, a->shape->tag_words);
}

void tags_recount(actor *a, int tag) {
  bool held = character_tag_counts(a->c, a->shape)[tag] || timers_find(a, CHARACTER_TIMED_TAG, (uint32_t)tag);
  bits_put(character_added_tags(a->c, a->shape), tag, held);
  tags_refresh(a);
}

bool tags_add(actor *a, int tag, uint32_t ticks, character_source source) {
  if (ticks > 0) {
    character_timer *timer = timers_find_or_add(a, CHARACTER_TIMED_TAG, (uint32_t)tag);
    if (!timer) return false;
    if (ticks > timer->ticks) {
      timer->ticks = ticks;
      timer->source = (uint8_t)source;
    }
  } else {
    character_tag_count *count = &character_tag_counts(a->c, a->shape)[tag];
    unsigned more = (*count & ~CHARACTER_BY_RULE) + 1;
    if (more == CHARACTER_BY_RULE) return false;
    *count = (character_tag_count)(more | (source == CHARACTER_FROM_RULE ? CHARACTER_BY_RULE : 0));
  }
  tags_recount(a, tag);
  return true;
}

void tags_remove(actor *a, int tag) {
  character_tag_count *count = &character_tag_counts(a->c, a->shape)[tag];
  character_timer *timer = timers_find(a, CHARACTER_TIMED_TAG, (uint32_t)tag);
  if (*count)
    *count = (*count & ~CHARACTER_BY_RULE) == 1 ? 0 : (character_tag_count)(*count - 1);
  else if (timer)
    timers_remove(a, timer);
  else
    return;
  tags_recount(a, tag);
}

void tags_set_senses(actor *a, uint16_t senses) {
  if (!RARELY(senses != a->c->senses)) return;
  a->c->senses = senses;
  tags_refresh(a);
}

typedef struct volume_gifts {
  const actor *a;
  int gait;
  uint32_t gait_volume; // of equal gaits, that of the lowest id wins
} volume_gifts;

static void take_gifts(void *user, const collide_volume *volume) {
  volume_gifts *gifts = user;
  const ruleset *rules = gifts->a->rules;
  for (size_t t = 0; t < volume->tags.count; t++) {
    int tag = ruleset_find(rules, RULESET_TAG, volume->tags.names[t]);
    if (tag != NAMES_NONE) bits_put(character_volume_tags(gifts->a->c, gifts->a->shape), tag, true);
  }
  int gait = volume->gait ? ruleset_find(rules, RULESET_GAIT, volume->gait) : NAMES_NONE;
  if (gait == NAMES_NONE) return;
  const ruleset_gait *offered = &rules->gaits[gait],
                     *best = gifts->gait == NAMES_NONE ? NULL : &rules->gaits[gifts->gait];
  if (best && (offered->priority == best->priority
                   ? collide_volume_precedes(gifts->a->stage->scene, gifts->gait_volume, volume->id)
                   : offered->priority < best->priority))
    return;
  gifts->gait = gait;
  gifts->gait_volume = volume->id;
}

// A pack that lists "Surface" takes "Surface.Ice" too, as the most exact tag of that family that it knows.
static void take_surfaces(const actor *a, lope_tags tags, uint64_t *set) {
  const ruleset *rules = a->rules;
  for (size_t i = 0; i < tags.count; i++) {
    int tag = ruleset_find(rules, RULESET_TAG, tags.names[i]);
    if (tag != NAMES_NONE && bits_any(rules->tags[tag].implies, rules->surfaces, a->shape->tag_words)) {
      bits_put(set, tag, true);
      continue;
    }
    BITS_EACH(listed, rules->surfaces, a->shape->tag_words) {
      if (collide_tags_have((lope_tags){&tags.names[i], 1}, ruleset_name(rules, RULESET_TAG, listed)))
        bits_put(set, listed, true);
    }
  }
}

static void take_ground(const actor *a, uint64_t *set) {
  const collide_collider *ground = a->c->body.grounded ? collide_find(a->stage->scene, a->c->body.ground) : NULL;
  if (!ground) return;
  take_surfaces(a, ground->tags, set);
  take_surfaces(a, collide_surface_tags(ground, actor_ground_surface(a)), set);
}

void tags_apply_surroundings(actor *a, lope_vec3 from) {
  character *c = a->c;
  uint64_t *set = character_volume_tags(c, a->shape);
  memset(set, 0, (size_t)a->shape->tag_words * sizeof *set);
  volume_gifts gifts = {a, NAMES_NONE, 0};
  for (int i = 0; i < c->volume_count; i++) {
    const collide_volume *volume = slots_find(&a->stage->scene->volumes, c->volumes[i]);
    if (volume) take_gifts(&gifts, volume);
  }
  if (c->volume_count == CHARACTER_MAX_VOLUMES)
    collide_each_volume(a->stage->scene, up_passage(c, from, false), take_gifts, &gifts);
  c->gait.forced_by_volume = (int16_t)gifts.gait;
  if (a->rules->surfaces) take_ground(a, set);
}
