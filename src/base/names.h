// Lists of names: finding one, and finding the one that a typo meant.
#ifndef LOPE_BASE_NAMES_H
#define LOPE_BASE_NAMES_H

#include "base/error.h"

#define NAMES_NONE (-1)

// In strcmp order, so that the order of declarations never reaches a result.
typedef struct names {
  const char *const *list;
  int count;
} names;

// The name's index, or NAMES_NONE.
int names_find(names known, const char *name);

// The known name that is fewest edits away, or NULL when none is near. The list need not be sorted.
const char *names_nearest(names known, const char *name);

// Adds `unknown KIND "name" (did you mean "nearest"?)`, or the known names when none is near.
void names_explain_unknown(text *out, const char *kind, names known, const char *name);

// Stands for a name in a record, which can hold no string.
uint32_t names_key(const char *name);

// The first name that has the key, or NULL.
const char *names_with_key(names known, uint32_t key);

#endif
