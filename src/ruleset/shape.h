// The names that a pack declares, and the layout of a character's record that follows from them.
// A shape is all that is needed to read a record, so a reload and a save both map one shape onto another.
#ifndef LOPE_RULESET_SHAPE_H
#define LOPE_RULESET_SHAPE_H

#include "base/memory.h"
#include "base/names.h"

typedef enum ruleset_kind {
  RULESET_TAG,
  RULESET_STATE,
  RULESET_GAIT,
  RULESET_STAT,
  RULESET_VAR,
  RULESET_BUTTON,
  RULESET_CHOOSER,
  RULESET_SENSOR,
  RULESET_MODIFIER,
  RULESET_TIMER,
  RULESET_KIND_COUNT
} ruleset_kind;

// "tag", "state" and so on.
extern const char *const ruleset_kind_names[RULESET_KIND_COUNT];

#define RULESET_MAX_TAGS 2048
#define RULESET_MAX_STATES 256
#define RULESET_MAX_BUTTONS 64
#define RULESET_MAX_OTHERS 256 // gaits, stats, vars, choosers, sensors, modifiers and timers, each

#define RULESET_MAX_SPARE_TIMERS 256

// The doubles that a var takes: a number or boolean 1, a vector 3, a thing 1 (its kind times 2^32 plus its id, or 0
// for none), an anchor 4 (a thing, or -1 for a fixed place, then the point in that frame). An integer is a number that
// Lua sees as one while it is whole.
typedef enum ruleset_var_type {
  RULESET_VAR_NUMBER,
  RULESET_VAR_INTEGER,
  RULESET_VAR_BOOLEAN,
  RULESET_VAR_VECTOR,
  RULESET_VAR_ANCHOR,
  RULESET_VAR_THING
} ruleset_var_type;

typedef struct ruleset_var {
  ruleset_var_type type;
  int word; // where it starts; vars follow each other in order of name
} ruleset_var;

#define RULESET_MAX_VAR_WORDS 4

static inline int ruleset_var_words(ruleset_var_type type) {
  return type == RULESET_VAR_ANCHOR ? 4 : type == RULESET_VAR_VECTOR ? 3 : 1;
}

// The arrays that follow a record's fixed part; character/record.h has the type of each.
typedef enum ruleset_section {
  RULESET_AT_TAGS,
  RULESET_AT_ACTIVE,
  RULESET_AT_COOLING,
  RULESET_AT_STATS,
  RULESET_AT_SENSORS,
  RULESET_AT_BUFFERS,
  RULESET_AT_STATES,
  RULESET_AT_EXACT_TAGS,
  RULESET_AT_ADDED_TAGS,
  RULESET_AT_VOLUME_TAGS,
  RULESET_AT_VARS,
  RULESET_AT_TIMERS,
  RULESET_AT_TAG_COUNTS,
  RULESET_SECTION_COUNT
} ruleset_section;

typedef struct ruleset_shape {
  names names[RULESET_KIND_COUNT];
  ruleset_var *vars;
  int timer_capacity;

  // Derived by `ruleset_shape_measure`.
  int tag_words, state_words, var_words;

  // Set by `character_lay_out`.
  uint32_t at[RULESET_SECTION_COUNT]; // byte offsets
  uint32_t record_size;
} ruleset_shape;

void ruleset_shape_measure(ruleset_shape *shape);

#endif
