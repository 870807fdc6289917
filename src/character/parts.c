// Hashes a character, part by part.
#include "character/parts.h"

#include "base/digest.h"

#define LONGEST_PART_NAME 256

// After the fields come the parts of these kinds, and then the pooled ones.
static const ruleset_kind named_kinds[] = {RULESET_STATE, RULESET_STAT, RULESET_VAR, RULESET_SENSOR};
static const char *const pooled_names[] = {"tags", "timers", "buffers"};
#define NAMED_KIND_COUNT (int)(sizeof named_kinds / sizeof *named_kinds)
#define POOLED_COUNT (int)(sizeof pooled_names / sizeof *pooled_names)

void parts_name(const parts *list, int part, text *out) {
  const fields_table *fixed = &fields_tables[FIELDS_OF_CHARACTER];
  if (part < fixed->count) {
    text_add(out, "%s", fixed->list[part].name);
    return;
  }
  part -= fixed->count;
  for (int i = 0; i < NAMED_KIND_COUNT; i++) {
    names known = list->shape->names[named_kinds[i]];
    if (part < known.count) {
      text_add(out, "%ss.%s", ruleset_kind_names[named_kinds[i]], known.list[part]);
      return;
    }
    part -= known.count;
  }
  text_add(out, "%s", pooled_names[part]);
}

bool parts_create(parts *list, const lope_allocator *memory, const ruleset_shape *shape) {
  *list = (parts){.shape = shape, .count = fields_tables[FIELDS_OF_CHARACTER].count + POOLED_COUNT};
  for (int i = 0; i < NAMED_KIND_COUNT; i++) list->count += shape->names[named_kinds[i]].count;
  size_t total = (size_t)list->count;
  for (int kind = 0; kind < RULESET_KIND_COUNT; kind++) total += (size_t)shape->names[kind].count;
  uint64_t *key = list->keys = memory_new(memory, total, sizeof *key);
  if (!key) return false;
  for (int part = 0; part < list->count; part++) {
    char name[LONGEST_PART_NAME];
    text out = text_in(name, sizeof name);
    parts_name(list, part, &out);
    *key++ = digest_string(0, name);
  }
  for (int kind = 0; kind < RULESET_KIND_COUNT; kind++) {
    list->name_keys[kind] = key;
    for (int i = 0; i < shape->names[kind].count; i++) *key++ = digest_string(0, shape->names[kind].list[i]);
  }
  return true;
}

void parts_destroy(parts *list, const lope_allocator *memory) {
  memory_free(memory, list->keys);
  *list = (parts){0};
}

static uint64_t name_key(const parts *list, ruleset_kind kind, int index) {
  return index >= 0 && index < list->shape->names[kind].count ? list->name_keys[kind][index] : 0;
}

static uint64_t of_set(const parts *list, ruleset_kind kind, const uint64_t *set, int words) {
  uint64_t sum = 0;
  BITS_EACH(index, set, words) { sum += name_key(list, kind, index); }
  return sum;
}

static uint64_t of_field(const parts *list, const fields_field *field, const void *base) {
  uint64_t digest = 0;
  for (int i = 0; i < field->count && field->role != FIELDS_DRAWN; i++) {
    uint64_t bits = fields_get(field, base, i);
    if (field->role == FIELDS_INDEX) bits = name_key(list, field->kind, (int16_t)bits);
    if (field->role == FIELDS_BUTTONS) bits = of_set(list, RULESET_BUTTON, &bits, 1);
    if (bits) digest = digest_add(digest + (uint64_t)i, bits ^ bits >> 32);
  }
  return digest;
}

static uint64_t of_struct(const parts *list, fields_struct which, const void *base) {
  const fields_table *table = &fields_tables[which];
  uint64_t digest = 0;
  for (int i = 0; i < table->count; i++) {
    uint64_t field = of_field(list, &table->list[i], base);
    if (field) digest = digest_add(digest + (uint64_t)i, field);
  }
  return digest;
}

static uint64_t of_state(const parts *list, const character *c, int index) {
  const character_state *state = &character_states(c, list->shape)[index];
  if (bits_has(character_active(c, list->shape), index)) return digest_add(1, of_struct(list, FIELDS_OF_STATE, state));
  return bits_has(character_cooling(c, list->shape), index) ? digest_add(0, state->ticks) : 0;
}

static uint64_t of_var(const parts *list, const character *c, int index) {
  ruleset_var var = list->shape->vars[index];
  uint64_t digest = 0;
  for (int i = 0; i < ruleset_var_words(var.type); i++)
    digest = digest_number(digest, character_vars(c, list->shape)[var.word + i]);
  return digest;
}

static uint64_t of_tags(const parts *list, const character *c) {
  const ruleset_shape *shape = list->shape;
  uint64_t sum = of_set(list, RULESET_TAG, character_exact_tags(c, shape), shape->tag_words);
  sum += digest_add(0, of_set(list, RULESET_TAG, character_volume_tags(c, shape), shape->tag_words));
  BITS_EACH(tag, character_added_tags(c, shape), shape->tag_words) {
    sum += digest_seal(name_key(list, RULESET_TAG, tag), character_tag_counts(c, shape)[tag]);
  }
  return sum;
}

static uint64_t of_timers(const parts *list, const character *c) {
  uint64_t digest = 0;
  for (int i = 0; i < c->timer_count; i++) {
    character_wide_timer timer = character_widen_timer(character_timers(c, list->shape)[i]);
    if (timer.kind == CHARACTER_TIMED_TAG) timer.key = (uint32_t)name_key(list, RULESET_TAG, (int)timer.key);
    digest = digest_add(digest, of_struct(list, FIELDS_OF_TIMER, &timer));
  }
  return digest;
}

static uint64_t of_buffers(const parts *list, const character *c) {
  uint64_t sum = 0;
  BITS_EACH(button, &c->input.buffered, 1) {
    sum += digest_seal(name_key(list, RULESET_BUTTON, button), character_buffers(c, list->shape)[button]);
  }
  return sum;
}

typedef struct tally {
  const uint64_t *key;
  uint16_t *mark;
  uint64_t sum;
} tally;

static inline void count_part(tally *t, uint64_t digest) {
  uint64_t sealed = digest ? digest_seal(*t->key, digest) : 0;
  t->key++;
  t->sum += sealed;
  if (t->mark) *t->mark++ = (uint16_t)sealed;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the tally writes through it
uint64_t parts_hash(const parts *list, const character *c, uint16_t *marks) {
  const ruleset_shape *shape = list->shape;
  const fields_table *fixed = &fields_tables[FIELDS_OF_CHARACTER];
  tally t = {list->keys, marks, 0};
  for (int i = 0; i < fixed->count; i++) count_part(&t, of_field(list, &fixed->list[i], c));
  for (int i = 0; i < shape->names[RULESET_STATE].count; i++) count_part(&t, of_state(list, c, i));
  for (int i = 0; i < shape->names[RULESET_STAT].count; i++)
    count_part(&t, of_struct(list, FIELDS_OF_STAT, &character_stats(c, shape)[i]));
  for (int i = 0; i < shape->names[RULESET_VAR].count; i++) count_part(&t, of_var(list, c, i));
  for (int i = 0; i < shape->names[RULESET_SENSOR].count; i++)
    count_part(&t, of_struct(list, FIELDS_OF_SENSOR, &character_sensors(c, shape)[i]));
  count_part(&t, of_tags(list, c));
  count_part(&t, of_timers(list, c));
  count_part(&t, of_buffers(list, c));
  return t.sum;
}
