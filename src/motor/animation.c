// What a character should look like: the clip that the chooser `animation` picks, its phase, and values to blend by.
#include <string.h>

#include "base/maths.h"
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

double motor_phase(const character *c, const ruleset *rules) {
  const motion_type *type = c->mover == NAMES_NONE ? NULL : rules->states[c->mover].motion.type;
  const character_motion *record = &c->motion;
  if (type == &motor_ladder_motion && !motor_route_is_done(&record->route))
    return (double)record->route.tick / record->route.crossing_ticks;
  if (type == &motor_ladder_motion || type == &motor_swim_motion) return record->cycle;
  if (type && record->length && !record->phased)
    return record->tick < record->length ? (double)record->tick / record->length : 1;
  return c->stride_phase;
}

static double part_of(double turns) { return turns - floor(turns); }

// Through the rise of a jump, and then once a second. Where gravity does not tell the time, the world's clock does.
static double air_phase(const character *c, const ruleset *rules, double clock) {
  const ruleset_gait *gait = &rules->gaits[c->gait.current];
  double rise = c->body.velocity.y - c->carried.y;
  if (c->acceleration[1] == 0 || gait->movement.gravity == 0) return clock;
  double jump_speed = c->jump_speed ? c->jump_speed / CHARACTER_JUMP_STEPS : gait->jump_speed;
  return part_of(-rise / (rise > 0 && jump_speed > 0 ? jump_speed : gait->movement.gravity));
}

double motor_shown_phase(const character *c, const ruleset *rules, uint64_t tick) {
  const motion_type *type = c->mover == NAMES_NONE ? NULL : rules->states[c->mover].motion.type;
  bool swims = type == &motor_swim_motion && character_senses(c, RULESET_MOVING);
  bool strides = c->body.grounded && rules->motor.stride > 0 && vec_flat_length(c->body.velocity) > 0 &&
                 type != &motor_fly_motion && type != &motor_swim_motion;
  if (c->motion.phased || c->motion.length || type == &motor_ladder_motion || swims || strides)
    return motor_phase(c, rules);
  uint32_t duration = type ? rules->states[c->mover].duration : 0;
  if (type) return part_of((double)c->motion.tick / (duration ? duration : rules->tick_rate));
  double clock = (double)(tick % rules->tick_rate) / rules->tick_rate;
  return c->body.grounded ? clock : air_phase(c, rules, clock);
}

void motor_set_phase(actor *a, double phase) {
  character *c = a->c;
  const motion_type *type = c->mover == NAMES_NONE ? NULL : a->rules->states[c->mover].motion.type;
  float share = (float)(phase >= 0 && phase <= 1 ? phase : phase - floor(phase)) + 0.0f;
  *(type == &motor_ladder_motion || type == &motor_swim_motion ? &c->motion.cycle : &c->stride_phase) = share;
  a->phased = c->motion.phased = true;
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
  double phase = motor_shown_phase(c, rules, a->stage->tick);
  if (chooser == NAMES_NONE || !choose_row(a, chooser, inputs, count, &chosen, NULL))
    return (lope_animation){.phase = phase};

  // A row with no clip of its own leaves the choice to the traversal's row.
  const char *clip = choose_output_name(&chosen, "clip");
  if (!clip) clip = name_with_key(rules, ledges, c->motion.clip_key ? c->motion.clip_key : c->motion.action_key);
  return (lope_animation){clip, phase, choose_output_name(&chosen, "overlay")};
}

static lope_vec3 in_body_frame(vec3s v, vec3s forward) {
  return (lope_vec3){v.z * forward.x - v.x * forward.z + 0.0, v.y, 0.0 - glms_vec3_dot(v, forward)};
}

lope_blend_values motor_blend_values(const actor *a) {
  const character *c = a->c;
  vec3s forward = body_forward(c->facing), steps = vec_new(c->acceleration[0], c->acceleration[1], c->acceleration[2]);
  lope_vec3 normal = in_body_frame(c->body.grounded ? c->body.ground_normal : vec_new(0, 1, 0), forward);
  return (lope_blend_values){.velocity = in_body_frame(body_own_velocity(c), forward),
                             .acceleration =
                                 in_body_frame(glms_vec3_divs(steps, CHARACTER_ACCELERATION_STEPS), forward),
                             .turn_rate = (double)c->turned * a->stage->tick_rate,
                             .slope = maths_atan2(normal.z, normal.y),
                             .side_slope = maths_atan2(0 - normal.x, normal.y)};
}
