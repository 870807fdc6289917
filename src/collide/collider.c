// Questions about one collider. Each is turned into its shape's frame, and the answer back.
#include "collide/collider.h"

#include "base/digest.h"
#include "collide/shapes/grid.h"

// A span is tested this far past a surface, to tell whether more of the solid lies behind it.
#define BEYOND_METRES 1e-5
#define MOST_CROSSINGS 4096

// A surface is looked for this far beyond where it is said to be.
#define SURFACE_SLACK_METRES 0.03

uint64_t collide_identity(const collide_collider *collider) {
  const collide_shape *shape = collider->shape;
  collide_bounds local = collide_local_bounds(collider);
  uint64_t digest = digest_add(digest_add(1, collide_is_box(collider)), shape->triangle_count);
  digest = shape->identity ? digest_point(shape->identity, collider->scale)
                           : digest_point(digest_point(digest, local.min), local.max);
  if (collider->one_way) digest = digest_add(digest, 1);
  lope_vec3 belt = collide_first_belt(collider);
  if (!point_equal(belt, (lope_vec3){0, 0, 0})) digest = digest_point(digest, belt);
  if (collide_mass(collider) > 0) digest = digest_number(digest, collide_mass(collider));
  return digest_seal(0, digest);
}

// ---- Faces

typedef struct posed_search {
  collide_search search;
  const collide_collider *collider;
  const lope_pose *pose;
  bool is_scaled, tops_only;
  collide_face_visitor *visit;
  void *user;
  const bool *enough;
} posed_search;

static inline void hand_on(collide_search *search, const collide_face *face, uint32_t surface) {
  const posed_search *s = (posed_search *)search;
  if (s->tops_only && collide_is_one_way(s->collider, surface) &&
      collide_outward(s->collider->shape, face).y < COLLIDE_TOP_Y)
    return;
  s->visit(s->user, face, surface);
  if (s->enough) search->done = *s->enough;
}

static void take_posed(collide_search *search, const collide_face *local, uint32_t surface) {
  const posed_search *s = (posed_search *)search;
  lope_vec3 scale = s->collider->scale, offsets[3], normal = local->normal;
  for (int i = 0; i < 3; i++)
    offsets[i] =
        search->skew ? collide_skew_place(search->skew, local->corners[i]) : point_times(local->corners[i], scale);
  if (search->skew && !bounds_meet(bounds_of_triangle(offsets), search->skew->bounds)) return;
  if (s->is_scaled) normal = point_unit(point_over(normal, scale));
  normal = search->skew ? collide_rotate(s->pose->rotation, normal) : point_add(normal, (lope_vec3){0, 0, 0});
  lope_vec3 origin = s->pose->position;
  collide_face face = {point_scale(normal, normal.y < 0 ? -1 : 1),
                       {point_add(origin, offsets[0]), point_add(origin, offsets[1]), point_add(origin, offsets[2])}};
  hand_on(search, &face, surface);
}

// The same for a collider that is neither turned nor scaled, as most grids are.
static void take_shifted(collide_search *search, const collide_face *local, uint32_t surface) {
  lope_vec3 origin = ((posed_search *)search)->pose->position, n = point_add(local->normal, (lope_vec3){0, 0, 0});
  const lope_vec3 *c = local->corners;
  collide_face face = {point_scale(n, n.y < 0 ? -1 : 1),
                       {point_add(origin, c[0]), point_add(origin, c[1]), point_add(origin, c[2])}};
  hand_on(search, &face, surface);
}

static double largest_of(lope_vec3 v) { return bounds_greater(bounds_greater(v.x, v.y), v.z); }

static collide_skew skew_of(const lope_pose *pose, lope_vec3 scale, const collide_bounds *bounds) {
  static const lope_vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  collide_skew skew = {.bounds = collide_bounds_to_local((lope_pose){pose->position, {0, 0, 0, 1}}, *bounds),
                       .stretch = largest_of(scale)};
  for (int i = 0; i < 3; i++) skew.axes[i] = point_times(collide_unrotate(pose->rotation, AXES[i]), scale);
  return skew;
}

void collide_each_face_until(const collide_collider *collider, const lope_pose *pose, const collide_bounds *bounds,
                             const collide_filter *filter, collide_face_visitor *visit, void *user,
                             const bool *enough) {
  if (collide_is_passed(collider, filter)) return;
  posed_search s = {
      {collide_bounds_to_local(*pose, *bounds), COLLIDE_ROUND_METRES, collide_sieve_of(collider, filter), take_posed},
      collider,
      pose,
      collide_is_scaled(collider),
      !(filter && filter->all_sides),
      visit,
      user,
      enough};
  lope_vec3 scale = collider->scale;
  if (s.is_scaled) {
    s.search.bounds = (collide_bounds){point_over(s.search.bounds.min, scale), point_over(s.search.bounds.max, scale)};
    s.search.tolerance /= largest_of(scale);
  }
  collide_skew skew;
  if (collide_is_turned(pose->rotation)) {
    skew = skew_of(pose, scale, bounds);
    s.search.skew = &skew;
  } else if (!s.is_scaled) {
    s.search.take = take_shifted;
  }
  collider->shape->type->faces(collider->shape, &s.search);
}

// ---- Rays and insides

bool collide_cast(const collide_collider *collider, const collide_filter *filter, collide_ray *ray) {
  if (collide_is_passed(collider, filter)) return false;
  lope_quat rotation = collider->pose.rotation;
  collide_ray local = {.from = collide_to_local(collider->pose, ray->from),
                       .delta = collide_unrotate(rotation, ray->delta),
                       .t = ray->t,
                       .sieve = collide_sieve_of(collider, filter),
                       .tops_only = !(filter && filter->all_sides),
                       .one_way = collider->one_way,
                       .up = collide_unrotate(rotation, (lope_vec3){0, 1, 0})};
  if (collide_is_box(collider)) {
    collide_box_cast(collide_local_bounds(collider), &local);
  } else if (collide_is_scaled(collider)) {
    local.from = point_over(local.from, collider->scale);
    local.delta = point_over(local.delta, collider->scale);
    local.up = point_unit(point_over(local.up, collider->scale));
    collider->shape->type->cast(collider->shape, &local);
    if (local.hit) local.normal = point_unit(point_over(local.normal, collider->scale));
  } else {
    collider->shape->type->cast(collider->shape, &local);
  }
  if (!local.hit) return false;
  ray->t = local.t;
  ray->normal = collide_rotate(rotation, local.normal);
  ray->surface = local.surface;
  return true;
}

bool collide_contains(const collide_collider *collider, lope_pose pose, const collide_filter *filter, lope_vec3 point) {
  if (!collide_is_solid(collider)) return false;
  lope_vec3 local = collide_to_local(pose, point);
  if (!bounds_hold(collide_local_bounds(collider), bounds_at(local)) || collide_is_passed(collider, filter))
    return false;
  collide_sieve sieve = collide_sieve_of(collider, filter);
  return collide_is_box(collider) ||
         collider->shape->type->contains(collider->shape, point_over(local, collider->scale), &sieve);
}

// Moves `*t` on to the first surface past which the way is inside, or outside. False when there is none by `end`.
static bool find_crossing(const collide_collider *collider, const collide_filter *filter, lope_vec3 from, lope_vec3 way,
                          bool inside, double end, double *t) {
  for (int i = 0; i < MOST_CROSSINGS && *t <= end; i++) {
    double start = *t + BEYOND_METRES;
    if (collide_contains(collider, collider->pose, filter, point_along(from, way, start)) == inside) return true;
    double length = end - *t + BEYOND_METRES;
    collide_ray ray = {point_along(from, way, start), point_scale(way, length), 1};
    if (!collide_cast(collider, filter, &ray)) return false;
    *t = start + ray.t * length;
  }
  return false;
}

bool collide_span(const collide_collider *collider, const collide_filter *filter, lope_vec3 from, lope_vec3 way,
                  double *enter, double *leave) {
  double end = HUGE_VAL;
  if (!collide_is_solid(collider) || collide_is_passed(collider, filter) ||
      !bounds_clip(collide_local_bounds(collider), collide_to_local(collider->pose, from),
                   collide_unrotate(collider->pose.rotation, way), enter, &end) ||
      *enter > *leave)
    return false;
  if (!collide_is_box(collider)) {
    if (!find_crossing(collider, filter, from, way, true, bounds_lesser(end, *leave), enter)) return false;
    double out = *enter;
    if (find_crossing(collider, filter, from, way, false, end, &out)) end = bounds_greater(out, *enter + BEYOND_METRES);
  }
  *leave = end;
  return true;
}

// ---- Surfaces

typedef struct nearest_surface {
  lope_vec3 point;
  double least;
  uint32_t surface;
} nearest_surface;

// Of a tread and a riser that share the nearest edge, the tread wins.
static void try_surface(void *user, const collide_face *face, uint32_t surface) {
  nearest_surface *best = user;
  lope_vec3 away = point_sub(best->point, collide_face_nearest(face, best->point));
  double distance = point_length(away), score = distance - 1e-6 * face->normal.y;
  if (score >= best->least || away.y < 0.05 * distance) return;
  best->least = score;
  best->surface = surface;
}

uint32_t collide_surface_under(const collide_collider *collider, const collide_filter *filter, lope_vec3 center,
                               double radius) {
  if (!collider->shape->surface_count) return 0;
  nearest_surface best = {center, radius + SURFACE_SLACK_METRES, 0};
  collide_bounds around = bounds_grow(bounds_at(center), best.least);
  around.max.y = center.y;
  collide_each_face(collider, &collider->pose, &around, filter, try_surface, &best);
  return best.surface;
}

uint32_t collide_surface_around(const collide_collider *collider, lope_vec3 point) {
  const collide_grid *grid = collide_grid_of(collider->shape);
  uint32_t first[3], at[3];
  lope_vec3 local = point_over(collide_to_local(collider->pose, point), collider->scale);
  return grid && collide_grid_span(grid, bounds_at(local), first, at) ? collide_grid_cell(grid, at[0], at[1], at[2])
                                                                      : 0;
}
