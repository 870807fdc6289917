// Loading a pack from C: the rule set's figures, the list of files, recorded sources, and failing allocations.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "script/script.h"

static const char game[] = "local rules = require 'lope.rules'\n"
                           "rules.extends 'base'\n"
                           "rules.motor { max_slope_deg = 60, turn_rate_deg = 180, gait_cooldown = 0.11 }\n"
                           "rules.tags { 'A', 'B' }; rules.timer 't' {}; rules.vars { v = rules.vec3(1, 2, 3) }\n"
                           "rules.chooser 'pick' { { name = 'Row', when = { n = { 1 } }, clip = 'x' } }\n"
                           "rules.state 'S' { exit = type, enter = function() end }\n"
                           "require 'topic'\n";

static const void *read_game(void *user, const char *path, size_t *size) {
  (void)user;
  const char *bytes = strcmp(path, "game/init.lua") == 0 ? game : NULL;
  if (strcmp(path, "game/topic/init.lua") == 0) bytes = "\xEF\xBB\xBFreturn 1";
  *size = bytes ? strlen(bytes) : 0;
  return bytes;
}

typedef struct counted {
  long blocks, until_failure; // below 0, it never fails
} counted;

static void *reallocate(void *user, void *block, size_t size) {
  counted *count = user;
  if (size == 0) {
    count->blocks -= block != NULL;
    free(block);
    return NULL;
  }
  if (count->until_failure == 0) return NULL;
  count->until_failure--;
  count->blocks += block == NULL;
  return realloc(block, size);
}

static const lope_reader reader = {read_game, NULL};

static script *load(const lope_allocator *memory, const script_sources *from, script_sources *read) {
  script_def def = {.name = "game", .tick_rate = 50, .memory = memory, .reader = from ? NULL : &reader, .from = from};
  script *loaded = NULL;
  lope_error error;
  if (script_load(&def, &loaded, read, &error)) fail_msg("%s", error.message);
  return loaded;
}

static void fields_are_converted(void **state) {
  (void)state;
  lope_allocator memory = memory_allocator((lope_allocator){0});
  script *loaded = load(&memory, NULL, NULL);
  const ruleset *rules = script_rules(loaded);
  assert_float_equal(rules->motor.min_ground_y, 0.5f, 1e-7f);
  assert_float_equal(rules->motor.turn_rate, 3.14159265f, 1e-6f);
  assert_int_equal(rules->motor.gait_cooldown, 6); // 5.5 ticks, rounded up
  assert_int_equal(rules->motor.initial_state, NAMES_NONE);
  assert_int_equal(rules->shape.timer_capacity, 1 + 2 + 8);
  assert_true(rules->var_defaults[2] == 3);
  const ruleset_state *own = &rules->states[ruleset_find(rules, RULESET_STATE, "S")];
  assert_int_equal(own->enter, 1);
  assert_int_equal(own->exit, 2);
  assert_int_equal(rules->function_count, 3); // its own two, and the resolver
  script_destroy(loaded);
}

static const script_source *find_source(const script_sources *sources, const char *path) {
  for (size_t i = 0; i < sources->count; i++)
    if (strcmp(sources->list[i].path, path) == 0) return &sources->list[i];
  fail_msg("%s was not listed", path);
  return sources->list;
}

static void the_files_that_were_read_are_enough_to_load_again(void **state) {
  (void)state;
  lope_allocator memory = memory_allocator((lope_allocator){0});
  script_sources read = {0};
  script_destroy(load(&memory, NULL, &read));
  assert_null(find_source(&read, "game/topic.lua")->bytes);
  assert_int_equal(find_source(&read, "game/topic/init.lua")->size, 11); // with its byte-order mark
  const script_source *gaits = find_source(&read, "rules/base/gaits.lua");
  assert_true(gaits->built_in);

  strstr(gaits->bytes, "speed = 7")[strlen("speed = ")] = '9';
  script *again = load(&memory, &read, NULL);
  const ruleset *rules = script_rules(again);
  assert_true(rules->gaits[ruleset_find(rules, RULESET_GAIT, "Sprint")].movement.speed == 9);
  script_destroy(again);
  script_sources_free(&read, &memory);
}

static void a_missing_pack_is_a_bad_file_and_is_listed(void **state) {
  (void)state;
  lope_allocator memory = memory_allocator((lope_allocator){0});
  script_def def = {.name = "other", .tick_rate = 60, .memory = &memory, .reader = &reader};
  script_sources read = {0};
  script *loaded;
  assert_int_equal(script_load(&def, &loaded, &read, NULL), LOPE_BAD_FILE);
  assert_null(loaded);
  assert_null(find_source(&read, "other/init.lua")->bytes);
  script_sources_free(&read, &memory);
}

static void any_allocation_may_fail(void **state) {
  (void)state;
  lope_status status = LOPE_OUT_OF_MEMORY;
  for (long allowed = 0; status; allowed++) {
    counted count = {.until_failure = allowed};
    lope_allocator memory = {reallocate, &count};
    script_def def = {.name = "game", .tick_rate = 60, .memory = &memory, .reader = &reader};
    script_sources read = {0};
    script *loaded;
    lope_error error;
    status = script_load(&def, &loaded, &read, &error);
    if (status && status != LOPE_OUT_OF_MEMORY) fail_msg("after %ld allocations: %s", allowed, error.message);
    script_destroy(loaded);
    script_sources_free(&read, &memory);
    assert_int_equal(count.blocks, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(fields_are_converted),
      cmocka_unit_test(the_files_that_were_read_are_enough_to_load_again),
      cmocka_unit_test(a_missing_pack_is_a_bad_file_and_is_listed),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
