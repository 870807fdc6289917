// Judges a field's floors as the body does: which of them it can walk between, and where its hull has room.
#include "nav/field.h"

#define DIAGONAL 1.42
#define STEP_SLACK_METRES 2e-5
#define RUN_UP_CELLS 0.6 // the most that a slope before a step adds to it

// The body gets over a bevel that is as wide as a step is high, but if it rises by most of a step, only over a short
// one.
#define HIGH_BEVEL_STEPS 0.75
#define SHORT_BEVEL_METRES 0.3

// A deeper drop than this many steps makes a ledge, from which the mesh keeps a cell more than from a wall.
#define LEDGE_STEPS 1.5

#define STRAIGHT_HALVES 2
#define DIAGONAL_HALVES 3

static bool is_in_field(int x, int z) { return x >= 0 && z >= 0 && x < FIELD_SIDE && z < FIELD_SIDE; }

static double step_of(const nav_field *field) { return field->mesh->hull.step_height + STEP_SLACK_METRES; }

// The span of a column that shares a space with `from` in which the hull can stand. Of several, the nearest in height.
static field_span *span_beside(const nav_field *field, const field_span *from, int x, int z) {
  if (!is_in_field(x, z)) return NULL;
  double headroom = (double)field->mesh->hull.height + SOLVER_SKIN_METRES;
  field_span *under = field_span_under(field, x, z, from->top);
  field_span *over = under > field_column(field, x, z) ? under - 1 : NULL;
  if (under == field_column(field, x + 1, z) || under->ceiling - from->top < headroom) under = NULL;
  if (over && from->ceiling - over->top < headroom) over = NULL;
  return under && (!over || from->top - under->top <= over->top - from->top) ? under : over;
}

// ---- Bevels and rubble

// The floor that the body comes to within `*cells` of a steep span, which it takes from that count.
static const field_span *floor_past(const nav_field *field, const field_span *span, int x, int z, int side, int *cells,
                                    double *crest) {
  while ((*cells)-- > 0) {
    x += recast_side_x(side);
    z += recast_side_z(side);
    const field_span *next = span_beside(field, span, x, z);
    if (!next || fabs(next->top - span->top) > step_of(field)) return NULL;
    *crest = bounds_greater(*crest, next->has_floor && !next->is_bridge ? next->low : next->top);
    if (next->has_floor && !next->is_bridge) return next;
    span = next;
  }
  return NULL;
}

// The body steps over what is too steep to stand on, if that is low and there is floor close by on both sides. The
// lower floor is carried across, so that what lies beyond is still one step.
static void bridge(const nav_field *field, field_span *span, int x, int z) {
  int widest = (int)bounds_lesser(ceil(DIAGONAL * field->mesh->hull.step_height / field->mesh->cell), FIELD_SIDE);
  for (int side = 0; side < 2 && !span->has_floor; side++) {
    int cells = widest + 1;
    double crest = span->top;
    const field_span *near = floor_past(field, span, x, z, side, &cells, &crest);
    const field_span *far = near ? floor_past(field, span, x, z, side + 2, &cells, &crest) : NULL;
    if (!far) continue;
    double lower = bounds_lesser(near->high, far->high), between = (widest - cells - 1) * field->mesh->cell;
    if (crest - lower > step_of(field) * (between < SHORT_BEVEL_METRES - FIELD_TOUCH_METRES ? 1 : HIGH_BEVEL_STEPS))
      continue;
    span->low = span->high = lower;
    span->has_floor = span->is_bridge = true;
  }
}

// ---- Neighbours

static double rise_toward(const field_plane *plane, int side) {
  return plane->along_x * recast_side_x(side) + plane->along_z * recast_side_z(side);
}

// The step up from a floor to the one on that side of it. The body steps onto the near edge of a slope, and from a
// little way down one that leads up to the step.
static double step_up(const nav_field *field, const field_span *from, const field_span *to, int x, int z, int side) {
  if (from->is_bridge || to->is_bridge) return to->low - from->high;
  const field_plane *lower = &field->planes[from->plane], *upper = &field->planes[to->plane];
  nav_spot edge = {x + 0.5 + recast_side_x(side) / 2.0, z + 0.5 + recast_side_z(side) / 2.0};
  nav_spot parting = {upper->along_x - lower->along_x, upper->along_z - lower->along_z};
  double step = upper->y - lower->y + spot_dot(edge, parting),
         steeper = rise_toward(lower, side) - rise_toward(upper, side);
  // The upper face may start well inside its cell, and its plane says little of what is short of that.
  step = bounds_greater(step, to->low - from->high - fabs(rise_toward(lower, side)));
  return step + bounds_clamp(2 * steeper, 0, RUN_UP_CELLS * field->mesh->cell);
}

// Floors that meet are one slope, however steep.
static bool is_walked_between(const nav_field *field, const field_span *a, const field_span *b, int x, int z,
                              int side) {
  if (!b->has_floor) return false;
  double gap = bounds_greater(a->low, b->low) - bounds_lesser(a->high, b->high);
  if (gap <= FIELD_TOUCH_METRES) return true;
  if ((a->high < b->high ? b : a)->is_one_way) return gap <= FIELD_JOINT_METRES;
  if (a->is_stair || b->is_stair) return gap <= step_of(field);
  return (a->high < b->high
              ? step_up(field, a, b, x, z, side)
              : step_up(field, b, a, x + recast_side_x(side), z + recast_side_z(side), side ^ 2)) <= step_of(field);
}

static void join(const nav_field *field, field_span *span, int x, int z) {
  for (int side = RECAST_PLUS_Z; side <= RECAST_PLUS_X; side++) {
    field_span *next = span_beside(field, span, x + recast_side_x(side), z + recast_side_z(side));
    if (!next || !is_walked_between(field, span, next, x, z, side) || span_beside(field, next, x, z) != span) continue;
    span->beside[side] = next;
    next->beside[side ^ 2] = span;
  }
}

static bool is_drop(const nav_field *field, const field_span *from, int x, int z) {
  if (!is_in_field(x, z)) return true;
  const field_span *under = field_span_under(field, x, z, from->low - LEDGE_STEPS * step_of(field));
  const field_span *first = field_column(field, x, z);
  while (under > first && under[-1].is_one_way && under[-1].bottom > from->top + FIELD_JOINT_METRES) under--;
  return under == first || under[-1].bottom > from->top + field->mesh->hull.height;
}

static void find_ledge(const nav_field *field, field_span *span, int x, int z) {
  for (int side = 0; side < 4; side++)
    span->is_ledge |= !span->beside[side] && is_drop(field, span, x + recast_side_x(side), z + recast_side_z(side));
}

static void cut_off(field_span *span) {
  for (int side = 0; side < 4; side++) {
    if (span->beside[side]) span->beside[side]->beside[side ^ 2] = NULL;
    span->beside[side] = NULL;
  }
}

// ---- Room for the hull

static void come_from(field_span *span, const field_span *from, int halves) {
  if (from && from->clearance + halves < span->clearance) span->clearance = (uint8_t)(from->clearance + halves);
}

// One sweep of a chamfer distance, which looks back along `side` and the side before it.
static void spread_clearance(field_span *span, int side) {
  for (int i = 0; i < 2 && span->clearance > 0; i++, side = (side + 3) % 4) {
    come_from(span, span->beside[side], STRAIGHT_HALVES);
    come_from(span, span->beside[side]->beside[(side + 3) % 4], DIAGONAL_HALVES);
  }
}

static void erode(field_span *spans, size_t count) {
  for (field_span *span = spans; span < spans + count; span++) {
    bool surrounded = span->beside[0] && span->beside[1] && span->beside[2] && span->beside[3];
    span->clearance = surrounded ? STRAIGHT_HALVES * NAV_RADIUS_CELLS : 0;
  }
  for (size_t i = 0; i < count; i++) spread_clearance(&spans[i], RECAST_MINUS_X);
  for (size_t i = count; i-- > 0;) {
    spread_clearance(&spans[i], RECAST_PLUS_X);
    spans[i].is_open = spans[i].clearance == STRAIGHT_HALVES * NAV_RADIUS_CELLS;
  }
}

typedef void span_visitor(const nav_field *field, field_span *span, int x, int z);

static inline void each_span(const nav_field *field, bool with_floor, span_visitor *visit) {
  for (int z = 0; z < FIELD_SIDE; z++)
    for (int x = 0; x < FIELD_SIDE; x++)
      for (field_span *span = field_column(field, x, z); span < field_column(field, x + 1, z); span++)
        if (span->has_floor == with_floor) visit(field, span, x, z);
}

void field_find_footing(nav_field *field) {
  size_t count = field->firsts[FIELD_COLUMNS];
  each_span(field, false, bridge);
  each_span(field, true, join);
  each_span(field, true, find_ledge);
  for (size_t i = 0; i < count; i++)
    if (field->spans[i].is_ledge) cut_off(&field->spans[i]);
  erode(field->spans, count);
}
