// How each declaration, as lua/lope/compile.lua leaves it, lies in the rule set.
#include <stdio.h>
#include <string.h>

#include "motor/scripted.h"
#include "script/marshal.h"

// ---- Fields that need more than a copy ------------------------------------------------------------------------------

// Each name stands for that state and for its children, though a state does not cancel itself as a child.
static void read_state_set(marshal *m, void *into) {
  lua_State *L = m->L;
  names states = m->rules->shape.names[RULESET_STATE];
  int count = (int)lua_rawlen(L, -1);
  uint64_t *set = count ? loader_new(L, m->load, (size_t)bits_words(states.count), sizeof *set) : NULL;
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    size_t length;
    const char *parent = luaL_checklstring(L, -1, &length);
    for (int state = 0; state < states.count; state++) {
      const char *name = states.list[state];
      if (name[0] != parent[0] || strncmp(name, parent, length) != 0) continue;
      if (name[length] == '\0' || (name[length] == '.' && name != m->name)) bits_put(set, state, true);
    }
    lua_pop(L, 1);
  }
  *(const uint64_t **)into = set;
}

static void read_amounts(marshal *m, void *into) {
  lua_State *L = m->L;
  size_t given = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) given++;
  ruleset_amount *list = loader_new(L, m->load, given, sizeof *list);
  int count = 0;
  for (int stat = 0; stat < ruleset_count(m->rules, RULESET_STAT); stat++) {
    if (lua_getfield(L, -1, ruleset_name(m->rules, RULESET_STAT, stat)) == LUA_TNUMBER)
      list[count++] = (ruleset_amount){stat, lua_tonumber(L, -1)};
    lua_pop(L, 1);
  }
  *(ruleset_amounts *)into = (ruleset_amounts){list, count};
}

static void read_scales(marshal *m, void *into) {
  float *factors = loader_new(m->L, m->load, RULESET_SCALE_COUNT, sizeof *factors);
  for (int i = 0; i < RULESET_SCALE_COUNT; i++) {
    factors[i] = lua_getfield(m->L, -1, ruleset_scale_names[i]) == LUA_TNUMBER ? (float)lua_tonumber(m->L, -1) : 1;
    lua_pop(m->L, 1);
  }
  *(const float **)into = factors;
}

static void read_motion(marshal *m, void *into) {
  static const marshal_field scripted = MARSHAL_AS("motion", ruleset_motion, function, FUNCTION);
  ruleset_motion *motion = into;
  if (lua_isfunction(m->L, -1)) {
    motion->type = &motor_scripted_motion;
    marshal_value(m, &scripted, motion);
    sandbox_refuse_vector(m->L, motion->function,
                          "a vector that a motion returns moves nothing: assign it to c.velocity");
  } else {
    marshal_motion(m, motion);
  }
}

static void read_check(marshal *m, void *into) {
  static const marshal_field fields[] = {
      MARSHAL(ruleset_check, name, STRING),
      MARSHAL(ruleset_check, stat, INDEX, .of = RULESET_STAT),
      MARSHAL(ruleset_check, server_only, BOOL),
      MARSHAL_END,
  };
  ruleset_check *check = into;
  marshal_fields(m, fields, check);
  char label[256];
  snprintf(label, sizeof label, "check \"%s\"", check->name);
  lua_getfield(m->L, -1, "test");
  marshal_value(m, &(marshal_field)MARSHAL_AS(label, ruleset_check, function, FUNCTION), check);
  lua_pop(m->L, 1);
}

static void read_set(marshal *m, names known, uint64_t *set) {
  lua_State *L = m->L;
  for (int i = 1; i <= (int)lua_rawlen(L, -1); i++) {
    lua_rawgeti(L, -1, i);
    bits_put(set, names_find(known, luaL_checkstring(L, -1)), true);
    lua_pop(L, 1);
  }
}

static void read_passes(marshal *m, void *into) { read_set(m, m->rules->passable, into); }

static void read_buttons(marshal *m, void *into) { read_set(m, m->rules->shape.names[RULESET_BUTTON], into); }

static void read_gives(marshal *m, void *into) {
  uint64_t *gives = loader_new(m->L, m->load, (size_t)m->rules->shape.tag_words, sizeof *gives);
  bits_put(gives, ruleset_find(m->rules, RULESET_TAG, m->name), true);
  *(const uint64_t **)into = marshal_add_tags(m, gives);
}

// ---- The fields of each kind ----------------------------------------------------------------------------------------

static const char *const facings[] = {"view", "movement", "state", NULL};
static const char *const planes[] = {"xy", "zy", NULL};
static const char *const feet[] = {"round", "flat", NULL};
static const char *const cell_kinds[] = {"range", "one_of", "tags", NULL};

static const marshal_field condition_fields[] = {
    MARSHAL_AS("requires", ruleset_condition, all, TAGS),
    MARSHAL_AS("requires_any", ruleset_condition, any, TAGS),
    MARSHAL_AS("forbids", ruleset_condition, none, TAGS),
    MARSHAL_END,
};

static const marshal_field motor_fields[] = {
    MARSHAL(ruleset_motor, radius, FLOAT),
    MARSHAL(ruleset_motor, height, FLOAT),
    MARSHAL(ruleset_motor, crouch_height, FLOAT),
    MARSHAL(ruleset_motor, step_height, FLOAT),
    MARSHAL(ruleset_motor, snap_distance, FLOAT),
    MARSHAL(ruleset_motor, min_ground_y, FLOAT),
    MARSHAL(ruleset_motor, eye_height, FLOAT),
    MARSHAL(ruleset_motor, eye_transition, FLOAT),
    MARSHAL(ruleset_motor, mass, FLOAT),
    MARSHAL(ruleset_motor, push_force, FLOAT),
    MARSHAL_AS("turn_rate_deg", ruleset_motor, turn_rate, RADIANS),
    MARSHAL_AS("up_turn_rate_deg", ruleset_motor, up_turn_rate, RADIANS),
    MARSHAL(ruleset_motor, moving_speed, FLOAT),
    MARSHAL(ruleset_motor, stride, FLOAT),
    MARSHAL(ruleset_motor, facing, CHOICE, .choices = facings, .first = RULESET_FACING_VIEW),
    MARSHAL(ruleset_motor, plane, CHOICE, .choices = planes, .first = RULESET_PLANE_XY),
    MARSHAL(ruleset_motor, foot, CHOICE, .choices = feet),
    MARSHAL(ruleset_motor, side_view, BOOL),
    MARSHAL(ruleset_motor, gait_cooldown, TICKS),
    MARSHAL(ruleset_motor, initial_state, INDEX, .of = RULESET_STATE),
    MARSHAL(ruleset_motor, spare_timers, INT),
    MARSHAL_AS("rotation_ban_tags", ruleset_motor, rotation_ban, TAGS),
    MARSHAL_AS("speed_ban_tags", ruleset_motor, speed_ban, TAGS),
    MARSHAL(ruleset_motor, passes_through, CUSTOM, .read = read_passes),
    MARSHAL_END,
};

static const marshal_field navigation_fields[] = {
    MARSHAL(ruleset_navigation, acceptance_radius, DOUBLE),
    MARSHAL(ruleset_navigation, resolve_every, TICKS),
    MARSHAL(ruleset_navigation, stuck_time, TICKS),
    MARSHAL(ruleset_navigation, retries, INT),
    MARSHAL(ruleset_navigation, max_drop, FLOAT),
    MARSHAL(ruleset_navigation, link_cost, FLOAT),
    MARSHAL(ruleset_navigation, link_wait, TICKS),
    MARSHAL(ruleset_navigation, wait_distance, FLOAT),
    MARSHAL(ruleset_navigation, wait_delay, TICKS),
    MARSHAL(ruleset_navigation, resume_distance, FLOAT),
    MARSHAL(ruleset_navigation, escort_patience, TICKS),
    MARSHAL(ruleset_navigation, moves, CUSTOM, .read = read_buttons),
    MARSHAL_END,
};

static const marshal_field notify_fields[] = {
    MARSHAL(ruleset_notify, at, TICKS),
    MARSHAL(ruleset_notify, name, STRING),
    MARSHAL_END,
};

static const marshal_field state_fields[] = {
    MARSHAL(ruleset_state, when, INLINE, .fields = condition_fields),
    MARSHAL_LIST_OF("check_list", ruleset_state, checks, check_count, CUSTOM, .read = read_check),
    MARSHAL_AS("grants", ruleset_state, gives, CUSTOM, .read = read_gives),
    MARSHAL(ruleset_state, suspended_by, TAGS),
    MARSHAL(ruleset_state, ends_on, TAGS),
    MARSHAL(ruleset_state, cancels, CUSTOM, .read = read_state_set),
    MARSHAL(ruleset_state, cancels_after, CUSTOM, .read = read_state_set),
    MARSHAL(ruleset_state, cost, CUSTOM, .read = read_amounts),
    MARSHAL(ruleset_state, drain, CUSTOM, .read = read_amounts),
    MARSHAL(ruleset_state, spread_cost, CUSTOM, .read = read_amounts),
    MARSHAL(ruleset_state, ends_when_empty, INDEX, .of = RULESET_STAT),
    MARSHAL(ruleset_state, next, INDEX, .of = RULESET_STATE),
    MARSHAL(ruleset_state, next_when_done, INDEX, .of = RULESET_STATE),
    MARSHAL(ruleset_state, duration, TICKS),
    MARSHAL(ruleset_state, cooldown, TICKS),
    MARSHAL(ruleset_state, priority, DOUBLE),
    MARSHAL_AS("auto", ruleset_state, automatic, BOOL),
    MARSHAL(ruleset_state, restarts, BOOL),
    MARSHAL(ruleset_state, scales, CUSTOM, .read = read_scales),
    MARSHAL(ruleset_state, grounded, BOOL),
    MARSHAL(ruleset_state, launch, BOOL),
    MARSHAL(ruleset_state, crouch, BOOL),
    MARSHAL(ruleset_state, height, FLOAT),
    MARSHAL(ruleset_state, facing, CHOICE, .choices = facings, .first = RULESET_FACING_VIEW),
    MARSHAL(ruleset_state, passes_through, CUSTOM, .read = read_passes),
    MARSHAL(ruleset_state, enter, FUNCTION),
    MARSHAL(ruleset_state, exit, FUNCTION),
    MARSHAL(ruleset_state, motion, CUSTOM, .read = read_motion),
    MARSHAL_LIST_OF("notifies", ruleset_state, notifies, notify_count, RECORD, .fields = notify_fields),
    MARSHAL(ruleset_state, hands, INDEX, .of = RULESET_VAR),
    MARSHAL(ruleset_state, hands_at, VECTOR),
    MARSHAL_END,
};

static const marshal_field movement_fields[] = {
    MARSHAL(lope_movement_def, speed, FLOAT),          MARSHAL(lope_movement_def, strafe_speed, FLOAT),
    MARSHAL(lope_movement_def, back_speed, FLOAT),     MARSHAL(lope_movement_def, acceleration, FLOAT),
    MARSHAL(lope_movement_def, braking, FLOAT),        MARSHAL(lope_movement_def, air_acceleration, FLOAT),
    MARSHAL(lope_movement_def, friction, FLOAT),       MARSHAL(lope_movement_def, stop_speed, FLOAT),
    MARSHAL(lope_movement_def, air_speed_cap, FLOAT),  MARSHAL(lope_movement_def, gravity, FLOAT),
    MARSHAL(lope_movement_def, max_fall_speed, FLOAT), MARSHAL_END,
};

static const marshal_field gait_fields[] = {
    MARSHAL(ruleset_gait, when, INLINE, .fields = condition_fields),
    MARSHAL(ruleset_gait, movement, INLINE, .fields = movement_fields),
    MARSHAL(ruleset_gait, grants, TAGS),
    MARSHAL(ruleset_gait, jump_speed, FLOAT),
    MARSHAL(ruleset_gait, jump_cut_speed, FLOAT),
    MARSHAL(ruleset_gait, coyote_time, TICKS),
    MARSHAL(ruleset_gait, jump_buffer, TICKS),
    MARSHAL(ruleset_gait, max_wait, TICKS),
    MARSHAL(ruleset_gait, switch_now, BOOL),
    MARSHAL(ruleset_gait, priority, DOUBLE),
    MARSHAL_END,
};

static const marshal_field stat_fields[] = {
    MARSHAL(ruleset_stat, max, DOUBLE),        MARSHAL(ruleset_stat, regen, DOUBLE),
    MARSHAL(ruleset_stat, recover_at, DOUBLE), MARSHAL(ruleset_stat, regen_delay, TICKS),
    MARSHAL(ruleset_stat, period, TICKS),      MARSHAL_END,
};

static const marshal_field button_fields[] = {
    MARSHAL(ruleset_button, tag, INDEX, .of = RULESET_TAG),
    MARSHAL_LIST_OF("hold", ruleset_button, hold, hold_count, INDEX, .of = RULESET_STATE),
    MARSHAL_LIST_OF("press", ruleset_button, press, press_count, INDEX, .of = RULESET_STATE),
    MARSHAL(ruleset_button, buffered, BOOL),
    MARSHAL_END,
};

static const marshal_field sensor_fields[] = {
    MARSHAL(ruleset_sensor, when, INLINE, .fields = condition_fields),
    MARSHAL(ruleset_sensor, grants, TAGS),
    MARSHAL(ruleset_sensor, every, TICKS),
    MARSHAL(ruleset_sensor, after_move, BOOL),
    MARSHAL(ruleset_sensor, sense, FUNCTION),
    MARSHAL_END,
};

static const marshal_field modifier_fields[] = {
    MARSHAL(ruleset_modifier, when, INLINE, .fields = condition_fields),
    MARSHAL(ruleset_modifier, before_select, FUNCTION),
    MARSHAL(ruleset_modifier, after_move, FUNCTION),
    MARSHAL_END,
};

static const marshal_field timer_fields[] = {
    MARSHAL(ruleset_timer, fire, FUNCTION),
    MARSHAL(ruleset_timer, repeats, BOOL),
    MARSHAL_END,
};

static const marshal_field cell_fields[] = {
    MARSHAL(ruleset_cell, column, STRING),
    MARSHAL(ruleset_cell, kind, CHOICE, .choices = cell_kinds),
    MARSHAL(ruleset_cell, low, DOUBLE),
    MARSHAL(ruleset_cell, high, DOUBLE),
    MARSHAL_LIST_OF("values", ruleset_cell, values, value_count, VALUE),
    MARSHAL(ruleset_cell, tags, INLINE, .fields = condition_fields),
    MARSHAL_END,
};

static const marshal_field output_fields[] = {
    MARSHAL(lope_field, name, STRING),
    MARSHAL(lope_field, value, VALUE),
    MARSHAL_END,
};

static const marshal_field row_fields[] = {
    MARSHAL(ruleset_row, name, STRING),
    MARSHAL_LIST_OF("cells", ruleset_row, cells, cell_count, RECORD, .fields = cell_fields),
    MARSHAL_LIST_OF("outputs", ruleset_row, outputs, output_count, RECORD, .fields = output_fields),
    MARSHAL_AS("chooser", ruleset_row, nested, INDEX, .of = RULESET_CHOOSER),
    MARSHAL_END,
};

static const marshal_field chooser_fields[] = {
    MARSHAL_LIST_OF("rows", ruleset_chooser, rows, row_count, RECORD, .fields = row_fields),
    MARSHAL_END,
};

static const marshal_field var_fields[] = {MARSHAL_AS("value", lope_field, value, VALUE), MARSHAL_END};

// ---- The pack, which stays on top of the stack ----------------------------------------------------------------------

static names read_names(marshal *m, const char *kind) {
  const marshal_field list = MARSHAL_LIST_OF("names", names, list, count, STRING);
  names read = {0};
  lua_getfield(m->L, -1, "names");
  lua_getfield(m->L, -1, kind);
  marshal_value(m, &list, &read);
  lua_pop(m->L, 2);
  return read;
}

static void push_values(lua_State *L, const char *kind, const char *name) {
  lua_getfield(L, -1, "declared");
  lua_getfield(L, -1, kind);
  lua_getfield(L, -1, name);
  lua_getfield(L, -1, "values");
  lua_replace(L, -4);
  lua_pop(L, 2);
}

static void read_one(marshal *m, const char *kind, const char *name, const marshal_field *fields, void *into) {
  m->kind = kind;
  m->name = name;
  push_values(m->L, kind, name);
  marshal_fields(m, fields, into);
  lua_pop(m->L, 1);
}

static void *read_all(marshal *m, ruleset_kind kind, const marshal_field *fields, size_t size) {
  names all = m->rules->shape.names[kind];
  char *items = loader_new(m->L, m->load, (size_t)all.count, size);
  for (int i = 0; i < all.count; i++)
    read_one(m, ruleset_kind_names[kind], all.list[i], fields, items + (size_t)i * size);
  return items;
}

static bool var_is_integer(lua_State *L, const char *name) {
  push_values(L, "var", name);
  lua_getfield(L, -1, "value");
  bool integer = lua_isinteger(L, -1);
  lua_pop(L, 2);
  return integer;
}

static void read_vars(marshal *m, ruleset *rules) {
  int count = ruleset_count(rules, RULESET_VAR);
  const lope_field *given = read_all(m, RULESET_VAR, var_fields, sizeof *given);
  ruleset_var *vars = loader_new(m->L, m->load, (size_t)count, sizeof *vars);
  double *word = loader_new(m->L, m->load, (size_t)count * RULESET_MAX_VAR_WORDS, sizeof *word);
  rules->shape.vars = vars;
  rules->var_defaults = word;
  for (int i = 0; i < count; i++) {
    const lope_value *value = &given[i].value;
    if (value->type == LOPE_NUMBER) {
      bool integer = var_is_integer(m->L, ruleset_name(rules, RULESET_VAR, i));
      vars[i].type = integer ? RULESET_VAR_INTEGER : RULESET_VAR_NUMBER;
      word[0] = value->number;
    } else if (value->type == LOPE_BOOLEAN) {
      vars[i].type = RULESET_VAR_BOOLEAN;
      word[0] = value->boolean;
    } else if (value->type == LOPE_VECTOR) {
      vars[i].type = RULESET_VAR_VECTOR;
      memcpy(word, &value->vector, sizeof value->vector);
    } else {
      vars[i].type = strcmp(value->string, "thing") == 0 ? RULESET_VAR_THING : RULESET_VAR_ANCHOR;
      rules->sees |= vars[i].type == RULESET_VAR_THING;
    }
    word += ruleset_var_words(vars[i].type);
  }
}

static int declared_tag_count(lua_State *L) {
  int count = 0;
  lua_getfield(L, -1, "declared");
  lua_getfield(L, -1, "tag");
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) count++;
  lua_pop(L, 2);
  return count;
}

void declarations_read(lua_State *L, loader *load) {
  ruleset *rules = &load->script->rules;
  ruleset_shape *shape = &rules->shape;
  marshal reader = {.L = L, .load = load, .rules = rules}, *m = &reader;
  for (int kind = 0; kind < RULESET_KIND_COUNT; kind++) shape->names[kind] = read_names(m, ruleset_kind_names[kind]);
  read_vars(m, rules);
  ruleset_shape_measure(shape);

  rules->passable = read_names(m, "passable");
  lua_getfield(L, -1, "surfaces");
  rules->surfaces = marshal_add_tags(m, NULL);
  lua_pop(L, 1);
  read_one(m, "motor", "motor", motor_fields, &rules->motor);
  if (rules->motor.up_turn_rate == 0) rules->motor.up_turn_rate = (float)(4 * VEC_PI); // 720 degrees a second
  shape->timer_capacity = ruleset_count(rules, RULESET_TIMER) + declared_tag_count(L) + rules->motor.spare_timers;
  read_one(m, "navigation", "navigation", navigation_fields, &rules->navigation);
  rules->stats = read_all(m, RULESET_STAT, stat_fields, sizeof *rules->stats);
  rules->choosers = read_all(m, RULESET_CHOOSER, chooser_fields, sizeof *rules->choosers);
  rules->states = read_all(m, RULESET_STATE, state_fields, sizeof *rules->states);
  rules->buttons = read_all(m, RULESET_BUTTON, button_fields, sizeof *rules->buttons);
  rules->sensors = read_all(m, RULESET_SENSOR, sensor_fields, sizeof *rules->sensors);
  rules->modifiers = read_all(m, RULESET_MODIFIER, modifier_fields, sizeof *rules->modifiers);
  rules->timers = read_all(m, RULESET_TIMER, timer_fields, sizeof *rules->timers);
  ruleset_gait *gaits = read_all(m, RULESET_GAIT, gait_fields, sizeof *gaits);
  for (int i = 0; i < ruleset_count(rules, RULESET_GAIT); i++) gaits[i].movement.struct_size = sizeof gaits[i].movement;
  rules->gaits = gaits;
}
