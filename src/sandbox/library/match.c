// `string.find`, `match`, `gmatch` and `gsub`, over the matcher that counts its steps.
#include <string.h>

#include "sandbox/library/library.h"
#include "sandbox/library/pattern.h"

#define MATCH_WORK 10
#define SCANNED_BYTES_FOR_WORK 32

typedef struct span {
  const char *start, *end;
} span;

static void begin_search(lua_State *L, pattern_search *search, int subject, int pattern) {
  size_t length;
  search->box = sandbox_of(L);
  search->subject = luaL_checklstring(L, subject, &length);
  search->subject_end = search->subject + length;
  search->pattern = luaL_checklstring(L, pattern, &length);
  search->pattern_end = search->pattern + length;
  search->capture_count = 0;
  sandbox_spend(search->box, MATCH_WORK);
}

static bool take_anchor(pattern_search *search) {
  bool anchored = *search->pattern == '^';
  search->pattern += anchored;
  return anchored;
}

// Where the argument says to start, or NULL when that is past the end.
static const char *starting_place(lua_State *L, const pattern_search *search, int index) {
  lua_Integer length = search->subject_end - search->subject, start = luaL_optinteger(L, index, 1);
  if (start > length + 1) return NULL;
  return search->subject + (start > 0 ? start - 1 : start == 0 || start < -length ? 0 : length + start);
}

// The first match from `at` on. An empty one right after `previous_end` does not count.
static span next_match(pattern_search *search, const char *at, bool anchored, const char *previous_end) {
  for (; at; at = anchored || at == search->subject_end ? NULL : at + 1) {
    const char *end = pattern_match_at(search, at);
    if (end && end != previous_end) return (span){at, end};
  }
  return (span){NULL, NULL};
}

static span find_plain(const pattern_search *search, const char *at) {
  ptrdiff_t length = search->pattern_end - search->pattern;
  for (; at && search->subject_end - at >= length; at++) {
    if (length == 0) return (span){at, at};
    const char *first = memchr(at, *search->pattern, (size_t)(search->subject_end - at - length) + 1);
    sandbox_spend(search->box, 2 + ((first ? first : search->subject_end) - at + length) / SCANNED_BYTES_FOR_WORK);
    if (!first) break;
    if (memcmp(first, search->pattern, (size_t)length) == 0) return (span){first, first + length};
    at = first;
  }
  return (span){NULL, NULL};
}

// With no captures in the pattern, the first is the whole match.
static void push_capture(lua_State *L, const pattern_search *search, int index, span whole) {
  pattern_capture capture = {PATTERN_TEXT, whole.start, whole.end};
  if (search->capture_count > 0) capture = search->captures[index];
  sandbox_spend(search->box, MATCH_WORK);
  if (capture.kind == PATTERN_OPEN) luaL_error(L, "unfinished capture");
  if (capture.kind == PATTERN_POSITION)
    lua_pushinteger(L, capture.start - search->subject + 1);
  else
    lua_pushlstring(L, capture.start, (size_t)(capture.end - capture.start));
}

static int push_captures(lua_State *L, const pattern_search *search, span whole) {
  int count = search->capture_count > 0 ? search->capture_count : 1;
  luaL_checkstack(L, count, "too many captures");
  for (int i = 0; i < count; i++) push_capture(L, search, i, whole);
  return count;
}

static int push_no_match(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static bool is_plain(const pattern_search *search) {
  sandbox_spend(search->box, search->pattern_end - search->pattern);
  for (const char *at = search->pattern; at < search->pattern_end; at++)
    if (*at && strchr("^$*+?.([%-", *at)) return false;
  return true;
}

int library_find(lua_State *L) {
  pattern_search search;
  begin_search(L, &search, 1, 2);
  const char *at = starting_place(L, &search, 3);
  bool plain = lua_toboolean(L, 4) || is_plain(&search);
  span found = plain ? find_plain(&search, at) : next_match(&search, at, take_anchor(&search), NULL);
  if (!found.start) return push_no_match(L);
  lua_pushinteger(L, found.start - search.subject + 1);
  lua_pushinteger(L, found.end - search.subject);
  return 2 + (search.capture_count > 0 ? push_captures(L, &search, found) : 0);
}

int library_match(lua_State *L) {
  pattern_search search;
  begin_search(L, &search, 1, 2);
  const char *at = starting_place(L, &search, 3);
  span found = next_match(&search, at, take_anchor(&search), NULL);
  return found.start ? push_captures(L, &search, found) : push_no_match(L);
}

typedef struct match_cursor {
  const char *at, *previous_end;
} match_cursor;

// Its upvalues are the subject, the pattern and a cursor.
static int step_gmatch(lua_State *L) {
  pattern_search search;
  begin_search(L, &search, lua_upvalueindex(1), lua_upvalueindex(2));
  match_cursor *cursor = lua_touserdata(L, lua_upvalueindex(3));
  span found = next_match(&search, cursor->at, false, cursor->previous_end);
  cursor->at = cursor->previous_end = found.end;
  return found.start ? push_captures(L, &search, found) : 0;
}

int library_gmatch(lua_State *L) {
  pattern_search search;
  begin_search(L, &search, 1, 2);
  match_cursor start = {starting_place(L, &search, 3), NULL};
  lua_settop(L, 2);
  *(match_cursor *)lua_newuserdatauv(L, sizeof start, 0) = start;
  lua_pushcclosure(L, step_gmatch, 3);
  return 1;
}

// ---- gsub

#define REPLACEMENT 3

static void add_span(lua_State *L, luaL_Buffer *out, span part) {
  sandbox_charge(L, 1 + (part.end - part.start) / SANDBOX_BYTES_FOR_WORK);
  luaL_addlstring(out, part.start, (size_t)(part.end - part.start));
}

static void add_top(lua_State *L, luaL_Buffer *out) {
  bool number = lua_type(L, -1) == LUA_TNUMBER;
  sandbox_charge(L, number ? LIBRARY_NUMBER_TEXT_WORK : (int64_t)lua_rawlen(L, -1) / SANDBOX_BYTES_FOR_WORK);
  luaL_addvalue(out);
}

static void add_template(lua_State *L, luaL_Buffer *out, const pattern_search *search, span found) {
  size_t length;
  const char *at = lua_tolstring(L, REPLACEMENT, &length), *end = at + length;
  for (const char *escape; (escape = memchr(at, '%', (size_t)(end - at))); at = escape + 2) {
    add_span(L, out, (span){at, escape});
    int number = escape[1] - '0';
    if (escape[1] == '%' || number == 0) {
      add_span(L, out, number == 0 ? found : (span){escape, escape + 1});
      continue;
    }
    if (number < 0 || number > 9) luaL_error(L, "invalid use of '%%' in replacement string");
    if (number > 1 && number > search->capture_count)
      luaL_error(L, "invalid capture index %%%d in replacement string", number);
    push_capture(L, search, number - 1, found);
    add_top(L, out);
  }
  add_span(L, out, (span){at, end});
}

// The replacement is a table or a function.
static void add_looked_up(lua_State *L, luaL_Buffer *out, const pattern_search *search, span found) {
  if (lua_istable(L, REPLACEMENT)) {
    push_capture(L, search, 0, found);
    lua_gettable(L, REPLACEMENT);
  } else {
    lua_pushvalue(L, REPLACEMENT);
    lua_call(L, push_captures(L, search, found), 1);
  }
  if (lua_isstring(L, -1)) {
    add_top(L, out);
    return;
  }
  if (lua_toboolean(L, -1)) luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
  lua_pop(L, 1);
  add_span(L, out, found);
}

int library_gsub(lua_State *L) {
  pattern_search search;
  begin_search(L, &search, 1, 2);
  bool anchored = take_anchor(&search), is_template = lua_isstring(L, REPLACEMENT);
  luaL_argexpected(L, is_template || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT), REPLACEMENT,
                   "string/function/table");
  lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  const char *at = search.subject;
  for (; count < most && !(anchored && count > 0); count++) {
    span found = next_match(&search, at, anchored, count > 0 ? at : NULL);
    if (!found.start) break;
    add_span(L, &out, (span){at, found.start});
    (is_template ? add_template : add_looked_up)(L, &out, &search, found);
    at = found.end;
  }
  add_span(L, &out, (span){at, search.subject_end});
  luaL_pushresult(&out);
  lua_pushinteger(L, count);
  return 2;
}
