// Swapping rules under live characters.
#ifndef LOPE_WORLD_RELOAD_H
#define LOPE_WORLD_RELOAD_H

#include "world/characters.h"
#include "world/packs.h"

// `from` is NULL to read the packs' files again, or else has the sources of each pack.
lope_status world_reload(lope_world *world, const script_sources *from);
lope_status world_set_pack(lope_world *world, world_character *entry, uint16_t pack);

#endif
