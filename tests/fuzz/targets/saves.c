// Saves of a world and of a character, with their checksums put right.
#include "support/fuzz.h"

static playground ground;
static lope_copy *start;

static void seed(void) {
  lope_world_def def = playground_def(&ground);
  FUZZ_EXPECT(playground_open(&ground, &def) == LOPE_OK);
  lope_world *world = ground.world;
  const void *bytes;
  size_t size;
  FUZZ_OK(world, lope_character_add_tag(world, ground.characters[0], "Status.Chilled", 0));
  FUZZ_OK(world, lope_character_add_tag(world, ground.characters[1], "Weapon.Sword", 5));
  for (int moment = 0; moment < 6; moment++) {
    FUZZ_OK(world, playground_play(world, 11));
    FUZZ_OK(world, lope_world_save(world, &bytes, &size));
    fuzz_add_seed(bytes, size);
    FUZZ_OK(world, lope_character_save(world, ground.characters[moment % PLAYGROUND_CHARACTERS], &bytes, &size));
    fuzz_add_seed(bytes, size);
  }
  FUZZ_OK(world, lope_world_copy(world, &start));
}

static void run(uint8_t *bytes, size_t size) {
  lope_world *world = ground.world;
  fuzz_seal_saves(bytes, size);
  uint64_t hash = playground_hash(world);
  lope_character spawned = {0};
  bool of_world = !lope_world_restore(world, bytes, size) || !lope_world_restore_partial(world, bytes, size, NULL);
  if (!of_world && lope_character_restore(world, ground.characters[0], bytes, size)) {
    FUZZ_EXPECT(lope_world_error(world)->status == LOPE_BAD_FILE && playground_hash(world) == hash);
    return;
  }
  if (!of_world) FUZZ_OK(world, lope_character_spawn_saved(world, bytes, size, "base", &spawned));
  FUZZ_NO_FAULT(playground_check_save(world));
  fuzz_check_ticks(world, 6);
  FUZZ_OK(world, lope_world_rewind(world, start));
  FUZZ_EXPECT(playground_hash(world) == hash);
}

const fuzz_target fuzz = {seed, run, .test_runs = 4000};
