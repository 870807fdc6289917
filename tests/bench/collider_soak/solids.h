// Each kind of collider as plain geometry, with distances worked out from its definition. None of it is lope's code.
#ifndef LOPE_BENCH_SOLIDS_H
#define LOPE_BENCH_SOLIDS_H

#include "base/vec.h"

#define SOLID_TRIANGLES 8
#define SOLID_SIDE 33 // the most samples or cells along X or Z
#define SOLID_LAYERS 6

// A grid's kinds. Only the first three stop a body from every side.
enum { CELL_EMPTY, CELL_FULL, CELL_SLAB, CELL_STAIR, CELL_SHELF, CELL_WATER, CELL_LADDER, CELL_VEIL, CELL_KINDS };
extern const lope_cell_box solid_slab, solid_stair[2];

// Its measures include any scale that lope is given.
typedef struct solid {
  lope_shape shape;
  bool one_way;
  lope_pose previous, pose; // in the world
  lope_vec3 half; // its reach from its middle each way. For cells, it is half of one, with a Y of 0 for terrain.
  lope_vec3 triangles[SOLID_TRIANGLES][3]; // of a mesh, or of a hull round the origin
  int triangle_count;
  double reach;           // all of it lies this near its origin
  lope_vec3 middle, room; // and within this much of its middle along each of its own axes
  int count[3];
  double heights[SOLID_SIDE][SOLID_SIDE]; // by row and column
  uint8_t cells[SOLID_SIDE][SOLID_LAYERS][SOLID_SIDE];
} solid;

lope_vec3 solid_turn(lope_quat rotation, lope_vec3 v);
lope_quat solid_rotation(lope_vec3 axis, double angle);
lope_pose solid_compose(lope_pose parent, lope_pose own);
lope_vec3 solid_own_place(lope_pose pose, lope_vec3 point);

// Sets `reach`, `middle` and `room`. Terrain stays within `highest` of its origin's level.
void solid_measure(solid *s, double highest);

// Whether all of it is further than `reach` from a segment in its own frame. It may say no when in doubt.
bool solid_is_far(const solid *s, lope_vec3 from, lope_vec3 to, double reach);

// From a point in its own frame, up to `reach`; 0 inside. One-way cells do not count.
double solid_distance(const solid *s, lope_vec3 point, double reach);

// The same from a segment, to within a millimetre wherever it is less than `reach`.
double solid_clearance(const solid *s, lope_vec3 from, lope_vec3 to, double reach);

// Whether a point cannot have gone between the two, either straight or round one nearby corner.
bool solid_is_between(const solid *s, lope_vec3 from, lope_vec3 to);

// Whether a point came down through the top of a one-way box, cylinder or cell, and stayed well within its rim.
bool solid_top_is_between(const solid *s, lope_vec3 from, lope_vec3 to);

// To the nearest one-way cell, up to `reach`.
double solid_shelf_distance(const solid *s, lope_vec3 point, double reach);

#endif
