// What writing and playing a recording cost in memory, counted at the allocator.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include "support/meter.h"

#include <cmocka.h>

#define PLATFORMS 40
#define SLACK_BYTES 32768

static char path[512];

static lope_collider add_box(lope_world *world, double x) {
  lope_box_def def;
  lope_box_def_init(&def, sizeof def);
  def.center.x = x;
  def.size = (lope_vec3){1, 1, 1};
  lope_collider box;
  assert_int_equal(lope_collider_add_box(world, &def, &box), LOPE_OK);
  return box;
}

// Platforms jump about, and in each tick some are replaced. Returns the peak.
static size_t record(uint32_t ticks) {
  meter count = {0};
  lope_world *world = meter_world(&count);
  lope_collider boxes[PLATFORMS];
  for (int i = 0; i < PLATFORMS; i++) boxes[i] = add_box(world, i);
  assert_int_equal(lope_world_record(world, path), LOPE_OK);
  for (uint32_t tick = 0; tick < ticks; tick++) {
    for (uint32_t i = tick % 5; i < PLATFORMS; i += 5) {
      assert_int_equal(lope_collider_remove(world, boxes[i]), LOPE_OK);
      boxes[i] = add_box(world, i);
    }
    for (uint32_t i = 0; i < PLATFORMS; i++)
      assert_int_equal(lope_collider_move(world, boxes[i], (lope_vec3){i, (tick * tick + i) % 11 / 7.0, 0}, NULL), 0);
    assert_int_equal(lope_world_step(world, 1), LOPE_OK);
  }
  assert_int_equal(lope_world_stop_recording(world), LOPE_OK);
  lope_world_destroy(world);
  return count.peak;
}

static size_t play(uint32_t ticks, bool seeking) {
  meter count = {0};
  lope_replay *replay;
  lope_replay_def def = {sizeof def, path, .allocator = {meter_reallocate, &count}};
  assert_int_equal(lope_replay_open(&def, &replay, NULL), LOPE_OK);
  if (seeking) assert_true(!lope_replay_seek(replay, ticks) && !lope_replay_seek(replay, ticks - 100));
  for (bool stepped = true; stepped;) assert_int_equal(lope_replay_step(replay, &stepped), LOPE_OK);
  lope_replay_info info;
  assert_true(!lope_replay_get(replay, &info, sizeof info) && !info.differs && info.ticks_played == ticks);
  lope_replay_close(replay);
  assert_int_equal(count.bytes, 0);
  return count.peak;
}

static void a_recording_three_times_as_long_takes_no_more_memory(void **state) {
  (void)state;
  size_t writing = record(1500), playing = play(1500, false), seeking = play(1500, true);
  assert_in_range(record(4500), 1, writing + SLACK_BYTES);
  assert_in_range(play(4500, false), 1, playing + SLACK_BYTES);
  assert_in_range(play(4500, true), 1, seeking + seeking / 4);
  assert_int_equal(remove(path), 0);
}

int main(int count, char **words) {
  (void)count;
  (void)snprintf(path, sizeof path, "%s.recording", words[0]);
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_recording_three_times_as_long_takes_no_more_memory)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
