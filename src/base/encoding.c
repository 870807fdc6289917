// Text files as editors save them, turned into UTF-8.
#include "base/encoding.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"

#include <errno.h>
#include <string.h>

#define BYTE_ORDER_MARK 0xFEFFu
#define HIGH_SURROGATES 0xD800u
#define LOW_SURROGATES 0xDC00u
#define SURROGATE_MASK 0xFC00u
#define UTF8_BYTES_PER_UNIT 3 // at the most

static uint32_t unit_at(const char *bytes, size_t index, bool big_endian) {
  const unsigned char *pair = (const unsigned char *)bytes + 2 * index;
  return (uint32_t)pair[!big_endian] << 8 | pair[big_endian];
}

static bool is_ascii(uint32_t unit) { return unit > 0 && unit < 0x80; }

static bool is_utf16(const char *bytes, size_t size, bool big_endian) {
  if (size >= 2 && unit_at(bytes, 0, big_endian) == BYTE_ORDER_MARK) return true;
  return size >= 4 && is_ascii(unit_at(bytes, 0, big_endian)) && is_ascii(unit_at(bytes, 1, big_endian));
}

bool encoding_join_surrogates(uint32_t *code, uint32_t low) {
  if ((*code & SURROGATE_MASK) != HIGH_SURROGATES || (low & SURROGATE_MASK) != LOW_SURROGATES) return false;
  *code = 0x10000 + ((*code - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
  return true;
}

size_t encoding_put_utf8(char *out, uint32_t code) {
  static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
  size_t trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  for (size_t i = trailing; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
  out[0] = (char)(leads[trailing] | code);
  return trailing + 1;
}

static lope_status cannot_convert(const char *path, int cause, const char *good, size_t length, lope_error *error) {
  if (cause == ENOMEM) return error_no_memory(error);
  if (cause != EILSEQ)
    return error_set(error, LOPE_BAD_FILE, "%s: this system cannot read UTF-16; save it as UTF-8", path);
  size_t line = 1;
  for (size_t i = 0; i < length; i++) line += good[i] == '\n';
  return error_set(error, LOPE_BAD_FILE, "%s:%zu: the UTF-16 text is damaged or cut off in the middle of a character",
                   path, line);
}

static lope_status from_utf16(const lope_allocator *memory, const char *path, bool big_endian, char **bytes,
                              size_t *size, lope_error *error) {
  char *out = memory_new(memory, *size / 2 + 1, UTF8_BYTES_PER_UNIT);
  if (!out) return error_no_memory(error);
  size_t mark = unit_at(*bytes, 0, big_endian) == BYTE_ORDER_MARK ? 2 : 0, length = *size / 2 * UTF8_BYTES_PER_UNIT;
  int cause = os_utf16_to_utf8(*bytes + mark, *size - mark, big_endian, out, &length);
  if (cause) {
    lope_status status = cannot_convert(path, cause, out, length, error);
    memory_free(memory, out);
    return status;
  }
  memory_free(memory, *bytes);
  *bytes = out;
  *size = length;
  return LOPE_OK;
}

size_t encoding_mark_size(const char *bytes, size_t size) {
  size_t mark = strlen(ENCODING_UTF8_MARK);
  return size >= mark && !memcmp(bytes, ENCODING_UTF8_MARK, mark) ? mark : 0;
}

lope_status encoding_to_utf8(const lope_allocator *memory, const char *path, char **bytes, size_t *size,
                             lope_error *error) {
  if (*size >= 4 && (!memcmp(*bytes, "\xFF\xFE\0\0", 4) || !memcmp(*bytes, "\0\0\xFE\xFF", 4)))
    return error_set(error, LOPE_BAD_FILE, "%s: the text is UTF-32; save it as UTF-8", path);
  if (is_utf16(*bytes, *size, false)) return from_utf16(memory, path, false, bytes, size, error);
  if (is_utf16(*bytes, *size, true)) return from_utf16(memory, path, true, bytes, size, error);
  size_t mark = encoding_mark_size(*bytes, *size);
  if (mark) {
    *size -= mark;
    memmove(*bytes, *bytes + mark, *size + 1);
  }
  return LOPE_OK;
}
