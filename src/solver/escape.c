// Frees a body that overlaps the scene.
#include "solver/escape.h"

#include "base/maths.h"
#include "solver/nearby.h"
#include "solver/piece.h"

#define MAX_DIRECTIONS 48
// The search gives up after this many lengths of the hull, counted from where the centre leaves any solid it is in.
#define SEARCH_LENGTHS 1.5
// A body that is buried deeper than this many lengths among a grid's cells stays there, since no way out is near.
#define BURIED_LENGTHS 2
#define MAX_STRIDES 64
#define SMALLEST_SHARE 0.25
#define GOLDEN_ANGLE 2.399963229728653

bool solver_has_room(solver_work *work, lope_vec3 feet) {
  return solver_is_free(work, feet) && !solver_inside_solid(work, solver_center(work, feet));
}

static bool crosses_face(solver_work *work, lope_vec3 from, lope_vec3 delta) {
  collide_bounds path = bounds_join(bounds_at(from), bounds_at(point_add(from, delta)));
  return solver_crosses(solver_cover_aside(work, path), from, delta);
}

bool solver_ease_out(solver_work *work, lope_vec3 *feet) {
  solver_piece piece;
  if (solver_inside_solid(work, solver_center(work, *feet)) ||
      !solver_slide_piece(work, *feet, (lope_vec3){0, 0, 0}, 2 * work->radius, &piece))
    return false;
  lope_vec3 shift = point_sub(piece.stance.feet, *feet), base = solver_above(*feet, work->radius);
  if (crosses_face(work, base, shift) || crosses_face(work, solver_center(work, *feet), shift) ||
      crosses_face(work, solver_above(base, work->axis_length), shift))
    return false;
  *feet = piece.stance.feet;
  return true;
}

typedef struct compass {
  lope_vec3 ways[MAX_DIRECTIONS];
  int count;
  char axis;
} compass;

static void add_both_ways(compass *c, lope_vec3 way) {
  if (c->axis && fabs(c->axis == 'x' ? way.z : way.x) > 1e-9) return;
  for (int i = 0; i < c->count; i++)
    if (point_dot(c->ways[i], way) > 0.9999) return;
  if (c->count == MAX_DIRECTIONS) return;
  c->ways[c->count++] = way;
  c->ways[c->count++] = point_scale(way, -1);
}

static void add_solids_ways(solver_work *work, compass *c, const collide_index *index, lope_vec3 center) {
  solver_list_colliders(work, index, bounds_at(collide_from_frame(work->frame, center)));
  for (size_t i = 0; i < work->scratch->slot_count; i++) {
    collide_collider room;
    const collide_collider *solid =
        collide_collider_in(work->frame, solver_collider_at(work, work->scratch->slots[i]), &room);
    if (!collide_is_solid(solid) || !bounds_hold(solid->bounds, bounds_at(center))) continue;
    lope_vec3 up = collide_rotate(solid->pose.rotation, (lope_vec3){0, 1, 0});
    add_both_ways(c, up);
    add_both_ways(c, collide_rotate(solid->pose.rotation, (lope_vec3){1, 0, 0}));
    add_both_ways(c, collide_rotate(solid->pose.rotation, (lope_vec3){0, 0, 1}));
    if (collide_is_box(solid)) continue;
    // Out of what is round: from its middle, and from its axis.
    lope_vec3 out = point_sub(center, bounds_center(solid->bounds)), aside = point_along(out, up, -point_dot(out, up));
    if (point_length(out) > 1e-6) add_both_ways(c, point_unit(out));
    if (point_length(aside) > 1e-6) add_both_ways(c, point_unit(aside));
  }
}

// Up comes first, and so wins a tie.
static void choose_directions(solver_work *work, lope_vec3 feet, compass *c) {
  static const lope_vec3 FIXED[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1},  {1, 0, 1}, {1, 0, -1},
                                    {1, 1, 0}, {0, 1, 1}, {-1, 1, 0}, {0, 1, -1}};
  c->count = 0;
  c->axis = work->axis;
  for (size_t i = 0; i < sizeof FIXED / sizeof *FIXED; i++)
    add_both_ways(c, point_scale(FIXED[i], 1 / point_length(FIXED[i])));
  add_solids_ways(work, c, &work->scene->still_index, solver_center(work, feet));
  add_solids_ways(work, c, &work->scene->moving_index, solver_center(work, feet));
  const solver_nearby *nearby = solver_cover(work, solver_hull_bounds(work, feet, 0));
  for (size_t i = 0; i < nearby->face_count; i++) {
    solver_overlap overlap;
    if (solver_overlap_of(work, feet, i, SOLVER_TOLERANCE_METRES, &overlap))
      add_both_ways(c, nearby->faces[i].shape->normal);
  }
}

// A straight way out for the hull's centre, as distances along it.
typedef struct route {
  const solver_work *work;
  lope_vec3 from, way;
  double clear;  // where it has left the solids that it starts in
  double limit;  // where it would enter another or cross a mesh
  double length; // that is being looked at
} route;

static void measure_solid(void *user, uint32_t id) {
  route *r = user;
  const solver_work *work = r->work;
  collide_collider room;
  const collide_collider *solid = collide_collider_in(work->frame, solver_collider_at(work, slots_index(id)), &room);
  double enter = 0, leave = r->length;
  if (!collide_span(solid, work->filter, r->from, r->way, &enter, &leave)) return;
  if (enter == 0) {
    bool buried = solid->shape->cells && leave > BURIED_LENGTHS * (work->axis_length + 2 * work->radius);
    r->clear = bounds_greater(r->clear, buried ? HUGE_VAL : leave);
    // More cells may lie further on.
    enter = leave + SOLVER_TOUCH_METRES;
    leave = r->length;
    if (!collide_span(solid, work->filter, r->from, r->way, &enter, &leave)) return;
  }
  r->limit = bounds_lesser(r->limit, enter);
}

static void measure_solids(route *r, double length) {
  r->length = length;
  lope_vec3 from = collide_from_frame(r->work->frame, r->from), way = collide_from_frame(r->work->frame, r->way);
  collide_index_cast(&r->work->scene->still_index, from, way, &length, measure_solid, r);
  collide_index_cast(&r->work->scene->moving_index, from, way, &length, measure_solid, r);
}

// Lowers the limit to the first mesh on the route. A mesh that the centre starts exactly on has no near side.
static void measure_meshes(solver_work *work, route *r) {
  lope_vec3 start = point_add(r->from, point_scale(r->way, 1e-5)), delta = point_scale(r->way, r->limit);
  const solver_nearby *along =
      solver_cover_aside(work, bounds_join(bounds_at(start), bounds_at(point_add(start, delta))));
  double length = r->limit, t;
  for (size_t i = 0; i < along->face_count; i++)
    if (!collide_is_solid(collide_find(work->scene, along->faces[i].collider)) &&
        collide_face_cast(along->faces[i].shape, start, delta, &t))
      r->limit = bounds_lesser(r->limit, t * length);
}

// Strides along one way until the hull can be eased free, and keeps that place if it is the nearest so far.
static void search_along(solver_work *work, lope_vec3 feet, lope_vec3 way, double *nearest, lope_vec3 *best) {
  route r = {work, solver_center(work, feet), way, 0, HUGE_VAL};
  measure_solids(&r, 0);
  if (r.clear >= *nearest) return;
  double span = SEARCH_LENGTHS * (work->axis_length + 2 * work->radius);
  r.limit = bounds_lesser(r.clear + span, *nearest + work->radius);
  measure_solids(&r, r.limit);
  measure_meshes(work, &r);
  double stride = bounds_greater(SOLVER_PIECE_SHARE * work->radius, span / MAX_STRIDES);
  for (int i = 1; r.clear + i * stride < r.limit; i++) {
    lope_vec3 at = point_add(feet, point_scale(way, r.clear + i * stride));
    if (!solver_ease_out(work, &at)) continue;
    double distance = point_length(point_sub(at, feet));
    if (distance < *nearest - SOLVER_TOLERANCE_METRES) *nearest = distance, *best = at;
    return;
  }
}

bool solver_escape(solver_work *work, lope_vec3 *feet) {
  compass c;
  choose_directions(work, *feet, &c);
  double nearest = HUGE_VAL;
  lope_vec3 best = *feet;
  for (int i = 0; i < c.count; i++) search_along(work, *feet, c.ways[i], &nearest, &best);
  *feet = best;
  return nearest < HUGE_VAL;
}

typedef struct hull_size {
  double radius, height;
} hull_size;

static bool fits_between(solver_work *work, lope_vec3 feet, hull_size small, hull_size full, double share) {
  double radius = small.radius + (full.radius - small.radius) * share;
  solver_size(work, radius, small.height + (full.height - small.height) * share, 0);
  solver_forget_nearby(work);
  return solver_has_room(work, feet);
}

bool solver_shrink_to_fit(solver_work *work, lope_vec3 feet) {
  hull_size full = {work->radius, work->axis_length + 2 * work->radius};
  double thin = SMALLEST_SHARE * full.radius;
  double skin = SOLVER_SKIN_METRES;
  hull_size bare = {full.radius - skin, full.height - (work->axis_length > 0 ? skin : 2 * skin)};
  const hull_size smallest[] = {bare, {full.radius, 2 * full.radius}, {thin, full.height}, {thin, 2 * thin}};
  for (size_t i = 0; i < sizeof smallest / sizeof *smallest; i++) {
    if (!fits_between(work, feet, smallest[i], full, 0)) continue;
    double fits = 0, fails = 1;
    for (int round = 0; round < 10; round++) {
      double share = (fits + fails) / 2;
      *(fits_between(work, feet, smallest[i], full, share) ? &fits : &fails) = share;
    }
    return fits_between(work, feet, smallest[i], full, fits);
  }
  return false;
}

lope_vec3 solver_own_direction(const solver_work *work) {
  double angle = GOLDEN_ANGLE * (work->self & SLOTS_MAX);
  double sign = maths_cos(angle) < 0 ? -1 : 1;
  if (work->axis) return work->axis == 'x' ? (lope_vec3){sign, 0, 0} : (lope_vec3){0, 0, sign};
  return (lope_vec3){maths_cos(angle), 0, maths_sin(angle)};
}
