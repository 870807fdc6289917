// Saves and recordings where a Lua host cannot take them: crafted under a good checksum, and out of memory.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/random.h"
#include "persist/recorder.h"
#include "persist/save.h"

#define OK(call) assert_int_equal(call, LOPE_OK)
#define CAST 6

// Allocations fail while `left` is 0; below 0 there is no end to them.
typedef struct budget {
  long left, calls;
} budget;

static void *rationed(void *user, void *block, size_t size) {
  budget *ration = user;
  if (size == 0) {
    free(block);
    return NULL;
  }
  ration->calls++;
  if (ration->left == 0) return NULL;
  ration->left -= ration->left > 0;
  return realloc(block, size);
}

typedef struct stage {
  budget ration;
  lope_world *world;
  lope_character cast[CAST];
  lope_vec3 corner;
  char path[32];
} stage;

static void add_box(lope_world *world, lope_vec3 center, lope_vec3 size) {
  OK(lope_collider_add_box(world, &(lope_box_def){sizeof(lope_box_def), center, size, {0, 0, 0, 1}, NULL, 0}, NULL));
}

static const lope_vec3 *straight_path(void *user, lope_vec3 from, lope_vec3 to, size_t *count) {
  (void)from;
  *count = 1;
  return memcpy(user, &to, sizeof to);
}

static void send_on_errand(stage *s, lope_character who) {
  lope_destination_def destination;
  lope_destination_def_init(&destination, sizeof destination);
  OK(lope_world_supply_paths(s->world, straight_path, &s->corner));
  OK(lope_object_add(s->world, &(lope_object_def){.struct_size = sizeof(lope_object_def), .position = {25, 0, -9}},
                     &destination.object));
  OK(lope_character_move_to(s->world, who, &destination, NULL));
}

// Catches characters in the middle of a mantle, a ladder, a swim, a dash, a jump and a task.
static int set_up(void **state) {
  stage *s = *state = calloc(1, sizeof *s);
  *s = (stage){.ration.left = -1, .path = "/tmp/lope-XXXXXX"};
  close(mkstemp(s->path));
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.allocator = (lope_allocator){rationed, &s->ration};
  OK(lope_world_create(&def, &s->world, NULL));
  lope_world *world = s->world;
  add_box(world, (lope_vec3){0, -0.5, 0}, (lope_vec3){100, 1, 100});
  add_box(world, (lope_vec3){0, 0.6, -2}, (lope_vec3){3, 1.2, 2.8});
  add_box(world, (lope_vec3){5, 2, -2}, (lope_vec3){3, 4, 3});
  OK(lope_ladder_add(world, &(lope_ladder_def){sizeof(lope_ladder_def), {5, 0, -0.5}, 4, 0, 0.8}, NULL));
  OK(lope_volume_add(world, &(lope_volume_def){sizeof(lope_volume_def), {10, 2, 0}, {3, 4, 9}, .water = true}, NULL));
  for (int i = 0; i < CAST; i++) {
    OK(lope_character_spawn(
        world, &(lope_character_def){sizeof(lope_character_def), {5.0 * i, 0, 0}, 0, NULL, true, true}, &s->cast[i]));
    OK(lope_character_command(world, s->cast[i], &(lope_command){.forward = 1}));
    OK(lope_character_add_tag(world, s->cast[i], "Weapon.Sword", 9));
    OK(lope_character_set_speed_modifier(world, s->cast[i], "slow", 0.9, 9));
  }
  OK(lope_world_step(world, 15));
  OK(lope_character_request(world, s->cast[0], "Movement.Parkour"));
  OK(lope_character_request(world, s->cast[3], "UnusualSkills.SimpleDash"));
  OK(lope_character_request(world, s->cast[4], "Movement.Jump"));
  send_on_errand(s, s->cast[5]);
  OK(lope_world_step(world, 6));
  static const char *const motions[CAST] = {"traversal", "ladder", "swim", "root_motion", "fall", "walk"};
  for (int i = 0; i < CAST; i++) {
    lope_snapshot snapshot;
    OK(lope_character_snapshot(world, s->cast[i], &snapshot, sizeof snapshot));
    assert_string_equal(snapshot.motion, motions[i]);
  }
  return 0;
}

static int tear_down(void **state) {
  stage *s = *state;
  lope_world_destroy(s->world);
  unlink(s->path);
  free(s);
  return 0;
}

static uint64_t hash_of(lope_world *world) {
  uint64_t hash;
  OK(lope_world_hash(world, &hash));
  return hash;
}

static bytes_writer saved(lope_world *world) {
  bytes_writer save = {.memory = &world->memory};
  OK(save_world(world, &save));
  return save;
}

static void check_finite(const character *c, const char *what) {
  const fields_table *table = &fields_tables[FIELDS_OF_CHARACTER];
  for (const fields_field *field = table->list; field < table->list + table->count; field++)
    for (int i = 0; i < field->count; i++)
      if (!isfinite(fields_number(field->type, fields_get(field, c, i))))
        fail_msg("after %s, %s is not finite", what, field->name);
}

// A world that has taken a crafted save must run on.
static void run_on(stage *s, const char *what) {
  for (int tick = 0; tick < 3; tick++) {
    for (int i = 0; i < CAST; i++) {
      lope_animation animation;
      OK(lope_character_animation(s->world, s->cast[i], &animation, sizeof animation));
      if (!isfinite(animation.phase)) fail_msg("after %s, the animation's phase is not finite", what);
    }
    OK(lope_world_step(s->world, 1));
    for (int i = 0; i < CAST; i++)
      check_finite(((world_character *)slots_find(&s->world->characters.table, s->cast[i].id))->record, what);
  }
  while (lope_world_next_event(s->world)) continue;
}

static void no_byte_under_a_good_checksum_does_harm(void **state) {
  stage *s = *state;
  bytes_writer good = saved(s->world), crafted = saved(s->world);
  uint64_t hash = hash_of(s->world), random = 1;
  size_t end = good.size - sizeof(uint32_t), taken = 0;
  for (size_t round = 0; round < end; round++) {
    memcpy(crafted.data, good.data, good.size);
    crafted.data[round] = (unsigned char)random_next(&random);
    size_t other = random_next(&random) % end;
    if (round % 2) crafted.data[other] ^= (unsigned char)(1 << random_next(&random) % 8);
    bytes_patch(&crafted, end, bytes_checksum(0, crafted.data, end), sizeof(uint32_t));
    if (lope_world_restore(s->world, crafted.data, crafted.size)) {
      assert_true(hash_of(s->world) == hash);
      continue;
    }
    taken++;
    run_on(s, "a changed byte");
    OK(lope_world_restore(s->world, good.data, good.size));
  }
  assert_in_range(taken, end / 10, end - end / 10);
  bytes_free(&good);
  bytes_free(&crafted);
}

static uint64_t bits_of(fields_type type, double number) {
  float narrow = (float)number;
  uint64_t bits = 0;
  if (type == FIELDS_F64) memcpy(&bits, &number, sizeof number);
  if (type == FIELDS_F32) bits = fields_get(&(fields_field){.type = FIELDS_F32}, &narrow, 0);
  return type >= FIELDS_F32 ? bits : isfinite(number) ? (uint64_t)(int64_t)fmod(number, 0x1p62) : UINT64_MAX;
}

static void try_value(stage *s, const bytes_writer *good, lope_character who, const fields_field *field, double value) {
  world_character *entry = slots_find(&s->world->characters.table, who.id);
  for (int i = 0; i < field->count; i++) fields_set(field, entry->record, i, bits_of(field->type, value));
  bytes_writer crafted = saved(s->world);
  OK(lope_world_restore(s->world, good->data, good->size));
  lope_status status = lope_world_restore(s->world, crafted.data, crafted.size);
  if (field->type >= FIELDS_F32 && !isfinite(value)) assert_int_equal(status, LOPE_BAD_FILE);
  char what[128];
  (void)snprintf(what, sizeof what, "%s = %g in character %u", field->name, value, who.id);
  if (!status) run_on(s, what);
  OK(lope_world_restore(s->world, good->data, good->size));
  bytes_free(&crafted);
}

static void no_field_at_the_end_of_its_range_does_harm(void **state) {
  stage *s = *state;
  bytes_writer good = saved(s->world);
  const fields_table *table = &fields_tables[FIELDS_OF_CHARACTER];
  for (const fields_field *field = table->list; field < table->list + table->count; field++) {
    // The writer follows these two into the arrays.
    if (field->offset == offsetof(character, timer_count) || field->offset == offsetof(character, input.buffered))
      continue;
    const double values[] = {0, 1, field->low, field->high, 1e-40, 1e-200, NAN};
    for (int who = 0; who < CAST; who++)
      for (size_t i = 0; i < sizeof values / sizeof *values; i++) try_value(s, &good, s->cast[who], field, values[i]);
  }
  bytes_free(&good);
}

static void a_frame_whose_square_is_zero_is_refused(void **state) {
  stage *s = *state;
  world_character *entry = slots_find(&s->world->characters.table, s->cast[0].id);
  entry->record->up.frame = (lope_quat){1e-200, 0, 0, 0};
  bytes_writer crafted = saved(s->world);
  assert_int_equal(lope_world_restore(s->world, crafted.data, crafted.size), LOPE_BAD_FILE);
  bytes_free(&crafted);
}

static void a_restore_that_runs_out_of_memory_changes_nothing(void **state) {
  stage *s = *state;
  bytes_writer whole = saved(s->world), own = {.memory = &s->world->memory};
  OK(save_character(s->world, slots_find(&s->world->characters.table, s->cast[0].id), &own));
  OK(lope_character_set_rules(s->world, s->cast[1], "base"));
  for (int call = 0; call < 3; call++) {
    OK(lope_world_step(s->world, 1));
    uint64_t hash = hash_of(s->world);
    for (long allowed = 0;; allowed++) {
      lope_character spawned;
      s->ration.left = allowed;
      lope_status status = call == 0   ? lope_world_restore(s->world, whole.data, whole.size)
                           : call == 1 ? lope_character_restore(s->world, s->cast[2], own.data, own.size)
                                       : lope_character_spawn_saved(s->world, own.data, own.size, NULL, &spawned);
      s->ration.left = -1;
      if (!status) break;
      assert_int_equal(status, LOPE_OUT_OF_MEMORY);
      assert_true(hash_of(s->world) == hash);
    }
    assert_true(hash_of(s->world) != hash);
  }
  bytes_free(&whole);
  bytes_free(&own);
}

static void a_recording_survives_running_out_of_memory_and_then_needs_none(void **state) {
  stage *s = *state;
  lope_status status = LOPE_OUT_OF_MEMORY;
  for (long allowed = 0; status; allowed++) {
    assert_int_equal(status, LOPE_OUT_OF_MEMORY);
    s->ration.left = allowed;
    status = lope_world_record(s->world, s->path);
    s->ration.left = -1;
  }
  for (int i = 0; i < 3; i++) OK(lope_character_remove(s->world, s->cast[i]));
  OK(lope_world_step(s->world, 120));
  long calls = s->ration.calls;
  OK(lope_world_step(s->world, 60));
  assert_int_equal(s->ration.calls, calls);

  static char large[1 << 20];
  memset(large, 'x', sizeof large - 1);
  s->ration.left = 0;
  OK(lope_character_set_speed_modifier(s->world, s->cast[3], large, 2, 0));
  s->ration.left = -1;
  OK(lope_world_step(s->world, 1));
  assert_int_equal(lope_world_stop_recording(s->world), LOPE_OUT_OF_MEMORY);
  assert_non_null(strstr(s->world->error.message, "ends at tick 201"));
}

static const void *read_writer(void *user, const char *path, size_t *size) {
  (void)path;
  *size = ((bytes_writer *)user)->size;
  return ((bytes_writer *)user)->data;
}

static void seal_frames(bytes_writer *file) {
  uint32_t checksum = 0;
  bytes_reader in = bytes_from(file->data + 12, file->size - 12);
  while (in.left > 0) {
    uint64_t length = bytes_get_fixed(&in, RECORDER_WORD_BYTES);
    bytes_take(&in, RECORDER_WORD_BYTES);
    bytes_reader calls = bytes_take(&in, length), place = bytes_take(&in, RECORDER_WORD_BYTES);
    checksum = bytes_checksum(checksum, calls.data, calls.left);
    if (!in.failed) bytes_patch(file, (size_t)(place.data - file->data), checksum, RECORDER_WORD_BYTES);
  }
}

static lope_status play(bytes_writer *file, budget *ration) {
  lope_replay_def def = {sizeof def, "file", NULL, {rationed, ration}, {read_writer, file}};
  lope_replay *replay;
  lope_status status = lope_replay_open(&def, &replay, NULL);
  for (bool stepped = true; stepped && !status;) status = lope_replay_step(replay, &stepped);
  lope_replay_close(replay);
  return status;
}

static void a_crafted_recording_is_played_or_refused(void **state) {
  (void)state;
  lope_allocator memory = memory_allocator((lope_allocator){0});
  char *good;
  size_t size;
  OK(file_read(&memory, NULL, "tests/compat/recording-1.bin", &good, &size, NULL));
  bytes_writer file = {.memory = &memory};
  bytes_put(&file, good, size);
  uint64_t random = 1;
  int played = 0;
  for (int round = 0; round < 40; round++) {
    memcpy(file.data, good, size);
    // Most of the file is the rules' text and saves, so this looks for where a call is spelt out.
    size_t at = 0;
    while (memcmp(good + at, "character_", 10) != 0 && memcmp(good + at, "collider_", 9) != 0)
      at = random_next(&random) % (size - 64);
    at += 24 + random_next(&random) % 40;
    file.data[at] ^= (unsigned char)(1 << random_next(&random) % 8);
    seal_frames(&file);
    lope_status status = play(&file, &(budget){.left = -1});
    assert_true(status == LOPE_OK || status == LOPE_BAD_FILE || status == LOPE_BAD_RULES);
    played += status == LOPE_OK;
  }
  assert_in_range(played, 1, 39);

  memcpy(file.data, good, size);
  budget whole = {.left = -1};
  OK(play(&file, &whole));
  for (long allowed = 0; allowed < whole.calls; allowed += 1 + allowed / 3)
    assert_int_equal(play(&file, &(budget){.left = allowed}), LOPE_OUT_OF_MEMORY);
  bytes_free(&file);
  free(good);
}

#define ON_STAGE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_STAGE(no_byte_under_a_good_checksum_does_harm),
      ON_STAGE(no_field_at_the_end_of_its_range_does_harm),
      ON_STAGE(a_frame_whose_square_is_zero_is_refused),
      ON_STAGE(a_restore_that_runs_out_of_memory_changes_nothing),
      ON_STAGE(a_recording_survives_running_out_of_memory_and_then_needs_none),
      cmocka_unit_test(a_crafted_recording_is_played_or_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
