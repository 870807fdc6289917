// The variables that a pack declares for each character.
#include "character/character.h"

#define FIXED_ANCHOR (-1.0)

static double *words_of(const actor *a, int var) { return character_vars(a->c, a->shape) + a->shape->vars[var].word; }

static lope_value vector_at(const double *words) {
  return (lope_value){.type = LOPE_VECTOR, .vector = {words[0], words[1], words[2]}};
}

static void put_vector(double *words, lope_vec3 vector) {
  words[0] = vector.x;
  words[1] = vector.y;
  words[2] = vector.z;
}

static lope_value anchor_at(const actor *a, const double *words) {
  lope_value place = vector_at(words + 1);
  if (words[0] == FIXED_ANCHOR) return place;
  bool is_id = words[0] >= 1 && words[0] <= UINT32_MAX;
  const collide_collider *collider = is_id ? collide_find(a->stage->scene, (uint32_t)words[0]) : NULL;
  if (!collider) return (lope_value){.type = LOPE_NIL};
  place.vector = collide_to_world(collider->pose, place.vector);
  return place;
}

lope_value vars_get(const actor *a, int var) {
  const double *words = words_of(a, var);
  switch (a->shape->vars[var].type) {
  case RULESET_VAR_BOOLEAN: return (lope_value){.type = LOPE_BOOLEAN, .boolean = words[0] != 0};
  case RULESET_VAR_VECTOR: return vector_at(words);
  case RULESET_VAR_ANCHOR: return anchor_at(a, words);
  default: return (lope_value){.type = LOPE_NUMBER, .number = words[0]};
  }
}

void vars_set_anchor(actor *a, int var, uint32_t id, lope_vec3 place) {
  const collide_collider *collider = collide_find(a->stage->scene, id);
  double *words = words_of(a, var);
  words[0] = collider ? id : FIXED_ANCHOR;
  put_vector(words + 1, collider ? collide_to_local(collider->pose, place) : place);
}

static bool store(actor *a, int var, const lope_value *value) {
  double *words = words_of(a, var);
  bool is_vector = value->type == LOPE_VECTOR && point_finite(value->vector);
  switch (a->shape->vars[var].type) {
  case RULESET_VAR_BOOLEAN:
    if (value->type == LOPE_BOOLEAN) words[0] = value->boolean;
    return value->type == LOPE_BOOLEAN;
  case RULESET_VAR_VECTOR:
    if (is_vector) put_vector(words, value->vector);
    return is_vector;
  case RULESET_VAR_ANCHOR:
    if (is_vector) vars_set_anchor(a, var, 0, value->vector);
    if (value->type == LOPE_NIL) words[0] = words[1] = words[2] = words[3] = 0;
    return is_vector || value->type == LOPE_NIL;
  default:
    if (value->type != LOPE_NUMBER || !isfinite(value->number)) return false;
    words[0] = value->number;
    return true;
  }
}

bool vars_set(actor *a, int var, const lope_value *value, text *why) {
  static const char *const wanted[] = {[RULESET_VAR_NUMBER] = "a finite number",
                                       [RULESET_VAR_INTEGER] = "a finite number",
                                       [RULESET_VAR_BOOLEAN] = "a boolean",
                                       [RULESET_VAR_VECTOR] = "a finite vector",
                                       [RULESET_VAR_ANCHOR] = "a place or nil"};
  if (store(a, var, value)) return true;
  text_add(why, "var \"%s\" holds %s, not ", ruleset_name(a->rules, RULESET_VAR, var),
           wanted[a->shape->vars[var].type]);
  explain_value(why, value);
  return false;
}
