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

vars_entry vars_anchor(const actor *a, int var, uint32_t id, lope_vec3 place) {
  const collide_collider *collider = collide_find(a->stage->scene, id);
  vars_entry entry = {var, {collider ? id : FIXED_ANCHOR}};
  put_vector(entry.words + 1, collider ? collide_to_local(collider->pose, place) : place);
  return entry;
}

static bool is_place(lope_vec3 v) {
  return fabs(v.x) <= LOPE_MAX_COORDINATE && fabs(v.y) <= LOPE_MAX_COORDINATE && fabs(v.z) <= LOPE_MAX_COORDINATE;
}

static bool convert(const actor *a, const lope_value *value, vars_entry *entry) {
  switch (a->shape->vars[entry->var].type) {
  case RULESET_VAR_BOOLEAN:
    if (value->type == LOPE_BOOLEAN) entry->words[0] = value->boolean;
    return value->type == LOPE_BOOLEAN;
  case RULESET_VAR_VECTOR:
    if (value->type != LOPE_VECTOR || !point_finite(value->vector)) return false;
    put_vector(entry->words, value->vector);
    return true;
  case RULESET_VAR_ANCHOR:
    if (value->type != LOPE_VECTOR || !is_place(value->vector)) return value->type == LOPE_NIL;
    *entry = vars_anchor(a, entry->var, 0, value->vector);
    return true;
  default:
    if (value->type != LOPE_NUMBER || !isfinite(value->number)) return false;
    entry->words[0] = value->number;
    return true;
  }
}

bool vars_convert(const actor *a, int var, const lope_value *value, vars_entry *entry, text *why) {
  static const char *const wanted[] = {[RULESET_VAR_NUMBER] = "a finite number",
                                       [RULESET_VAR_INTEGER] = "a finite number",
                                       [RULESET_VAR_BOOLEAN] = "a boolean",
                                       [RULESET_VAR_VECTOR] = "a finite vector",
                                       [RULESET_VAR_ANCHOR] = "a place or nil"};
  *entry = (vars_entry){.var = var};
  if (convert(a, value, entry)) return true;
  text_add(why, "var \"%s\" holds %s, not ", ruleset_name(a->rules, RULESET_VAR, var),
           wanted[a->shape->vars[var].type]);
  explain_value(why, value);
  return false;
}

static bool is_listed(const vars_batch *batch, int var) {
  for (int i = 0; i < batch->count; i++)
    if (batch->list[i].var == var) return true;
  return false;
}

bool vars_convert_all(const actor *a, const lope_field *values, size_t count, vars_batch *batch, text *why) {
  for (batch->count = 0; (size_t)batch->count < count; batch->count++) {
    const lope_field *given = &values[batch->count];
    int var = ruleset_find(a->rules, RULESET_VAR, given->name);
    if (var == NAMES_NONE)
      names_explain_unknown(why, "var", a->shape->names[RULESET_VAR], given->name);
    else if (is_listed(batch, var))
      text_add(why, "var \"%s\" is given twice", given->name);
    else if (vars_convert(a, var, &given->value, &batch->list[batch->count], why))
      continue;
    return false;
  }
  return true;
}

void vars_swap(actor *a, vars_entry *entry) {
  double *words = words_of(a, entry->var);
  for (int i = 0; i < ruleset_var_words(a->shape->vars[entry->var].type); i++) {
    double held = words[i];
    words[i] = entry->words[i];
    entry->words[i] = held;
  }
}

void vars_swap_all(actor *a, vars_batch *batch) {
  for (int i = 0; batch && i < batch->count; i++) vars_swap(a, &batch->list[i]);
}
