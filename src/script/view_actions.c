// The methods of `c` that read or change the character: tags, states, stats, gaits, scales, timers, jumps, events.
#include <string.h>

#include "base/vec.h"
#include "motor/motor.h"
#include "motor/scripted.h"
#include "script/view.h"

#define READ_WORK 10
#define CHANGE_WORK 100
#define GATE_WORK 400
#define REASON_BYTES 1024

// ---- Tags

static int view_has_tag(lua_State *L) {
  const actor *a = view_actor(L, READ_WORK);
  lua_pushboolean(L, actor_has_tag(a, view_check_name(L, a, 2, RULESET_TAG)));
  return 1;
}

static uint32_t optional_ticks(lua_State *L, const actor *a, int index) {
  return lua_isnoneornil(L, index) ? 0 : view_check_ticks(L, a, index, "the time in seconds");
}

// A time that was worked out to be 0 must not last for ever, as one that is left out does.
static bool is_no_time(lua_State *L, int index, uint32_t ticks) { return ticks == 0 && !lua_isnoneornil(L, index); }

static int refuse_timer(lua_State *L, const actor *a, const char *name) {
  char reason[REASON_BYTES];
  text why = text_in(reason, sizeof reason);
  timers_explain_full(a, name, &why);
  return sandbox_error(L, "%s", reason);
}

static int view_add_tag(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  int tag = view_check_name(L, a, 2, RULESET_TAG);
  uint32_t ticks = optional_ticks(L, a, 3);
  if (is_no_time(L, 3, ticks) || tags_add(a, tag, ticks, CHARACTER_FROM_RULE)) return 0;
  if (ticks) return refuse_timer(L, a, lua_tostring(L, 2));
  return sandbox_error(L, "the tag \"%s\" was added too often: each add_tag needs its remove_tag", lua_tostring(L, 2));
}

static int view_remove_tag(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  tags_remove(a, view_check_name(L, a, 2, RULESET_TAG));
  return 0;
}

// ---- States

// Returns true, or false and the reason.
static int answer(lua_State *L, bool yes, const char *reason) {
  lua_pushboolean(L, yes);
  if (!yes) lua_pushstring(L, reason);
  return yes ? 1 : 2;
}

static int ask_gate(lua_State *L, bool act) {
  actor *a = view_actor(L, GATE_WORK);
  int state = view_check_name(L, a, 2, RULESET_STATE);
  vars_batch values;
  if (act) view_check_vars(L, a, 3, &values);
  char reason[REASON_BYTES];
  text why = text_in(reason, sizeof reason);
  return answer(L, act ? gate_request_with(a, state, &values, &why) : gate_would_allow(a, state, &why), reason);
}

static int view_request(lua_State *L) { return ask_gate(L, true); }
static int view_why(lua_State *L) { return ask_gate(L, false); }

static int end_state(lua_State *L, bool done) {
  actor *a = view_actor(L, GATE_WORK);
  int state = view_check_name(L, a, 2, RULESET_STATE);
  bool ended = done ? gate_finish(a, state, "finished by a rule") : gate_end(a, state, "cancelled by a rule");
  return answer(L, ended, ended ? NULL : lua_pushfstring(L, "%s is not active", lua_tostring(L, 2)));
}

static int view_cancel(lua_State *L) { return end_state(L, false); }
static int view_finish(lua_State *L) { return end_state(L, true); }

static int push_seconds(lua_State *L, const actor *a, uint32_t ticks) {
  lua_pushnumber(L, (double)ticks / a->stage->tick_rate);
  return 1;
}

static int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static int view_time_in(lua_State *L) {
  const actor *a = view_actor(L, READ_WORK);
  int state = view_check_name(L, a, 2, RULESET_STATE);
  return actor_in_state(a, state) ? push_seconds(L, a, character_states(a->c, a->shape)[state].ticks) : push_nil(L);
}

// ---- Stats

static const character_stat *check_stat(lua_State *L) {
  const actor *a = view_actor(L, READ_WORK);
  return &character_stats(a->c, a->shape)[view_check_name(L, a, 2, RULESET_STAT)];
}

static int view_stat(lua_State *L) {
  lua_pushnumber(L, check_stat(L)->value);
  return 1;
}

static int view_stat_max(lua_State *L) {
  const actor *a = view_actor(L, READ_WORK);
  lua_pushnumber(L, a->rules->stats[view_check_name(L, a, 2, RULESET_STAT)].max);
  return 1;
}

static int view_exhausted(lua_State *L) {
  lua_pushboolean(L, check_stat(L)->exhausted);
  return 1;
}

static int view_set_stat(lua_State *L) {
  actor *a = view_actor(L, READ_WORK);
  int stat = view_check_name(L, a, 2, RULESET_STAT);
  stats_set(a, stat, view_check_number(L, 3, "a stat's value", -HUGE_VAL, HUGE_VAL));
  return 0;
}

// ---- Gaits

static int view_why_gait(lua_State *L) {
  const actor *a = view_actor(L, 4 * GATE_WORK);
  char reason[2 * REASON_BYTES];
  text why = text_in(reason, sizeof reason);
  gaits_explain(a, &why);
  lua_pushstring(L, reason);
  return 1;
}

static int view_set_gait_override(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  gaits_force(a, lua_isnoneornil(L, 2) ? NAMES_NONE : view_check_name(L, a, 2, RULESET_GAIT));
  return 0;
}

// A name that the pack need not declare.
static const char *check_free_name(lua_State *L) {
  luaL_checktype(L, 2, LUA_TSTRING);
  sandbox_charge(L, (int64_t)lua_rawlen(L, 2) / SANDBOX_BYTES_FOR_WORK);
  return lua_tostring(L, 2);
}

// ---- Scales and drifts

// Their name is at index 2, and their time at 4.
static int set_numbers(lua_State *L, actor *a, character_timer_kind first, float *numbers, int count) {
  const char *name = check_free_name(L);
  uint32_t ticks = optional_ticks(L, a, 4);
  for (int i = 0; i < count && is_no_time(L, 4, ticks); i++) numbers[i] = first == CHARACTER_SCALE;
  return timers_set_numbers(a, name, first, numbers, count, ticks) ? 0 : refuse_timer(L, a, name);
}

static int view_set_speed_modifier(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  float factor = (float)view_check_number(L, 3, "a speed modifier's factor", 0, CHARACTER_MAX_SCALE);
  return set_numbers(L, a, CHARACTER_SCALE, &factor, 1);
}

static int view_set_scales(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  lua_settop(L, 4);
  lope_field given[2 * RULESET_SCALE_COUNT];
  float factors[RULESET_SCALE_COUNT];
  for (int i = 0; i < RULESET_SCALE_COUNT; i++) factors[i] = 1;
  for (int left = view_check_fields(L, 3, "a table of scales", given, sizeof given / sizeof *given); left-- > 0;) {
    const char *name = given[left].name;
    int scale = 0;
    while (scale < RULESET_SCALE_COUNT && strcmp(name, ruleset_scale_names[scale]) != 0) scale++;
    if (scale == RULESET_SCALE_COUNT)
      return sandbox_unknown(L, "scale", (names){ruleset_scale_names, RULESET_SCALE_COUNT}, name);
    lua_getfield(L, 3, name);
    factors[scale] = (float)view_check_number(L, lua_gettop(L), name, 0, CHARACTER_MAX_SCALE);
  }
  return set_numbers(L, a, CHARACTER_SCALE, factors, RULESET_SCALE_COUNT);
}

static int view_set_drift(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  vec3s drift = glms_vec3_zero();
  if (!lua_isnoneornil(L, 3)) drift = vec_narrow(up_to_world(a->c, view_check_vector(L, 3, "a drift", LOPE_MAX_SPEED)));
  return set_numbers(L, a, CHARACTER_DRIFT, drift.raw, 3);
}

// ---- Timers

static int view_start_timer(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  const char *name = check_free_name(L);
  uint32_t ticks = view_check_ticks(L, a, 3, "a timer's seconds");
  int declared = ruleset_find(a->rules, RULESET_TIMER, name);
  bool repeats = declared != NAMES_NONE && a->rules->timers[declared].repeats;
  if (!lua_isnoneornil(L, 4)) {
    luaL_checktype(L, 4, LUA_TBOOLEAN);
    repeats = lua_toboolean(L, 4);
  }
  return timers_start(a, name, ticks ? ticks : 1, repeats) ? 0 : refuse_timer(L, a, name);
}

static int view_stop_timer(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  timers_stop(a, check_free_name(L));
  return 0;
}

static int view_timer(lua_State *L) {
  const actor *a = view_actor(L, READ_WORK);
  uint32_t ticks = timers_left(a, check_free_name(L));
  return ticks ? push_seconds(L, a, ticks) : push_nil(L);
}

// ---- The body

static int view_jump(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  float speed = scales_jump_speed(a);
  if (!lua_isnoneornil(L, 2)) speed = (float)view_check_number(L, 2, "a jump's speed", 0, LOPE_MAX_SPEED);
  body_jump(a, speed, lua_isnoneornil(L, 3) ? a->button : view_check_name(L, a, 3, RULESET_BUTTON));
  return 0;
}

static int view_walk_velocity(lua_State *L) {
  actor *a = view_actor(L, 2 * READ_WORK);
  float dt = lua_isnoneornil(L, 2) ? a->stage->dt : (float)view_check_number(L, 2, "dt", 0, 1);
  vec3s velocity = a->c->body.velocity;
  motor_walk_step(a, dt, &velocity);
  a->steered = true;
  vector_push(L, vec_widen(velocity));
  return 1;
}

static int view_ride(lua_State *L) {
  actor *a = view_actor(L, CHANGE_WORK);
  if (!motor_is_scripted(a)) return sandbox_error(L, "c:ride works only while a motion function moves the body");
  lope_thing mount = lua_isnoneornil(L, 2) ? (lope_thing){0} : view_check_holder(L, a, 2, "what is ridden");
  motor_ride(a, mount.id ? view_look(L, a, mount).collider : 0);
  return 0;
}

// ---- Events

static int view_emit(lua_State *L) {
  const actor *a = view_actor(L, CHANGE_WORK);
  lope_field values[EVENTS_MAX_VALUES];
  lope_event event = {.type = LOPE_EVENT_NOTIFY, .name = check_free_name(L), .values = values};
  event.value_count = (size_t)view_check_fields(L, 3, "an event's table", values, EVENTS_MAX_VALUES);
  actor_emit(a, event);
  return 0;
}

const luaL_Reg view_actions[] = {{"add_tag", view_add_tag},
                                 {"cancel", view_cancel},
                                 {"emit", view_emit},
                                 {"exhausted", view_exhausted},
                                 {"finish", view_finish},
                                 {"has_tag", view_has_tag},
                                 {"jump", view_jump},
                                 {"remove_tag", view_remove_tag},
                                 {"request", view_request},
                                 {"ride", view_ride},
                                 {"set_drift", view_set_drift},
                                 {"set_gait_override", view_set_gait_override},
                                 {"set_scales", view_set_scales},
                                 {"set_speed_modifier", view_set_speed_modifier},
                                 {"set_stat", view_set_stat},
                                 {"start_timer", view_start_timer},
                                 {"stat", view_stat},
                                 {"stat_max", view_stat_max},
                                 {"stop_timer", view_stop_timer},
                                 {"time_in", view_time_in},
                                 {"timer", view_timer},
                                 {"walk_velocity", view_walk_velocity},
                                 {"why", view_why},
                                 {"why_gait", view_why_gait},
                                 {NULL, NULL}};
