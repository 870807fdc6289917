// Lua's patterns, matched with every step charged: Lua's own matcher can backtrack for hours inside one call.
#ifndef LOPE_SANDBOX_LIBRARY_PATTERN_H
#define LOPE_SANDBOX_LIBRARY_PATTERN_H

#include "sandbox/state.h"

#define PATTERN_MAX_CAPTURES 32

typedef enum pattern_capture_kind { PATTERN_OPEN, PATTERN_TEXT, PATTERN_POSITION } pattern_capture_kind;

typedef struct pattern_capture {
  pattern_capture_kind kind;
  const char *start, *end;
} pattern_capture;

// The caller fills the first five fields.
typedef struct pattern_search {
  sandbox *box;
  const char *subject, *subject_end;
  const char *pattern, *pattern_end; // without a leading anchor
  int depth, capture_count;
  pattern_capture captures[PATTERN_MAX_CAPTURES];
} pattern_search;

// The end of a match that starts at `at`, or NULL. Raises for a malformed pattern.
const char *pattern_match_at(pattern_search *search, const char *at);

#endif
