// What rollback costs: a character's copy and rewind, against Jolt's SaveState and RestoreState; a hash; and a save.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "lope.h"
#include "rollback.h"

#define REPEATS 9

typedef struct subject {
  lope_world *world;
  lope_character character;
  char copy[1 << 14];
} subject;

static void check(lope_status status) {
  if (!status) return;
  (void)fprintf(stderr, "a call failed with status %d\n", status);
  exit(1);
}

static void copy_and_rewind(void *user) {
  subject *s = user;
  size_t size;
  check(lope_character_copy(s->world, s->character, s->copy, sizeof s->copy, &size));
  check(lope_character_rewind(s->world, s->character, s->copy, size));
}

static void hash(void *user) { check(lope_world_hash(((subject *)user)->world, &(uint64_t){0})); }

static void save_and_restore(void *user) {
  const void *bytes;
  size_t size;
  check(lope_world_save(((subject *)user)->world, &bytes, &size));
  check(lope_world_restore(((subject *)user)->world, bytes, size));
}

// The least of several runs, in processor time.
static double report(const char *what, void (*work)(void *), void *user, int rounds) {
  double least = 0;
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    clock_t started = clock();
    for (int i = 0; i < rounds; i++) work(user);
    double microseconds = (double)(clock() - started) / CLOCKS_PER_SEC * 1e6 / rounds;
    if (repeat == 0 || microseconds < least) least = microseconds;
  }
  printf("%-42s %7.3f microseconds\n", what, least);
  return least;
}

int main(void) {
  static subject s;
  lope_world_def world;
  lope_world_def_init(&world, sizeof world);
  check(lope_world_create(&world, &s.world, NULL));
  lope_box_def ground = {sizeof ground, {0, -0.5, 0}, {100, 1, 100}, {0, 0, 0, 1}, NULL, 0};
  check(lope_collider_add_box(s.world, &ground, NULL));
  lope_character_def walker;
  lope_character_def_init(&walker, sizeof walker);
  check(lope_character_spawn(s.world, &walker, &s.character));
  check(lope_character_command(s.world, s.character, &(lope_command){.forward = 1}));
  check(lope_world_step(s.world, 30));

  puts("One character under action_rpg, running on a box");
  report("lope: the world's hash", hash, &s, 50000);
  report("lope: the world's save and restore", save_and_restore, &s, 1000);
  double own = report("lope: the character's copy and rewind", copy_and_rewind, &s, 500000);
  lope_world_destroy(s.world);
#ifdef LOPE_WITH_JOLT
  void *peer = rollback_jolt_create();
  double jolt = report("Jolt: SaveState and RestoreState", rollback_jolt_round, peer, 100000);
  rollback_jolt_destroy(peer);
  printf("lope takes %.0f%% of Jolt's time; the target is under 50%%\n", 100 * own / jolt);
#else
  (void)own;
  puts("Jolt was not found, so there is no comparison");
#endif
  return 0;
}
