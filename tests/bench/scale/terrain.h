// A made-up level of any size.
#ifndef LOPE_BENCH_TERRAIN_H
#define LOPE_BENCH_TERRAIN_H

#include "wanderers/bench.h"

// A square of `cells` by `cells`, two triangles to each. It has no places yet.
bench_arena terrain_make(uint32_t cells, double cell_metres);
void terrain_free(bench_arena *arena);

#endif
