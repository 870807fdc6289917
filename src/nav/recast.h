// What C sees of Recast: one square of triangles in, walkable polygons out. Lengths are in cells, from its corner.
#ifndef LOPE_NAV_RECAST_H
#define LOPE_NAV_RECAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RECAST_MAX_SIDES 6

// What lies beyond a side, when it is not another polygon of the square.
#define RECAST_WALL 0xffff
#define RECAST_BORDER 0x8000

// A column of something solid, in layers.
typedef struct recast_column {
  int x, z;
  uint16_t bottom, top;
} recast_column;

typedef struct recast_input {
  int size, border;   // the square, and the margin around it that the geometry covers too
  float layer;        // the height of one
  int layers;         // in all
  int height, climb;  // layers
  int radius;         // cells
  const float *steep; // nine numbers for each triangle
  const float *level;
  size_t steep_count, level_count;
  const recast_column *columns;
  size_t column_count;
} recast_input;

// Counter-clockwise from above. Side i runs from corner i to the next.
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
bool recast_bake(const recast_input *input, const recast_output *output);

#ifdef __cplusplus
}
#endif

#endif
