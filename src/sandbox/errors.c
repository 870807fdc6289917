// What an error in a pack says: its file and line, its cause and, in a tick, the calls that led there.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "sandbox/library/library.h"

#define MOST_TRACED_CALLS 12
#define MOST_SEARCHED_CALLS 64
#define MESSAGE_WORK 500
#define NAME_COMPARISON_WORK 200

// A pack's chunks are named "@path", and the library's own "=path".
static bool in_pack(const lua_Debug *frame) { return frame->source[0] == '@'; }

static bool add_place(lua_State *L, text *out) {
  lua_Debug frame;
  for (int level = 0; level < MOST_SEARCHED_CALLS && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (!in_pack(&frame)) continue;
    text_add(out, "%s:%d", frame.source + 1, frame.currentline);
    return true;
  }
  return false;
}

// Whether the first line holds ":12:".
static bool has_place(const char *message) {
  for (const char *at = message; *at && *at != '\n'; at++) {
    size_t digits = *at == ':' ? strspn(at + 1, "0123456789") : 0;
    if (digits > 0 && at[1 + digits] == ':') return true;
  }
  return false;
}

static void add_traceback(lua_State *L, const char *label, text *out) {
  text_add(out, "\nstack traceback:");
  lua_Debug frame, caller;
  int level = 0;
  for (; level < MOST_TRACED_CALLS && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sln", &frame);
    if (frame.currentline < 0) continue;
    text_add(out, "\n\t%s:%d: in ", frame.source + 1, frame.currentline);
    if (!lua_getstack(L, level + 1, &caller))
      text_add(out, "%s", label);
    else if (frame.name)
      text_add(out, "function '%s'", frame.name);
    else
      text_add(out, "the function from line %d", frame.linedefined);
  }
  if (lua_getstack(L, level, &frame)) text_add(out, "\n\t...");
}

void sandbox_describe(sandbox *box, const char *cause) {
  text out = text_in(box->message, sizeof box->message);
  if (!has_place(cause) && add_place(box->L, &out)) text_add(&out, ": ");
  if (box->frame) {
    text_add(&out, "%.1200s (in %s)", cause, box->frame->function->label);
    add_traceback(box->L, box->frame->function->label, &out);
  } else {
    text_add(&out, "%s", cause);
  }
  box->described = true;
}

// ---- Lua cuts a long path down to "..." and its end

#define KEPT_PATH_LENGTH (LUA_IDSIZE - sizeof "...")

void sandbox_note_path(lua_State *L, const char *chunk_name) {
  if (strlen(chunk_name) <= LUA_IDSIZE) return;
  lua_rawgeti(L, LUA_REGISTRYINDEX, sandbox_of(L)->long_paths);
  lua_pushstring(L, chunk_name + 1);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

static const char *path_ending_in(lua_State *L, const char *end) {
  const char *found = NULL;
  lua_rawgeti(L, LUA_REGISTRYINDEX, sandbox_of(L)->long_paths);
  for (lua_Integer i = (lua_Integer)lua_rawlen(L, -1); i > 0 && !found; i--) {
    lua_rawgeti(L, -1, i);
    const char *path = lua_tostring(L, -1);
    if (strncmp(path + strlen(path) - KEPT_PATH_LENGTH, end, KEPT_PATH_LENGTH) == 0) found = path;
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return found;
}

static void add_with_whole_paths(lua_State *L, const char *message, text *out) {
  for (const char *dots; out->length + 1 < out->capacity && (dots = strstr(message, "..."));) {
    const char *path = path_ending_in(L, dots + 3);
    text_add(out, "%.*s%s", (int)(dots - message), message, path ? path : ".");
    message = path ? dots + 3 + KEPT_PATH_LENGTH : dots + 1;
  }
  text_add(out, "%s", message);
}

// ---- Handling

int sandbox_handle_error(lua_State *L) {
  sandbox *box = sandbox_of(L);
  if (box->stopped) {
    if (!box->described) sandbox_describe(box, box->stopped);
    return 1;
  }
  box->work_left -= MESSAGE_WORK;
  char cause[sizeof box->message];
  text out = text_in(cause, sizeof cause);
  if (!lua_isstring(L, 1) && luaL_getmetafield(L, 1, "__tostring") == LUA_TNIL) text_add(&out, "error raised with a ");
  add_with_whole_paths(L, library_push_text(L, 1, NULL), &out);
  sandbox_describe(box, cause);
  return 1;
}

void sandbox_finish_message(sandbox *box, int status) {
  if (box->described && (box->stopped || status == LUA_ERRRUN)) return;
  // The stack has gone, so the nearest thing to a line is where the function begins.
  text out = text_in(box->message, sizeof box->message);
  if (box->frame) {
    lua_Debug function;
    lua_rawgeti(box->L, LUA_REGISTRYINDEX, box->frame->function->reference);
    lua_getinfo(box->L, ">S", &function);
    text_add(&out, "%s:%d: ", function.source + 1, function.linedefined);
  }
  const char *cause = status == LUA_ERRMEM ? "out of memory" : "stack overflow";
  if (status == LUA_OK && box->frame) cause = box->frame->function->vector_refusal;
  text_add(&out, "%s", box->stopped ? box->stopped : cause);
  if (box->frame) text_add(&out, " (in %s)", box->frame->function->label);
}

// ---- Raising

int sandbox_push_place(lua_State *L) {
  char place[sizeof((lope_error *)0)->message];
  text out = text_in(place, sizeof place);
  lua_pushstring(L, add_place(L, &out) ? place : NULL);
  return 1;
}

int sandbox_error(lua_State *L, const char *format, ...) {
  char message[sizeof((lope_error *)0)->message];
  text out = text_in(message, sizeof message);
  if (add_place(L, &out)) text_add(&out, ": ");
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message + out.length, sizeof message - out.length, format, arguments);
  va_end(arguments);
  lua_pushlstring(L, message, strlen(message)); // never shared, so that it always costs the same
  return lua_error(L);
}

int sandbox_unknown(lua_State *L, const char *kind, names known, const char *name) {
  // Charged without raising: the typo is the better message, unless a `pcall` goes on to try again.
  sandbox_of(L)->work_left -= (int64_t)known.count * NAME_COMPARISON_WORK;
  char message[1024];
  text out = text_in(message, sizeof message);
  names_explain_unknown(&out, kind, known, name);
  return sandbox_error(L, "%s", message);
}
