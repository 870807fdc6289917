// lope.h: states, stats, scales, drifts, gaits, vars and choosers.
#include <float.h>

#include "api/api.h"

#define MOST_INPUTS 1024

static lope_status find_state(lope_world *world, lope_character handle, const char *name, actor *a, int *state) {
  API_TRY(api_act(world, handle, a));
  API_TRY(api_name(world, a, RULESET_STATE, name, state));
  if (*state != NAMES_NONE) return LOPE_OK;
  return error_set(&world->error, LOPE_REFUSED, "%s refused: this character's rules do not have it", name);
}

static lope_status check_value(lope_world *world, const lope_value *value) {
  API_TRY(api_need(world, value, "the value"));
  API_TRY(api_check_number(&world->error, value->type, LOPE_NIL, LOPE_THING, "the value's type"));
  if (value->type == LOPE_THING)
    return api_check_number(&world->error, value->thing.kind, 0, LOOKUP_KINDS - 1, "the thing's kind");
  return value->type == LOPE_STRING ? api_need(world, value->string, "the value's string") : LOPE_OK;
}

// Those of a request's values that the character's rules have a var for.
typedef struct known_values {
  lope_field list[VARS_MAX_BATCH];
  size_t count;
} known_values;

static lope_status check_values(lope_world *world, const actor *a, const lope_field *vars, size_t var_count,
                                known_values *known) {
  known->count = 0;
  API_TRY(api_check_number(&world->error, (double)var_count, 0, VARS_MAX_BATCH, "the number of vars"));
  if (var_count > 0) API_TRY(api_need(world, vars, "vars"));
  for (size_t i = 0; i < var_count; i++) {
    int var;
    API_TRY(api_name(world, a, RULESET_VAR, vars[i].name, &var));
    API_TRY(check_value(world, &vars[i].value));
    if (var != NAMES_NONE) known->list[known->count++] = vars[i];
  }
  return LOPE_OK;
}

lope_status lope_character_request_with(lope_world *world, lope_character handle, const char *name,
                                        const lope_field *vars, size_t var_count) {
  actor a;
  int state;
  known_values known;
  API_TRY(find_state(world, handle, name, &a, &state));
  API_TRY(check_values(world, &a, vars, var_count, &known));
  if (predict_takes_over(world, handle.id)) return predict_request(world, name, false, known.list, known.count);
  return controls_request(world, world_find_character(world, handle.id), name, known.list, known.count);
}

lope_status lope_character_request(lope_world *world, lope_character handle, const char *name) {
  return lope_character_request_with(world, handle, name, NULL, 0);
}

lope_status lope_character_why_with(lope_world *world, lope_character handle, const char *name, const lope_field *vars,
                                    size_t var_count) {
  actor a;
  int state;
  known_values known;
  API_TRY(find_state(world, handle, name, &a, &state));
  API_TRY(check_values(world, &a, vars, var_count, &known));
  text why = error_text(&world->error);
  vars_batch values;
  if (!vars_convert_all(&a, known.list, known.count, &values, &why)) return world->error.status = LOPE_BAD_ARGUMENT;
  vars_swap_all(&a, &values);
  bool allowed = gate_would_allow(&a, state, &why);
  vars_swap_all(&a, &values);
  return allowed ? LOPE_OK : (world->error.status = LOPE_REFUSED);
}

lope_status lope_character_why(lope_world *world, lope_character handle, const char *name) {
  return lope_character_why_with(world, handle, name, NULL, 0);
}

lope_status lope_character_cancel(lope_world *world, lope_character handle, const char *name) {
  actor a;
  int state;
  API_TRY(find_state(world, handle, name, &a, &state));
  if (predict_takes_over(world, handle.id)) return predict_request(world, name, true, NULL, 0);
  return controls_cancel(world, world_find_character(world, handle.id), name);
}

lope_status api_character_finish(lope_world *world, lope_character handle, const char *state) {
  actor a;
  int index;
  API_TRY(find_state(world, handle, state, &a, &index));
  API_TRY(net_refuse_client(world, "finish a state"));
  if (!gate_finish(&a, index, "finished")) return error_set(&world->error, LOPE_REFUSED, "%s is not active", state);
  world_place_in_crowd(world, slots_find(&world->characters.table, handle.id));
  return LOPE_OK;
}

lope_status lope_character_time_in(lope_world *world, lope_character handle, const char *name, double *seconds) {
  actor a;
  int state;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need(world, seconds, "the result"));
  API_TRY(api_name(world, &a, RULESET_STATE, name, &state));
  bool active = state != NAMES_NONE && actor_in_state(&a, state);
  *seconds = active ? (double)character_states(a.c, a.shape)[state].ticks / a.stage->tick_rate : -1;
  return LOPE_OK;
}

lope_status lope_character_stat(lope_world *world, lope_character handle, const char *name, double *value,
                                double *max) {
  actor a;
  int stat;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_STAT, name, &stat));
  if (value) *value = stat == NAMES_NONE ? 0 : character_stats(a.c, a.shape)[stat].value;
  if (max) *max = stat == NAMES_NONE ? 0 : a.rules->stats[stat].max;
  return LOPE_OK;
}

lope_status lope_character_exhausted(lope_world *world, lope_character handle, const char *name, bool *exhausted) {
  actor a;
  int stat;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need(world, exhausted, "the result"));
  API_TRY(api_name(world, &a, RULESET_STAT, name, &stat));
  *exhausted = stat != NAMES_NONE && character_stats(a.c, a.shape)[stat].exhausted;
  return LOPE_OK;
}

lope_status api_character_set_stat(lope_world *world, lope_character handle, const char *stat, double value) {
  actor a;
  int index;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_STAT, stat, &index));
  API_TRY(api_check_number(&world->error, value, -DBL_MAX, DBL_MAX, "the value"));
  if (index != NAMES_NONE) stats_set(&a, index, value);
  return LOPE_OK;
}

static lope_status set_numbers(lope_world *world, lope_character handle, const char *name, character_timer_kind first,
                               const float *numbers, int count, double seconds) {
  actor a;
  uint32_t ticks;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need(world, name, "the name"));
  API_TRY(api_check_seconds(world, seconds, &ticks));
  return timers_set_numbers(&a, name, first, numbers, count, ticks) ? LOPE_OK : api_timers_full(world, &a, name);
}

lope_status api_character_set_speed_modifier(lope_world *world, lope_character handle, const char *name, double factor,
                                             double seconds) {
  API_TRY(api_check_number(&world->error, factor, 0, CHARACTER_MAX_SCALE, "factor"));
  return set_numbers(world, handle, name, CHARACTER_SCALE, &(float){(float)factor}, 1, seconds);
}

lope_status api_character_set_scales(lope_world *world, lope_character handle, const char *name,
                                     const lope_scales_def *def, double seconds) {
  const double given[RULESET_SCALE_COUNT] = {
      def->speed, def->acceleration, def->braking, def->friction, def->air_acceleration, def->jump_speed, def->gravity};
  float factors[RULESET_SCALE_COUNT];
  for (int i = 0; i < RULESET_SCALE_COUNT; i++) {
    API_TRY(api_check_number(&world->error, given[i], 0, CHARACTER_MAX_SCALE, ruleset_scale_names[i]));
    factors[i] = (float)given[i];
  }
  return set_numbers(world, handle, name, CHARACTER_SCALE, factors, RULESET_SCALE_COUNT, seconds);
}

lope_status api_character_set_drift(lope_world *world, lope_character handle, const char *name, lope_vec3 velocity,
                                    double seconds) {
  API_TRY(api_check_velocity(&world->error, velocity, "the drift"));
  vec3s drift = vec_narrow(velocity);
  return set_numbers(world, handle, name, CHARACTER_DRIFT, drift.raw, 3, seconds);
}

lope_status api_character_set_gait_override(lope_world *world, lope_character handle, const char *gait) {
  actor a;
  int index = NAMES_NONE;
  API_TRY(api_read(world, handle, &a));
  if (gait) API_TRY(api_name(world, &a, RULESET_GAIT, gait, &index));
  gaits_force(&a, index);
  return LOPE_OK;
}

lope_status lope_character_why_gait(lope_world *world, lope_character handle, const char **explanation) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need(world, explanation, "the result"));
  text why = text_in(world->answers.explanation, sizeof world->answers.explanation);
  gaits_explain(&a, &why);
  *explanation = world->answers.explanation;
  return LOPE_OK;
}

lope_status lope_character_var(lope_world *world, lope_character handle, const char *name, lope_value *value) {
  actor a;
  int var;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_VAR, name, &var));
  API_TRY(api_need(world, value, "the result"));
  *value = var == NAMES_NONE ? (lope_value){.type = LOPE_NIL} : vars_get(&a, var);
  return LOPE_OK;
}

lope_status api_character_set_var(lope_world *world, lope_character handle, const char *var, const lope_value *value) {
  actor a;
  int index;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_VAR, var, &index));
  API_TRY(check_value(world, value));
  if (index == NAMES_NONE) return LOPE_OK;
  text why = error_text(&world->error);
  vars_entry entry;
  if (!vars_convert(&a, index, value, &entry, &why)) return world->error.status = LOPE_BAD_ARGUMENT;
  vars_swap(&a, &entry);
  return LOPE_OK;
}

lope_status lope_character_choose(lope_world *world, lope_character handle, const char *name, const lope_field *inputs,
                                  size_t input_count, lope_choice *out, size_t size) {
  actor a;
  int chooser;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_CHOOSER, name, &chooser));
  API_TRY(api_check_number(&world->error, (double)input_count, 0, MOST_INPUTS, "the number of inputs"));
  if (input_count > 0) API_TRY(api_need(world, inputs, "inputs"));
  for (size_t i = 0; i < input_count; i++) {
    API_TRY(api_need(world, inputs[i].name, "an input's name"));
    API_TRY(check_value(world, &inputs[i].value));
  }
  text why = text_in(world->answers.explanation, sizeof world->answers.explanation);
  choice *result = &world->answers.choice;
  lope_choice own = {.outputs = result->outputs, .explanation = world->answers.explanation};
  if (chooser != NAMES_NONE && choose_row(&a, chooser, inputs, (int)input_count, result, &why)) {
    own.row = result->row;
    own.output_count = (size_t)result->output_count;
  }
  return api_give(world, out, size, &own, sizeof own);
}
