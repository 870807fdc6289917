// lope.h: tags, and lists of names.
#include "api/api.h"

lope_status lope_character_match_tags(lope_world *world, lope_character handle, lope_match match,
                                      const char *const *tags, size_t count, bool *matches) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need(world, matches, "the result"));
  API_TRY(api_check_number(&world->error, match, LOPE_MATCH_ALL, LOPE_MATCH_EXACT, "match"));
  if (count > 0) API_TRY(api_need(world, tags, "tags"));
  const uint64_t *held = match == LOPE_MATCH_EXACT ? character_exact_tags(a.c, a.shape) : character_tags(a.c, a.shape);
  size_t found = 0;
  for (size_t i = 0; i < count; i++) {
    int tag;
    API_TRY(api_name(world, &a, RULESET_TAG, tags[i], &tag));
    found += tag != NAMES_NONE && bits_has(held, tag);
  }
  *matches = match == LOPE_MATCH_ANY ? found > 0 : match == LOPE_MATCH_NONE ? found == 0 : found == count;
  return LOPE_OK;
}

lope_status lope_character_has_tag(lope_world *world, lope_character handle, const char *tag, bool *has) {
  return lope_character_match_tags(world, handle, LOPE_MATCH_ALL, &tag, 1, has);
}

lope_status api_character_add_tag(lope_world *world, lope_character handle, const char *tag, double seconds) {
  actor a;
  int index;
  uint32_t ticks;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_TAG, tag, &index));
  API_TRY(api_check_seconds(world, seconds, &ticks));
  if (index == NAMES_NONE || tags_add(&a, index, ticks, CHARACTER_FROM_HOST)) return LOPE_OK;
  if (ticks > 0) return api_timers_full(world, &a, tag);
  return error_set(&world->error, LOPE_OVER_LIMIT, "\"%s\" has been added %u times and not removed", tag,
                   CHARACTER_BY_RULE - 1);
}

lope_status api_character_remove_tag(lope_world *world, lope_character handle, const char *tag) {
  actor a;
  int index;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_TAG, tag, &index));
  if (index != NAMES_NONE) tags_remove(&a, index);
  return LOPE_OK;
}

lope_status lope_character_list(lope_world *world, lope_character handle, lope_list list, const char **out,
                                size_t capacity, size_t *count) {
  static const ruleset_kind kinds[] = {RULESET_TAG,    RULESET_STATE,   RULESET_GAIT, RULESET_STAT, RULESET_VAR,
                                       RULESET_BUTTON, RULESET_CHOOSER, RULESET_TAG,  RULESET_STATE};
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need_list(world, out, capacity, count, "names"));
  API_TRY(api_check_number(&world->error, list, LOPE_LIST_DECLARED_TAGS, LOPE_LIST_ACTIVE_STATES, "list"));
  const uint64_t *only = list == LOPE_LIST_ACTIVE_TAGS     ? character_exact_tags(a.c, a.shape)
                         : list == LOPE_LIST_ACTIVE_STATES ? character_active(a.c, a.shape)
                                                           : NULL;
  *count = 0;
  for (int i = 0; i < ruleset_count(a.rules, kinds[list]); i++) {
    if (only && !bits_has(only, i)) continue;
    if (*count < capacity) out[*count] = ruleset_name(a.rules, kinds[list], i);
    ++*count;
  }
  return LOPE_OK;
}
