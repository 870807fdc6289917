// The table of the record's fields misses nothing.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "character/fields.h"

#if defined(__has_builtin)
#if __has_builtin(__builtin_clear_padding)
#define KNOWS_PADDING
#endif
#endif

typedef union any_struct {
  character character;
  character_state state;
  character_stat stat;
  character_sensor sensor;
  character_wide_timer timer;
  unsigned char bytes[sizeof(character)];
} any_struct;

// Leaves a byte set only where it is, or may be, part of a member.
static void mark_members(any_struct *marks, fields_struct which) {
  memset(marks, 0xff, sizeof *marks);
#ifdef KNOWS_PADDING
  if (which == FIELDS_OF_CHARACTER) __builtin_clear_padding(&marks->character);
  if (which == FIELDS_OF_STATE) __builtin_clear_padding(&marks->state);
  if (which == FIELDS_OF_STAT) __builtin_clear_padding(&marks->stat);
  if (which == FIELDS_OF_SENSOR) __builtin_clear_padding(&marks->sensor);
  if (which == FIELDS_OF_TIMER) __builtin_clear_padding(&marks->timer);
#endif
  if (which != FIELDS_OF_CHARACTER) return;
  marks->character.calm = 0;
  memset(marks->character.body.unused, 0, sizeof marks->character.body.unused);
  memset(marks->character.motion.unused, 0, sizeof marks->character.motion.unused);
}

// Without the compiler's word, a gap passes for padding when an alignment would explain it.
static bool may_be_padding(const any_struct *marks, size_t at, size_t size) {
#ifdef KNOWS_PADDING
  (void)marks, (void)at, (void)size;
  return false;
#else
  size_t end = at;
  while (end < size && marks->bytes[end]) end++;
  return end - at < (end % 8 == 0 ? 8u : end % 4 == 0 ? 4u : end % 2 == 0 ? 2u : 1u);
#endif
}

static void every_byte_is_a_field_or_padding(void **state) {
  (void)state;
  for (int which = 0; which < FIELDS_STRUCT_COUNT; which++) {
    const fields_table *table = &fields_tables[which];
    any_struct marks;
    mark_members(&marks, which);
    for (const fields_field *field = table->list; field < table->list + table->count; field++) {
      for (size_t i = 0; i < (size_t)field->count * FIELDS_WIDTH(field->type); i++) {
        if (!marks.bytes[field->offset + i]) fail_msg("%s overlaps another field, or padding", field->name);
        marks.bytes[field->offset + i] = 0;
      }
    }
    for (size_t at = 0; at < table->size; at++)
      if (marks.bytes[at] && !may_be_padding(&marks, at, table->size))
        fail_msg("byte %zu of the %s struct is in no field: add its member to src/character/fields.c", at, table->name);
  }
}

static void every_field_has_its_own_name_and_an_aligned_type(void **state) {
  (void)state;
  for (const fields_table *table = fields_tables; table < fields_tables + FIELDS_STRUCT_COUNT; table++) {
    for (int i = 0; i < table->count; i++) {
      assert_true(table->list[i].count > 0);
      assert_int_equal(table->list[i].offset % FIELDS_WIDTH(table->list[i].type), 0);
      for (int k = 0; k < i; k++) assert_string_not_equal(table->list[i].name, table->list[k].name);
    }
  }
}

// Saves and hashes handle each array of a record by hand.
static void no_array_was_added_unnoticed(void **state) {
  (void)state;
  if (RULESET_SECTION_COUNT != 13) fail_msg("teach character/parts.c and character/encode.c about the new array");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_byte_is_a_field_or_padding),
      cmocka_unit_test(every_field_has_its_own_name_and_an_aligned_type),
      cmocka_unit_test(no_array_was_added_unnoticed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
