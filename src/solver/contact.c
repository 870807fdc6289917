// Where the upright hull meets a triangle or another character, in closed form.
#include "solver/contact.h"

#include "solver/nearby.h"
#include "solver/sole.h"

#define PIERCED_METRES 1e-6
#define ANY_DEPTH (-1e12)

// The shortest line from an edge to the axis, which runs up from the origin. Keeps it if it is the shortest so far.
static inline void try_edge(lope_vec3 start, lope_vec3 end, double axis_length, lope_vec3 *shortest, double *least) {
  lope_vec3 edge = point_sub(end, start);
  double level = edge.x * edge.x + edge.z * edge.z, across = start.x * edge.z - start.z * edge.x;
  if (across * across > *least * level) return;
  double toward = -(start.x * edge.x + start.z * edge.z);
  double t = bounds_clamp(toward / (level + 1e-100), 0, 1);
  double on_axis = bounds_clamp(start.y + t * edge.y, 0, axis_length);
  t = bounds_clamp((toward + (on_axis - start.y) * edge.y) / (level + edge.y * edge.y + 1e-100), 0, 1);
  double y = start.y + t * edge.y;
  lope_vec3 line = {start.x + t * edge.x, y - bounds_clamp(y, 0, axis_length), start.z + t * edge.z};
  double squared = point_dot(line, line);
  if (squared >= *least) return;
  *shortest = line;
  *least = squared;
}

lope_vec3 solver_from_leaning_pillar(const solver_work *work, lope_vec3 feet, const solver_pillar *pillar) {
  lope_vec3 low = point_sub((lope_vec3){pillar->x, pillar->low, pillar->z}, solver_above(feet, work->radius)),
            line = low;
  try_edge(low, point_add(low, (lope_vec3){pillar->lean_x, pillar->high - pillar->low, pillar->lean_z}),
           work->axis_length, &line, &(double){1e100});
  return point_scale(line, -1);
}

static inline double span_gap(double a, double b, double c, double length) {
  double min = bounds_lesser(bounds_lesser(a, b), c), max = bounds_greater(bounds_greater(a, b), c);
  return bounds_greater(bounds_greater(min - length, -max), 0);
}

OUT_OF_LINE static bool measure_face(const solver_work *work, const lope_vec3 *base, const solver_face *face,
                                     double least, solver_overlap *overlap) {
  const collide_face *shape = face->shape;
  lope_vec3 a = point_sub(shape->corners[0], *base), b = point_sub(shape->corners[1], *base);
  lope_vec3 c = point_sub(shape->corners[2], *base);
  double length = work->axis_length - work->lift, reach = work->radius - least;
  lope_vec3 gap = {span_gap(a.x, b.x, c.x, 0), span_gap(a.y, b.y, c.y, length), span_gap(a.z, b.z, c.z, 0)};
  if (point_dot(gap, gap) >= reach * reach) return false;
  // The point of the axis that is nearest to the plane; at an upright one, its foot.
  lope_vec3 normal = shape->normal;
  double low = -point_dot(normal, a), high = low + normal.y * length;
  double height = normal.y > 0 ? bounds_clamp(-low / normal.y, 0, length) : 0;
  if (collide_corners_surround(solver_above(a, -height), solver_above(b, -height), solver_above(c, -height), normal)) {
    double distance = bounds_greater(bounds_greater(low, -high), 0);
    if (distance >= reach) return false;
    *overlap = (solver_overlap){point_scale(normal, low + high >= 0 ? 1 : -1),
                                work->radius - distance,
                                face,
                                NULL,
                                true,
                                distance < PIERCED_METRES};
    return true;
  }
  lope_vec3 shortest = {0, 0, 0};
  double squared = reach * reach;
  try_edge(a, b, length, &shortest, &squared);
  try_edge(b, c, length, &shortest, &squared);
  try_edge(c, a, length, &shortest, &squared);
  if (squared >= reach * reach) return false;
  double distance = sqrt(squared);
  bool pierced = distance < PIERCED_METRES;
  *overlap = (solver_overlap){
      pierced ? normal : point_scale(shortest, -1 / distance), work->radius - distance, face, NULL, false, pierced};
  return true;
}

// Most faces are dismissed here, by their plane.
static inline bool may_reach(lope_vec3 middle, double half_length, const collide_face *face, double reach) {
  return fabs(point_dot(face->normal, point_sub(middle, face->corners[0]))) < reach + face->normal.y * half_length;
}

// Whether the whole face lies further than `reach` behind the axis, along a direction.
static inline bool lies_behind(const collide_face *face, lope_vec3 base, double length, lope_vec3 way, double reach) {
  const lope_vec3 *c = face->corners;
  return bounds_greater(bounds_greater(point_dot(way, c[0]), point_dot(way, c[1])), point_dot(way, c[2])) <
         point_dot(way, base) + bounds_lesser(way.y, 0) * length - reach - SOLVER_TOLERANCE_METRES / 2;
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
  lope_vec3 base = solver_above(feet, work->radius + work->lift);
  const solver_face *face = &nearby->faces[shape];
  bool found = may_reach(solver_center(work, feet), work->axis_length / 2, face->shape, work->radius - least) &&
               measure_face(work, &base, face, least, overlap);
  return (work->flat_foot && solver_sole_overlap(work, feet, face, found ? overlap->depth : least, overlap)) || found;
}

void solver_remeasure(const solver_work *work, lope_vec3 feet, solver_overlap *overlap) {
  lope_vec3 base = solver_above(feet, work->radius + work->lift);
  if (overlap->sole)
    solver_sole_measure(work, feet, overlap);
  else if (overlap->face)
    measure_face(work, &base, overlap->face, ANY_DEPTH, overlap);
  else
    measure_pillar(work, feet, overlap->pillar, ANY_DEPTH, overlap);
}

OUT_OF_LINE bool solver_deepest(solver_work *work, lope_vec3 feet, double least, solver_overlap *overlap) {
  const solver_nearby *nearby = solver_cover(work, solver_hull_bounds(work, feet, SOLVER_TOUCH_METRES));
  lope_vec3 base = solver_above(feet, work->radius + work->lift);
  lope_vec3 middle = solver_center(work, feet);
  double radius = work->radius, half_length = work->axis_length / 2;
  bool found = false;
  // A rival must be deeper by more than rounding, which spares measuring the rest of a flat wall.
  for (const solver_face *face = nearby->faces, *end = face + nearby->face_count; face < end; face++) {
    if (!may_reach(middle, half_length, face->shape, radius - least) ||
        lies_behind(face->shape, base, work->axis_length, work->last_normal, radius - least) ||
        !measure_face(work, &base, face, least, overlap))
      continue;
    if (overlap->pierced) return true;
    work->last_normal = overlap->normal;
    found = true;
    least = overlap->depth + 1e-12;
  }
  for (size_t i = 0; work->flat_foot && i < nearby->face_count; i++) {
    if (!solver_sole_overlap(work, feet, &nearby->faces[i], least, overlap)) continue;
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

bool solver_is_clear(solver_work *work, lope_vec3 feet, double least, lope_vec3 floor) {
  const solver_nearby *nearby = &work->scratch->nearby;
  solver_overlap overlap;
  if (RARELY(work->flat_foot || nearby->pillar_count))
    return !solver_deepest(work, (lope_vec3){feet.x, feet.y, feet.z}, least, &overlap);
  lope_vec3 base = solver_above(feet, work->radius), middle = solver_center(work, feet);
  double reach = work->radius - least, half_length = work->axis_length / 2;
  for (const solver_face *face = nearby->faces, *end = face + nearby->face_count; face < end; face++)
    if (may_reach(middle, half_length, face->shape, reach) &&
        !lies_behind(face->shape, base, work->axis_length, floor, reach) &&
        measure_face(work, &(lope_vec3){base.x, base.y, base.z}, face, least, &overlap))
      return false;
  return true;
}

bool solver_crosses(const solver_nearby *nearby, lope_vec3 from, lope_vec3 delta) {
  double low = from.y + bounds_lesser(delta.y, 0), length = fabs(delta.y);
  for (const solver_face *face = nearby->faces, *end = face + nearby->face_count; face < end; face++) {
    const lope_vec3 *c = face->shape->corners;
    if (span_gap(c[0].y - low, c[1].y - low, c[2].y - low, length) > 0) continue;
    double start = point_dot(face->shape->normal, point_sub(from, c[0])), t;
    if (start * (start + point_dot(face->shape->normal, delta)) <= 0 && collide_face_cast(face->shape, from, delta, &t))
      return true;
  }
  return false;
}

typedef struct containment {
  const solver_work *work;
  lope_vec3 point;
  bool inside;
} containment;

bool solver_holds(const solver_work *work, const collide_collider *collider, lope_vec3 point) {
  return collide_is_solid(collider) && !solver_overlooks(work, collider) &&
         collide_contains(collider, solver_pose(work, collider), work->filter, point);
}

static void try_solid(void *user, uint32_t id) {
  containment *test = user;
  test->inside |= solver_holds(test->work, solver_collider_at(test->work, slots_index(id)), test->point);
}

bool solver_inside_solid(solver_work *work, lope_vec3 point) {
  containment test = {work, point, false};
  collide_each_near(work->scene, bounds_at(collide_from_frame(work->frame, point)), try_solid, &test);
  return test.inside;
}
