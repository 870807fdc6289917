// Writes a character's record as bytes.
#include "character/encode.h"

void encode_fields(bytes_writer *out) {
  for (const fields_table *table = fields_tables; table < fields_tables + FIELDS_STRUCT_COUNT; table++) {
    bytes_put_count(out, (uint64_t)table->count);
    for (int i = 0; i < table->count; i++) {
      bytes_put_string(out, table->list[i].name);
      bytes_put_count(out, table->list[i].type);
      bytes_put_count(out, table->list[i].count);
    }
  }
}

void encode_shape(bytes_writer *out, const ruleset_shape *shape) {
  bytes_put_count(out, RULESET_KIND_COUNT);
  for (int kind = 0; kind < RULESET_KIND_COUNT; kind++) {
    names known = shape->names[kind];
    bytes_put_string(out, ruleset_kind_names[kind]);
    bytes_put_count(out, (uint64_t)known.count);
    for (int i = 0; i < known.count; i++) bytes_put_string(out, known.list[i]);
  }
  for (int i = 0; i < shape->names[RULESET_VAR].count; i++) bytes_put_count(out, shape->vars[i].type);
  bytes_put_count(out, (uint64_t)shape->timer_capacity);
}

static void put_struct(bytes_writer *out, fields_struct which, const void *base) {
  const fields_table *table = &fields_tables[which];
  for (const fields_field *field = table->list; field < table->list + table->count; field++) {
    for (int i = 0; i < field->count; i++) {
      uint64_t bits = fields_get(field, base, i);
      if (field->type >= FIELDS_I16)
        bytes_put_fixed(out, bits, FIELDS_WIDTH(field->type));
      else
        bytes_put_count(out, bits);
    }
  }
}

// Each member plus one, then 0.
static void put_set(bytes_writer *out, const uint64_t *set, int words) {
  BITS_EACH(index, set, words) { bytes_put_count(out, (uint64_t)index + 1); }
  bytes_put_count(out, 0);
}

static void put_states(bytes_writer *out, const ruleset_shape *shape, const character *c, const uint64_t *set) {
  put_set(out, set, shape->state_words);
  BITS_EACH(state, set, shape->state_words) { put_struct(out, FIELDS_OF_STATE, &character_states(c, shape)[state]); }
}

void encode_record(bytes_writer *out, const ruleset_shape *shape, const character *c) {
  put_struct(out, FIELDS_OF_CHARACTER, c);
  put_states(out, shape, c, character_active(c, shape));
  put_states(out, shape, c, character_cooling(c, shape));
  for (int i = 0; i < shape->names[RULESET_STAT].count; i++)
    put_struct(out, FIELDS_OF_STAT, &character_stats(c, shape)[i]);
  for (int i = 0; i < shape->names[RULESET_SENSOR].count; i++)
    put_struct(out, FIELDS_OF_SENSOR, &character_sensors(c, shape)[i]);
  for (int i = 0; i < c->timer_count; i++) {
    character_wide_timer timer = character_widen_timer(character_timers(c, shape)[i]);
    put_struct(out, FIELDS_OF_TIMER, &timer);
  }
  for (int i = 0; i < shape->var_words; i++) bytes_put_double(out, character_vars(c, shape)[i]);
  BITS_EACH(button, &c->input.buffered, 1) { bytes_put_count(out, character_buffers(c, shape)[button]); }
  put_set(out, character_volume_tags(c, shape), shape->tag_words);
  put_set(out, character_added_tags(c, shape), shape->tag_words);
  BITS_EACH(tag, character_added_tags(c, shape), shape->tag_words) {
    bytes_put_count(out, character_tag_counts(c, shape)[tag]);
  }
}
