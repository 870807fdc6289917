// Where the upright hull meets a triangle or another character, in closed form.
#include "solver/contact.h"

#include "solver/nearby.h"

#define PIERCED_METRES 1e-6
#define ANY_DEPTH (-1e12)

static inline double clamp(double value, double low, double high) {
  return bounds_lesser(high, bounds_greater(low, value));
}

// The shortest line from an edge to the axis, which runs up from the origin.
static inline lope_vec3 from_edge(lope_vec3 start, lope_vec3 end, double axis_length) {
  lope_vec3 edge = point_sub(end, start);
  double level = edge.x * edge.x + edge.z * edge.z, toward = -(start.x * edge.x + start.z * edge.z);
  double t = clamp(toward / (level + 1e-100), 0, 1);
  double y = start.y + t * edge.y, on_axis = clamp(y, 0, axis_length);
  if (on_axis != y) {
    t = clamp((toward + (on_axis - start.y) * edge.y) / (level + edge.y * edge.y + 1e-100), 0, 1);
    y = start.y + t * edge.y;
    on_axis = clamp(y, 0, axis_length);
  }
  return (lope_vec3){-(start.x + t * edge.x), on_axis - y, -(start.z + t * edge.z)};
}

// Whether the point of the axis at this height lies over or under the triangle.
static inline bool axis_over(const lope_vec3 corners[3], lope_vec3 normal, double height) {
  lope_vec3 a = solver_above(corners[0], -height), b = solver_above(corners[1], -height);
  lope_vec3 c = solver_above(corners[2], -height);
  double first = point_dot(point_cross(a, point_sub(b, a)), normal);
  double second = point_dot(point_cross(b, point_sub(c, b)), normal);
  double third = point_dot(point_cross(c, point_sub(a, c)), normal);
  return (first * second > 0) & (second * third > 0);
}

static bool measure_face(const solver_work *work, lope_vec3 base, const solver_face *face, double least,
                         solver_overlap *overlap) {
  const lope_vec3 *world = face->shape.corners, normal = face->shape.normal;
  lope_vec3 corners[3] = {point_sub(world[0], base), point_sub(world[1], base), point_sub(world[2], base)};
  double length = work->axis_length, reach = work->radius - least;
  double low = -point_dot(normal, corners[0]), high = low + normal.y * length;
  bool crosses = low < 0 && high > 0, above = low >= 0;
  double height = crosses ? -low / normal.y : above ? 0 : length;
  if (axis_over(corners, normal, height)) {
    double distance = crosses ? 0 : above ? low : -high;
    if (distance >= reach) return false;
    *overlap = (solver_overlap){point_scale(normal, low + high >= 0 ? 1 : -1),
                                work->radius - distance,
                                face,
                                NULL,
                                true,
                                distance < PIERCED_METRES};
    return true;
  }
  lope_vec3 shortest = from_edge(corners[2], corners[0], length);
  double squared = point_dot(shortest, shortest);
  for (int i = 0; i < 2; i++) {
    lope_vec3 line = from_edge(corners[i], corners[i + 1], length);
    if (point_dot(line, line) < squared) shortest = line, squared = point_dot(line, line);
  }
  if (squared >= reach * reach) return false;
  double distance = sqrt(squared);
  bool pierced = distance < PIERCED_METRES;
  *overlap = (solver_overlap){
      pierced ? normal : point_scale(shortest, 1 / distance), work->radius - distance, face, NULL, false, pierced};
  return true;
}

// Most faces are dismissed here, by their plane or their bounds.
static inline bool may_reach(const solver_work *work, lope_vec3 base, const solver_face *face, double reach) {
  double low = point_dot(face->shape.normal, point_sub(base, face->shape.corners[0]));
  double high = low + face->shape.normal.y * work->axis_length;
  const collide_bounds *box = &face->bounds;
  double x = base.x - clamp(base.x, box->min.x, box->max.x), z = base.z - clamp(base.z, box->min.z, box->max.z);
  double y = bounds_greater(0, bounds_greater(base.y - box->max.y, box->min.y - base.y - work->axis_length));
  return (low < reach) & (high > -reach) & (x * x + y * y + z * z < reach * reach);
}

static bool measure_pillar(const solver_work *work, lope_vec3 feet, const solver_pillar *pillar, double least,
                           solver_overlap *overlap) {
  lope_vec3 line = solver_from_pillar(work, feet, pillar);
  double distance = point_length(line);
  if (pillar->reach - distance <= least) return false;
  bool pierced = distance < PIERCED_METRES;
  *overlap = (solver_overlap){pierced ? (lope_vec3){1, 0, 0} : point_scale(line, 1 / distance),
                              pillar->reach - distance,
                              NULL,
                              pillar,
                              false,
                              pierced};
  return true;
}

bool solver_overlap_of(const solver_work *work, lope_vec3 feet, size_t shape, double least, solver_overlap *overlap) {
  const solver_nearby *nearby = &work->scratch->nearby;
  if (shape >= nearby->face_count)
    return measure_pillar(work, feet, &nearby->pillars[shape - nearby->face_count], least, overlap);
  lope_vec3 base = solver_above(feet, work->radius);
  return may_reach(work, base, &nearby->faces[shape], work->radius - least) &&
         measure_face(work, base, &nearby->faces[shape], least, overlap);
}

void solver_remeasure(const solver_work *work, lope_vec3 feet, solver_overlap *overlap) {
  if (overlap->face)
    measure_face(work, solver_above(feet, work->radius), overlap->face, ANY_DEPTH, overlap);
  else
    measure_pillar(work, feet, overlap->pillar, ANY_DEPTH, overlap);
}

bool solver_deepest(solver_work *work, lope_vec3 feet, double least, solver_overlap *overlap) {
  const solver_nearby *nearby = solver_cover(work, solver_hull_bounds(work, feet, SOLVER_TOUCH_METRES));
  lope_vec3 base = solver_above(feet, work->radius);
  bool found = false;
  // A rival must be deeper by more than rounding, which spares measuring the rest of a flat wall.
  for (size_t i = 0; i < nearby->face_count; i++) {
    const solver_face *face = &nearby->faces[i];
    if (!may_reach(work, base, face, work->radius - least) || !measure_face(work, base, face, least, overlap)) continue;
    if (overlap->pierced) return true;
    found = true;
    least = overlap->depth + 1e-12;
  }
  for (size_t i = 0; i < nearby->pillar_count; i++) {
    if (!measure_pillar(work, feet, &nearby->pillars[i], least, overlap)) continue;
    found = true;
    least = overlap->depth;
  }
  return found;
}

const solver_face *solver_cast(const solver_nearby *nearby, lope_vec3 from, lope_vec3 delta, double *t) {
  collide_bounds path = bounds_grow(bounds_join(bounds_at(from), bounds_at(point_add(from, delta))), 1e-6);
  const solver_face *first = NULL;
  for (size_t i = 0; i < nearby->face_count; i++) {
    const solver_face *face = &nearby->faces[i];
    double at;
    if (!bounds_meet(face->bounds, path) || !collide_face_cast(&face->shape, from, delta, &at)) continue;
    if (first && at >= *t) continue;
    first = face;
    *t = at;
  }
  return first;
}

typedef struct containment {
  const solver_work *work;
  lope_vec3 point;
  bool inside;
} containment;

static void try_box(void *user, uint32_t id) {
  containment *test = user;
  const collide_collider *box = solver_collider_at(test->work, slots_index(id));
  test->inside |= box->is_box && bounds_hold(box->local_bounds,
                                             bounds_at(collide_to_local(solver_pose(test->work, box), test->point)));
}

bool solver_inside_box(solver_work *work, lope_vec3 point) {
  containment test = {work, point, false};
  collide_index_query(&work->scene->still_index, bounds_at(point), try_box, &test);
  collide_index_query(&work->scene->moving_index, bounds_at(point), try_box, &test);
  return test.inside;
}
