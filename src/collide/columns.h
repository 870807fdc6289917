// A grid's cells among those of the grids that adjoin it, and the ladders that columns of them make.
#ifndef LOPE_COLLIDE_COLUMNS_H
#define LOPE_COLLIDE_COLUMNS_H

#include "collide/ladders.h"

typedef struct collide_filling {
  bool blocks, water, ladder;
} collide_filling;

// What fills a cell of the collider's grid. Beyond its edge, that is up to other grids with cells of the same size.
collide_filling collide_filling_at(const collide_scene *scene, const collide_collider *collider, int64_t x, int64_t y,
                                   int64_t z);

// Visits each column of ladder cells once that has a cell within the bounds. Both are in the collider's frame, and a
// column runs on through the grids above and below.
void collide_each_column(const collide_scene *scene, const collide_collider *collider, collide_bounds bounds,
                         collide_ladder_visitor *visit, void *user);

#endif
