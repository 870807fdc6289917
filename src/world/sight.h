// Shows a world's things to its rules.
#ifndef LOPE_WORLD_SIGHT_H
#define LOPE_WORLD_SIGHT_H

#include "character/sight.h"

sight_source world_sight(const lope_world *world);

#endif
