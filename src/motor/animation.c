// Asks the pack's chooser `animation` what the character should look like.
#include "character/character.h"
#include "motor/motor.h"

static lope_field name_field(const char *column, const char *name) {
  return (lope_field){column, name ? (lope_value){.type = LOPE_STRING, .string = name} : (lope_value){LOPE_NIL}};
}

static const char *output_name(const choice *chosen, const char *output) {
  const lope_value *value = choose_field(chosen->outputs, chosen->output_count, output);
  return value && value->type == LOPE_STRING ? value->string : NULL;
}

lope_animation motor_animation(const actor *a) {
  const character *c = a->c;
  int chooser = ruleset_find(a->rules, RULESET_CHOOSER, "animation");
  lope_field inputs[] = {
      name_field("state", ruleset_name(a->rules, RULESET_STATE, c->mover)),
      name_field("motion", motor_motion_name(a)),
      name_field("gait", ruleset_name(a->rules, RULESET_GAIT, c->gait.current)),
  };
  choice chosen;
  if (chooser == NAMES_NONE || !choose_row(a, chooser, inputs, sizeof inputs / sizeof *inputs, &chosen, NULL))
    return (lope_animation){0};
  double phase = c->motion.length ? (double)c->motion.tick / c->motion.length : (double)c->stride_phase;
  return (lope_animation){output_name(&chosen, "clip"), phase, output_name(&chosen, "overlay")};
}
