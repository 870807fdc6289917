// Stepping on the built-in threads and on the host's, which must give what one thread gives.
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "support/playground.h"

#define CROWD 130
#define THREADS 3
#define ROUNDS 3
#define TICKS_A_ROUND 15

typedef struct outcome {
  uint64_t hash, events;
} outcome;

static void run_in_reverse(void *user, lope_job *job, void *context, uint32_t count) {
  ++*(int *)user;
  assert_int_equal(count, THREADS);
  while (count > 0) job(context, --count);
}

typedef struct errand {
  pthread_t thread;
  lope_job *job;
  void *context;
  uint32_t index;
} errand;

static void *run_errand(void *user) {
  const errand *e = user;
  e->job(e->context, e->index);
  return NULL;
}

static void run_on_new_threads(void *user, lope_job *job, void *context, uint32_t count) {
  ++*(int *)user;
  errand errands[THREADS];
  for (uint32_t i = 0; i < count; i++) {
    errands[i] = (errand){.job = job, .context = context, .index = i};
    assert_int_equal(pthread_create(&errands[i].thread, NULL, run_errand, &errands[i]), 0);
  }
  for (uint32_t i = 0; i < count; i++) pthread_join(errands[i].thread, NULL);
}

static outcome play(uint32_t threads, lope_job_system jobs) {
  playground ground = {0};
  lope_world_def def = playground_def(&ground);
  def.threads = threads;
  def.jobs = jobs;
  assert_int_equal(playground_open(&ground, &def), LOPE_OK);
  for (int i = 0; i < CROWD; i++) {
    lope_character_def spawn = {sizeof spawn, {i % 13 - 6, 0, i % 3 - 1}, .solid = i % 10 == 0, .has_hull = true};
    assert_int_equal(lope_character_spawn(ground.world, &spawn, &(lope_character){0}), LOPE_OK);
  }
  outcome result = {0};
  for (int round = 0; round < ROUNDS; round++) {
    assert_int_equal(playground_play(ground.world, TICKS_A_ROUND), LOPE_OK);
    for (const lope_event *event; (event = lope_world_next_event(ground.world));)
      result.events = (result.events * 31 + event->type) * 31 + event->character.id;
    ground.edition = PLAYGROUND_SECOND;
    if (round == 0) assert_int_equal(lope_world_reload(ground.world), LOPE_OK);
  }
  result.hash = playground_hash(ground.world);
  lope_world_destroy(ground.world);
  return result;
}

static void any_job_system_gives_the_same_hash_and_events(void **state) {
  (void)state;
  int runs = 0;
  const lope_job_system systems[] = {{0}, {run_in_reverse, &runs}, {run_on_new_threads, &runs}};
  outcome wanted = play(1, systems[0]);
  for (size_t i = 0; i < sizeof systems / sizeof *systems; i++) {
    outcome got = play(THREADS, systems[i]);
    assert_int_equal(got.hash, wanted.hash);
    assert_int_equal(got.events, wanted.events);
    assert_int_equal(runs, i * ROUNDS * TICKS_A_ROUND);
  }
}

static void *play_alone(void *result) {
  *(outcome *)result = play(1, (lope_job_system){0});
  return NULL;
}

static void two_worlds_share_nothing(void **state) {
  (void)state;
  outcome first, second;
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, play_alone, &first), 0);
  play_alone(&second);
  pthread_join(thread, NULL);
  assert_int_equal(first.hash, second.hash);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(any_job_system_gives_the_same_hash_and_events),
                                     cmocka_unit_test(two_worlds_share_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
