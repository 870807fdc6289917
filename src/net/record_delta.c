// Codes a record value by value, so that neither its layout nor the machine's byte order reaches the wire.
// For each value that changed: how many values on it lies, then the bits that differ. A 0 ends the list.
#include "net/record_delta.h"

#include "character/encode.h"

#define TABLE_OF(its_type)                                                                                             \
  { .list = &(const fields_field){.count = 1, .type = (its_type)}, .count = 1, .size = FIELDS_WIDTH(its_type) }

static const fields_table of_set = TABLE_OF(FIELDS_U64), of_buffer = TABLE_OF(FIELDS_U32),
                          of_var = TABLE_OF(FIELDS_F64), of_tag_count = TABLE_OF(FIELDS_U16);

static const fields_field timer_values[] = {{.count = 3, .type = FIELDS_U32},
                                            {.offset = offsetof(character_timer, kind), .count = 2, .type = FIELDS_U8}};
static const fields_table of_timer = {.list = timer_values, .count = 2, .size = sizeof(character_timer)};

typedef struct coder coder;
struct coder {
  void (*visit)(coder *code, const fields_field *field, size_t at, int index);
  const ruleset *rules;
  const unsigned char *base, *source;
  unsigned char *target;
  bytes_writer *out;
  bytes_reader *in;
  uint64_t gap; // values since the last change when writing, and until the next when reading
};

static void walk_array(coder *code, const fields_table *table, size_t at, int count) {
  for (int item = 0; item < count; item++, at += table->size)
    for (const fields_field *field = table->list; field < table->list + table->count; field++)
      for (int i = 0; i < field->count; i++) code->visit(code, field, at, i);
}

static void walk(coder *code) {
  const ruleset *rules = code->rules;
  const ruleset_shape *shape = &rules->shape;
  const struct {
    const fields_table *table;
    int count;
  } arrays[RULESET_SECTION_COUNT] = {
      [RULESET_AT_TAGS] = {&of_set, shape->tag_words},
      [RULESET_AT_ACTIVE] = {&of_set, shape->state_words},
      [RULESET_AT_COOLING] = {&of_set, shape->state_words},
      [RULESET_AT_STATS] = {&fields_tables[FIELDS_OF_STAT], ruleset_count(rules, RULESET_STAT)},
      [RULESET_AT_SENSORS] = {&fields_tables[FIELDS_OF_SENSOR], ruleset_count(rules, RULESET_SENSOR)},
      [RULESET_AT_BUFFERS] = {&of_buffer, ruleset_count(rules, RULESET_BUTTON)},
      [RULESET_AT_STATES] = {&fields_tables[FIELDS_OF_STATE], ruleset_count(rules, RULESET_STATE)},
      [RULESET_AT_EXACT_TAGS] = {&of_set, shape->tag_words},
      [RULESET_AT_ADDED_TAGS] = {&of_set, shape->tag_words},
      [RULESET_AT_VOLUME_TAGS] = {&of_set, shape->tag_words},
      [RULESET_AT_VARS] = {&of_var, shape->var_words},
      [RULESET_AT_TIMERS] = {&of_timer, shape->timer_capacity},
      [RULESET_AT_TAG_COUNTS] = {&of_tag_count, ruleset_count(rules, RULESET_TAG)},
  };
  walk_array(code, &fields_tables[FIELDS_OF_CHARACTER], 0, 1);
  for (int i = 0; i < RULESET_SECTION_COUNT; i++) walk_array(code, arrays[i].table, shape->at[i], arrays[i].count);
}

static uint64_t base_value(const coder *code, const fields_field *field, size_t at, int index) {
  return code->base ? fields_get(field, code->base + at, index) : 0;
}

static void write_value(coder *code, const fields_field *field, size_t at, int index) {
  uint64_t change = fields_get(field, code->source + at, index) ^ base_value(code, field, at, index);
  code->gap++;
  if (!change) return;
  bytes_put_count(code->out, code->gap);
  bytes_put_count(code->out, change);
  code->gap = 0;
}

void record_delta_write(bytes_writer *out, const ruleset *rules, const character *base, const character *c) {
  walk(&(coder){write_value, rules, (const unsigned char *)base, (const unsigned char *)c, .out = out});
  bytes_put_count(out, 0);
}

static bool set_fits(const uint64_t *set, int words, int count) { return bits_next(set, words, count) < 0; }

static void read_value(coder *code, const fields_field *field, size_t at, int index) {
  uint64_t bits = base_value(code, field, at, index);
  if (code->gap > 0 && --code->gap == 0) {
    bits ^= bytes_get_count(code->in, UINT64_MAX >> (64 - 8 * FIELDS_WIDTH(field->type)));
    code->gap = bytes_get_id(code->in);
  }
  if (bytes_expect(code->in, decode_in_range(&code->rules->shape, field, bits)))
    fields_set(field, code->target + at, index, bits);
}

static bool sets_are_sound(const ruleset *rules, const character *c) {
  const ruleset_shape *shape = &rules->shape;
  const uint64_t *tags[] = {character_tags(c, shape), character_exact_tags(c, shape), character_added_tags(c, shape),
                            character_volume_tags(c, shape)};
  for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
    if (!set_fits(tags[i], shape->tag_words, ruleset_count(rules, RULESET_TAG))) return false;
  int states = ruleset_count(rules, RULESET_STATE);
  return set_fits(character_active(c, shape), shape->state_words, states) &&
         set_fits(character_cooling(c, shape), shape->state_words, states);
}

static bool record_is_sound(const ruleset *rules, const character *c) {
  const ruleset_shape *shape = &rules->shape;
  int buttons = ruleset_count(rules, RULESET_BUTTON);
  if (!sets_are_sound(rules, c) || c->timer_count > shape->timer_capacity || c->gait.current == NAMES_NONE ||
      c->cut_button >= buttons)
    return false;
  for (int i = 0; i < c->timer_count; i++)
    if (!character_timer_is_sound(&character_timers(c, shape)[i], shape)) return false;
  BITS_EACH(state, character_active(c, shape), shape->state_words) {
    if (character_states(c, shape)[state].button >= buttons) return false;
  }
  return c->mover == NAMES_NONE ||
         (c->mover < ruleset_count(rules, RULESET_STATE) && bits_has(character_active(c, shape), c->mover) &&
          rules->states[c->mover].motion.type);
}

void record_delta_read(bytes_reader *in, const ruleset *rules, const character *base, character *c) {
  memset(c, 0, rules->shape.record_size);
  coder code = {read_value, rules, (const unsigned char *)base, .target = (unsigned char *)c, .in = in};
  code.gap = bytes_get_id(in);
  walk(&code);
  decode_check_body(&(decoder){.in = in}, c);
  bytes_expect(in, !in->failed && code.gap == 0 && record_is_sound(rules, c));
}

static size_t item_size(const world_pack *pack) { return sizeof(uint64_t) + pack->rules->shape.record_size; }

static uint64_t *item_at(const record_ring *ring, const world_pack *pack, uint64_t number) {
  return (void *)(ring->items + number % ring->length * item_size(pack));
}

const character *record_ring_find(const record_ring *ring, const world_pack *pack, uint64_t number) {
  if (!ring->items || ring->digest != pack->digest || number == 0) return NULL;
  const uint64_t *item = item_at(ring, pack, number);
  return *item == number ? (const void *)(item + 1) : NULL;
}

bool record_ring_keep(record_ring *ring, const lope_allocator *memory, const world_pack *pack, uint64_t number,
                      const character *c) {
  if (ring->digest != pack->digest) record_ring_forget(ring, memory);
  if (!ring->items) ring->items = memory_new(memory, ring->length, item_size(pack));
  if (!ring->items) return false;
  ring->digest = pack->digest;
  uint64_t *item = item_at(ring, pack, number);
  *item = number;
  memcpy(item + 1, c, pack->rules->shape.record_size);
  return true;
}

void record_ring_forget(record_ring *ring, const lope_allocator *memory) {
  memory_free(memory, ring->items);
  ring->items = NULL;
}
