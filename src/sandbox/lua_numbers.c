// C libraries agree on decimal digits. They differ on NaN, whose sign is also the processor's choice, and on `%a`.
#include "sandbox/lua_numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

#define FRACTION_DIGITS 13 // of a double, in hexadecimal
#define ITEM_BYTES 120     // Lua allows a width and a precision of two digits

// "1.8p+1" for 3. A negative precision gives as many digits as it takes, and a tie rounds to even.
static void add_hexadecimal(text *out, double magnitude, int precision, bool with_point) {
  int exponent, digits = precision < 0 || precision > FRACTION_DIGITS ? FRACTION_DIGITS : precision;
  uint64_t bits = (uint64_t)nearbyint(ldexp(frexp(magnitude, &exponent), 4 * digits + 1));
  for (; precision < 0 && digits > 0 && bits % 16 == 0; digits--) bits /= 16;
  text_add(out, "%x%s", (unsigned)(bits >> 4 * digits), digits > 0 || with_point ? "." : "");
  for (int i = 1; i <= digits || i <= precision; i++)
    text_add(out, "%x", i <= digits ? (unsigned)(bits >> 4 * (digits - i) & 15) : 0);
  text_add(out, "p%+d", magnitude == 0 ? 0 : exponent - 1);
}

static int format_hexadecimal(char *out, size_t size, const char *format, double number) {
  size_t flags = strspn(format, "%-+ #0");
  char *rest, digits[ITEM_BYTES], item[ITEM_BYTES];
  int width = (int)strtol(format + flags, &rest, 10), precision = *rest == '.' ? (int)strtol(rest + 1, NULL, 10) : -1;
  text body = text_in(digits, sizeof digits), whole = text_in(item, sizeof item);
  add_hexadecimal(&body, fabs(number), precision, memchr(format, '#', flags));
  const char *sign = signbit(number) ? "-" : memchr(format, '+', flags) ? "+" : memchr(format, ' ', flags) ? " " : "";
  bool to_left = memchr(format, '-', flags), with_zeros = !to_left && memchr(format, '0', flags);
  text_add(&whole, "%s0x", sign);
  while (with_zeros && whole.length + body.length < (size_t)width) text_add(&whole, "0");
  text_add(&whole, "%s", digits);
  for (char *at = item; strchr(format, 'A') && *at; at++) *at = (char)toupper(*at);
  return snprintf(out, size, "%*s", to_left ? -width : width, item);
}

static int format_float(char *out, size_t size, const char *format, double number) {
  if (strpbrk(format, "aA") && isfinite(number)) return format_hexadecimal(out, size, format, number);
  return snprintf(out, size, format, isnan(number) ? copysign(number, 1) : number);
}

int sandbox_format(char *out, size_t size, const char *format, ...) {
  va_list value;
  va_start(value, format);
  int length = strpbrk(format, "aAeEfgG") ? format_float(out, size, format, va_arg(value, double))
                                          : vsnprintf(out, size, format, value);
  va_end(value);
  return length;
}
