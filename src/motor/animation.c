// Asks the pack's chooser `animation` what the character should look like.
#include <string.h>

#include "character/character.h"
#include "motor/motor.h"
#include "motor/traversal.h"

// A record holds only the key of a name that a chooser gave. NULL when a reload has taken the name away.
static const char *name_with_key(const ruleset *rules, int chooser, uint32_t key) {
  for (int r = 0; key && chooser != NAMES_NONE && r < rules->choosers[chooser].row_count; r++) {
    const ruleset_row *row = &rules->choosers[chooser].rows[r];
    if (names_key(row->name) == key) return row->name;
    for (int i = 0; i < row->output_count; i++) {
      const lope_value *output = &row->outputs[i].value;
      if (output->type == LOPE_STRING && names_key(output->string) == key) return output->string;
    }
    const char *nested = name_with_key(rules, row->nested, key);
    if (nested) return nested;
  }
  return NULL;
}

static lope_field name_field(const char *column, const char *name) {
  return (lope_field){column, {name ? LOPE_STRING : LOPE_NIL, .string = name}};
}

static const char *output_name(const choice *chosen, const char *output) {
  const lope_value *value = choose_field(chosen->outputs, chosen->output_count, output);
  return value && value->type == LOPE_STRING ? value->string : NULL;
}

double motor_phase(const character *c, const ruleset *rules) {
  const motion_type *type = c->mover == NAMES_NONE ? NULL : rules->states[c->mover].motion.type;
  const character_motion *record = &c->motion;
  if (type == &motor_ladder_motion && !motor_route_is_done(&record->route))
    return (double)record->route.tick / record->route.crossing_ticks;
  if (type == &motor_ladder_motion || type == &motor_swim_motion) return record->cycle;
  if (type && record->length) return record->tick < record->length ? (double)record->tick / record->length : 1;
  return c->stride_phase;
}

void motor_set_phase(actor *a, double phase) {
  character *c = a->c;
  const motion_type *type = c->mover == NAMES_NONE ? NULL : a->rules->states[c->mover].motion.type;
  float share = (float)(phase >= 0 && phase <= 1 ? phase : phase - floor(phase)) + 0.0f;
  *(type == &motor_ladder_motion || type == &motor_swim_motion ? &c->motion.cycle : &c->stride_phase) = share;
  a->phased = true;
}

lope_animation motor_animation(const actor *a) {
  const character *c = a->c;
  const ruleset *rules = a->rules;
  const ruleset_motion *motion = c->mover == NAMES_NONE ? NULL : &rules->states[c->mover].motion;
  const motion_type *type = motion ? motion->type : NULL;
  int ledges =
      type == &motor_traversal_motion ? ((const motor_traversal_settings *)motion->settings)->chooser : NAMES_NONE;
  const lope_field columns[] = {
      name_field("state", ruleset_name(rules, RULESET_STATE, c->mover)),
      name_field("motion", motor_motion_name(a->c, a->rules)),
      name_field("gait", ruleset_name(rules, RULESET_GAIT, c->gait.current)),
      name_field("action", name_with_key(rules, ledges, c->motion.action_key)),
      name_field("row", name_with_key(rules, ledges, c->motion.row_key)),
      name_field("stage", type == &motor_ladder_motion ? motor_ladder_stage(c) : NULL),
      {"speed", {LOPE_NUMBER, .number = vec_flat_length(body_own_velocity(c))}},
  };
  lope_field inputs[sizeof columns / sizeof *columns + RULESET_MAX_STATES];
  int count = sizeof columns / sizeof *columns;
  memcpy(inputs, columns, sizeof columns);
  BITS_EACH(state, character_active(c, a->shape), a->shape->state_words) {
    inputs[count++] = name_field("state", ruleset_name(rules, RULESET_STATE, state));
  }
  int chooser = ruleset_find(rules, RULESET_CHOOSER, "animation");
  choice chosen;
  if (chooser == NAMES_NONE || !choose_row(a, chooser, inputs, count, &chosen, NULL)) return (lope_animation){0};

  // A row with no clip of its own leaves the choice to the traversal's row.
  const char *clip = output_name(&chosen, "clip");
  if (!clip) clip = name_with_key(rules, ledges, c->motion.clip_key ? c->motion.clip_key : c->motion.action_key);
  return (lope_animation){clip, motor_phase(c, rules), output_name(&chosen, "overlay")};
}
