// Checks and tools that the targets share.
#include <stdio.h>
#include <unistd.h>

#include "support/fuzz.h"

#define SAVE_LENGTH_AT 12u
#define SAVE_HEADER_BYTES 20u
#define SAVE_CHECKSUM_BYTES 4u

void fuzz_no_fault(const char *fault, const char *file, int line) {
  if (!fault) return;
  fprintf(stderr, "%s:%d: %s\n", file, line, fault);
  abort();
}

void fuzz_check_ticks(lope_world *world, int ticks) {
  FUZZ_NO_FAULT(playground_check_values(world));
  lope_status status = playground_play(world, ticks);
  FUZZ_OK(world, status && status != LOPE_OVER_LIMIT); // a navmesh that cannot follow the scene
  FUZZ_NO_FAULT(playground_check_values(world));
}

void fuzz_check_play(lope_world *world, int ticks) {
  fuzz_check_ticks(world, ticks);
  FUZZ_NO_FAULT(playground_check_save(world));
}

static void run_in_turn(void *user, lope_job *job, void *context, uint32_t count) {
  (void)user;
  while (count > 0) job(context, --count);
}

playground *fuzz_open(fuzz_stage *stage, playground_edition edition, uint32_t tick_rate, uint32_t threads) {
  playground *ground = &stage->ground;
  if (stage->memory.taken) {
    FUZZ_NO_FAULT(image_revive(&stage->memory) ? NULL : "the last world leaked a block");
    return ground;
  }
  ground->edition = edition;
  lope_world_def def = playground_def(ground);
  def.allocator = (lope_allocator){image_reallocate, &stage->memory};
  def.tick_rate = tick_rate;
  def.threads = threads;
  def.jobs.run = run_in_turn;
  FUZZ_EXPECT(!lope_world_create(&def, &ground->world, NULL) && !playground_add_scenery(ground));
  image_take(&stage->memory, ground, sizeof *ground);
  return ground;
}

bool fuzz_one_in(unsigned count, const uint8_t *bytes, size_t size) {
  return bytes_checksum(0, bytes, size) % count == 0;
}

void fuzz_seal_saves(uint8_t *bytes, size_t size) {
  for (size_t at = 0; at + SAVE_HEADER_BYTES + SAVE_CHECKSUM_BYTES <= size; at++) {
    if (bytes[at] != 'l' || memcmp(bytes + at, "lope", 4) != 0) continue;
    if (memcmp(bytes + at + 4, "save", 4) != 0 && memcmp(bytes + at + 4, "char", 4) != 0 &&
        memcmp(bytes + at + 4, "mesh", 4) != 0)
      continue;
    bytes_reader in = bytes_from(bytes + at + SAVE_LENGTH_AT, sizeof(uint64_t));
    uint64_t length = bytes_get_fixed(&in, sizeof length);
    if (length > size - at - SAVE_HEADER_BYTES - SAVE_CHECKSUM_BYTES) continue;
    bytes_writer save = {.data = bytes + at, .size = size - at};
    size_t end = SAVE_HEADER_BYTES + (size_t)length;
    bytes_patch(&save, end, bytes_checksum(0, save.data, end), SAVE_CHECKSUM_BYTES);
  }
}

bytes_writer fuzz_writer(void) {
  static lope_allocator memory;
  memory = memory_allocator(memory);
  return (bytes_writer){.memory = &memory};
}

bytes_writer fuzz_read_file(const char *path) {
  bytes_writer out = fuzz_writer();
  FILE *file = fopen(path, "rb");
  FUZZ_NO_FAULT(file ? NULL : "a file cannot be opened");
  char piece[4096];
  for (size_t size; (size = fread(piece, 1, sizeof piece, file));) bytes_put(&out, piece, size);
  fclose(file);
  return out;
}

static char scratch_path[4096];
static void remove_scratch(void) { remove(scratch_path); }

const char *fuzz_scratch_path(void) {
  if (*scratch_path) return scratch_path;
  const char *folder = getenv("TMPDIR");
  snprintf(scratch_path, sizeof scratch_path, "%s/lope-fuzz-XXXXXX", folder ? folder : "/tmp");
  int file = mkstemp(scratch_path);
  FUZZ_EXPECT(file >= 0);
  close(file);
  atexit(remove_scratch);
  return scratch_path;
}
