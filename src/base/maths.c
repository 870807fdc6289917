// Elementary functions from + - * / and sqrt, which IEEE 754 fixes to the bit: an exact reduction to a small argument,
// then a Taylor series. The compiler must not fuse a multiply with an add.
#include "base/maths.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PI 3.14159265358979323846
#define SERIES(terms, x) series(terms, sizeof(terms) / sizeof(terms)[0], x)

// A number held as the sum of two doubles, for about twice the digits.
typedef struct wide {
  double high, low;
} wide;

// Each list sums to its constant. The leading parts of the short ones end in zeros, so their multiples are exact.
static const double half_pi[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
static const double short_half_pi[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
static const double short_log_2[] = {0x1.62e42fefa2000p-1, 0x1.9ef35793c7673p-41};

static inline double series(const double *terms, size_t count, double x) {
  // Odd and even terms apart, so that the processor can work on both at once. Every list has an even length.
  double square = x * x, even = terms[count - 2], odd = terms[count - 1];
  for (size_t i = count - 2; i > 0; i -= 2) {
    even = even * square + terms[i - 2];
    odd = odd * square + terms[i - 1];
  }
  return even + odd * x;
}

// For |x| below 2^51: the sum has no bits left for a fraction.
static inline double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

// ---- Wide arithmetic

static inline wide exact_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return (wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

static inline wide halves(double a) {
  double scaled = a * (0x1p27 + 1), high = scaled - (scaled - a);
  return (wide){high, a - high};
}

static inline wide exact_product(double a, double b) {
  wide x = halves(a), y = halves(b);
  double product = a * b;
  return (wide){product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

static wide wide_add(wide a, wide b) {
  wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static wide wide_negate(wide a) { return (wide){-a.high, -a.low}; }

static wide wide_multiply(wide a, wide b) {
  wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static wide wide_divide(wide a, wide b) {
  double first = a.high / b.high;
  wide rest = wide_add(a, wide_multiply(b, (wide){-first, 0}));
  return exact_sum(first, rest.high / b.high);
}

// ---- Trigonometry

static const double sine_terms[] = {-1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
                                    -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
static const double cosine_terms[] = {
    1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
    1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000};

// Takes whole quarter turns off a finite `x`, leaving about an eighth of a turn at most. Returns their count modulo 4.
static inline unsigned reduce(double x, double *rest) {
  if (fabs(x) > 1e15) x = fmod(x, 2 * PI);
  double turns = nearest_whole(x * (2 / PI));
  if (fabs(x) < 1e6) {
    *rest = ((x - turns * short_half_pi[0]) - turns * short_half_pi[1]) - turns * short_half_pi[2];
  } else {
    wide left = {x, 0};
    for (int i = 0; i < 3; i++) left = wide_add(left, exact_product(-turns, half_pi[i]));
    *rest = left.high;
  }
  return (unsigned)((uint64_t)(int64_t)turns & 3);
}

void maths_sincos(double x, double *sine, double *cosine) {
  if (x == 0 || !isfinite(x)) {
    *sine = x == 0 ? x : (double)NAN;
    *cosine = x == 0 ? 1 : (double)NAN;
    return;
  }
  double rest;
  unsigned quarter = reduce(x, &rest);
  double square = rest * rest;
  double s = rest + rest * square * SERIES(sine_terms, square);
  double c = 1 - (0.5 * square - square * square * SERIES(cosine_terms, square));
  const double around[] = {s, c, -s, -c, s};
  *sine = around[quarter];
  *cosine = around[quarter + 1];
}

double maths_sin(double x) {
  double sine, cosine;
  maths_sincos(x, &sine, &cosine);
  return sine;
}

double maths_cos(double x) {
  double sine, cosine;
  maths_sincos(x, &sine, &cosine);
  return cosine;
}

double maths_tan(double x) {
  double sine, cosine;
  maths_sincos(x, &sine, &cosine);
  return sine / cosine;
}

// For a slope from 0 to 1: the angle of the eighth below it, and a series for what is left.
static wide slope_angle(double slope) {
  static const wide eighths[] = {{0, 0},
                                 {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                 {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                 {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                 {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                 {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                 {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                 {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                 {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
  static const double terms[] = {-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
  int eighth = (int)(slope * 8);
  double below = eighth / 8.0, rest = (slope - below) / (1 + slope * below), square = rest * rest;
  return wide_add(eighths[eighth], (wide){rest, rest * square * SERIES(terms, square)});
}

double maths_atan2(double y, double x) {
  if (isnan(x) || isnan(y)) return (double)NAN;
  double rise = fabs(y), run = fabs(x);
  bool steep = rise > run;
  wide angle = slope_angle(rise == 0 ? 0 : rise == run ? 1 : steep ? run / rise : rise / run);
  if (steep) angle = wide_add((wide){half_pi[0], half_pi[1]}, wide_negate(angle));
  if (signbit(x)) angle = wide_add((wide){2 * half_pi[0], 2 * half_pi[1]}, wide_negate(angle));
  return copysign(angle.high, y);
}

static double other_side(double x) { return fabs(x) <= 1 ? sqrt((1 - x) * (1 + x)) : (double)NAN; }
double maths_asin(double x) { return maths_atan2(x, other_side(x)); }
double maths_acos(double x) { return maths_atan2(other_side(x), x); }

double maths_wrap_angle(double radians) {
  if (fabs(radians) <= PI) return radians;
  if (!isfinite(radians)) return (double)NAN;
  double rest = fmod(radians, 2 * PI);
  return rest > PI ? rest - 2 * PI : rest < -PI ? rest + 2 * PI : rest;
}

// ---- Exponentials

static double wide_exp(wide x) {
  static const double terms[] = {1.0 / 6,        1.0 / 24,        1.0 / 120,        1.0 / 720,
                                 1.0 / 5040,     1.0 / 40320,     1.0 / 362880,     1.0 / 3628800,
                                 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200};
  if (x.high > 710) return HUGE_VAL;
  if (x.high < -746) return 0;
  double doublings = nearest_whole(x.high / short_log_2[0]);
  wide rest = exact_sum(x.high - doublings * short_log_2[0], x.low - doublings * short_log_2[1]);
  double r = rest.high, square = r * r;
  wide sum = exact_sum(1, r);
  double small = 0.5 * square + (square * r * SERIES(terms, r) + (sum.low + rest.low * sum.high));
  return ldexp(sum.high + small, (int)doublings);
}

double maths_exp(double x) { return isnan(x) ? (double)NAN : wide_exp((wide){x, 0}); }

// For a finite x above 0. With x = m 2^e and s = (m - 1) / (m + 1), log m is 2 (s + s^3 / 3 + s^5 / 5 + ...).
static wide wide_log(double x) {
  static const wide two_thirds = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
  static const double terms[] = {2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11, 2.0 / 13, 2.0 / 15,
                                 2.0 / 17, 2.0 / 19, 2.0 / 21, 2.0 / 23, 2.0 / 25, 2.0 / 27};
  int exponent;
  double mantissa = frexp(x, &exponent);
  if (mantissa * mantissa < 0.5) {
    mantissa *= 2;
    exponent--;
  }
  wide s = wide_divide((wide){mantissa - 1, 0}, exact_sum(mantissa, 1)), square = wide_multiply(s, s);
  wide factor = wide_add(two_thirds, (wide){square.high * SERIES(terms, square.high), 0});
  wide sum = wide_add((wide){2 * s.high, 2 * s.low}, wide_multiply(wide_multiply(s, square), factor));
  return wide_add(exact_sum(exponent * short_log_2[0], exponent * short_log_2[1]), sum);
}

static bool has_finite_log(double x) { return x > 0 && x < HUGE_VAL; }

double maths_log(double x) {
  if (has_finite_log(x)) return wide_log(x).high;
  return x == 0 ? -HUGE_VAL : x > 0 ? HUGE_VAL : (double)NAN;
}

double maths_log_base(double x, double base) {
  if (!has_finite_log(x) || !has_finite_log(base) || base == 1) return maths_log(x) / maths_log(base);
  return wide_divide(wide_log(x), wide_log(base)).high;
}

// By repeated squaring of the mantissa, which for these powers stays far from underflow.
#define MOST_MULTIPLIED 512
static double whole_power(double x, int power) {
  int exponent;
  wide factor = {frexp(x, &exponent), 0}, product = {1, 0};
  for (int left = power < 0 ? -power : power; left; left /= 2) {
    if (left % 2) product = wide_multiply(product, factor);
    if (left > 1) factor = wide_multiply(factor, factor);
  }
  if (power < 0) product = wide_divide((wide){1, 0}, product);
  return ldexp(product.high, exponent * power);
}

static double positive_power(double x, double y) {
  if (x == 1) return 1;
  if (!has_finite_log(x) || fabs(y) > 0x1p64) return (x > 1) == (y > 0) ? HUGE_VAL : 0;
  if (y == 0.5) return sqrt(x);
  if (fabs(y) <= MOST_MULTIPLIED && y == floor(y)) return whole_power(x, (int)y);
  return wide_exp(wide_multiply(wide_log(x), (wide){y, 0}));
}

double maths_pow(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (isnan(x) || isnan(y)) return (double)NAN;
  if (y == 2) return x * x;
  if (!signbit(x)) return positive_power(x, y);
  if (y != floor(y) && has_finite_log(-x)) return (double)NAN;
  bool odd = isfinite(y) && fabs(fmod(y, 2)) == 1;
  return odd ? -positive_power(-x, y) : positive_power(-x, y);
}
