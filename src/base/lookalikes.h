// Characters that web pages and word processors put in place of plain ones, or that cannot be seen at all.
#ifndef LOPE_BASE_LOOKALIKES_H
#define LOPE_BASE_LOOKALIKES_H

#include "base/error.h"

typedef enum lookalike_kind {
  LOOKALIKE_NONE = 0,
  LOOKALIKE_SPACE = 1,
  LOOKALIKE_INVISIBLE = 2,
  LOOKALIKE_QUOTE = 4,
  LOOKALIKE_SIGN = 8,
  LOOKALIKE_ANY = 15,
} lookalike_kind;

typedef struct lookalike {
  uint32_t code;
  size_t length; // in bytes
  lookalike_kind kind;
  const char *name, *remedy;
} lookalike;

// The character that starts this UTF-8, whatever it is. A byte that starts none stands for itself. `size` is above 0.
lookalike lookalike_at(const char *bytes, size_t size);

// The first that is of one of these kinds. Its kind is LOOKALIKE_NONE when there is none.
lookalike lookalike_find(const char *bytes, size_t size, lookalike_kind kinds);

// Adds "a no-break space (U+00A0): type a plain space in its place".
void lookalike_explain(text *out, lookalike found);

// If the name has a lookalike, adds `; "name" has ` and what it is. Two names that look the same may differ by one.
void lookalike_note(text *out, const char *name);

#endif
