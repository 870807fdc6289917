// No call of lope.h can be forgotten by recordings. Each one has a player, or is listed here as needing none.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "api/replay.h"
#include "base/file.h"

// A leading or trailing * stands for any text.
// clang-format off
static const char *const unrecorded[] = {
    // They change no world.
    "*_def_init", "*_get", "*_hash", "*_save", "*_list", "*_name", "*_triangles", "level_*", "replay_*", "version",
    "movement_*", "world_error", "world_tick", "world_tick_rate", "world_counters", "world_button", "world_raycast",
    "world_find_path", "navmesh_links", "task_result", "character_snapshot*", "character_animation",
    "character_has_tag", "character_match_tags", "character_why*", "character_stat", "character_var",
    "character_choose", "character_copy", "character_button_states", "character_debug_draw", "character_resolve",
    "character_path", "character_time_in", "character_exhausted", "character_list_rules", "rules_check",
    // They change nothing that a tick depends on.
    "world_next_event", "world_before_tick", "character_report_refusals", "world_record", "world_stop_recording",
    // The recording's own frames stand for these.
    "world_create", "world_destroy", "world_step", "world_update",
    // The host's paths cannot be recorded.
    "world_supply_paths",
    // They are recorded as the calls that they make.
    "character_command_all", "world_serve", "world_join", "connection_*"};
// clang-format on

static bool matches(const char *pattern, const char *name) {
  size_t fixed = strlen(pattern) - 1, length = strlen(name);
  if (pattern[0] == '*') return length >= fixed && strcmp(name + length - fixed, pattern + 1) == 0;
  return pattern[fixed] == '*' ? strncmp(name, pattern, fixed) == 0 : strcmp(name, pattern) == 0;
}

static bool is_accounted_for(const char *name) {
  for (const replay_player *player = replay_players; player->name; player++)
    if (strcmp(player->name, name) == 0) return true;
  for (size_t i = 0; i < sizeof unrecorded / sizeof *unrecorded; i++)
    if (matches(unrecorded[i], name)) return true;
  return false;
}

static char *read_whole(const char *path, size_t *size) {
  lope_allocator memory = memory_allocator((lope_allocator){0});
  char *bytes;
  assert_int_equal(file_read(&memory, NULL, path, &bytes, size, NULL), LOPE_OK);
  return bytes;
}

static void every_call_is_recorded_or_needs_no_recording(void **state) {
  (void)state;
  size_t size;
  char *header = read_whole("src/lope.h", &size);
  int calls = 0, forgotten = 0;
  for (char *at = header; (at = strstr(at, "\nLOPE_API ")); calls++) {
    char *name = at = strchr(at, '(');
    *at++ = '\0';
    while (name[-1] != ' ' && name[-1] != '*') name--;
    if (is_accounted_for(name + strlen("lope_"))) continue;
    print_error("%s needs a RECORD and a row in src/api/players.c, or a place in this test's list\n", name);
    forgotten++;
  }
  free(header);
  assert_true(calls > 70);
  assert_int_equal(forgotten, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_call_is_recorded_or_needs_no_recording)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
