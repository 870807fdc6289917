// Copies of a whole world in memory: a version of its scene, its characters' records, and the sections that change.
#ifndef LOPE_PERSIST_COPY_H
#define LOPE_PERSIST_COPY_H

#include "world/world.h"

// `*copy` is NULL, or one of this world's to fill again. A failure leaves it as it was.
lope_status copy_world(lope_world *world, lope_copy **copy);
lope_status rewind_world(lope_world *world, const lope_copy *copy);
void copy_free(lope_copy *copy);

#endif
