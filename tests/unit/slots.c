// The table of items behind ids.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "base/random.h"
#include "base/slots.h"

#define ITEMS 13000

static uint32_t lowest_free(const slots *table) {
  uint32_t index = 0;
  while (index < table->end && slots_at(table, index)) index++;
  return index;
}

static void an_item_takes_the_lowest_free_slot_after_any_removals(void **state) {
  (void)state;
  lope_allocator memory = memory_allocator((lope_allocator){0});
  slots table = {.memory = &memory, .item_size = 1};
  uint64_t random = 1;
  for (int i = 0; i < ITEMS; i++) assert_non_null(slots_add(&table, &(uint32_t){0}));
  for (int round = 0; round < 1000; round++) {
    for (uint64_t left = random_next(&random) % 4; left > 0; left--)
      slots_remove(&table, table.entries[random_next(&random) % table.end].id);
    for (uint64_t left = random_next(&random) % 4; left > 0; left--) {
      uint32_t expected = lowest_free(&table), id = 0;
      assert_non_null(slots_add(&table, &id));
      assert_int_equal(slots_index(id), expected);
    }
  }
  slots_free(&table);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(an_item_takes_the_lowest_free_slot_after_any_removals)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
