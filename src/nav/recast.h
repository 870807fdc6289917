// What C sees of Recast: the cells of one region in, convex polygons out. Lengths are in cells, from its corner.
#ifndef LOPE_NAV_RECAST_H
#define LOPE_NAV_RECAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RECAST_MAX_SIDES 8
#define RECAST_NONE 0xffff

// The sides of a cell, as Recast numbers them. `side ^ 2` is the opposite one.
typedef enum recast_side { RECAST_MINUS_X, RECAST_PLUS_Z, RECAST_PLUS_X, RECAST_MINUS_Z } recast_side;

static inline int recast_side_x(int side) { return (side == RECAST_PLUS_X) - (side == RECAST_MINUS_X); }
static inline int recast_side_z(int side) { return (side == RECAST_PLUS_Z) - (side == RECAST_MINUS_Z); }

typedef struct recast_cell {
  float y; // from 0 up
  bool inside;
  uint8_t portals; // a bit for each side that leads to another region: the outline keeps these exactly
} recast_cell;

// At most a tile, in rows. The cells inside are joined, and enclose no others.
typedef struct recast_patch {
  int width, depth;
  const recast_cell *cells;
} recast_patch;

// Counter-clockwise from above. Side i runs from corner i to the next, and has a polygon of the patch beyond it or
// none.
typedef struct recast_polygon {
  float corners[RECAST_MAX_SIDES][3];
  uint16_t beyond[RECAST_MAX_SIDES];
  int count;
} recast_polygon;

// Each polygon is followed by the triangles that give its heights. Returning false stops the bake.
typedef struct recast_output {
  bool (*polygon)(void *user, const recast_polygon *polygon);
  bool (*triangle)(void *user, const float *a, const float *b, const float *c);
  void *user;
} recast_output;

// False when memory ran out.
bool recast_bake(const recast_patch *patch, const recast_output *output);

#ifdef __cplusplus
}
#endif

#endif
