// Erosion counts whole cells, and so shuts a door that the hull fits. What it took last is measured again here, from
// the middles of cells to the triangles themselves.
#include "nav/field.h"

#define SPARE_CELLS 0.02 // so that a gap of just the hull's width stays shut
#define TAN_SIXTEENTH 0.41421356
#define MOST_SLICE_CORNERS 6

// As far as the tiles on both sides of a border can see.
#define REACH_CELLS (NAV_BORDER_CELLS - 0.5)

// The part of a triangle between two heights, seen from above.
typedef struct slice {
  double floor_y;
  nav_spot corners[MOST_SLICE_CORNERS];
  int count;
} slice;

static void cut(slice *part, const lope_vec3 triangle[3], double low, double high) {
  part->count = 0;
  for (size_t i = 0; i < 3; i++) {
    lope_vec3 a = triangle[i], b = triangle[(i + 1) % 3];
    if ((a.y < low && b.y < low) || (a.y > high && b.y > high)) continue;
    nav_spot from = {a.x, a.z}, way = {b.x - a.x, b.z - a.z};
    double rise = b.y - a.y;
    bool from_inside = a.y >= low && a.y <= high, to_inside = b.y >= low && b.y <= high;
    part->corners[part->count++] = from_inside ? from : spot_along(from, way, ((a.y < low ? low : high) - a.y) / rise);
    if (!to_inside) part->corners[part->count++] = spot_along(from, way, ((b.y < low ? low : high) - a.y) / rise);
  }
}

static int sixteenth_of(nav_spot way) {
  int quarter = 0;
  for (; quarter < 3 && !(way.x > 0 && way.z >= 0); quarter++) way = (nav_spot){way.z, -way.x};
  return 4 * quarter + (way.z > way.x * TAN_SIXTEENTH) + (way.z > way.x) + (way.z * TAN_SIXTEENTH > way.x);
}

static bool is_in_doubt(const field_span *span) { return span->clearance > 0 && !span->is_open; }

static void measure_span(const slice *part, nav_spot middle, field_span *span) {
  double least = REACH_CELLS * REACH_CELLS, radius = NAV_RADIUS_CELLS + SPARE_CELLS;
  nav_spot nearest = {0, 0};
  for (int i = 0, before = part->count - 1; i < part->count; before = i++) {
    nav_spot from = part->corners[before], to = part->corners[i];
    nav_spot gap = spot_sub(spot_equal(from, to) ? to : spot_on_segment(middle, from, to), middle);
    if (spot_dot(gap, gap) >= least) continue;
    least = spot_dot(gap, gap);
    nearest = gap;
  }
  if (least < radius * radius) span->clearance = 0;
  if (least < REACH_CELLS * REACH_CELLS) span->walls |= (uint16_t)(1u << sixteenth_of(nearest));
}

// For each row, the columns that have a span in doubt, and how many of them lie before each x.
typedef struct doubts {
  const nav_field *field;
  uint8_t columns[FIELD_SIDE][FIELD_SIDE], before[FIELD_SIDE][FIELD_SIDE + 1];
} doubts;

static bool measure_face(void *user, const nav_face *face) {
  const doubts *d = user;
  const nav_field *field = d->field;
  const lope_vec3 *corners = face->corners;
  if (collide_is_one_way(face->collider, face->surface)) return true;
  lope_vec3 t[3];
  for (int i = 0; i < 3; i++) {
    nav_spot spot = spot_sub(nav_spot_of(field->mesh, corners[i]), field->square.min);
    t[i] = (lope_vec3){spot.x, corners[i].y, spot.z};
  }
  collide_bounds bounds = bounds_of_triangle(t);
  double knee = field->mesh->hull.step_height + FIELD_TOUCH_METRES, head = field->mesh->hull.height;
  int left = field_cell(bounds.min.x - REACH_CELLS), right = field_cell(bounds.max.x + REACH_CELLS);
  slice part = {.floor_y = HUGE_VAL};
  for (int z = field_cell(bounds.min.z - REACH_CELLS); z <= field_cell(bounds.max.z + REACH_CELLS); z++)
    for (int i = d->before[z][left]; i < d->before[z][right + 1] && knee < head; i++) {
      int x = d->columns[z][i];
      const field_span *end = field_column(field, x + 1, z);
      for (field_span *span = field_span_under(field, x, z, bounds.max.y - knee);
           span < end && span->top + head >= bounds.min.y; span++) {
        if (!is_in_doubt(span)) continue;
        if (part.floor_y != span->top) cut(&part, t, span->top + knee, span->top + head);
        part.floor_y = span->top;
        measure_span(&part, (nav_spot){x + 0.5, z + 0.5}, span);
      }
    }
  return true;
}

// Whether two of its walls lie six sixteenths of a turn apart or more, which the two sides of a room's corner do not.
static bool faces_walls(const field_span *span) {
  uint32_t twice_round = (uint32_t)span->walls << 16 | span->walls;
  return span->walls & (twice_round >> 6 | twice_round >> 7 | twice_round >> 8);
}

static bool has_doubt(const nav_field *field, int x, int z) {
  if (!field_is_near_tile(x, z, 1)) return false;
  for (const field_span *span = field_column(field, x, z); span < field_column(field, x + 1, z); span++)
    if (is_in_doubt(span)) return true;
  return false;
}

void field_open_narrows(nav_field *field) {
  doubts d = {field};
  for (int z = 0; z < FIELD_SIDE; z++)
    for (int x = 0; x < FIELD_SIDE; x++) {
      d.columns[z][d.before[z][x]] = (uint8_t)x;
      d.before[z][x + 1] = d.before[z][x] + has_doubt(field, x, z);
    }
  nav_each_face(field->mesh, outline_column(field->mesh, field->square), measure_face, &d);
  for (field_span *span = field->spans; span < field->spans + field->firsts[FIELD_COLUMNS]; span++)
    span->is_open |= is_in_doubt(span) && faces_walls(span);
}
