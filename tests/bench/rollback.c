// What rollback costs: a character's copy and rewind, against Jolt's SaveState and RestoreState; a hash; a save;
// and a world's copy and rewind, in a small level and a large one.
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
  lope_copy *world_copy;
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

static void copy_and_rewind_world(void *user) {
  subject *s = user;
  check(lope_world_copy(s->world, &s->world_copy));
  check(lope_world_rewind(s->world, s->world_copy));
}

// Characters that run on a floor, among props that stand still.
static void open_subject(subject *s, int characters, int props) {
  lope_world_def world;
  lope_world_def_init(&world, sizeof world);
  check(lope_world_create(&world, &s->world, NULL));
  lope_box_def box = {sizeof box, {0, -0.5, 0}, {100, 1, 100}, {0, 0, 0, 1}, NULL, 0};
  check(lope_collider_add_box(s->world, &box, NULL));
  box.size = (lope_vec3){1, 1, 1};
  for (int i = 0; i < props; i++) {
    box.center = (lope_vec3){20 + 3 * (i % 300), 0, 0.01 * i};
    check(lope_collider_add_box(s->world, &box, NULL));
  }
  lope_character_def walker;
  lope_character_def_init(&walker, sizeof walker);
  for (int i = 0; i < characters; i++) {
    walker.position.x = i;
    check(lope_character_spawn(s->world, &walker, &s->character));
    check(lope_character_command(s->world, s->character, &(lope_command){.forward = 1}));
  }
  check(lope_world_step(s->world, 30));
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

static double report_world(const char *what, int props) {
  static subject s;
  open_subject(&s, 8, props);
  double time = report(what, copy_and_rewind_world, &s, 20000);
  const void *bytes;
  size_t size;
  check(lope_world_save(s.world, &bytes, &size));
  printf("  its save has %zu bytes\n", size);
  lope_copy_free(s.world_copy);
  s.world_copy = NULL;
  lope_world_destroy(s.world);
  return time;
}

int main(void) {
  puts("A world's copy and rewind, with 8 characters");
  double small = report_world("lope: among 10 still colliders", 10);
  report_world("lope: among 10,000", 10000);
  double large = report_world("lope: among 100,000", 100000);
  printf("The largest takes %.0f%% of the smallest's time; the target is under 105%%\n\n", 100 * large / small);

  static subject s;
  open_subject(&s, 1, 0);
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
