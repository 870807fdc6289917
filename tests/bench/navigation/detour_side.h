// The yardstick: one untiled Detour mesh of a level, for lope's default hull.
#ifndef BENCH_NAVIGATION_DETOUR_SIDE_H
#define BENCH_NAVIGATION_DETOUR_SIDE_H

#include "lope.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour_side detour_side;

// NULL when the bake fails.
detour_side *detour_bake(const lope_mesh_def *level, float cell_metres);
void detour_free(detour_side *side);

// Finds both polygons, the corridor and its corners. Below 0 when the path is partial.
double detour_path_length(detour_side *side, lope_vec3 from, lope_vec3 to);

#ifdef __cplusplus
}
#endif

#endif
