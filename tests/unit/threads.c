// Stepping on the built-in threads and on the host's, which must give what one thread gives.
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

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

// Gives the place where the route to a corner of a floor ends.
static lope_vec3 explore(uint32_t threads, lope_job_system jobs, lope_survey_info *info) {
  lope_world_def def = {sizeof def, "base", 60, .threads = threads, .jobs = jobs};
  lope_world *world;
  assert_int_equal(lope_world_create(&def, &world, NULL), LOPE_OK);
  lope_box_def floor = {sizeof floor, {0, -0.5, 0}, {12, 1, 12}, {0, 0, 0, 1}};
  assert_int_equal(lope_collider_add_box(world, &floor, NULL), LOPE_OK);
  lope_explore_def wanted;
  lope_explore_def_init(&wanted, sizeof wanted);
  wanted.ticks = 20000;
  wanted.threads = threads;
  lope_survey *survey;
  lope_route route;
  lope_character c;
  lope_snapshot end;
  assert_int_equal(lope_world_explore(world, &wanted, &survey), LOPE_OK);
  assert_int_equal(lope_survey_route(survey, world, (lope_vec3){5, 0, 5}, &route, sizeof route), LOPE_OK);
  assert_int_equal(lope_character_spawn(world, &(lope_character_def){sizeof(lope_character_def), .has_hull = true}, &c),
                   LOPE_OK);
  for (size_t i = 0; i < route.count; i++)
    assert_false(lope_character_command(world, c, &route.commands[i]) || lope_world_step(world, 1));
  assert_int_equal(lope_character_snapshot(world, c, &end, sizeof end), LOPE_OK);
  lope_world_destroy(world);
  assert_true(lope_survey_reaches(survey, end.position));
  assert_int_equal(lope_survey_get(survey, info, sizeof *info), LOPE_OK);
  lope_survey_free(survey);
  return end.position;
}

static void any_job_system_gives_the_same_survey(void **state) {
  (void)state;
  int runs = 0;
  const lope_job_system systems[] = {{0}, {run_in_reverse, &runs}, {run_on_new_threads, &runs}};
  lope_survey_info wanted, got;
  lope_vec3 end = explore(1, systems[0], &wanted);
  assert_true((end.x - 5) * (end.x - 5) + (end.z - 5) * (end.z - 5) <= 1);
  for (size_t i = 0; i < sizeof systems / sizeof *systems; i++) {
    lope_vec3 other_end = explore(THREADS, systems[i], &got);
    assert_true(other_end.x == end.x && other_end.z == end.z && got.area == wanted.area);
    assert_int_equal(got.hazard_count, wanted.hazard_count);
  }
  assert_true(runs > 0);
}

// Each now and then does something that its neighbours must see. A leap dawdles, so that other threads get ahead of it.
static const char UNRULY[] =
    "local rules = require 'lope.rules'\n"
    "rules.extends 'base'\n"
    "rules.tags { 'Thin' }\n"
    "rules.state 'Ghost' { duration = 0.1, grants = { 'Thin' }, passes_through = { 'Thin' } }\n"
    "rules.state 'Low' { duration = 0.1, height = 0.7 }\n"
    "rules.state 'Bolt' { duration = 0.05, motion = function(c) c.velocity = c.forward * 50 end }\n"
    "rules.motor { height = 4 }\n"
    "rules.modifier 'whim' { after_move = function(c)\n"
    "  local roll = math.random(1500)\n"
    "  if roll <= 150 then c:request 'Ghost' elseif roll <= 152 then c:request 'Low' end\n"
    "  if roll == 153 then c:request 'Bolt' end\n"
    "  if roll == 154 or roll == 155 then c.up = c.forward + c.up end\n"
    "  if roll > 1495 then\n"
    "    for _ = 1, 30000 do end\n"
    "    c:move(c.up * 5); c:move(c.forward * 6); c:move(c.up * -5)\n"
    "  elseif roll > 1400 then\n"
    "    c:emit('saw', { room = c:fits(c.position + c.forward * 2) and #c.contacts or 0 })\n"
    "  elseif roll < 10 and c.position.y > 0.5 then error 'up here' end\n"
    "end }\n";

static const void *read_unruly(void *user, const char *path, size_t *size) {
  (void)user;
  *size = sizeof UNRULY - 1;
  return strcmp(path, "unruly.lua") == 0 ? UNRULY : NULL;
}

static outcome jostle(uint32_t threads, lope_job_system jobs, int characters, int ticks) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = "unruly.lua";
  def.reader = (lope_reader){read_unruly, NULL};
  def.threads = threads;
  def.jobs = jobs;
  lope_world *world;
  lope_error error;
  if (lope_world_create(&def, &world, &error)) fail_msg("%s", error.message);
  lope_box_def floor = {sizeof floor, {0, -0.5, 0}, {400, 1, 400}, {0, 0, 0, 1}};
  assert_int_equal(lope_collider_add_box(world, &floor, NULL), LOPE_OK);
  lope_box_def crate = {sizeof crate, {-1.5, 1, 5}, {1, 2, 12}, {0, 0, 0, 1}, .mass = 50};
  assert_int_equal(lope_collider_add_box(world, &crate, NULL), LOPE_OK);
  for (int i = 0; i < characters; i++) {
    int place = i * 37 % characters, row = place / 20;
    lope_character_def spawn = {sizeof spawn, {place % 20 * 0.8, 0, row * 0.8}, .solid = i % 9 != 0, .has_hull = true};
    lope_character c;
    assert_int_equal(lope_character_spawn(world, &spawn, &c), LOPE_OK);
    assert_int_equal(lope_character_command(world, c, &(lope_command){.forward = 1, .yaw = (float)i}), LOPE_OK);
    if (i % 50 == 7) assert_int_equal(lope_character_set_enabled(world, c, false), LOPE_OK);
  }
  outcome result = {0};
  for (int tick = 0; tick < ticks; tick++) {
    assert_int_equal(lope_world_step(world, 1), LOPE_OK);
    result.hash = result.hash * 31 + playground_hash(world);
    for (const lope_event *event; (event = lope_world_next_event(world));)
      result.events = ((result.events * 31 + event->type) * 31 + event->character.id) * 31 +
                      (event->type == LOPE_EVENT_NOTIFY && event->value_count && event->values[0].value.number > 0);
  }
  lope_counters counters;
  assert_int_equal(lope_world_counters(world, &counters, sizeof counters), LOPE_OK);
  result.events += counters.rule_calls;
  lope_world_destroy(world);
  return result;
}

static void solid_characters_see_what_they_would_on_one_thread(void **state) {
  (void)state;
  static const struct { int characters, ticks; } crowds[] = {{300, 60}, {2200, 3}};
  for (size_t k = 0; k < sizeof crowds / sizeof *crowds; k++) {
    int runs = 0;
    const lope_job_system systems[] = {{0}, {run_in_reverse, &runs}, {run_on_new_threads, &runs}};
    outcome wanted = jostle(1, systems[0], crowds[k].characters, crowds[k].ticks);
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++) {
      outcome got = jostle(THREADS, systems[i], crowds[k].characters, crowds[k].ticks);
      assert_int_equal(got.hash, wanted.hash);
      assert_int_equal(got.events, wanted.events);
    }
    assert_true(runs > 2 * 2 * crowds[k].ticks); // leaps have cut rounds short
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
                                     cmocka_unit_test(any_job_system_gives_the_same_survey),
                                     cmocka_unit_test(solid_characters_see_what_they_would_on_one_thread),
                                     cmocka_unit_test(two_worlds_share_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
