// The byte reader and writer, and the checksum.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "base/bytes.h"

static void the_checksum_is_crc_32(void **state) {
  (void)state;
  assert_int_equal(bytes_checksum(0, "123456789", 9), 0xcbf43926);
  assert_int_equal(bytes_checksum(bytes_checksum(0, "1234", 4), "56789", 5), 0xcbf43926);
}

static void values_are_little_endian_and_read_back(void **state) {
  (void)state;
  lope_allocator memory = memory_allocator((lope_allocator){0});
  bytes_writer out = {.memory = &memory};
  bytes_put_count(&out, 300);
  bytes_put_float(&out, 1);
  bytes_put_string(&out, "a");
  bytes_put_string(&out, NULL);
  assert_memory_equal(out.data, "\xac\x02\0\0\x80\x3f\2a\0\0", 10);
  bytes_put_count(&out, UINT64_MAX);

  bytes_reader in = bytes_from(out.data, out.size);
  assert_int_equal(bytes_get_count(&in, 300), 300);
  assert_true(bytes_get_float(&in) == 1);
  assert_string_equal(bytes_get_string(&in), "a");
  assert_null(bytes_get_string(&in));
  assert_true(bytes_get_count(&in, UINT64_MAX) == UINT64_MAX);
  assert_true(in.left == 0 && !in.failed);
  assert_true(bytes_get_double(&in) == 0 && in.failed);
  bytes_free(&out);
}

static void what_is_malformed_fails_the_reader(void **state) {
  (void)state;
  bytes_reader in = bytes_from("\xac\x02", 2);
  assert_true(bytes_get_count(&in, 299) == 0 && in.failed);
  in = bytes_from("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02", 10);
  assert_true(bytes_get_count(&in, UINT64_MAX) == 0 && in.failed);
  in = bytes_from("\2ab", 3);
  assert_true(!bytes_get_string(&in) && in.failed);
  in = bytes_from("\5ab", 3);
  assert_true(bytes_get_block(&in).left == 0 && in.failed);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_checksum_is_crc_32),
      cmocka_unit_test(values_are_little_endian_and_read_back),
      cmocka_unit_test(what_is_malformed_fails_the_reader),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
