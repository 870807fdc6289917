// The names that a pack declares.
#include "ruleset/shape.h"

#include "base/bits.h"

const char *const ruleset_kind_names[RULESET_KIND_COUNT] = {"tag",    "state",   "gait",   "stat",     "var",
                                                            "button", "chooser", "sensor", "modifier", "timer"};

void ruleset_shape_measure(ruleset_shape *shape) {
  shape->tag_words = bits_words(shape->names[RULESET_TAG].count);
  shape->state_words = bits_words(shape->names[RULESET_STATE].count);
  shape->var_words = 0;
  for (int i = 0; i < shape->names[RULESET_VAR].count; i++) {
    shape->vars[i].word = shape->var_words;
    shape->var_words += ruleset_var_words(shape->vars[i].type);
  }
}
