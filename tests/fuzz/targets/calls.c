// Sequences of calls of lope.h. Their second part is recorded, and must replay to the same hashes.
#include "support/fuzz.h"

static void seed(void) { fuzz_add_noise(40, 400); }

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

// Loading rules takes as long as all the other calls, so only some inputs do that, and a replay does it too.
static void run(uint8_t *bytes, size_t size) {
  static const uint32_t rates[] = {60, 10, 30, 250, 60}; // the last has two threads
  static fuzz_stage stages[FUZZ_COUNT(rates)];
  bytes_reader in = bytes_from(bytes, size);
  uint64_t options = bytes_get_fixed(&in, 1), which = options >= 240 ? 4 : options % 4;
  playground *ground = fuzz_open(&stages[which], PLAYGROUND_FIRST, rates[which], which == 4 ? 2 : 1);
  lope_world *world = ground->world;
  FUZZ_OK(world, playground_add_characters(ground));
  int loads = fuzz_one_in(7, bytes, size) ? 2 : 0;
  bool replays = fuzz_one_in(5, bytes, size);
  fuzz_make_calls(ground, bytes_take(&in, in.left / 3), options & 12, loads);
  if (replays) FUZZ_OK(world, lope_world_record(world, fuzz_scratch_path()));
  fuzz_make_calls(ground, in, options & 12, loads);
  fuzz_check_play(world, 2);
  if (replays) {
    FUZZ_OK(world, lope_world_stop_recording(world));
    check_replay(playground_hash(world));
  }
  lope_world_destroy(world);
}

const fuzz_target fuzz = {seed, run, .test_runs = 120};
