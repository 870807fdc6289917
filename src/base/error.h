// Messages: errors for the caller, and text built up in a fixed buffer.
#ifndef LOPE_BASE_ERROR_H
#define LOPE_BASE_ERROR_H

#include "lope.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define ERROR_FORMAT(position) __attribute__((format(gnu_printf, position, (position) + 1)))
#elif defined(__GNUC__)
#define ERROR_FORMAT(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define ERROR_FORMAT(position)
#endif

// Fills `error`, which may be NULL, and returns `status`.
lope_status error_set(lope_error *error, lope_status status, const char *format, ...) ERROR_FORMAT(3);

static inline lope_status error_no_memory(lope_error *error) {
  error_set(error, LOPE_OUT_OF_MEMORY, "out of memory");
  return LOPE_OUT_OF_MEMORY;
}

// Text that ends in "..." where it outgrew its buffer.
typedef struct text {
  char *bytes;
  size_t length, capacity;
} text;

text text_in(char *buffer, size_t capacity);

// Empties the error's message, to be written anew.
static inline text error_text(lope_error *error) { return text_in(error->message, sizeof error->message); }

// Does nothing when `out` is NULL, so that one function can both decide and explain.
void text_add(text *out, const char *format, ...) ERROR_FORMAT(2);

// The same for a plain string, and quick enough for a tick.
void text_put(text *out, const char *string);

#endif
