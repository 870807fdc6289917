// Recordings. The input is their calls, which are framed and checksummed here. When its first byte is even, it starts
// after the call that makes the world, so that mutations do not all fall on the pack's text.
#include "persist/playback.h"
#include "persist/recorder.h"
#include "persist/save.h"
#include "support/fuzz.h"

#define MOST_TICKS 100

static bytes_writer first_call;

static bytes_writer frame(bytes_reader first, bytes_reader second) {
  bytes_writer out = fuzz_writer();
  save_put_header(&out, SAVE_RECORDING);
  size_t head = out.size, start = head + 2 * RECORDER_WORD_BYTES;
  bytes_put_fixed(&out, first.left + second.left, RECORDER_WORD_BYTES);
  bytes_put_fixed(&out, bytes_checksum(0, out.data + head, RECORDER_WORD_BYTES), RECORDER_WORD_BYTES);
  bytes_put(&out, first.data, first.left);
  bytes_put(&out, second.data, second.left);
  fuzz_seal_saves(out.data + start, out.size - start);
  bytes_put_fixed(&out, bytes_checksum(0, out.data + start, out.size - start), RECORDER_WORD_BYTES);
  return out;
}

static const void *read_file(void *user, const char *path, size_t *size) {
  const bytes_writer *file = user;
  *size = file->size;
  return strcmp(path, "fuzz.lopeplay") == 0 ? file->data : NULL;
}

// Whether it played to its end with the recorded hashes.
static bool play(const uint8_t *bytes, size_t size) {
  bytes_reader in = bytes_from(bytes, size);
  bool whole = bytes_get_fixed(&in, 1) % 2;
  bytes_writer file = frame(bytes_from(first_call.data, whole ? 0 : first_call.size), in);
  lope_replay_def def = {sizeof def, "fuzz.lopeplay", .reader = {read_file, &file}};
  lope_replay *replay;
  lope_error error;
  lope_replay_info info = {.differs = true};
  if (lope_replay_open(&def, &replay, &error) == LOPE_OK) {
    bool stepped = true;
    for (int tick = 0; tick < MOST_TICKS && stepped && !lope_replay_step(replay, &stepped); tick++) continue;
    FUZZ_EXPECT(lope_replay_get(replay, &info, sizeof info) == LOPE_OK);
    uint64_t back = info.first_tick + info.ticks_played / 2;
    if (info.tick_count <= MOST_TICKS && !lope_replay_seek(replay, back)) {
      bool differed = info.differs;
      FUZZ_EXPECT(lope_replay_get(replay, &info, sizeof info) == LOPE_OK);
      info.differs |= differed;
    }
    fuzz_check_ticks(lope_replay_world(replay), 2);
    lope_replay_close(replay);
  }
  bytes_free(&file);
  return !info.differs;
}

static bytes_writer record(uint64_t random) {
  uint8_t noise[300];
  for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)fuzz_random(&random, 244);
  playground ground = {0};
  lope_world_def def = playground_def(&ground);
  def.rules = "base";
  FUZZ_EXPECT(playground_open(&ground, &def) == LOPE_OK);
  FUZZ_OK(ground.world, lope_world_record(ground.world, fuzz_scratch_path()));
  fuzz_make_calls(&ground, bytes_from(noise, sizeof noise), false, 3);
  lope_world_destroy(ground.world);
  return fuzz_read_file(fuzz_scratch_path());
}

static void add_seed(const bytes_writer *file, bool whole) {
  playback tape = {.arena.memory = file->memory,
                   .file = {.file = OS_NO_FILE, .size = file->size, .bytes = (char *)file->data, .held = file->size}};
  FUZZ_EXPECT(!playback_rewind(&tape, NULL));
  bytes_reader frames = bytes_from(file->data + tape.place.offset, file->size - (size_t)tape.place.offset);
  FUZZ_EXPECT(!playback_next(&tape, NULL));
  memory_arena_free(&tape.arena);
  first_call.size = 0;
  bytes_put(&first_call, frames.data + 2 * RECORDER_WORD_BYTES, tape.place.used);

  bytes_writer out = fuzz_writer();
  bytes_put_fixed(&out, whole, 1);
  for (size_t skipped = whole ? 0 : first_call.size; frames.left > 0; skipped = 0) {
    size_t length = (size_t)bytes_get_fixed(&frames, RECORDER_WORD_BYTES);
    bytes_reader body = bytes_take(&frames, length + 2 * RECORDER_WORD_BYTES);
    bytes_put(&out, body.data + RECORDER_WORD_BYTES + skipped, length - skipped);
  }
  FUZZ_EXPECT(play(out.data, out.size));
  if (out.size <= FUZZ_MAX_BYTES) fuzz_add_seed(out.data, out.size);
  bytes_free(&out);
}

static void seed(void) {
  first_call = fuzz_writer();
  for (uint64_t i = 0; i < 8; i++) {
    bytes_writer file = record(i);
    add_seed(&file, i == 0);
    bytes_free(&file);
  }
}

static void run(uint8_t *bytes, size_t size) { play(bytes, size); }

const fuzz_target fuzz = {seed, run, .test_runs = 300};
