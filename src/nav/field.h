// A tile and its border as columns of cells, each with the solid spans in it. Recast has such a field too, but it keeps
// no slope, and holds 63 storeys and 8,192 heights. x and z are in cells from the border's corner, and y is in metres.
#ifndef LOPE_NAV_FIELD_H
#define LOPE_NAV_FIELD_H

#include "nav/outline.h"

#define FIELD_SIDE (NAV_TILE_CELLS + 2 * NAV_BORDER_CELLS)
#define FIELD_COLUMNS (FIELD_SIDE * FIELD_SIDE)

// Surfaces that are this close are one.
#define FIELD_TOUCH_METRES 1e-3

// A walker goes on over a joint this high in what is one-way.
#define FIELD_JOINT_METRES 0.03

// That of a face which the body can stand on: its height is y + x * along_x + z * along_z.
typedef struct field_plane {
  double y, along_x, along_z;
} field_plane;

// Solid, or too cramped to stand in, from `bottom` to `top`.
typedef struct field_span {
  double bottom, top, ceiling;
  double low, high;             // the floor on it. Something steep may rise from that to `top`, by no more than a step.
  struct field_span *beside[4]; // by `recast_side`: where the body can walk to
  uint32_t plane;               // of the floor's highest part, counted from 1
  uint32_t run;
  uint16_t walls;    // a bit for each sixteenth of the compass in which one is near
  uint8_t clearance; // in half cells
  bool has_floor, is_bridge, is_ledge;
  bool is_one_way; // it takes no room, and cannot be stepped up onto
  bool is_stair;   // its floor is several treads
  bool is_open;    // the middle of the hull may be here
} field_span;

// Its arrays keep their room from one tile to the next.
typedef struct nav_field {
  const nav_mesh *mesh;
  nav_area square;
  uint32_t firsts[FIELD_COLUMNS + 1]; // each column's spans, from the top down. Columns are counted in rows.
  field_span *spans;
  field_plane *planes;
  struct field_piece *pieces, *sorted;
  struct field_run *runs;
  const collide_collider **solids; // that have faces over the square
  size_t solid_count, solid_capacity;
  size_t span_capacity, plane_capacity, piece_capacity, sorted_capacity, run_capacity;
} nav_field;

static inline field_span *field_column(const nav_field *field, int x, int z) {
  return field->spans + field->firsts[z * FIELD_SIDE + x];
}

static inline int field_cell(double cells) { return (int)bounds_clamp(cells, 0, FIELD_SIDE - 1); }

// Whether a cell is the tile's own, or at most `cells` outside it.
static inline bool field_is_near_tile(int x, int z, int cells) {
  int first = NAV_BORDER_CELLS - cells, end = FIELD_SIDE - first;
  return x >= first && z >= first && x < end && z < end;
}

// The highest span of a column whose top is at or below `y`, or else the column's end.
static inline field_span *field_span_under(const nav_field *field, int x, int z, double y) {
  field_span *first = field_column(field, x, z), *end = field_column(field, x + 1, z);
  while (first < end) {
    field_span *middle = first + (end - first) / 2;
    if (middle->top > y)
      first = middle + 1;
    else
      end = middle;
  }
  return first;
}

// The steps of a bake, in order. False means that memory ran out.

// field.c: fills in the spans and their floors.
bool field_fill(nav_field *field);

// footing.c: joins the floors that the body can walk between, and opens those that are clear of walls and edges.
void field_find_footing(nav_field *field);

// narrows.c: opens those too that lie in a passage which the hull only just fits.
void field_open_narrows(nav_field *field);

// regions.c: gives the tile its polygons.
bool field_make_polygons(nav_field *field, nav_tile *tile);

#endif
