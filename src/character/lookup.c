// The parts of seeing a thing that do not depend on its kind.
#include "character/lookup.h"

const char *const lookup_kind_names[LOOKUP_KINDS] = {"collider", "volume", "ladder", "character", "object", "spline"};

bool lookup_has_tag(const lookup_view *view, const char *tag) {
  if (!view->rules) return collide_tags_have(view->tags, tag);
  int index = ruleset_find(view->rules, RULESET_TAG, tag);
  return index != NAMES_NONE && bits_has(view->implied_tags, index);
}
