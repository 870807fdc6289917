// The variables that a pack declares for each character.
#ifndef LOPE_CHARACTER_VARS_H
#define LOPE_CHARACTER_VARS_H

#include "character/actor.h"

#define VARS_MAX_BATCH 16

// A value for a var, in the form that a record keeps.
typedef struct vars_entry {
  int var;
  double words[RULESET_MAX_VAR_WORDS];
} vars_entry;

// Those that go with a request. No var comes twice.
typedef struct vars_batch {
  int count;
  vars_entry list[VARS_MAX_BATCH];
} vars_batch;

// An anchor reads as its place in the world, or as nil when it is unset or its collider is gone.
lope_value vars_get(const actor *a, int var);

// Fails, saying why, when the type is wrong or a number is not finite. A vector fixes an anchor in the world.
bool vars_convert(const actor *a, int var, const lope_value *value, vars_entry *entry, text *why);

// The same for named values, of which none may be unknown or come twice.
bool vars_convert_all(const actor *a, const lope_field *values, size_t count, vars_batch *batch, text *why);

// An anchor that is tied to the collider with this id, at this place in the world.
vars_entry vars_anchor(const actor *a, int var, uint32_t id, lope_vec3 place);

// These exchange the values with those in the record.
void vars_swap(actor *a, vars_entry *entry);
void vars_swap_all(actor *a, vars_batch *batch);

#endif
