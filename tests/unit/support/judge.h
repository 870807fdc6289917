// Exact distances to a level's triangles, sharing no collision code with what it judges.
#ifndef LOPE_TESTS_JUDGE_H
#define LOPE_TESTS_JUDGE_H

#include "lope.h"

typedef struct judge judge;

judge *judge_create(const lope_mesh_def *mesh);
void judge_destroy(judge *level);

double judge_lowest(const judge *level);

// From an upright segment to the level, up to `reach`.
double judge_clearance(const judge *level, lope_vec3 low, double length, double reach);

// Whether a point cannot have gone between the two, either straight or round one nearby corner.
bool judge_walled_off(const judge *level, lope_vec3 from, lope_vec3 to);

// A place on a floor with room to stand.
lope_vec3 judge_standing_place(const judge *level, uint64_t *seed);

#endif
