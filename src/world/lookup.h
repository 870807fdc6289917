// Shows a world's things to its rules.
#ifndef LOPE_WORLD_LOOKUP_H
#define LOPE_WORLD_LOOKUP_H

#include "character/lookup.h"

lookup_source world_lookup(const lope_world *world);

#endif
