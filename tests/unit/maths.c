// The deterministic elementary functions, against the C library's and against arithmetic.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/maths.h"

#define PI 3.14159265358979323846
#define SAMPLES 20000
#define MOST_ULP 4

static double uniform(uint64_t *seed, double low, double high) {
  *seed = *seed * 6364136223846793005u + 1442695040888963407u;
  return low + (high - low) * ((double)(*seed >> 11) * 0x1p-53);
}

static void expect_near(const char *name, double x, double y, double got, double wanted) {
  if (isnan(got) && isnan(wanted)) return;
  if (got == wanted && !signbit(got) == !signbit(wanted)) return;
  double ulp = nextafter(fabs(wanted), HUGE_VAL) - fabs(wanted);
  if (got == wanted || !(fabs(got - wanted) <= MOST_ULP * ulp))
    fail_msg("%s(%a, %a) is %a, not %a", name, x, y, got, wanted);
}

static void compare_all(double x, double y) {
  if (!(fabs(x) > 1e15) || isinf(x)) {
    expect_near("sin", x, 0, maths_sin(x), sin(x));
    expect_near("cos", x, 0, maths_cos(x), cos(x));
    expect_near("tan", x, 0, maths_tan(x), tan(x));
  }
  expect_near("asin", x, 0, maths_asin(x), asin(x));
  expect_near("acos", x, 0, maths_acos(x), acos(x));
  expect_near("exp", x, 0, maths_exp(x), exp(x));
  expect_near("log", x, 0, maths_log(x), log(x));
  expect_near("log10", x, 0, maths_log_base(x, 10), log10(x));
  expect_near("atan2", x, y, maths_atan2(x, y), atan2(x, y));
  expect_near("pow", x, y, maths_pow(x, y), pow(x, y));
  expect_near("pow", x, floor(y), maths_pow(x, floor(y)), pow(x, floor(y)));
}

static void agrees_with_the_c_library_at_every_scale(void **state) {
  (void)state;
  static const double ranges[][2] = {{1e-8, 30}, {1, 1},    {2, 1500},  {7, 7},
                                     {750, 100}, {2e6, 40}, {1e15, 20}, {1e300, 1}};
  uint64_t seed = 1;
  for (size_t r = 0; r < sizeof ranges / sizeof *ranges; r++)
    for (int i = 0; i < SAMPLES; i++) {
      double x = uniform(&seed, -ranges[r][0], ranges[r][0]);
      compare_all(x, uniform(&seed, -ranges[r][1], ranges[r][1]));
    }
  for (int quarter = -2000; quarter <= 2000; quarter++) compare_all(quarter * (PI / 2), 1);
}

static void agrees_with_the_c_library_on_special_values(void **state) {
  (void)state;
  static const double values[] = {0, 0.5, 1, 2, 3, 513, 0x1p-1074, 1e-300, 0x1p53, 1e308, HUGE_VAL, (double)NAN};
  const size_t count = sizeof values / sizeof *values;
  for (size_t i = 0; i < 2 * count; i++)
    for (size_t j = 0; j < 2 * count; j++)
      compare_all(i % 2 ? -values[i / 2] : values[i / 2], j % 2 ? -values[j / 2] : values[j / 2]);
}

static void is_exact_where_arithmetic_is(void **state) {
  (void)state;
  assert_true(maths_sin(0) == 0 && maths_cos(0) == 1 && maths_sin(PI / 2) == 1 && maths_cos(PI) == -1);
  assert_true(maths_atan2(1, 1) == PI / 4 && maths_atan2(0, -1) == PI && maths_asin(1) == PI / 2);
  assert_true(maths_acos(1) == 0 && maths_exp(0) == 1 && maths_log(1) == 0 && maths_log(maths_exp(1)) == 1);
  assert_true(maths_pow(10, -2) == 0.01 && maths_pow(-3, 3) == -27 && maths_pow(1.1, 2) == 1.1 * 1.1);
  assert_true(maths_pow(2, 0.5) == sqrt(2) && maths_pow(16, 0.25) == 2 && maths_pow(9, 1.5) == 27);
  for (int n = -1074; n <= 1023; n++)
    assert_true(maths_pow(2, n) == ldexp(1, n) && maths_log_base(ldexp(1, n), 2) == n);
  double power = 1;
  for (int n = 0; n <= 22; n++, power *= 10) assert_true(maths_pow(10, n) == power && maths_log_base(power, 10) == n);
}

static void wraps_an_angle_and_keeps_its_direction(void **state) {
  (void)state;
  assert_true(maths_wrap_angle(PI) == PI && maths_wrap_angle(-1) == -1 && maths_wrap_angle(2 * PI) == 0);
  assert_true(fabs(maths_wrap_angle(1e300)) <= PI && fabs(maths_sin(1e300)) <= 1);
  uint64_t seed = 2;
  for (int i = 0; i < SAMPLES; i++) {
    double angle = uniform(&seed, -1000, 1000), wrapped = maths_wrap_angle(angle);
    assert_true(fabs(wrapped) <= PI && fabs(sin(wrapped) - sin(angle)) + fabs(cos(wrapped) - cos(angle)) < 1e-12);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agrees_with_the_c_library_at_every_scale),
      cmocka_unit_test(agrees_with_the_c_library_on_special_values),
      cmocka_unit_test(is_exact_where_arithmetic_is),
      cmocka_unit_test(wraps_an_angle_and_keeps_its_direction),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
