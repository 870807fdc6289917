// Questions about a hull that move nothing: whether it fits, what it would hit, what it touches.
#include "solver/contact.h"
#include "solver/escape.h"
#include "solver/nearby.h"
#include "solver/sole.h"

// A sweep gathers shapes for one stretch of its way at a time.
#define STRETCH_RADII 8
#define MAX_STRETCHES 256
#define APPROACH_ROUNDS 32
// Cosines between normals.
#define SAME_WAY 0.9f
#define SAME_SIDE 0.3f

bool solver_fits(const solver_context *context, const solver_hull *hull, lope_vec3 position) {
  if (!point_finite(position)) return false;
  solver_work work = solver_begin(context, hull, position);
  return solver_has_room(&work, position) && !work.crowded && !work.scratch->failed;
}

solver_contact solver_contact_of(const solver_work *work, lope_vec3 feet, const solver_overlap *overlap) {
  if (overlap->sole)
    return (solver_contact){solver_sole_touch(overlap->face->shape, feet),
                            vec_narrow(overlap->normal),
                            overlap->face->collider,
                            overlap->face->surface,
                            0,
                            (float)overlap->depth};
  double height = work->radius + (overlap->normal.y < -1e-9 ? work->axis_length : work->lift);
  if (fabs(overlap->normal.y) <= 1e-9) {
    // Along the side of the hull, the middle of the stretch that the two share.
    double low = overlap->face ? bounds_of_triangle(overlap->face->shape->corners).min.y : overlap->pillar->low;
    double high = overlap->face ? bounds_of_triangle(overlap->face->shape->corners).max.y : overlap->pillar->high;
    height = (bounds_greater(low - feet.y, height) + bounds_lesser(high - feet.y, height + work->axis_length)) / 2;
  }
  double distance = work->radius - overlap->depth;
  return (solver_contact){point_sub(solver_above(feet, height), point_scale(overlap->normal, distance)),
                          vec_narrow(overlap->normal),
                          overlap->face ? overlap->face->collider : 0,
                          overlap->face ? overlap->face->surface : 0,
                          overlap->face ? 0 : overlap->pillar->id,
                          (float)overlap->depth};
}

// The first t at which a shape is `depth` into the hull and getting deeper. The distance to a convex shape curves
// upward along a line, so following its tangent never goes too far.
static bool approach(const solver_work *work, lope_vec3 from, lope_vec3 delta, double depth, double limit, double *t,
                     solver_overlap *overlap) {
  double least_closing = 1e-6 * point_length(delta);
  for (int round = 0; round < APPROACH_ROUNDS; round++) {
    solver_remeasure(work, point_add(from, point_scale(delta, *t)), overlap);
    double closing = -point_dot(overlap->normal, delta), gap = depth - overlap->depth;
    if (closing <= least_closing) return false;
    if (gap < 1e-7) return true;
    *t += gap / closing;
    if (*t > limit) return false;
  }
  return true;
}

// A shape that the hull only grazes, as it does the next triangle of the floor, is not hit.
static bool meets(const solver_work *work, lope_vec3 from, lope_vec3 delta, double start, double *t,
                  solver_overlap *overlap) {
  solver_overlap deeper = *overlap;
  double first = start;
  if (!approach(work, from, delta, 0, *t, &first, overlap)) return false;
  double later = first;
  if (!approach(work, from, delta, 1.5 * SOLVER_TOLERANCE_METRES, 1, &later, &deeper)) return false;
  *t = first;
  return true;
}

static bool meets_sole(const solver_work *work, lope_vec3 from, lope_vec3 delta, double start, double *t,
                       solver_overlap *overlap) {
  const solver_face *face = overlap->face;
  if (!work->flat_foot || !face || face->shape->normal.y < work->min_ground_y) return false;
  solver_overlap sole = {.face = face, .sole = true}, borne;
  double at = *t;
  if (!meets(work, from, delta, start, &at, &sole) ||
      !solver_sole_overlap(work, point_along(from, delta, at), face, -SOLVER_TOUCH_METRES, &borne))
    return false;
  *t = at;
  *overlap = sole;
  return true;
}

static bool sweep_stretch(solver_work *work, lope_vec3 from, lope_vec3 delta, double start, double *t,
                          solver_overlap *first) {
  collide_bounds bounds = bounds_join(solver_hull_bounds(work, point_add(from, point_scale(delta, start)), 0),
                                      solver_hull_bounds(work, point_add(from, point_scale(delta, *t)), 0));
  const solver_nearby *nearby = solver_cover(work, bounds);
  bool found = false;
  for (size_t i = 0; i < solver_shape_count(nearby); i++) {
    solver_overlap overlap = {0};
    if (i < nearby->face_count)
      overlap.face = &nearby->faces[i];
    else
      overlap.pillar = &nearby->pillars[i - nearby->face_count];
    double at = *t;
    if (overlap.face && !bounds_meet(bounds_of_triangle(overlap.face->shape->corners), bounds)) continue;
    bool met = meets(work, from, delta, start, &at, &overlap);
    if (!(meets_sole(work, from, delta, start, &at, &overlap) || met) || (found && at >= *t)) continue;
    *first = overlap;
    *t = at;
    found = true;
  }
  return found;
}

static bool sweep(solver_work work, lope_vec3 way, solver_hit *hit) {
  lope_vec3 from = work.start;
  *hit = (solver_hit){.fraction = 1, .position = point_add(from, way)};
  if (!point_finite(hit->position)) return false;
  int stretches = (int)bounds_lesser(MAX_STRETCHES, ceil(point_length(way) / (STRETCH_RADII * work.radius)));
  for (int i = 0; i < stretches; i++) {
    double t = (i + 1.0) / stretches;
    solver_overlap first = {0};
    bool found = sweep_stretch(&work, from, way, (double)i / stretches, &t, &first);
    if (work.scratch->failed) {
      *hit = (solver_hit){.position = from, .point = from, .normal = vec_new(0, 1, 0)};
      return true;
    }
    if (!found) continue;
    lope_vec3 feet = point_add(from, point_scale(way, t));
    solver_contact contact = solver_contact_of(&work, feet, &first);
    *hit = (solver_hit){(float)t,
                        feet,
                        contact.point,
                        contact.normal,
                        contact.collider,
                        contact.surface,
                        first.pillar ? first.pillar->id : 0};
    return true;
  }
  return false;
}

bool solver_sweep(const solver_context *context, const solver_hull *hull, lope_vec3 from, vec3s delta,
                  solver_hit *hit) {
  return sweep(solver_begin(context, hull, from), vec_widen(delta), hit);
}

static solver_work begin_probe(const solver_context *context, solver_probe probe) {
  solver_work work = solver_begin(context, &(solver_hull){.min_ground_y = 1}, probe.foot);
  solver_size(&work, probe.radius, probe.height, 0);
  return work;
}

bool solver_probe_sweep(const solver_context *context, solver_probe probe, lope_vec3 delta, solver_hit *hit) {
  return sweep(begin_probe(context, probe), delta, hit);
}

static bool is_listed(const solver_contact *contacts, size_t count, const solver_contact *contact) {
  for (size_t i = 0; i < count; i++)
    if (glms_vec3_dot(contacts[i].normal, contact->normal) > 0.99f) return true;
  return false;
}

size_t solver_contacts(const solver_context *context, const solver_hull *hull, lope_vec3 position,
                       solver_contact *contacts, size_t capacity) {
  solver_work work = solver_begin(context, hull, position);
  const solver_nearby *nearby = solver_cover(&work, solver_hull_bounds(&work, position, SOLVER_TOUCH_METRES));
  size_t count = 0;
  for (size_t i = 0; i < solver_shape_count(nearby) && count < capacity; i++) {
    solver_overlap overlap;
    if (!solver_overlap_of(&work, position, i, -SOLVER_TOUCH_METRES, &overlap)) continue;
    solver_contact contact = solver_contact_of(&work, position, &overlap);
    if (!is_listed(contacts, count, &contact)) contacts[count++] = contact;
  }
  return count;
}

// Of those on one thing that face one way, the deepest stands for all.
static void list_touch(solver_contact *contacts, size_t *count, size_t capacity, solver_contact contact) {
  for (solver_contact *known = contacts; known < contacts + *count; known++) {
    if (known->collider != contact.collider || known->character != contact.character ||
        glms_vec3_dot(known->normal, contact.normal) < SAME_WAY)
      continue;
    if (contact.depth > known->depth) *known = contact;
    return;
  }
  if (*count < capacity) contacts[(*count)++] = contact;
}

size_t solver_touches(const solver_context *context, const solver_hull *hull, lope_vec3 position, vec3s lead,
                      solver_contact *contacts, size_t capacity) {
  solver_work work = solver_begin(context, hull, position);
  lope_vec3 way = vec_widen(glms_vec3_normalize(lead));
  size_t count = 0;
  bool met = point_dot(way, way) == 0;
  solver_overlap overlap;
  const solver_nearby *nearby = solver_cover(&work, solver_hull_bounds(&work, position, SOLVER_TOUCH_METRES));
  for (size_t i = 0; i < solver_shape_count(nearby); i++) {
    if (!solver_overlap_of(&work, position, i, -SOLVER_TOUCH_METRES, &overlap)) continue;
    met |= point_dot(overlap.normal, way) < -SAME_SIDE;
    list_touch(contacts, &count, capacity, solver_contact_of(&work, position, &overlap));
  }
  if (met || count == capacity) return count;
  double least = -(double)glms_vec3_norm(lead);
  nearby = solver_cover(&work, solver_hull_bounds(&work, position, -least));
  for (size_t i = 0; i < solver_shape_count(nearby); i++) {
    if (!solver_overlap_of(&work, position, i, least, &overlap) || point_dot(overlap.normal, way) > -SAME_WAY) continue;
    least = overlap.depth;
    contacts[count] = solver_contact_of(&work, position, &overlap);
    met = true;
  }
  return count + met;
}

uint32_t solver_ground_surface(const solver_context *context, const solver_hull *hull, const solver_body *body) {
  collide_collider room;
  const collide_collider *ground = body->grounded ? collide_find(context->scene, body->ground) : NULL;
  ground = ground && ground->shape->surface_count ? collide_collider_in(context->frame, ground, &room) : NULL;
  double radius = (double)hull->radius + (double)SOLVER_SKIN_METRES;
  // From just over a flat foot, its centre is nearer than any other ground, and the rim of its sole is within reach.
  double over = hull->flat_foot ? radius / 8 : radius, reach = hull->flat_foot ? 1.01 * radius : radius;
  return ground ? collide_surface_under(ground, context->filter, solver_above(body->position, over), reach) : 0;
}

typedef struct overlaps {
  const solver_work *work;
  solver_overlap_visitor *visit;
  void *user;
} overlaps;

static void visit_holder(void *user, uint32_t id) {
  const overlaps *o = user;
  const collide_collider *collider = solver_collider_at(o->work, slots_index(id));
  lope_vec3 center = collide_from_frame(o->work->frame, solver_center(o->work, o->work->start));
  if (collide_contains(collider, collider->pose, o->work->filter, center))
    o->visit(o->user, (collide_part){id, collide_surface_around(collider, center)}, 0);
}

static void each_overlap(solver_work work, solver_overlap_visitor *visit, void *user) {
  const solver_nearby *nearby = solver_cover(&work, solver_hull_bounds(&work, work.start, 0));
  solver_overlap overlap;
  for (size_t i = 0; i < nearby->face_count; i++)
    if (solver_overlap_of(&work, work.start, i, SOLVER_TOLERANCE_METRES, &overlap))
      visit(user, (collide_part){nearby->faces[i].collider, nearby->faces[i].surface}, 0);
  collide_each_near(work.scene, bounds_at(collide_from_frame(work.frame, solver_center(&work, work.start))),
                    visit_holder, &(overlaps){&work, visit, user});
  for (size_t i = 0; i < nearby->pillar_count; i++)
    if (nearby->pillars[i].overlap > 0) visit(user, (collide_part){0}, nearby->pillars[i].id);
}

void solver_each_overlap(const solver_context *context, const solver_hull *hull, lope_vec3 position,
                         solver_overlap_visitor *visit, void *user) {
  each_overlap(solver_begin(context, hull, position), visit, user);
}

void solver_probe_each_overlap(const solver_context *context, solver_probe probe, solver_overlap_visitor *visit,
                               void *user) {
  each_overlap(begin_probe(context, probe), visit, user);
}
