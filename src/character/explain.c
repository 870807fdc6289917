// Puts failed conditions into words.
#include "character/character.h"

void explain_clause(text *why, size_t start) {
  if (why && why->length > start) text_add(why, "; ");
}

void explain_value(text *why, const lope_value *value) {
  switch (value ? value->type : LOPE_NIL) {
  case LOPE_NIL: text_add(why, "nil"); break;
  case LOPE_BOOLEAN: text_add(why, "%s", value->boolean ? "true" : "false"); break;
  case LOPE_NUMBER: text_add(why, "%.6g", value->number); break;
  case LOPE_STRING: text_add(why, "\"%s\"", value->string); break;
  case LOPE_VECTOR: text_add(why, "(%.6g, %.6g, %.6g)", value->vector.x, value->vector.y, value->vector.z); break;
  case LOPE_THING: text_add(why, "%s %u", lookup_kind_names[value->thing.kind], value->thing.id); break;
  }
}

static const char *tag_name(const actor *a, int tag) { return ruleset_name(a->rules, RULESET_TAG, tag); }
static const char *source_name(bool by_rule) { return by_rule ? "a rule" : "the host"; }
static bool gives(const uint64_t *tags, int tag) { return tags && bits_has(tags, tag); }

static void explain_sources(const actor *a, int tag, text *why) {
  const character *c = a->c;
  const ruleset *rules = a->rules;
  character_tag_count count = character_tag_counts(c, a->shape)[tag];
  const character_timer *timer = timers_find(a, CHARACTER_TIMED_TAG, (uint32_t)tag);
  if (count) text_add(why, ", from %s", source_name(count & CHARACTER_BY_RULE));
  if (timer)
    text_add(why, ", from %s, %.3g s left", source_name(timer->source == CHARACTER_FROM_RULE),
             (double)timer->ticks / rules->tick_rate);
  BITS_EACH(state, character_active(c, a->shape), a->shape->state_words) {
    if (gives(rules->states[state].gives, tag) && !actor_has_any(a, rules->states[state].suspended_by))
      text_add(why, ", from the state %s", ruleset_name(rules, RULESET_STATE, state));
  }
  if (c->gait.granting && gives(actor_gait(a)->grants, tag))
    text_add(why, ", from the gait %s", ruleset_name(rules, RULESET_GAIT, c->gait.current));
  for (int i = 0; i < ruleset_count(rules, RULESET_SENSOR); i++)
    if (character_sensors(c, a->shape)[i].on && gives(rules->sensors[i].grants, tag))
      text_add(why, ", from the sensor %s", ruleset_name(rules, RULESET_SENSOR, i));
  if (bits_has(character_volume_tags(c, a->shape), tag)) text_add(why, ", from a volume");
  BITS_EACH(button, &c->input.down, 1) {
    if (rules->buttons[button].tag == tag) text_add(why, ", from the command");
  }
  for (int sense = 0; sense < RULESET_SENSE_COUNT; sense++)
    if (character_senses(c, sense) && rules->sense_tags[sense] == tag)
      text_add(why, ", from the %s", sense == RULESET_INPUT_MOVE ? "command" : "body");
}

static void explain_forbidden(const actor *a, int forbidden, text *why) {
  text_add(why, "forbids \"%s\" (", tag_name(a, forbidden));
  size_t start = why->length;
  BITS_EACH(tag, character_exact_tags(a->c, a->shape), a->shape->tag_words) {
    if (!bits_has(a->rules->tags[tag].implies, forbidden)) continue;
    explain_clause(why, start);
    text_add(why, "has %s", tag_name(a, tag));
    explain_sources(a, tag, why);
  }
  text_add(why, ")");
}

void explain_condition(const actor *a, const ruleset_condition *when, text *why, size_t start) {
  if (!why) return;
  int words = a->shape->tag_words;
  BITS_EACH(tag, when->all, when->all ? words : 0) {
    if (actor_has_tag(a, tag)) continue;
    explain_clause(why, start);
    text_add(why, "requires \"%s\" (missing)", tag_name(a, tag));
  }
  if (when->any && !actor_has_any(a, when->any)) {
    explain_clause(why, start);
    text_add(why, "requires any of");
    BITS_EACH(tag, when->any, words) { text_add(why, " \"%s\"", tag_name(a, tag)); }
    text_add(why, " (has none)");
  }
  BITS_EACH(tag, when->none, when->none ? words : 0) {
    if (!actor_has_tag(a, tag)) continue;
    explain_clause(why, start);
    explain_forbidden(a, tag, why);
  }
}

// The first tag of the character's that counts for one of these. One that the state gives itself comes last.
static int first_held(const actor *a, const uint64_t *wanted, int state) {
  int own = NAMES_NONE;
  BITS_EACH(tag, character_exact_tags(a->c, a->shape), a->shape->tag_words) {
    if (!bits_any(a->rules->tags[tag].implies, wanted, a->shape->tag_words)) continue;
    if (!gives(a->rules->states[state].gives, tag)) return tag;
    own = tag;
  }
  return own;
}

static void name_tag(const actor *a, const char *before, int tag, text *cause) {
  if (tag == NAMES_NONE) return;
  text_put(cause, before);
  text_put(cause, tag_name(a, tag));
}

void explain_ending(const actor *a, int state, text *cause) {
  text_put(cause, "a tag in its ends_on appeared");
  name_tag(a, ": ", first_held(a, a->rules->states[state].ends_on, state), cause);
}

void explain_lapse(const actor *a, int state, text *cause) {
  const ruleset_condition *when = &a->rules->states[state].when;
  text_put(cause, "its requires or forbids no longer holds");
  size_t start = cause->length;
  BITS_EACH(tag, when->all, when->all ? a->shape->tag_words : 0) {
    if (!actor_has_tag(a, tag)) name_tag(a, cause->length > start ? ", " : ": it lacks ", tag, cause);
  }
  BITS_EACH(tag, when->any, when->any && !actor_has_any(a, when->any) ? a->shape->tag_words : 0) {
    name_tag(a, cause->length > start ? ", " : ": it lacks ", tag, cause);
  }
  if (cause->length == start) name_tag(a, ": it has ", first_held(a, when->none, state), cause);
}
