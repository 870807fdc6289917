// A character under its rules: tags, states, stats, scales, drifts, gaits, vars and choosers.
#include <stdlib.h>
#include <string.h>

#include "bind/bind.h"

// Takes a list or separate arguments. A few arguments need no memory, so that a query in every frame makes no garbage.
static int match_tags(lua_State *L, lope_match match) {
  lope_character character = bind_character(L);
  const char *few[16];
  const char *const *tags = NULL;
  size_t count = (size_t)lua_gettop(L) - 1;
  if (count == 1 && lua_istable(L, 2)) {
    tags = bind_strings(L, 2, "tags", &count);
  } else {
    const char **given = count <= sizeof few / sizeof *few ? few : bind_scratch(L, count, sizeof *given);
    for (size_t i = 0; i < count; i++) given[i] = bind_string(L, (int)i + 2, "tag");
    tags = count ? given : NULL;
  }
  bool matches = false;
  bind_check(L, lope_character_match_tags(bind_core(L), character, match, tags, count, &matches));
  lua_pushboolean(L, matches);
  return 1;
}

int bind_character_has_all(lua_State *L) { return match_tags(L, LOPE_MATCH_ALL); }
int bind_character_has_any(lua_State *L) { return match_tags(L, LOPE_MATCH_ANY); }
int bind_character_has_none(lua_State *L) { return match_tags(L, LOPE_MATCH_NONE); }
int bind_character_has_exact(lua_State *L) { return match_tags(L, LOPE_MATCH_EXACT); }

// In C, 0 seconds is no limit. Lua has nil for that, and a time that was worked out to be 0 must not last for ever.
static bool is_no_time(lua_State *L, int index) { return bind_optional_number(L, index, "seconds", 1) == 0; }

int bind_character_add_tag(lua_State *L) {
  lope_character character = bind_character(L);
  const char *tag = bind_string(L, 2, "tag");
  if (is_no_time(L, 3))
    return bind_check(L, lope_character_match_tags(bind_core(L), character, LOPE_MATCH_ANY, &tag, 1, &(bool){false}));
  return bind_check(L, lope_character_add_tag(bind_core(L), character, tag, bind_optional_number(L, 3, "seconds", 0)));
}

int bind_character_time_in(lua_State *L) {
  lope_character character = bind_character(L);
  double seconds = -1;
  bind_check(L, lope_character_time_in(bind_core(L), character, bind_string(L, 2, "state"), &seconds));
  if (seconds < 0)
    lua_pushnil(L);
  else
    lua_pushnumber(L, seconds);
  return 1;
}

static int push_stat(lua_State *L, bool wants_max) {
  lope_character character = bind_character(L);
  double value = 0, max = 0;
  bind_check(L, lope_character_stat(bind_core(L), character, bind_string(L, 2, "stat"), &value, &max));
  lua_pushnumber(L, wants_max ? max : value);
  return 1;
}

int bind_character_stat(lua_State *L) { return push_stat(L, false); }
int bind_character_stat_max(lua_State *L) { return push_stat(L, true); }

int bind_character_set_speed_modifier(lua_State *L) {
  lope_character character = bind_character(L);
  const char *name = bind_string(L, 2, "name");
  double factor = bind_optional_number(L, 3, "factor", 1), seconds = bind_optional_number(L, 4, "seconds", 0);
  if (factor >= 0 && is_no_time(L, 4)) factor = 1;
  return bind_check(L, lope_character_set_speed_modifier(bind_core(L), character, name, factor, seconds));
}

int bind_character_set_scales(lua_State *L) {
  lope_character character = bind_character(L);
  lua_settop(L, 4);
  const char *name = bind_string(L, 2, "name");
  lope_scales_def scales;
  bind_read_scales_def(L, 3, &scales);
  if (is_no_time(L, 4)) lope_scales_def_init(&scales, sizeof scales);
  double seconds = bind_optional_number(L, 4, "seconds", 0);
  return bind_check(L, lope_character_set_scales(bind_core(L), character, name, &scales, seconds));
}

int bind_character_set_drift(lua_State *L) {
  lope_character character = bind_character(L);
  const char *name = bind_string(L, 2, "name");
  lope_vec3 none = {0, 0, 0};
  if (lua_isnoneornil(L, 3) && lua_isnoneornil(L, 5))
    return bind_check(L, lope_character_set_drift(bind_core(L), character, name, none, 0));
  int at = 3;
  lope_vec3 drift = bind_vec3_arguments(L, &at, "velocity");
  double seconds = bind_optional_number(L, at, "seconds", 0);
  return bind_check(L,
                    lope_character_set_drift(bind_core(L), character, name, is_no_time(L, at) ? none : drift, seconds));
}

int bind_character_var(lua_State *L) {
  lope_character character = bind_character(L);
  lope_value value;
  bind_check(L, lope_character_var(bind_core(L), character, bind_string(L, 2, "var"), &value));
  switch (value.type) {
  case LOPE_VECTOR: return bind_push_xyz(L, value.vector);
  case LOPE_BOOLEAN: lua_pushboolean(L, value.boolean); break;
  case LOPE_NUMBER: bind_push_plain_number(L, value.number); break;
  case LOPE_STRING: lua_pushstring(L, value.string); break;
  case LOPE_THING: bind_push_thing(L, value.thing); break;
  case LOPE_NIL: lua_pushnil(L); break;
  }
  return 1;
}

int bind_character_set_var(lua_State *L) {
  lope_character character = bind_character(L);
  const char *var = bind_string(L, 2, "var");
  int index = 3;
  lope_value value = lua_gettop(L) > index ? (lope_value){LOPE_VECTOR, .vector = bind_vec3_arguments(L, &index, var)}
                                           : bind_value(L, index, var);
  return bind_check(L, lope_character_set_var(bind_core(L), character, var, &value));
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const lope_field *)a)->name, ((const lope_field *)b)->name);
}

// In order of name, because a table's own order differs from run to run.
static const lope_field *read_fields(lua_State *L, int index, const char *what, size_t *count) {
  if (lua_isnoneornil(L, index)) return NULL;
  if (!lua_istable(L, index)) bind_wrong_type(L, index, what, "a table");
  const char *key = lua_pushfstring(L, "a key of %s", what);
  size_t capacity = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) capacity++;
  lope_field *fields = bind_scratch(L, capacity, sizeof *fields);
  for (lua_pushnil(L); *count < capacity && lua_next(L, index); lua_pop(L, 1)) {
    const char *name = bind_string(L, -2, key);
    fields[(*count)++] = (lope_field){name, bind_value(L, -1, name)};
  }
  if (*count > 1) qsort(fields, *count, sizeof *fields, by_name);
  return fields;
}

typedef lope_status asking(lope_world *, lope_character, const char *, const lope_field *, size_t);

static int ask(lua_State *L, asking *call) {
  lope_character character = bind_character(L);
  const char *state = bind_string(L, 2, "state");
  size_t count = 0;
  const lope_field *vars = read_fields(L, 3, "vars", &count);
  return bind_verdict(L, call(bind_core(L), character, state, vars, count));
}

int bind_character_request(lua_State *L) { return ask(L, lope_character_request_with); }
int bind_character_why(lua_State *L) { return ask(L, lope_character_why_with); }

int bind_character_choose(lua_State *L) {
  lope_character character = bind_character(L);
  const char *chooser = bind_string(L, 2, "chooser");
  size_t count = 0;
  const lope_field *inputs = read_fields(L, 3, "inputs", &count);
  lope_choice choice;
  bind_check(L, lope_character_choose(bind_pin(L), character, chooser, inputs, count, &choice, sizeof choice));
  if (choice.row) {
    lua_newtable(L);
    bind_set_fields(L, choice.outputs, choice.output_count);
    bind_set_string(L, "name", choice.row);
  } else {
    lua_pushnil(L);
  }
  lua_pushstring(L, choice.explanation);
  return bind_unpin(L, 2);
}

const char *const *bind_character_list(lua_State *L, lope_list list, size_t *count) {
  size_t capacity = 0;
  bind_check(L, lope_character_list(bind_core(L), bind_character(L), list, NULL, 0, &capacity));
  const char **names = bind_scratch(L, capacity, sizeof *names);
  bind_check(L, lope_character_list(bind_core(L), bind_character(L), list, names, capacity, count));
  if (*count > capacity) *count = capacity;
  return names;
}

static int push_list(lua_State *L, lope_list list) {
  bind_pin(L);
  size_t count = 0;
  const char *const *names = bind_character_list(L, list, &count);
  bind_push_strings(L, names, count);
  return bind_unpin(L, 1);
}

int bind_character_tags(lua_State *L) { return push_list(L, LOPE_LIST_ACTIVE_TAGS); }
int bind_character_states(lua_State *L) { return push_list(L, LOPE_LIST_ACTIVE_STATES); }
int bind_character_declared_tags(lua_State *L) { return push_list(L, LOPE_LIST_DECLARED_TAGS); }
int bind_character_declared_states(lua_State *L) { return push_list(L, LOPE_LIST_DECLARED_STATES); }
int bind_character_gaits(lua_State *L) { return push_list(L, LOPE_LIST_GAITS); }
int bind_character_stats(lua_State *L) { return push_list(L, LOPE_LIST_STATS); }
int bind_character_vars(lua_State *L) { return push_list(L, LOPE_LIST_VARS); }
int bind_character_buttons(lua_State *L) { return push_list(L, LOPE_LIST_BUTTONS); }
int bind_character_choosers(lua_State *L) { return push_list(L, LOPE_LIST_CHOOSERS); }
