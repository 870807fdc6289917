// Spheres, capsules and cylinders. Rays meet the true surface. Faces are made as they are asked for, by halving the
// arcs of an octahedron or a square until they lie close enough to it, so a planet takes no more memory than a pebble.
#include "collide/shapes/round.h"

#include "base/digest.h"
#include "base/error.h"

// The faces that are drawn: at least and at most this many halvings, and otherwise as close as this.
#define LEAST_HALVINGS 2
#define MOST_DRAWN_HALVINGS 5
#define DRAWN_METRES 0.01

// Enough for the largest radius. It bounds the work on one that was scaled beyond that.
#define MOST_HALVINGS 13

// How far inside a unit sphere an octahedron's face can lie, and a square's side inside a unit circle. Each halving
// leaves a quarter of that.
#define DOME_SAG 1.0
#define ARC_SAG 0.31

#define MOST_NEWTON_ROUNDS 50

typedef struct round_shape {
  collide_shape shape;
  double radius, height;
  double half; // the height of the upright side, halved
} round_shape;

static const round_shape *round_of(const collide_shape *shape) { return (const round_shape *)shape; }
static bool has_domes(const collide_shape *shape) { return shape->type != &collide_cylinder_type; }

// ---- Faces

typedef struct cutter {
  collide_search *search;
  double radius, half;
  bool has_lids;
} cutter;

static lope_vec3 place(const cutter *c, lope_vec3 way, double y) {
  return (lope_vec3){way.x * c->radius, way.y * c->radius + y, way.z * c->radius};
}

static void offer(const cutter *c, lope_vec3 a, lope_vec3 b, lope_vec3 d) {
  collide_face face = {.corners = {a, b, d}};
  if (!collide_search_meets(c->search, face.corners, 0)) return;
  lope_vec3 front = collide_face_front(&face);
  if (point_dot(front, front) == 0) return;
  face.normal = point_unit(front);
  c->search->take(c->search, &face, 0);
}

// The corners are directions, anticlockwise from outside. `y` is the height of the dome's centre.
static void cut_dome(const cutter *c, lope_vec3 a, lope_vec3 b, lope_vec3 d, double y, double sag, int halvings) {
  const lope_vec3 corners[] = {place(c, a, y), place(c, b, y), place(c, d, y)};
  if (!halvings) {
    offer(c, corners[0], corners[1], corners[2]);
    return;
  }
  if (!collide_search_meets(c->search, corners, sag)) return;
  lope_vec3 ab = point_unit(point_add(a, b)), bd = point_unit(point_add(b, d)), da = point_unit(point_add(d, a));
  cut_dome(c, a, ab, da, y, sag / 4, halvings - 1);
  cut_dome(c, ab, b, bd, y, sag / 4, halvings - 1);
  cut_dome(c, da, bd, d, y, sag / 4, halvings - 1);
  cut_dome(c, ab, bd, da, y, sag / 4, halvings - 1);
}

static void offer_lids(const cutter *c, lope_vec3 a, lope_vec3 b, lope_vec3 d) {
  offer(c, place(c, a, c->half), place(c, b, c->half), place(c, d, c->half));
  offer(c, place(c, d, -c->half), place(c, b, -c->half), place(c, a, -c->half));
}

// The upright side over an arc that runs anticlockwise from above, and the lids between that arc and its chord.
static void cut_side(const cutter *c, lope_vec3 a, lope_vec3 b, double sag, int halvings) {
  lope_vec3 low = place(c, a, -c->half), high = place(c, b, c->half);
  if (!bounds_meet(bounds_grow(bounds_join(bounds_at(low), bounds_at(high)), sag), c->search->bounds)) return;
  if (!halvings) {
    offer(c, low, place(c, b, -c->half), high);
    offer(c, low, high, place(c, a, c->half));
    return;
  }
  lope_vec3 middle = point_unit(point_add(a, b));
  if (c->has_lids) offer_lids(c, a, middle, b);
  cut_side(c, a, middle, sag / 4, halvings - 1);
  cut_side(c, middle, b, sag / 4, halvings - 1);
}

static void find_faces(const collide_shape *shape, collide_search *search) {
  static const lope_vec3 RIM[] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}};
  const round_shape *round = round_of(shape);
  cutter c = {search, round->radius, round->half, !has_domes(shape)};
  const collide_skew *skew = search->skew;
  if (skew && bounds_gap(skew->bounds, bounds_at((lope_vec3){0, 0, 0})) > (c.radius + c.half) * skew->stretch) return;
  bool drawn = search->tolerance == 0;
  int halvings = 0;
  for (double sag = c.radius * (c.has_lids ? ARC_SAG : DOME_SAG);
       halvings < LEAST_HALVINGS || (drawn ? sag > DRAWN_METRES && halvings < MOST_DRAWN_HALVINGS
                                           : sag > search->tolerance && halvings < MOST_HALVINGS);
       sag /= 4)
    halvings++;
  for (int i = 0; i < 4; i++) {
    if (c.half > 0) cut_side(&c, RIM[i], RIM[i + 1], c.radius * ARC_SAG, halvings);
    if (c.has_lids) continue;
    cut_dome(&c, RIM[i], RIM[i + 1], (lope_vec3){0, 1, 0}, c.half, c.radius * DOME_SAG, halvings);
    cut_dome(&c, RIM[i + 1], RIM[i], (lope_vec3){0, -1, 0}, -c.half, c.radius * DOME_SAG, halvings);
  }
  for (int i = 0; c.has_lids && i < 4; i += 2) offer_lids(&c, RIM[i], RIM[i + 1], RIM[i + 2]);
}

// ---- The true surface

bool collide_ball_clip(double radius, lope_vec3 from, lope_vec3 delta, double *enter, double *leave) {
  double squared = point_dot(delta, delta);
  if (squared < 1e-200) return point_dot(from, from) <= radius * radius;
  // Measured from the nearest point, so that a start far away costs no precision.
  double nearest = -point_dot(from, delta) / squared;
  lope_vec3 at = point_along(from, delta, nearest);
  double spare = radius * radius - point_dot(at, at);
  if (spare < 0) return false;
  *enter = bounds_greater(*enter, nearest - sqrt(spare / squared));
  *leave = bounds_lesser(*leave, nearest + sqrt(spare / squared));
  return *enter <= *leave;
}

static lope_vec3 level(lope_vec3 v) { return (lope_vec3){v.x, 0, v.z}; }

// From the nearest point of the axis.
static lope_vec3 off_axis(const round_shape *round, lope_vec3 point) {
  return (lope_vec3){point.x, point.y - bounds_clamp(point.y, -round->half, round->half), point.z};
}

static void cast(const collide_shape *shape, collide_ray *ray) {
  const round_shape *round = round_of(shape);
  double radius = round->radius, enter = -HUGE_VAL, leave = HUGE_VAL;
  collide_bounds slab = {{-HUGE_VAL, -round->half, -HUGE_VAL}, {HUGE_VAL, round->half, HUGE_VAL}};
  if (!collide_ball_clip(radius, level(ray->from), level(ray->delta), &enter, &leave)) return;
  double side_enter = enter, side_leave = leave;
  if (!bounds_clip(slab, ray->from, ray->delta, &enter, &leave)) enter = HUGE_VAL, leave = -HUGE_VAL;
  for (int end = -1; end <= 1 && has_domes(shape); end += 2) {
    double in = -HUGE_VAL, out = HUGE_VAL;
    if (!collide_ball_clip(radius, point_sub(ray->from, (lope_vec3){0, end * round->half, 0}), ray->delta, &in, &out))
      continue;
    enter = bounds_lesser(enter, in);
    leave = bounds_greater(leave, out);
  }
  double t = enter >= 0 ? enter : leave;
  if (enter > leave || t < 0 || t > ray->t) return;
  lope_vec3 at = point_along(ray->from, ray->delta, t);
  lope_vec3 outward = has_domes(shape)                     ? off_axis(round, at)
                      : t == side_enter || t == side_leave ? level(at)
                                                           : (lope_vec3){0, at.y > 0 ? 1 : -1, 0};
  if (point_dot(outward, outward) > 0) collide_ray_offer(shape, ray, fabs(t), point_unit(outward), 0);
}

static bool contains(const collide_shape *shape, lope_vec3 point, collide_sieve *sieve) {
  (void)sieve;
  lope_vec3 off = off_axis(round_of(shape), point);
  return point_length(off) <= round_of(shape)->radius && (has_domes(shape) || off.y == 0);
}

// On an ellipsoid the nearest place is p a² / (t + a²) along each axis, for the t that puts it on the surface. Newton's
// method finds that from below, and for a sphere in one round.
static lope_vec3 nearest_in_ellipsoid(lope_vec3 arms, lope_vec3 point) {
  lope_vec3 squares = point_times(arms, arms), sums = squares, shares = point_over(point, arms);
  for (int i = 0; i < MOST_NEWTON_ROUNDS && point_length(shares) > 1 + 1e-12; i++) {
    double size = point_length(shares), t = (size - 1) * size * size / point_dot(shares, point_over(shares, sums));
    sums = point_add(sums, (lope_vec3){t, t, t});
    shares = point_over(point_times(point, arms), sums);
  }
  return point_times(shares, arms);
}

bool collide_round_nearest(const collide_shape *shape, lope_vec3 scale, lope_vec3 *point) {
  if (shape->type->faces != find_faces || contains(shape, point_over(*point, scale), NULL)) return false;
  const round_shape *round = round_of(shape);
  lope_vec3 on_axis = {0, bounds_clamp(point->y, -round->half * scale.y, round->half * scale.y), 0};
  lope_vec3 off = has_domes(shape) ? point_sub(*point, on_axis) : level(*point);
  *point = point_add(on_axis, nearest_in_ellipsoid(point_scale(scale, round->radius), off));
  return true;
}

// ---- Making one

lope_status collide_round_create(const lope_allocator *memory, const collide_shape_type *type, double radius,
                                 double height, collide_shape **shape, lope_error *error) {
  if (!(radius > 0 && radius <= COLLIDE_MAX_RADIUS_METRES))
    return error_set(error, radius > COLLIDE_MAX_RADIUS_METRES ? LOPE_OVER_LIMIT : LOPE_BAD_ARGUMENT,
                     "radius %g must be above 0 and at most %g m", radius, COLLIDE_MAX_RADIUS_METRES);
  if (type == &collide_sphere_type) height = 2 * radius;
  lope_status status = collide_check_length(height, "height", error);
  if (status) return status;
  if (type == &collide_capsule_type && height < 2 * radius)
    return error_set(error, LOPE_BAD_ARGUMENT,
                     "height %g is the whole length, so it must be at least twice the radius %g", height, radius);
  round_shape *round = collide_shape_new(memory, type, sizeof *round);
  if (!round) return error_no_memory(error);
  *shape = &round->shape;
  round->radius = radius;
  round->height = height;
  round->half = height / 2 - (has_domes(*shape) ? radius : 0);
  round->shape.bounds = bounds_around((lope_vec3){0, 0, 0}, (lope_vec3){radius, height / 2, radius});
  round->shape.identity = digest_number(digest_number(digest_add(1, type->kind), radius), height);
  round->shape.winding = 1;
  collide_shape_tally(*shape, bounds_grow(round->shape.bounds, radius), 1);
  round->shape.area = 2 * VEC_PI * radius * (height + (has_domes(*shape) ? 0 : radius));
  return LOPE_OK;
}

static void write_round(const collide_shape *shape, bytes_writer *out) {
  bytes_put_double(out, round_of(shape)->radius);
  bytes_put_double(out, round_of(shape)->height);
}

static lope_status read_round(const collide_shape_type *type, bytes_reader *in, memory_arena *arena,
                              collide_shape **shape, lope_error *error) {
  double radius = bytes_get_double(in), height = bytes_get_double(in);
  return collide_round_create(arena->memory, type, radius, height, shape, error);
}

const collide_shape_type collide_sphere_type = {LOPE_SHAPE_SPHERE, find_faces, cast, contains, NULL,
                                                write_round,       read_round},
                         collide_capsule_type = {LOPE_SHAPE_CAPSULE, find_faces, cast, contains, NULL,
                                                 write_round,        read_round},
                         collide_cylinder_type = {LOPE_SHAPE_CYLINDER, find_faces, cast, contains, NULL,
                                                  write_round,         read_round};
