// A backtracking matcher for Lua's patterns. Character classes are those of ASCII.
#include "sandbox/library/pattern.h"

#include <string.h>

#define MOST_DEPTH 200

static const char *match(pattern_search *search, const char *at, const char *item);

// ---- Single characters

static bool between(int c, int low, int high) { return c >= low && c <= high; }
static bool is_letter(int c) { return between(c | ' ', 'a', 'z'); }
static bool is_digit(int c) { return between(c, '0', '9'); }

// What follows a '%': a class, its opposite in upper case, or the character itself.
static bool matches_escape(int c, int escape) {
  bool found;
  switch (is_letter(escape) ? escape | ' ' : 0) {
  case 'a': found = is_letter(c); break;
  case 'c': found = c < ' ' || c == 127; break;
  case 'd': found = is_digit(c); break;
  case 'g': found = between(c, '!', '~'); break;
  case 'l': found = between(c, 'a', 'z'); break;
  case 'p': found = between(c, '!', '~') && !is_letter(c) && !is_digit(c); break;
  case 's': found = c == ' ' || between(c, '\t', '\r'); break;
  case 'u': found = between(c, 'A', 'Z'); break;
  case 'w': found = is_letter(c) || is_digit(c); break;
  case 'x': found = is_digit(c) || between(c | ' ', 'a', 'f'); break;
  default: return c == escape;
  }
  return found == (escape >= 'a');
}

// `set` is at the '[', and `end` just past the ']'.
static bool matches_set(int c, const char *set, const char *end) {
  const unsigned char *member = (const unsigned char *)set + 1, *close = (const unsigned char *)end - 1;
  bool wanted = *member != '^';
  for (member += !wanted; member < close;) {
    int length = member[0] == '%' ? 2 : member[1] == '-' && member + 2 < close ? 3 : 1;
    if (length == 2 ? matches_escape(c, member[1]) : between(c, member[0], member[length - 1])) return wanted;
    member += length;
  }
  return !wanted;
}

// Just past the one-character item that starts at `item`.
static const char *item_end(const pattern_search *search, const char *item) {
  lua_State *L = search->box->L;
  const char *end = search->pattern_end;
  if (*item == '%' && item + 1 == end) luaL_error(L, "malformed pattern (ends with '%%')");
  if (*item != '[') return item + (*item == '%' ? 2 : 1);
  const char *first = item + (item + 1 < end && item[1] == '^' ? 2 : 1);
  for (const char *member = first; member < end; member += *member == '%' && member + 1 < end ? 2 : 1)
    if (*member == ']' && member > first) return member + 1;
  luaL_error(L, "malformed pattern (missing ']')");
  return end;
}

static bool matches_item(const pattern_search *search, const char *at, const char *item, const char *end) {
  sandbox_spend(search->box, 1 + (end - item) / 2);
  if (at == search->subject_end) return false;
  if (*item == '[') return matches_set((unsigned char)*at, item, end);
  return *item == '%' ? matches_escape((unsigned char)*at, (unsigned char)item[1]) : *item == '.' || *item == *at;
}

// ---- Items that leave a choice, and so match the rest of the pattern themselves

static const char *match_repeated(pattern_search *search, const char *at, const char *item, const char *suffix) {
  if (*suffix == '-') {
    for (;; at++) {
      const char *end = match(search, at, suffix + 1);
      if (end || !matches_item(search, at, item, suffix)) return end;
    }
  }
  ptrdiff_t least = *suffix == '+', most = *suffix == '?' ? 1 : PTRDIFF_MAX, count = 0;
  while (count < most && matches_item(search, at + count, item, suffix)) count++;
  for (; count >= least; count--) {
    const char *end = match(search, at + count, suffix + 1);
    if (end) return end;
  }
  return NULL;
}

static const char *open_capture(pattern_search *search, const char *at, const char *item) {
  if (search->capture_count == PATTERN_MAX_CAPTURES) luaL_error(search->box->L, "too many captures");
  bool position = item + 1 < search->pattern_end && item[1] == ')';
  search->captures[search->capture_count++] = (pattern_capture){position ? PATTERN_POSITION : PATTERN_OPEN, at, at};
  const char *end = match(search, at, item + 1 + position);
  if (!end) search->capture_count--;
  return end;
}

static const char *close_capture(pattern_search *search, const char *at, const char *item) {
  for (int i = search->capture_count - 1; i >= 0; i--) {
    pattern_capture *capture = &search->captures[i];
    if (capture->kind != PATTERN_OPEN) continue;
    *capture = (pattern_capture){PATTERN_TEXT, capture->start, at};
    const char *end = match(search, at, item + 1);
    if (!end) capture->kind = PATTERN_OPEN;
    return end;
  }
  luaL_error(search->box->L, "invalid pattern capture");
  return NULL;
}

// ---- Items that match in one way or not at all. Each moves `*item` past itself.

static const char *match_balanced(const pattern_search *search, const char *at, const char **item) {
  if (search->pattern_end - *item < 4) luaL_error(search->box->L, "malformed pattern (missing arguments to '%%b')");
  char open = (*item)[2], close = (*item)[3];
  *item += 4;
  if (at == search->subject_end || *at != open) return NULL;
  for (size_t unclosed = 1; ++at < search->subject_end;) {
    sandbox_spend(search->box, 1);
    if (*at == close && --unclosed == 0) return at + 1;
    if (*at != close && *at == open) unclosed++;
  }
  return NULL;
}

static const char *match_frontier(const pattern_search *search, const char *at, const char **item) {
  const char *set = *item + 2;
  if (set == search->pattern_end || *set != '[') luaL_error(search->box->L, "missing '[' after '%%f' in pattern");
  *item = item_end(search, set);
  sandbox_spend(search->box, *item - set);
  int before = at == search->subject ? 0 : (unsigned char)at[-1];
  int after = at == search->subject_end ? 0 : (unsigned char)*at;
  return !matches_set(before, set, *item) && matches_set(after, set, *item) ? at : NULL;
}

static const char *match_earlier_capture(const pattern_search *search, const char *at, const char **item) {
  int number = (*item)[1] - '0';
  *item += 2;
  if (number < 1 || number > search->capture_count || search->captures[number - 1].kind == PATTERN_OPEN) {
    luaL_error(search->box->L, "invalid capture index %%%d in pattern", number);
    return NULL;
  }
  const pattern_capture *capture = &search->captures[number - 1];
  ptrdiff_t length = capture->end - capture->start;
  sandbox_spend(search->box, 1 + length / 16);
  if (capture->kind == PATTERN_POSITION || search->subject_end - at < length) return NULL;
  return memcmp(at, capture->start, (size_t)length) == 0 ? at + length : NULL;
}

// ---- The whole

static const char *match_items(pattern_search *search, const char *at, const char *item) {
  while (at && item < search->pattern_end) {
    bool last = item + 1 == search->pattern_end;
    int escape = *item == '%' && !last ? item[1] : 0;
    if (*item == '(') return open_capture(search, at, item);
    if (*item == ')') return close_capture(search, at, item);
    if (*item == '$' && last) return at == search->subject_end ? at : NULL;
    if (escape == 'b') {
      at = match_balanced(search, at, &item);
    } else if (escape == 'f') {
      at = match_frontier(search, at, &item);
    } else if (is_digit(escape)) {
      at = match_earlier_capture(search, at, &item);
    } else {
      const char *end = item_end(search, item);
      if (end < search->pattern_end && *end && strchr("*+-?", *end)) return match_repeated(search, at, item, end);
      at = matches_item(search, at, item, end) ? at + 1 : NULL;
      item = end;
    }
  }
  return at;
}

static const char *match(pattern_search *search, const char *at, const char *item) {
  sandbox_spend(search->box, 2);
  if (++search->depth > MOST_DEPTH) luaL_error(search->box->L, "pattern too complex");
  const char *end = match_items(search, at, item);
  search->depth--;
  return end;
}

const char *pattern_match_at(pattern_search *search, const char *at) {
  search->depth = search->capture_count = 0;
  return match(search, at, search->pattern);
}
