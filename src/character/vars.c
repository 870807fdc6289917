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

static double word_of(lope_thing thing) { return (double)((uint64_t)thing.kind << 32 | thing.id); }

lope_thing vars_held_thing(const character *c, const ruleset_shape *shape, int var) {
  double word = character_vars(c, shape)[shape->vars[var].word];
  bool holds = shape->vars[var].type == RULESET_VAR_ANCHOR || shape->vars[var].type == RULESET_VAR_THING;
  uint64_t bits = holds && word >= 1 && word < LOOKUP_KINDS * 0x1p32 ? (uint64_t)word : 0;
  return (lope_thing){(lope_handle_kind)(bits >> 32), (uint32_t)bits};
}

void vars_renumber(character *c, const ruleset_shape *shape, int var, uint32_t id) {
  lope_thing thing = {vars_held_thing(c, shape, var).kind, id};
  character_vars(c, shape)[shape->vars[var].word] = id ? word_of(thing) : 0;
}

lope_value vars_get(const actor *a, int var) {
  const double *words = words_of(a, var);
  ruleset_var_type type = a->shape->vars[var].type;
  if (type == RULESET_VAR_NUMBER || type == RULESET_VAR_INTEGER) return (lope_value){LOPE_NUMBER, .number = words[0]};
  if (type == RULESET_VAR_BOOLEAN) return (lope_value){LOPE_BOOLEAN, .boolean = words[0] != 0};
  if (type == RULESET_VAR_VECTOR) return vector_at(words);
  if (type == RULESET_VAR_ANCHOR && words[0] == FIXED_ANCHOR) return vector_at(words + 1);
  lope_thing thing = vars_held_thing(a->c, a->shape, var);
  lookup_view view;
  if (!thing.id || !actor_look(a, thing, &view)) return (lope_value){.type = LOPE_NIL};
  if (type == RULESET_VAR_THING) return (lope_value){LOPE_THING, .thing = thing};
  return (lope_value){LOPE_VECTOR, .vector = collide_to_world(view.frame, vector_at(words + 1).vector)};
}

vars_entry vars_anchor(const actor *a, int var, lope_thing thing, lope_vec3 place) {
  lookup_view view;
  bool tied = thing.id && actor_look(a, thing, &view);
  vars_entry entry = {var, {tied ? word_of(thing) : FIXED_ANCHOR}};
  put_vector(entry.words + 1, tied ? collide_to_local(view.frame, place) : place);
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
    *entry = vars_anchor(a, entry->var, (lope_thing){0}, value->vector);
    return true;
  case RULESET_VAR_THING:
    if (value->type == LOPE_THING && value->thing.id) entry->words[0] = word_of(value->thing);
    return value->type == LOPE_THING || value->type == LOPE_NIL;
  default:
    if (value->type != LOPE_NUMBER || !isfinite(value->number)) return false;
    entry->words[0] = value->number;
    return true;
  }
}

bool vars_convert(const actor *a, int var, const lope_value *value, vars_entry *entry, text *why) {
  static const char *const wanted[] = {
      [RULESET_VAR_NUMBER] = "a finite number", [RULESET_VAR_INTEGER] = "a finite number",
      [RULESET_VAR_BOOLEAN] = "a boolean",      [RULESET_VAR_VECTOR] = "a finite vector",
      [RULESET_VAR_ANCHOR] = "a place or nil",  [RULESET_VAR_THING] = "a thing or nil"};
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
