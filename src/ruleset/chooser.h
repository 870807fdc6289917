// Conditions on tags, and choosers: tables of rows, of which the first that matches wins.
#ifndef LOPE_RULESET_CHOOSER_H
#define LOPE_RULESET_CHOOSER_H

#include "base/bits.h"
#include "lope.h"

// Tables nest at most this deep, never in a circle, and one path through them has at most this many outputs.
#define RULESET_MAX_NESTING 8
#define RULESET_MAX_OUTPUTS 32

// `requires`, `requires_any` and `forbids`. Each is NULL when it has no tags.
typedef struct ruleset_condition {
  const uint64_t *all, *any, *none;

  // A short cut that `ruleset_finish` derives: the first word of the tags, under `mask`, must equal `wanted`.
  uint64_t mask, wanted;
  bool settled_by_mask;
} ruleset_condition;

// Most conditions fail here, so a loop over many asks this first.
static inline bool ruleset_condition_may_hold(const ruleset_condition *when, uint64_t first_word) {
  return (first_word & when->mask) == when->wanted;
}

// Without the short cut.
bool ruleset_condition_is_met(const ruleset_condition *when, const uint64_t *tags, int words);

static inline bool ruleset_condition_holds(const ruleset_condition *when, const uint64_t *tags, int words) {
  return ruleset_condition_may_hold(when, tags[0]) &&
         (when->settled_by_mask || ruleset_condition_is_met(when, tags, words));
}

typedef enum ruleset_cell_kind { RULESET_CELL_RANGE, RULESET_CELL_ONE_OF, RULESET_CELL_TAGS } ruleset_cell_kind;

typedef struct ruleset_cell {
  const char *column;
  ruleset_cell_kind kind;
  double low, high;         // both included; an open end is infinite
  const lope_value *values; // a missing input equals false
  int value_count;
  ruleset_condition tags; // the character's
} ruleset_cell;

typedef struct ruleset_row {
  const char *name;
  const ruleset_cell *cells; // in order of column
  int cell_count;
  const lope_field *outputs; // in order of name
  int output_count;
  int nested; // a chooser that must match too, and whose outputs are laid over these; or NAMES_NONE
} ruleset_row;

typedef struct ruleset_chooser {
  const ruleset_row *rows; // a fallback is last and has no cells
  int row_count;
} ruleset_chooser;

#endif
