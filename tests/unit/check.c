// lope_rules_check as an editor would call it. tests/scenarios/check.lua covers what it finds.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "lope.h"

#define HEAD "local rules = require 'lope.rules'; rules.gait 'Run' { speed = 1 }\n"

static const char loop_and_memory[] = HEAD "rules.state 'A' { next = 'A' }\n"
                                           "local n; rules.timer 't' { fire = function() n = 1 end }\n";
static const char two_typos[] = HEAD "rules.state 'A' { nxt = 'A' }\nrules.state 'B' { next = 'C' }\n";

typedef struct editor {
  const char *text;
  int count, most_wanted;
  uint32_t lines[4];
  long allocations_left, live_blocks;
} editor;

static const void *read_buffer(void *user, const char *path, size_t *size) {
  const editor *e = user;
  *size = strlen(e->text);
  return strcmp(path, "unsaved.lua") == 0 ? e->text : NULL;
}

static void *reallocate(void *user, void *block, size_t size) {
  editor *e = user;
  if (size == 0) {
    e->live_blocks -= block != NULL;
    free(block);
    return NULL;
  }
  if (e->allocations_left-- <= 0) return NULL;
  e->live_blocks += block == NULL;
  return realloc(block, size);
}

static bool take(void *user, const lope_finding *finding) {
  editor *e = user;
  assert_int_equal(finding->type, LOPE_FINDING_FAULT);
  assert_string_equal(finding->file, "unsaved.lua");
  e->lines[e->count++] = finding->line;
  return e->count < e->most_wanted;
}

static lope_status check(editor *e, lope_finding_callback *callback, lope_error *error) {
  lope_check_def def;
  lope_check_def_init(&def, sizeof def);
  def.rules = "unsaved.lua";
  def.reader = (lope_reader){read_buffer, e};
  def.allocator = (lope_allocator){reallocate, e};
  lope_status status = lope_rules_check(&def, callback, e, error);
  assert_int_equal(e->live_blocks, 0);
  return status;
}

static editor editor_of(const char *text) { return (editor){text, .most_wanted = 4, .allocations_left = 1000000}; }

static void the_status_tells_a_fault_and_the_callback_can_stop(void **state) {
  (void)state;
  lope_error error;
  editor e = editor_of(HEAD);
  assert_int_equal(check(&e, take, NULL), LOPE_OK);
  e = editor_of(loop_and_memory);
  assert_int_equal(check(&e, NULL, &error), LOPE_BAD_RULES);
  assert_non_null(strstr(error.message, "unsaved.lua:2: next goes in a loop"));
  e.most_wanted = 1;
  assert_int_equal(check(&e, take, NULL), LOPE_BAD_RULES);
  assert_int_equal(e.count, 1);
  assert_int_equal(lope_rules_check(NULL, take, &e, &error), LOPE_BAD_ARGUMENT);
}

static void a_failed_allocation_gives_all_findings_or_none(void **state) {
  (void)state;
  const char *const texts[] = {loop_and_memory, two_typos};
  for (int t = 0; t < 2; t++) {
    lope_status status = LOPE_OUT_OF_MEMORY;
    for (long allowed = 0; status == LOPE_OUT_OF_MEMORY; allowed += 1 + allowed / 32) {
      editor e = editor_of(texts[t]);
      e.allocations_left = allowed;
      status = check(&e, take, NULL);
      assert_int_equal(e.count, status == LOPE_OUT_OF_MEMORY ? 0 : 2);
      assert_true(e.count == 0 || (e.lines[0] == 2 && e.lines[1] == 3));
    }
    assert_int_equal(status, LOPE_BAD_RULES);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_status_tells_a_fault_and_the_callback_can_stop),
      cmocka_unit_test(a_failed_allocation_gives_all_findings_or_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
