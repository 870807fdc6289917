// What characters and colliders cost in memory, counted at the allocator.
#include <setjmp.h>
#include <stdarg.h>

#include "support/meter.h"

#include <cmocka.h>

#define LIMIT_BYTES 2048

static void a_character_takes_under_2_kb(void **state) {
  (void)state;
  assert_in_range((size_t)meter_character_bytes(false, 100, 20000), 1, LIMIT_BYTES - 1);
}

static void a_solid_character_takes_under_2_kb(void **state) {
  (void)state;
  assert_in_range((size_t)meter_character_bytes(true, 100, 20000), 1, LIMIT_BYTES - 1);
}

static void a_removed_character_gives_its_memory_back(void **state) {
  (void)state;
  meter count = {0};
  lope_world *world = meter_world(&count);
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  def.solid = true;
  size_t after_first = 0;
  for (int i = 0; i < 100; i++) {
    lope_character handle;
    assert_int_equal(lope_character_spawn(world, &def, &handle), LOPE_OK);
    assert_int_equal(lope_character_remove(world, handle), LOPE_OK);
    if (i == 0) after_first = count.bytes;
  }
  assert_int_equal(count.bytes, after_first);
  lope_world_destroy(world);
  assert_int_equal(count.bytes, 0);
}

static void an_instance_takes_under_400_bytes(void **state) {
  (void)state;
  assert_in_range((size_t)meter_instance_bytes(100000), 1, 399);
}

static void a_sample_of_terrain_takes_under_12_bytes(void **state) {
  (void)state;
  assert_in_range((size_t)meter_sample_bytes(257), 1, 11);
}

static void a_cell_takes_under_2_bytes(void **state) {
  (void)state;
  assert_int_equal((size_t)meter_cell_bytes(48), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_character_takes_under_2_kb),
                                     cmocka_unit_test(a_solid_character_takes_under_2_kb),
                                     cmocka_unit_test(a_removed_character_gives_its_memory_back),
                                     cmocka_unit_test(an_instance_takes_under_400_bytes),
                                     cmocka_unit_test(a_sample_of_terrain_takes_under_12_bytes),
                                     cmocka_unit_test(a_cell_takes_under_2_bytes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
