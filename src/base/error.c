// Messages: errors for the caller, and text built up in a fixed buffer.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void add(text *out, const char *format, va_list arguments) {
  size_t room = out->capacity - out->length;
  int written = vsnprintf(out->bytes + out->length, room, format, arguments);
  if (written < 0) return;
  if ((size_t)written < room) {
    out->length += (size_t)written;
    return;
  }
  out->length = out->capacity - 1;
  if (out->capacity > sizeof "...") memcpy(out->bytes + out->capacity - sizeof "...", "...", sizeof "...");
}

text text_in(char *buffer, size_t capacity) {
  buffer[0] = '\0';
  return (text){buffer, 0, capacity};
}

void text_add(text *out, const char *format, ...) {
  if (!out) return;
  va_list arguments;
  va_start(arguments, format);
  add(out, format, arguments);
  va_end(arguments);
}

void text_put(text *out, const char *string) {
  size_t length = strlen(string);
  if (!out || out->length + length >= out->capacity) {
    text_add(out, "%s", string);
    return;
  }
  memcpy(out->bytes + out->length, string, length + 1);
  out->length += length;
}

lope_status error_set(lope_error *error, lope_status status, const char *format, ...) {
  if (!error) return status;
  // Built aside, because an argument may be the old message.
  char message[sizeof error->message];
  text out = text_in(message, sizeof message);
  va_list arguments;
  va_start(arguments, format);
  add(&out, format, arguments);
  va_end(arguments);
  memcpy(error->message, message, out.length + 1);
  error->status = status;
  return status;
}
