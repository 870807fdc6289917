// Cuts a line into pieces, and measures along them. A smooth line is a centripetal Catmull-Rom spline, which makes no
// loop or cusp however unevenly its points are spaced.
#include "collide/curve.h"

#include "base/error.h"
#include "collide/pose.h"

#define SAME_POINT_METRES 1e-6
#define TOLERANCE_METRES 0.0005 // from a piece to the true curve
#define MOST_PIECES_A_SPAN 256u
#define MOST_PIECES ((size_t)1 << 20)
#define PIECES_A_LEAF 8u

// The points without repeats.
typedef struct outline {
  lope_vec3 *points;
  size_t count, spans;
  bool smooth, closed;
} outline;

static double apart(lope_vec3 a, lope_vec3 b) { return point_length(point_sub(a, b)); }

static lope_vec3 unit(lope_vec3 v) {
  double length = point_length(v);
  return length > 0 ? point_scale(v, 1 / length) : v;
}

// ---- Smoothing

static lope_vec3 point_at(const outline *line, size_t index) { return line->points[index % line->count]; }

// The curve's parameter grows by this much over a span.
static double pace_of(const outline *line, size_t span) {
  return sqrt(apart(point_at(line, span), point_at(line, span + 1)));
}

static lope_vec3 slope_of(const outline *line, size_t span) {
  return point_scale(point_sub(point_at(line, span + 1), point_at(line, span)), 1 / pace_of(line, span));
}

static lope_vec3 inner_tangent(const outline *line, size_t index) {
  size_t before = index + line->count - 1;
  double share = pace_of(line, before) / (pace_of(line, before) + pace_of(line, index));
  return point_lerp(slope_of(line, before), slope_of(line, index), share);
}

// An end span is a parabola.
static lope_vec3 tangent(const outline *line, size_t index) {
  if (line->closed || (index > 0 && index < line->spans)) return inner_tangent(line, index);
  lope_vec3 slope = slope_of(line, index ? index - 1 : 0);
  return line->spans == 1 ? slope : point_sub(point_scale(slope, 2), inner_tangent(line, index ? index - 1 : 1));
}

// The places start + t (linear + t (square + t cube)), for t from 0 to 1.
typedef struct cubic {
  lope_vec3 start, linear, square, cube;
} cubic;

static cubic cubic_of(const outline *line, size_t span) {
  lope_vec3 start = point_at(line, span), chord = point_sub(point_at(line, span + 1), start);
  if (!line->smooth) return (cubic){start, chord};
  lope_vec3 first = point_scale(tangent(line, span), pace_of(line, span));
  lope_vec3 last = point_scale(tangent(line, span + 1), pace_of(line, span));
  lope_vec3 cube = point_along(point_add(first, last), chord, -2);
  return (cubic){start, first, point_sub(point_sub(chord, first), cube), cube};
}

// A piece of 1/n strays by at most an eighth of the second derivative over n squared.
static size_t pieces_for(const outline *line, const cubic *span) {
  double bend = 2 * bounds_greater(point_length(span->square), point_length(point_along(span->square, span->cube, 3)));
  size_t fair = MOST_PIECES / line->spans;
  return (size_t)bounds_clamp(ceil(sqrt(bend / (8 * TOLERANCE_METRES))), 1,
                              (double)(fair < MOST_PIECES_A_SPAN ? fair : MOST_PIECES_A_SPAN));
}

static collide_knot knot_at(const outline *line, const cubic *span, double t) {
  lope_vec3 way = point_along(span->linear, point_along(point_scale(span->square, 2), span->cube, 3 * t), t);
  lope_vec3 offset = point_along(span->linear, point_along(span->square, span->cube, t), t);
  return (collide_knot){point_along(span->start, offset, t), 0,
                        line->smooth ? vec_narrow(unit(way)) : vec_new(0, 0, 0)};
}

static bool cut(collide_curve *curve, const lope_allocator *memory, const outline *line) {
  cubic span;
  for (size_t i = 0; i < line->spans; i++) {
    span = cubic_of(line, i);
    curve->pieces += pieces_for(line, &span);
  }
  collide_knot *knot = curve->knots = memory_new(memory, curve->pieces + 1, sizeof *knot);
  if (!knot) return false;
  for (size_t i = 0; i < line->spans; i++) {
    span = cubic_of(line, i);
    for (size_t k = 0, n = pieces_for(line, &span); k < n; k++) *knot++ = knot_at(line, &span, (double)k / (double)n);
  }
  span = cubic_of(line, line->spans - 1);
  *knot = knot_at(line, &span, 1);
  knot->place = point_at(line, line->spans);
  for (knot = curve->knots; knot < curve->knots + curve->pieces; knot++)
    knot[1].distance = knot->distance + apart(knot->place, knot[1].place);
  return true;
}

// ---- Making one

// A node of the tree, and its pieces.
typedef struct branch {
  size_t node, first, end;
} branch;

static bool is_leaf(branch b) { return b.end - b.first <= PIECES_A_LEAF; }
static branch lower_half(branch b) { return (branch){2 * b.node, b.first, (b.first + b.end) / 2}; }
static branch upper_half(branch b) { return (branch){2 * b.node + 1, (b.first + b.end) / 2, b.end}; }

static collide_bounds enclose(collide_curve *curve, branch b) {
  collide_bounds box = bounds_at(curve->knots[b.end].place);
  if (!is_leaf(b)) box = bounds_join(enclose(curve, lower_half(b)), enclose(curve, upper_half(b)));
  for (size_t i = b.first; is_leaf(b) && i < b.end; i++) box = bounds_join(box, bounds_at(curve->knots[i].place));
  return curve->boxes[b.node] = box;
}

static bool plant(collide_curve *curve, const lope_allocator *memory) {
  size_t leaves = 1;
  while (leaves * PIECES_A_LEAF < curve->pieces) leaves *= 2;
  curve->boxes = memory_new(memory, 2 * leaves, sizeof *curve->boxes);
  if (curve->boxes) enclose(curve, (branch){1, 0, curve->pieces});
  return curve->boxes != NULL;
}

static lope_status take_points(outline *line, const lope_spline_def *def, lope_error *error) {
  for (size_t i = 0; i < def->point_count; i++) {
    lope_status status = collide_check_point(def->points[i], "a spline's point", error);
    if (status) return status;
    if (line->count == 0 || apart(def->points[i], line->points[line->count - 1]) > SAME_POINT_METRES)
      line->points[line->count++] = def->points[i];
  }
  while (line->closed && line->count > 1 && apart(line->points[0], line->points[line->count - 1]) <= SAME_POINT_METRES)
    line->count--;
  line->spans = line->count - !line->closed;
  return line->count > 1 ? LOPE_OK : error_set(error, LOPE_BAD_ARGUMENT, "a spline's points are all at one place");
}

lope_status collide_curve_create(collide_curve *curve, const lope_allocator *memory, const lope_spline_def *def,
                                 lope_error *error) {
  if (def->point_count < 2 || !def->points)
    return error_set(error, LOPE_BAD_ARGUMENT, "a spline needs at least 2 points, and has %zu",
                     def->points ? def->point_count : 0);
  if (def->point_count > COLLIDE_MAX_CURVE_POINTS)
    return error_set(error, LOPE_OVER_LIMIT, "a spline has at most %d points", COLLIDE_MAX_CURVE_POINTS);
  outline line = {memory_new(memory, def->point_count, sizeof(lope_vec3)), .smooth = def->smooth,
                  .closed = def->closed};
  lope_status status = line.points ? take_points(&line, def, error) : error_no_memory(error);
  curve->closed = def->closed;
  if (!status && line.count > 1 && !(cut(curve, memory, &line) && plant(curve, memory)))
    status = error_no_memory(error);
  memory_free(memory, line.points);
  return status;
}

void collide_curve_free(collide_curve *curve, const lope_allocator *memory) {
  memory_free(memory, curve->knots);
  memory_free(memory, curve->boxes);
}

// ---- Measuring

lope_spline_place collide_curve_at(const collide_curve *curve, double distance) {
  double length = collide_curve_length(curve);
  distance = bounds_clamp(curve->closed ? distance - floor(distance / length) * length : distance, 0, length);
  size_t low = 0;
  for (size_t high = curve->pieces; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(curve->knots[middle].distance <= distance ? &low : &high) = middle;
  }
  const collide_knot *from = &curve->knots[low], *to = from + 1;
  double share = to->distance > from->distance ? (distance - from->distance) / (to->distance - from->distance) : 0;
  lope_vec3 way = point_lerp(vec_widen(from->way), vec_widen(to->way), share);
  if (point_dot(way, way) < 0.25) way = point_sub(to->place, from->place);
  return (lope_spline_place){point_lerp(from->place, to->place, share), unit(way), distance};
}

typedef struct approach {
  lope_vec3 place;
  double gap, distance; // the best so far
} approach;

static void try_piece(const collide_knot *from, approach *best) {
  lope_vec3 run = point_sub(from[1].place, from->place), offset = point_sub(best->place, from->place);
  double share = point_dot(run, run) > 0 ? bounds_clamp(point_dot(offset, run) / point_dot(run, run), 0, 1) : 0;
  double gap = point_length(point_along(offset, run, -share));
  double distance = share < 1 ? from->distance + share * (from[1].distance - from->distance) : from[1].distance;
  if (gap < best->gap || (gap == best->gap && distance < best->distance))
    *best = (approach){best->place, gap, distance};
}

static void search(const collide_curve *curve, branch b, approach *best) {
  for (size_t i = b.first; is_leaf(b) && i < b.end; i++) try_piece(&curve->knots[i], best);
  if (is_leaf(b)) return;
  const branch halves[] = {lower_half(b), upper_half(b)};
  const double gaps[] = {bounds_gap(curve->boxes[halves[0].node], bounds_at(best->place)),
                         bounds_gap(curve->boxes[halves[1].node], bounds_at(best->place))};
  int nearer = gaps[1] < gaps[0];
  if (gaps[nearer] <= best->gap) search(curve, halves[nearer], best);
  if (gaps[!nearer] <= best->gap) search(curve, halves[!nearer], best);
}

double collide_curve_along(const collide_curve *curve, lope_vec3 place) {
  approach best = {place, HUGE_VAL, 0};
  search(curve, (branch){1, 0, curve->pieces}, &best);
  return best.distance;
}
