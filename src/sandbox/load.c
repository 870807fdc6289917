// Turns source text into a function, and names the character that was pasted in where that is why it cannot.
#include <stdio.h>
#include <string.h>

#include "base/encoding.h"
#include "base/lookalikes.h"
#include "sandbox/state.h"

#define SOURCE_BYTE_WORK 2

typedef struct reader {
  const char *bytes;
  size_t size, asked;
} reader;

static const char *read_byte(lua_State *L, void *user, size_t *size) {
  (void)L;
  reader *source = user;
  *size = source->asked++ < source->size;
  return *size ? source->bytes + source->asked - 1 : NULL;
}

// The last byte that Lua takes before its syntax error. It has looked at one more.
static size_t place_of_error(lua_State *L, const char *bytes, size_t size) {
  reader source = {bytes, size, 0};
  lua_load(L, read_byte, &source, "", "t");
  lua_pop(L, 1);
  return source.asked < 2 ? 0 : source.asked - 2 < size ? source.asked - 2 : size - 1;
}

typedef struct source_line {
  int number;
  size_t start;
} source_line;

static source_line line_at(const char *bytes, size_t place) {
  source_line line = {1, 0};
  for (size_t i = 0; i < place; i++)
    if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) line = (source_line){line.number + 1, i + 1};
  return line;
}

// Lua shows a byte that it cannot read as '<\194>'.
static bool blames_byte(const char *message, unsigned char byte) {
  char ending[16];
  size_t length = (size_t)snprintf(ending, sizeof ending, "'<\\%d>'", byte), whole = strlen(message);
  return byte >= 0x80 && whole >= length && strcmp(message + whole - length, ending) == 0;
}

// May push a better message than the syntax error on top.
static void explain(lua_State *L, const char *path, const char *bytes, size_t size) {
  const char *message = lua_tostring(L, -1);
  size_t place = place_of_error(L, bytes, size);
  source_line line = line_at(bytes, place);
  char cause[256];
  text out = text_in(cause, sizeof cause);
  if (blames_byte(message, (unsigned char)bytes[place])) {
    int column = 1;
    for (size_t i = line.start; i < place; i += lookalike_at(bytes + i, size - i).length) column++;
    lookalike_explain(&out, lookalike_at(bytes + place, size - place));
    lua_pushfstring(L, "%s:%d: column %d has %s", path, line.number, column, cause);
    return;
  }
  // A curly quote that was meant to close a string becomes part of it, and the error comes later in the line.
  lookalike quote = lookalike_find(bytes + line.start, place + 1 - line.start, LOOKALIKE_QUOTE);
  lookalike_explain(&out, quote);
  if (quote.kind) lua_pushfstring(L, "%s; this line has %s", message, cause);
}

void sandbox_load(lua_State *L, const char *path, const char *bytes, size_t size, bool internal) {
  size_t skipped = encoding_mark_size(bytes, size);
  if (size > skipped && bytes[skipped] == LUA_SIGNATURE[0]) {
    bool compiled = size - skipped > 1 && bytes[skipped + 1] == LUA_SIGNATURE[1];
    lua_pushfstring(L, "%s:1: %s, and a pack must be source text", path,
                    compiled ? "this is bytecode" : "this starts with a terminal's escape code");
    lua_error(L);
  }
  sandbox_charge(L, (int64_t)size / SOURCE_BYTE_WORK);
  const char *chunk_name = lua_pushfstring(L, "%c%s", internal ? '=' : '@', path);
  sandbox_note_path(L, chunk_name);
  int status = luaL_loadbufferx(L, size ? bytes + skipped : "", size - skipped, chunk_name, "t");
  if (status == LUA_ERRSYNTAX) explain(L, path, bytes + skipped, size - skipped);
  if (status != LUA_OK) lua_error(L);
  lua_remove(L, -2);
}
