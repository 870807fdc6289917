// Measures from the middles of cells to the triangles themselves.
#include "nav/narrows.h"

#include "nav/spot.h"

#define SPARE_CELLS 0.02 // so that a gap of just the hull's width stays shut
#define TAN_SIXTEENTH 0.41421356
#define MOST_SLICE_CORNERS 6

// The part of a triangle between two heights, seen from above.
typedef struct slice {
  double floor_y;
  nav_spot corners[MOST_SLICE_CORNERS];
  int count;
} slice;

static void cut(slice *part, const float *triangle, double low, double high) {
  part->count = 0;
  for (size_t i = 0; i < 3; i++) {
    const float *a = &triangle[3 * i], *b = &triangle[3 * ((i + 1) % 3)];
    if ((a[1] < low && b[1] < low) || (a[1] > high && b[1] > high)) continue;
    nav_spot from = {a[0], a[2]}, to = {b[0], b[2]}, way = spot_sub(to, from);
    double rise = (double)b[1] - a[1];
    bool from_inside = a[1] >= low && a[1] <= high, to_inside = b[1] >= low && b[1] <= high;
    part->corners[part->count++] =
        from_inside ? from : spot_along(from, way, ((a[1] < low ? low : high) - a[1]) / rise);
    if (!to_inside) part->corners[part->count++] = spot_along(from, way, ((b[1] < low ? low : high) - a[1]) / rise);
  }
}

static int sixteenth_of(nav_spot way) {
  int quarter = 0;
  for (; quarter < 3 && !(way.x > 0 && way.z >= 0); quarter++) way = (nav_spot){way.z, -way.x};
  return 4 * quarter + (way.z > way.x * TAN_SIXTEENTH) + (way.z > way.x) + (way.z * TAN_SIXTEENTH > way.x);
}

// As far as the squares on both sides of a border can see.
static double reach_of(const recast_input *in) { return in->border - 0.5; }

static void measure_cell(const recast_input *in, const slice *part, nav_spot middle, narrows_cell *cell) {
  double reach = reach_of(in), least = reach * reach, radius = in->radius + SPARE_CELLS;
  nav_spot nearest = {0, 0};
  for (int i = 0, before = part->count - 1; i < part->count; before = i++) {
    nav_spot from = part->corners[before], to = part->corners[i];
    nav_spot gap = spot_sub(spot_equal(from, to) ? to : spot_on_segment(middle, from, to), middle);
    if (spot_dot(gap, gap) >= least) continue;
    least = spot_dot(gap, gap);
    nearest = gap;
  }
  cell->blocked = least < radius * radius;
  if (least < reach * reach) cell->walls |= (uint16_t)(1u << sixteenth_of(nearest));
}

static int column_within(const recast_input *in, double cells) {
  return (int)bounds_lesser(bounds_greater(floor(cells) + in->border, 0), in->size + 2 * in->border - 1);
}

static void measure_triangle(const recast_input *in, const float *t, const uint32_t *firsts, narrows_cell *cells) {
  collide_bounds bounds =
      bounds_of_triangle((const lope_vec3[]){{t[0], t[1], t[2]}, {t[3], t[4], t[5]}, {t[6], t[7], t[8]}});
  // A floor has been rounded up by as much as a layer.
  double knee = (double)in->layer * in->climb, head = (double)in->layer * (in->height - 2);
  size_t side = (size_t)in->size + 2 * (size_t)in->border;
  int left = column_within(in, bounds.min.x - in->border), right = column_within(in, bounds.max.x + in->border);
  int last_row = column_within(in, bounds.max.z + in->border);
  slice part = {.floor_y = -1};
  for (int z = column_within(in, bounds.min.z - in->border); z <= last_row; z++) {
    const uint32_t *row = &firsts[(size_t)z * side];
    int x = left;
    for (uint32_t i = row[left]; i < row[right + 1]; i++) {
      narrows_cell *cell = &cells[i];
      if (cell->blocked || bounds.max.y < cell->y + knee || bounds.min.y > cell->y + head) continue;
      while (row[x + 1] <= i) x++;
      nav_spot middle = {x - in->border + 0.5, z - in->border + 0.5};
      nav_spot gap = {bounds_greater(bounds_greater(bounds.min.x - middle.x, middle.x - bounds.max.x), 0),
                      bounds_greater(bounds_greater(bounds.min.z - middle.z, middle.z - bounds.max.z), 0)};
      if (spot_dot(gap, gap) >= reach_of(in) * reach_of(in)) continue;
      if (part.floor_y != cell->y) cut(&part, t, cell->y + knee, cell->y + head);
      part.floor_y = cell->y;
      measure_cell(in, &part, middle, cell);
    }
  }
}

void narrows_measure(const recast_input *input, const uint32_t *firsts, narrows_cell *cells) {
  for (size_t i = 0; i < input->steep_count; i++) measure_triangle(input, &input->steep[9 * i], firsts, cells);
  for (size_t i = 0; i < input->level_count; i++) measure_triangle(input, &input->level[9 * i], firsts, cells);
}

// Walls that are six sixteenths apart, or more, are not the two sides of a room's corner.
bool narrows_is_passage(const narrows_cell *cell) {
  uint32_t twice_round = (uint32_t)cell->walls << 16 | cell->walls;
  return !cell->blocked && (cell->walls & (twice_round >> 6 | twice_round >> 7 | twice_round >> 8));
}
