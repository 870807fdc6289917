// Lists of names: finding one, and finding the one that a typo meant.
#include "base/names.h"

#include <string.h>

#include "base/encoding.h"
#include "base/lookalikes.h"

#define LONGEST_COMPARED 127
#define MOST_LISTED 12

int names_find(names known, const char *name) {
  int low = 0, high = known.count;
  while (low < high) {
    int middle = (low + high) / 2, order = strcmp(name, known.list[middle]);
    if (order == 0) return middle;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NAMES_NONE;
}

static int least(int a, int b) { return a < b ? a : b; }

static int compared_length(const char *name) {
  size_t length = strlen(name);
  return length < LONGEST_COMPARED ? (int)length : LONGEST_COMPARED;
}

static bool alike(char a, char b) { return encoding_lower(a) == encoding_lower(b); }

// Letters added, dropped, changed or swapped with a neighbour, ignoring case.
static int edits(const char *a, const char *b) {
  int a_length = compared_length(a), b_length = compared_length(b);
  int rows[3][LONGEST_COMPARED + 1] = {{0}};
  for (int j = 0; j <= b_length; j++) rows[0][j] = j;
  for (int i = 1; i <= a_length; i++) {
    int *row = rows[i % 3], *last = rows[(i + 2) % 3], *before_last = rows[(i + 1) % 3];
    row[0] = i;
    for (int j = 1; j <= b_length; j++) {
      row[j] = least(least(last[j], row[j - 1]) + 1, last[j - 1] + !alike(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
        row[j] = least(row[j], before_last[j - 2] + 1);
    }
  }
  return rows[a_length % 3][b_length];
}

const char *names_nearest(names known, const char *name) {
  const char *nearest = NULL;
  int fewest = compared_length(name) / 3 + 2;
  for (int i = 0; i < known.count; i++) {
    int count = edits(name, known.list[i]);
    // Leaving out the parents, as in "Sprint" for "Movement.Run.Sprint", counts as one slip.
    const char *dot = strrchr(known.list[i], '.');
    if (dot) count = least(count, edits(name, dot + 1) + 1);
    if (count < fewest) {
      fewest = count;
      nearest = known.list[i];
    }
  }
  return nearest;
}

void names_explain_unknown(text *out, const char *kind, names known, const char *name) {
  text_add(out, "unknown %s \"%.200s\"", kind, name);
  const char *nearest = names_nearest(known, name);
  if (nearest) {
    text_add(out, " (did you mean \"%s\"?)", nearest);
  } else if (known.count == 0) {
    text_add(out, " (the rules declare none)");
  } else {
    for (int i = 0; i < least(known.count, MOST_LISTED); i++)
      text_add(out, "%s%s", i ? ", " : " (known: ", known.list[i]);
    text_add(out, "%s)", known.count > MOST_LISTED ? ", ..." : "");
  }
  lookalike_note(out, name);
  if (nearest) lookalike_note(out, nearest);
}

uint32_t names_key(const char *name) {
  uint32_t key = 2166136261u; // 32-bit FNV-1a
  for (; *name; name++) key = (key ^ (unsigned char)*name) * 16777619u;
  return key;
}

const char *names_with_key(names known, uint32_t key) {
  for (int i = 0; i < known.count; i++)
    if (names_key(known.list[i]) == key) return known.list[i];
  return NULL;
}
