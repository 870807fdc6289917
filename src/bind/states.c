// A character under its rules: tags, states, stats, gaits, vars and choosers.
#include "bind/bind.h"

static int character_has_tag(lua_State *L) {
  lope_character character = bind_character(L);
  bool has = false;
  bind_check(L, lope_character_has_tag(bind_core(L), character, bind_string(L, 2, "tag"), &has));
  lua_pushboolean(L, has);
  return 1;
}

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

static int character_has_all(lua_State *L) { return match_tags(L, LOPE_MATCH_ALL); }
static int character_has_any(lua_State *L) { return match_tags(L, LOPE_MATCH_ANY); }
static int character_has_none(lua_State *L) { return match_tags(L, LOPE_MATCH_NONE); }
static int character_has_exact(lua_State *L) { return match_tags(L, LOPE_MATCH_EXACT); }

// In C, 0 seconds is no limit. Lua has nil for that, and a time that was worked out to be 0 must not last for ever.
static bool is_no_time(lua_State *L, int index) { return bind_optional_number(L, index, "seconds", 1) == 0; }

static int character_add_tag(lua_State *L) {
  lope_character character = bind_character(L);
  const char *tag = bind_string(L, 2, "tag");
  if (is_no_time(L, 3))
    return bind_check(L, lope_character_match_tags(bind_core(L), character, LOPE_MATCH_ANY, &tag, 1, &(bool){false}));
  return bind_check(L, lope_character_add_tag(bind_core(L), character, tag, bind_optional_number(L, 3, "seconds", 0)));
}

static int character_remove_tag(lua_State *L) {
  lope_character character = bind_character(L);
  return bind_check(L, lope_character_remove_tag(bind_core(L), character, bind_string(L, 2, "tag")));
}

static int ask_gate(lua_State *L, lope_status (*ask)(lope_world *, lope_character, const char *)) {
  lope_world *core = bind_core(L);
  lope_status status = ask(core, bind_character(L), bind_string(L, 2, "state"));
  if (status != LOPE_REFUSED) bind_check(L, status);
  lua_pushboolean(L, !status);
  if (!status) return 1;
  lua_pushstring(L, lope_world_error(core)->message);
  return 2;
}

static int character_request(lua_State *L) { return ask_gate(L, lope_character_request); }
static int character_why(lua_State *L) { return ask_gate(L, lope_character_why); }
static int character_cancel(lua_State *L) { return ask_gate(L, lope_character_cancel); }

static int character_report_refusals(lua_State *L) {
  lope_character character = bind_character(L);
  return bind_check(L, lope_character_report_refusals(bind_core(L), character, bind_boolean(L, 2, "on")));
}

static int character_time_in(lua_State *L) {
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

static int character_stat(lua_State *L) { return push_stat(L, false); }
static int character_stat_max(lua_State *L) { return push_stat(L, true); }

static int character_exhausted(lua_State *L) {
  lope_character character = bind_character(L);
  bool exhausted = false;
  bind_check(L, lope_character_exhausted(bind_core(L), character, bind_string(L, 2, "stat"), &exhausted));
  lua_pushboolean(L, exhausted);
  return 1;
}

static int character_set_stat(lua_State *L) {
  lope_character character = bind_character(L);
  const char *stat = bind_string(L, 2, "stat");
  return bind_check(L, lope_character_set_stat(bind_core(L), character, stat, bind_number(L, 3, "value")));
}

static int character_set_speed_modifier(lua_State *L) {
  lope_character character = bind_character(L);
  const char *name = bind_string(L, 2, "name");
  double factor = bind_optional_number(L, 3, "factor", 1), seconds = bind_optional_number(L, 4, "seconds", 0);
  if (factor >= 0 && is_no_time(L, 4)) factor = 1;
  return bind_check(L, lope_character_set_speed_modifier(bind_core(L), character, name, factor, seconds));
}

static int character_set_gait_override(lua_State *L) {
  lope_character character = bind_character(L);
  return bind_check(L, lope_character_set_gait_override(bind_core(L), character, bind_optional_string(L, 2, "gait")));
}

static int character_why_gait(lua_State *L) {
  const char *explanation = NULL;
  bind_check(L, lope_character_why_gait(bind_core(L), bind_character(L), &explanation));
  lua_pushstring(L, explanation);
  return 1;
}

// A counter should print as 3, not 3.0.
static void push_count_or_number(lua_State *L, double number) {
  if (number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number)
    lua_pushinteger(L, (int32_t)number);
  else
    lua_pushnumber(L, number);
}

static int character_var(lua_State *L) {
  lope_character character = bind_character(L);
  lope_value value;
  bind_check(L, lope_character_var(bind_core(L), character, bind_string(L, 2, "var"), &value));
  switch (value.type) {
  case LOPE_VECTOR: return bind_push_xyz(L, value.vector);
  case LOPE_BOOLEAN: lua_pushboolean(L, value.boolean); break;
  case LOPE_NUMBER: push_count_or_number(L, value.number); break;
  case LOPE_STRING: lua_pushstring(L, value.string); break;
  case LOPE_NIL: lua_pushnil(L); break;
  }
  return 1;
}

static int character_set_var(lua_State *L) {
  lope_character character = bind_character(L);
  const char *var = bind_string(L, 2, "var");
  int index = 3;
  lope_value value = lua_gettop(L) > index ? (lope_value){LOPE_VECTOR, .vector = bind_vec3_arguments(L, &index, var)}
                                           : bind_value(L, index, var);
  return bind_check(L, lope_character_set_var(bind_core(L), character, var, &value));
}

static const lope_field *read_inputs(lua_State *L, int index, size_t *count) {
  if (lua_isnoneornil(L, index)) return NULL;
  if (!lua_istable(L, index)) bind_wrong_type(L, index, "inputs", "a table");
  size_t capacity = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) capacity++;
  lope_field *inputs = bind_scratch(L, capacity, sizeof *inputs);
  for (lua_pushnil(L); *count < capacity && lua_next(L, index); lua_pop(L, 1)) {
    const char *column = bind_string(L, -2, "a key of inputs");
    inputs[(*count)++] = (lope_field){column, bind_value(L, -1, column)};
  }
  return inputs;
}

static int character_choose(lua_State *L) {
  lope_character character = bind_character(L);
  const char *chooser = bind_string(L, 2, "chooser");
  size_t count = 0;
  const lope_field *inputs = read_inputs(L, 3, &count);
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

static int character_tags(lua_State *L) { return push_list(L, LOPE_LIST_ACTIVE_TAGS); }
static int character_states(lua_State *L) { return push_list(L, LOPE_LIST_ACTIVE_STATES); }
static int character_declared_tags(lua_State *L) { return push_list(L, LOPE_LIST_DECLARED_TAGS); }
static int character_declared_states(lua_State *L) { return push_list(L, LOPE_LIST_DECLARED_STATES); }
static int character_gaits(lua_State *L) { return push_list(L, LOPE_LIST_GAITS); }
static int character_stats(lua_State *L) { return push_list(L, LOPE_LIST_STATS); }
static int character_vars(lua_State *L) { return push_list(L, LOPE_LIST_VARS); }
static int character_buttons(lua_State *L) { return push_list(L, LOPE_LIST_BUTTONS); }
static int character_choosers(lua_State *L) { return push_list(L, LOPE_LIST_CHOOSERS); }

void bind_open_states(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"has_tag", character_has_tag},
      {"has_all", character_has_all},
      {"has_any", character_has_any},
      {"has_none", character_has_none},
      {"has_exact", character_has_exact},
      {"add_tag", character_add_tag},
      {"remove_tag", character_remove_tag},
      {"request", character_request},
      {"why", character_why},
      {"cancel", character_cancel},
      {"report_refusals", character_report_refusals},
      {"time_in", character_time_in},
      {"exhausted", character_exhausted},
      {"stat", character_stat},
      {"stat_max", character_stat_max},
      {"set_stat", character_set_stat},
      {"set_speed_modifier", character_set_speed_modifier},
      {"set_gait_override", character_set_gait_override},
      {"why_gait", character_why_gait},
      {"var", character_var},
      {"set_var", character_set_var},
      {"choose", character_choose},
      {"tags", character_tags},
      {"states", character_states},
      {"declared_tags", character_declared_tags},
      {"declared_states", character_declared_states},
      {"gaits", character_gaits},
      {"stats", character_stats},
      {"vars", character_vars},
      {"buttons", character_buttons},
      {"choosers", character_choosers},
      {0},
  };
  bind_methods(L, BIND_CHARACTER, methods);
}
