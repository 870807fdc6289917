// A word of a text file: its value as a number, and how a message shows it.
#include "import/token.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEPT_DIGITS 40  // a double holds 17
#define EXACT_DIGITS 15 // so many always make an exact double
#define EXACT_POWER 22  // as do the powers of ten up to this one
#define HUGE_EXPONENT 100000000

// The number `digits` x 10 ^ `exponent`.
typedef struct decimal {
  char digits[KEPT_DIGITS + sizeof "e-9223372036854775808"];
  size_t count;
  long long exponent;
} decimal;

bool token_is(token word, const char *text) {
  return strlen(text) == word.length && !memcmp(word.start, text, word.length);
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool take_minus(const char **at, const char *end) {
  return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

static bool take_digits(const char **at, const char *end, bool fraction, decimal *number) {
  const char *start = *at;
  for (; *at < end && is_digit(**at); ++*at) {
    number->exponent -= fraction;
    if (number->count == KEPT_DIGITS)
      number->exponent++;
    else if (number->count > 0 || **at != '0')
      number->digits[number->count++] = **at;
  }
  return *at > start;
}

static bool take_exponent(const char **at, const char *end, decimal *number) {
  if (*at == end || (**at != 'e' && **at != 'E')) return true;
  ++*at;
  bool negative = take_minus(at, end);
  const char *start = *at;
  long long exponent = 0;
  for (; *at < end && is_digit(**at); ++*at)
    if (exponent < HUGE_EXPONENT) exponent = exponent * 10 + (**at - '0');
  number->exponent += negative ? -exponent : exponent;
  return *at > start;
}

static double to_double(decimal *number) {
  if (number->count == 0) return 0;
  if (number->count <= EXACT_DIGITS && llabs(number->exponent) <= EXACT_POWER) {
    double whole = 0, power = 1;
    for (size_t i = 0; i < number->count; i++) whole = whole * 10 + (number->digits[i] - '0');
    for (long long i = llabs(number->exponent); i > 0; i--) power *= 10;
    return number->exponent < 0 ? whole / power : whole * power;
  }
  // strtod takes its decimal separator from the locale, so it gets a number that has none.
  snprintf(number->digits + number->count, sizeof number->digits - number->count, "e%lld", number->exponent);
  return strtod(number->digits, NULL);
}

bool token_number(token word, char point, double *number) {
  const char *at = word.start, *end = at + word.length;
  decimal parts = {0};
  bool negative = take_minus(&at, end);
  bool has_digits = take_digits(&at, end, false, &parts);
  if (at < end && *at == point) {
    at++;
    has_digits |= take_digits(&at, end, true, &parts);
  }
  if (!has_digits || !take_exponent(&at, end, &parts) || at != end) return false;
  *number = negative ? 0 - to_double(&parts) : to_double(&parts);
  return isfinite(*number);
}

int token_hex_digit(char digit) {
  if (is_digit(digit)) return digit - '0';
  int lower = digit | 0x20;
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

token_excerpt token_show(token word) {
  token_excerpt excerpt = {0};
  size_t room = sizeof excerpt.text - sizeof "...";
  for (size_t i = 0; i < word.length && i < room; i++)
    excerpt.text[i] = (char)(word.start[i] >= ' ' && word.start[i] <= '~' ? word.start[i] : '?');
  if (word.length > room) memcpy(excerpt.text + room, "...", sizeof "...");
  return excerpt;
}

static bool is_blank(unsigned char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

bool token_decode_base64(unsigned char *bytes, size_t *size) {
  size_t length = 0, end = *size;
  while (end > 0 && (bytes[end - 1] == '=' || is_blank(bytes[end - 1]))) end--;
  uint32_t bits = 0, bit_count = 0;
  for (size_t i = 0; i < end; i++) {
    if (is_blank(bytes[i])) continue;
    int digit = base64_digit((char)bytes[i]);
    if (digit < 0) return false;
    bits = (bits & 0xFFFF) << 6 | (uint32_t)digit;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes[length++] = (unsigned char)(bits >> bit_count);
  }
  *size = length;
  return true;
}
