// The C API where a Lua host cannot reach: defs, handles, hulls, callbacks and allocation.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lope.h"

typedef struct ledger {
  long calls, blocks;
} ledger;

static void *counted(void *user, void *block, size_t size) {
  ledger *book = user;
  book->calls += size > 0;
  book->blocks += (block == NULL && size > 0) - (block != NULL && size == 0);
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

static void add_box(lope_world *world, lope_vec3 center, lope_vec3 size) {
  lope_box_def box;
  lope_box_def_init(&box, sizeof box);
  box.center = center;
  box.size = size;
  assert_int_equal(lope_collider_add_box(world, &box, NULL), LOPE_OK);
}

static lope_world *floored_world(const char *rules, ledger *book) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = rules;
  if (book) def.allocator = (lope_allocator){counted, book};
  lope_world *world;
  assert_int_equal(lope_world_create(&def, &world, NULL), LOPE_OK);
  add_box(world, (lope_vec3){0, -0.5, 0}, (lope_vec3){100, 1, 100});
  return world;
}

static lope_character spawn(lope_world *world, lope_vec3 position, bool has_hull) {
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  def.position = position;
  def.has_hull = has_hull;
  lope_character character;
  assert_int_equal(lope_character_spawn(world, &def, &character), LOPE_OK);
  return character;
}

static lope_snapshot snapshot_of(lope_world *world, lope_character character) {
  lope_snapshot snapshot;
  assert_int_equal(lope_character_snapshot(world, character, &snapshot, sizeof snapshot), LOPE_OK);
  return snapshot;
}

static void the_step_needs_no_world(void **state) {
  (void)state;
  lope_movement_def def;
  lope_movement_def_init(&def, sizeof def);
  def.gravity = 19.62f;
  lope_vec3 velocity = {0, 0, 0}, moved;
  double fallen = 0;
  for (int i = 0; i < 30; i++) {
    assert_int_equal(lope_movement_step(&def, &(lope_intent){.grounded = false}, 1.0 / 60, &velocity, &moved), LOPE_OK);
    fallen -= moved.y;
  }
  assert_float_equal(velocity.y, -9.81, 1e-4);
  assert_float_equal(fallen, 19.62 * 0.25 / 2, 1e-4);
  def.gravity = NAN;
  assert_int_equal(lope_movement_step(&def, &(lope_intent){0}, 1.0 / 60, &velocity, NULL), LOPE_BAD_ARGUMENT);
}

static void locomotion_keeps_a_press_for_the_landing(void **state) {
  (void)state;
  lope_movement_def movement;
  lope_locomotion_def def;
  lope_locomotion_intent intent;
  lope_locomotion body;
  lope_movement_def_init(&movement, sizeof movement);
  lope_locomotion_def_init(&def, sizeof def);
  lope_locomotion_intent_init(&intent, sizeof intent);
  lope_locomotion_init(&body, sizeof body);
  assert_int_equal(lope_locomotion_step(&def, &intent, 0.1, &body, NULL), LOPE_BAD_ARGUMENT);
  def.movement = &movement;
  movement.gravity = 10;
  def.jump_speed = 5;
  def.jump_buffer = 0.15;
  intent.jump = true;
  assert_int_equal(lope_locomotion_step(&def, &intent, 0.1, &body, NULL), LOPE_OK);
  assert_false(body.jumped);
  intent.grounded = true;
  lope_vec3 moved;
  assert_int_equal(lope_locomotion_step(&def, &intent, 0.1, &body, &moved), LOPE_OK);
  assert_true(body.jumped);
  assert_float_equal(moved.y, 0.45, 1e-6);
  intent.pitch = NAN;
  assert_int_equal(lope_locomotion_step(&def, &intent, 0.1, &body, NULL), LOPE_BAD_ARGUMENT);
  assert_float_equal(body.velocity.y, 4, 1e-6);
}

static void a_character_waits_for_its_hull(void **state) {
  (void)state;
  lope_world *world = floored_world("base", NULL);
  lope_character character = spawn(world, (lope_vec3){0, 2, 0}, false);
  assert_int_equal(lope_world_step(world, 60), LOPE_OK);
  assert_float_equal(snapshot_of(world, character).position.y, 2, 0);
  assert_null(lope_world_next_event(world));
  assert_int_equal(lope_character_set_hull(world, character, 0.5, 0.9), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_character_set_hull(world, character, 0.2, 0.9), LOPE_OK);
  assert_int_equal(lope_world_step(world, 60), LOPE_OK);
  lope_snapshot seen = snapshot_of(world, character);
  assert_true(seen.grounded);
  assert_float_equal(seen.height, 0.9, 1e-6);
  assert_float_equal(seen.eye_height, 0.8, 1e-6);
  lope_world_destroy(world);
}

static void predictions_are_packed_by_the_callers_size(void **state) {
  (void)state;
  lope_world *world = floored_world("base", NULL);
  lope_character faller = spawn(world, (lope_vec3){0, 50, 0}, true);
  struct {
    double seconds;
    lope_vec3 position;
  } ahead[2];
  assert_int_equal(lope_character_predict(world, faller, 1, (lope_prediction *)ahead, sizeof *ahead, 2), LOPE_OK);
  assert_float_equal(ahead[0].seconds, 0.5, 0);
  assert_float_equal(ahead[1].position.y, 50 - 19.62 / 2, 1e-3);
  assert_int_equal(lope_character_predict(world, faller, 1, NULL, sizeof *ahead, 2), LOPE_BAD_ARGUMENT);
  assert_float_equal(snapshot_of(world, faller).position.y, 50, 0);
  lope_world_destroy(world);
}

static void a_handle_stays_stale_when_its_slot_is_used_again(void **state) {
  (void)state;
  lope_world *world = floored_world("base", NULL);
  lope_character first = spawn(world, (lope_vec3){0, 0, 0}, true), last = first;
  for (int i = 0; i < 5000; i++) { // more than a slot has generations
    assert_int_equal(lope_character_remove(world, last), LOPE_OK);
    last = spawn(world, (lope_vec3){0, 0, 0}, true);
    assert_int_equal(lope_character_set_facing(world, first, 0), LOPE_STALE_HANDLE);
  }
  assert_int_equal(lope_character_remove(world, (lope_character){0}), LOPE_STALE_HANDLE);
  assert_int_equal(lope_character_remove(NULL, last), LOPE_BAD_ARGUMENT);
  lope_world_destroy(world);
}

static void structs_may_be_older_or_newer_than_the_library(void **state) {
  (void)state;
  lope_world *world = floored_world("base", NULL);
  lope_character_def old;
  memset(&old, 0xff, sizeof old);
  lope_character_def_init(&old, offsetof(lope_character_def, rules));
  lope_character character;
  assert_int_equal(lope_character_spawn(world, &old, &character), LOPE_OK);
  assert_int_equal(lope_character_spawn(world, &(lope_character_def){0}, &character), LOPE_BAD_ARGUMENT);
  assert_non_null(strstr(lope_world_error(world)->message, "init"));

  lope_snapshot part = {.facing = 7};
  assert_int_equal(lope_character_snapshot(world, character, &part, offsetof(lope_snapshot, facing)), LOPE_OK);
  assert_true(part.enabled && part.facing == 7);
  struct {
    lope_snapshot known;
    int added;
  } newer = {.added = 7};
  assert_int_equal(lope_character_snapshot(world, character, &newer.known, sizeof newer), LOPE_OK);
  assert_int_equal(newer.added, 0);
  lope_world_destroy(world);
}

static bool step_then_destroy(void *user, lope_world *world, uint64_t tick) {
  *(uint64_t *)user = tick;
  assert_int_equal(lope_world_step(world, 1), LOPE_BUSY);
  if (tick == 3) lope_world_destroy(world);
  return true;
}

static void a_callback_may_destroy_the_world_but_not_step_it(void **state) {
  (void)state;
  ledger book = {0};
  uint64_t last = 0;
  lope_world *world = floored_world("base", &book);
  lope_world_before_tick(world, step_then_destroy, &last);
  assert_int_equal(lope_world_step(world, 10), LOPE_OK);
  assert_int_equal(last, 3);
  assert_int_equal(book.blocks, 0);
}

static void wander(lope_world *world, const lope_character *characters, int count, int ticks) {
  uint64_t jump, sprint;
  assert_int_equal(lope_world_button(world, "jump", &jump), LOPE_OK);
  assert_int_equal(lope_world_button(world, "sprint", &sprint), LOPE_OK);
  for (int tick = 0; tick < ticks; tick++) {
    for (int i = 0; i < count; i++) {
      uint64_t buttons = ((tick + 9 * i) % 100 < 10 ? jump : 0) | (i % 2 ? sprint : 0);
      lope_command command = {.forward = 1, .yaw = (float)i + (float)tick * 0.02f, .buttons = buttons};
      assert_int_equal(lope_character_command(world, characters[i], &command), LOPE_OK);
    }
    assert_int_equal(lope_world_step(world, 1), LOPE_OK);
    while (lope_world_next_event(world)) continue;
  }
}

static void a_steady_tick_allocates_nothing(void **state) {
  (void)state;
  const char *packs[] = {"base", "action_rpg"};
  for (int pack = 0; pack < 2; pack++) {
    ledger book = {0};
    lope_world *world = floored_world(packs[pack], &book);
    lope_character characters[20];
    for (int i = 0; i < 20; i++) {
      add_box(world, (lope_vec3){i - 10, 0, 3 + i % 3}, (lope_vec3){0.8, 0.2 * (i + 1), 0.8});
      characters[i] = spawn(world, (lope_vec3){i - 10, 0, 0}, true);
    }
    wander(world, characters, 20, 600);
    long calls = book.calls;
    wander(world, characters, 20, 600);
    assert_int_equal(book.calls, calls);
    lope_world_destroy(world);
    assert_int_equal(book.blocks, 0);
  }
}

static void reloads_hold_no_more_blocks(void **state) {
  (void)state;
  ledger book = {0};
  lope_world *world = floored_world("base", &book);
  spawn(world, (lope_vec3){0, 0, 0}, true);
  assert_int_equal(lope_world_reload(world), LOPE_OK);
  long blocks = book.blocks;
  for (int i = 0; i < 50; i++) assert_int_equal(lope_world_reload(world), LOPE_OK);
  assert_int_equal(book.blocks, blocks);
  lope_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_step_needs_no_world),
      cmocka_unit_test(locomotion_keeps_a_press_for_the_landing),
      cmocka_unit_test(a_character_waits_for_its_hull),
      cmocka_unit_test(predictions_are_packed_by_the_callers_size),
      cmocka_unit_test(a_handle_stays_stale_when_its_slot_is_used_again),
      cmocka_unit_test(structs_may_be_older_or_newer_than_the_library),
      cmocka_unit_test(a_callback_may_destroy_the_world_but_not_step_it),
      cmocka_unit_test(a_steady_tick_allocates_nothing),
      cmocka_unit_test(reloads_hold_no_more_blocks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
