// The ids of other things that a record holds.
#ifndef LOPE_CHARACTER_REFERENCES_H
#define LOPE_CHARACTER_REFERENCES_H

#include "character/record.h"

// Returns the id to hold instead, or 0 for none.
typedef uint32_t character_reference_visitor(void *user, lope_thing thing);

// Visits each one that is not 0. The list of volumes is then put back in order.
void character_each_reference(character *c, const ruleset_shape *shape, character_reference_visitor *visit, void *user);

#endif
