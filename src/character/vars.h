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

// An anchor reads as its place in the world, or as nil when it is unset or its thing is gone. So does a thing.
lope_value vars_get(const actor *a, int var);

// Fails, saying why, when the type is wrong or a number is not finite. A vector fixes an anchor in the world.
bool vars_convert(const actor *a, int var, const lope_value *value, vars_entry *entry, text *why);

// The same for named values, of which none may be unknown or come twice.
bool vars_convert_all(const actor *a, const lope_field *values, size_t count, vars_batch *batch, text *why);

// An anchor that is tied to the thing, or with an id of 0 to none, at this place in the world.
vars_entry vars_anchor(const actor *a, int var, lope_thing thing, lope_vec3 place);

// The thing that a var holds or is tied to, gone or not. Otherwise the id is 0.
lope_thing vars_held_thing(const character *c, const ruleset_shape *shape, int var);

// Ties it to another id of the same kind, or with 0 to nothing.
void vars_renumber(character *c, const ruleset_shape *shape, int var, uint32_t id);

// These exchange the values with those in the record.
void vars_swap(actor *a, vars_entry *entry);
void vars_swap_all(actor *a, vars_batch *batch);

#endif
