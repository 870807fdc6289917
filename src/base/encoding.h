// Text files as editors save them, turned into UTF-8.
#ifndef LOPE_BASE_ENCODING_H
#define LOPE_BASE_ENCODING_H

#include "lope.h"

#define ENCODING_UTF8_MARK "\xEF\xBB\xBF"

// The size of the UTF-8 byte-order mark that the bytes start with, or 0.
size_t encoding_mark_size(const char *bytes, size_t size);

// Only A to Z change, whatever the locale.
static inline char encoding_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

// Takes a block from `file_read`. Drops a UTF-8 byte-order mark, replaces the block if it is UTF-16 (with a mark, or
// starting with two ASCII characters), and leaves anything else. A NUL still follows the text. UTF-32 and damaged
// UTF-16 are LOPE_BAD_FILE. On failure the block is as it was, and still the caller's to free.
lope_status encoding_to_utf8(const lope_allocator *memory, const char *path, char **bytes, size_t *size,
                             lope_error *error);

// Writes a code point as 1 to 4 bytes, and returns how many.
size_t encoding_put_utf8(char *out, uint32_t code);

// Turns `code` into the code point that it makes with `low`, if the two are a UTF-16 surrogate pair.
bool encoding_join_surrogates(uint32_t *code, uint32_t low);

#endif
