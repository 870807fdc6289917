// Sequences of calls of lope.h. Their second part is recorded, and must replay to the same hashes.
#include "support/fuzz.h"

static void seed(void) { fuzz_add_noise(12, 1200); }

static void check_replay(uint64_t hash) {
  lope_replay *replay;
  lope_error error;
  lope_replay_def def = {sizeof def, fuzz_scratch_path()};
  FUZZ_NO_FAULT(lope_replay_open(&def, &replay, &error) ? error.message : NULL);
  lope_world *world = lope_replay_world(replay);
  for (bool stepped = true; stepped;) FUZZ_OK(world, lope_replay_step(replay, &stepped));
  lope_replay_info info;
  FUZZ_OK(world, lope_replay_get(replay, &info, sizeof info));
  FUZZ_NO_FAULT(!info.differs ? NULL : *info.differing_fields ? info.differing_fields : "the replay differs");
  FUZZ_EXPECT(!info.cut_off && playground_hash(world) == hash);
  lope_replay_close(replay);
}

static void run(uint8_t *bytes, size_t size) {
  static const uint32_t rates[] = {60, 10, 30, 250};
  bytes_reader in = bytes_from(bytes, size);
  playground ground = {0};
  lope_world_def def = playground_def(&ground);
  uint64_t options = bytes_get_fixed(&in, 1);
  def.tick_rate = rates[options % FUZZ_COUNT(rates)];
  def.threads = options >= 240 ? 2 : 1;
  FUZZ_EXPECT(playground_open(&ground, &def) == LOPE_OK);
  lope_world *world = ground.world;
  fuzz_make_calls(&ground, bytes_take(&in, in.left / 3), options & 12);
  FUZZ_OK(world, lope_world_record(world, fuzz_scratch_path()));
  fuzz_make_calls(&ground, in, options & 12);
  fuzz_check_play(world, 2);
  FUZZ_OK(world, lope_world_stop_recording(world));
  check_replay(playground_hash(world));
  lope_world_destroy(world);
}

const fuzz_target fuzz = {seed, run, .test_runs = 16};
