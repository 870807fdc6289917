// Finds what holds a body up, by lowering its foot sphere onto faces, edges and corners.
#include "solver/ground.h"

#include "solver/contact.h"
#include "solver/nearby.h"

// Heights this near each other are the same.
#define TIE_METRES 1e-6
// How far a tread may lie above or below the edge that it belongs to.
#define TREAD_SLACK_METRES (1.25 * SOLVER_TREAD_METRES)
// A faller catches on an edge only while the edge is within 60 degrees of straight under it.
#define CATCH_Y 0.5

typedef struct search {
  double x, z;
  double lowest_feet, highest_feet;
  double lowest_contact, highest_contact;
  const solver_stance *walker; // NULL for a landing
  bool faces_only;
} search;

static inline bool is_walkable(const solver_work *work, lope_vec3 normal) { return normal.y >= work->min_ground_y; }

// Where the feet are when the sphere rests on the face's plane. No part of the face can hold it higher.
static inline double rest_on_plane(const solver_work *work, const search *s, const collide_face *face) {
  lope_vec3 corner = face->corners[0], n = face->normal;
  return corner.y + (n.x * (corner.x - s->x) + n.z * (corner.z - s->z) + work->radius * (1 - n.y)) / n.y;
}

static inline bool rests_inside(const solver_work *work, const search *s, const collide_face *face) {
  const lope_vec3 *c = face->corners;
  double x = s->x - work->radius * face->normal.x, z = s->z - work->radius * face->normal.z;
  double first = (c[1].x - c[0].x) * (z - c[0].z) - (c[1].z - c[0].z) * (x - c[0].x);
  double second = (c[2].x - c[1].x) * (z - c[1].z) - (c[2].z - c[1].z) * (x - c[1].x);
  double third = (c[0].x - c[2].x) * (z - c[2].z) - (c[0].z - c[2].z) * (x - c[2].x);
  return (first * second > 0) & (second * third > 0);
}

static inline solver_footing touch_face(const solver_work *work, const solver_face *face, double feet_y) {
  lope_vec3 n = face->shape.normal;
  return (solver_footing){feet_y, feet_y + work->radius * (1 - n.y), n, n, face->collider, is_walkable(work, n), false};
}

// Raises the footing to where the sphere rests on the edge, if that is higher.
static inline void touch_edge(double radius, const search *s, lope_vec3 start, lope_vec3 end, solver_footing *footing) {
  lope_vec3 edge = point_sub(end, start);
  double x = s->x - start.x, z = s->z - start.z;
  double level = edge.x * edge.x + edge.z * edge.z, across = x * edge.z - z * edge.x;
  double spare = radius * radius * level - across * across;
  // An upright edge is touched at its top, which its neighbours share.
  if (spare <= 0 || level < 1e-18) return;
  // On a sloping edge the sphere rests uphill of the point under its centre.
  double uphill = edge.y == 0 ? 0 : edge.y * sqrt(spare / (level + edge.y * edge.y));
  double t = bounds_lesser(1, bounds_greater(0, (x * edge.x + z * edge.z + uphill) / level));
  x -= t * edge.x;
  z -= t * edge.z;
  double rise = radius * radius - x * x - z * z;
  // A wall that the hull has been pushed clear of must not count as touched.
  if (rise <= radius * SOLVER_TOLERANCE_METRES) return;
  rise = sqrt(rise);
  double contact_y = start.y + t * edge.y, feet_y = contact_y + (rise - radius);
  if (feet_y <= footing->feet_y) return;
  footing->feet_y = feet_y;
  footing->contact_y = contact_y;
  footing->touch = (lope_vec3){x, rise, z};
}

static bool touch_rim(const solver_work *work, const search *s, const solver_face *face, double above,
                      solver_footing *footing) {
  const lope_vec3 *c = face->shape.corners;
  footing->feet_y = above;
  touch_edge(work->radius, s, c[0], c[1], footing);
  touch_edge(work->radius, s, c[1], c[2], footing);
  touch_edge(work->radius, s, c[2], c[0], footing);
  if (footing->feet_y == above) return false;
  footing->touch = point_scale(footing->touch, 1 / work->radius);
  footing->firm = is_walkable(work, face->shape.normal);
  footing->normal = footing->firm ? face->shape.normal : footing->touch;
  footing->collider = face->collider;
  return true;
}

// Whether the feet got here by following the old slope and then the new one, which no step limit applies to.
static inline bool is_smooth(const search *s, const solver_footing *footing) {
  const solver_stance *from = s->walker;
  lope_vec3 old = from->normal, new = footing->firm ? footing->normal : old;
  double x = s->x - from->feet.x, z = s->z - from->feet.z, rise = footing->feet_y - from->feet.y;
  // How far each plane is left behind, upward.
  double over_old = old.x * x + old.z * z + old.y * rise, over_new = new.x *x + new.z *z + new.y *rise;
  return (bounds_lesser(over_old, over_new) <= TIE_METRES) & (bounds_greater(over_old, over_new) >= -TIE_METRES) &
         (footing->touch.y >= bounds_lesser(old.y, new.y) - TIE_METRES);
}

static inline bool in_range(const search *s, solver_footing *footing) {
  footing->smooth = s->walker && is_smooth(s, footing);
  return footing->feet_y <= s->highest_feet &&
         (footing->smooth || (footing->contact_y <= s->highest_contact && footing->contact_y >= s->lowest_contact));
}

typedef enum tread { TREAD_FOUND, TREAD_MISSING, TREAD_BLOCKED } tread;

// Casts a ray out past the contact at the height `top`, and one down from its end to `bottom`.
static tread probe_tread(solver_work *work, const search *s, double beyond, double top, double bottom,
                         const solver_footing *footing, const solver_face **face, double *height) {
  lope_vec3 outward = solver_level(footing->touch), start = {s->x, top, s->z}, down = {0, bottom - top, 0};
  outward = point_scale(outward, -(work->radius + beyond / point_length(outward)));
  lope_vec3 end = point_add(start, outward);
  const solver_nearby *nearby =
      solver_cover_aside(work, bounds_join(bounds_at(start), bounds_at(point_add(end, down))));
  double t;
  if (solver_cast(nearby, start, outward, &t)) return TREAD_BLOCKED;
  *face = solver_cast(nearby, end, down, &t);
  if (!*face || !is_walkable(work, (*face)->shape.normal)) return TREAD_MISSING;
  *height = top + t * down.y;
  return TREAD_FOUND;
}

// A touch too steep to stand on is still ground when clear, walkable tread lies just beyond it: the nose of a stair.
// A walker looks further, for the top of a bevelled kerb or the floor behind a low rail.
static bool find_tread(solver_work *work, const search *s, bool on_rim, solver_footing *footing) {
  if (!s->walker && (!on_rim || footing->touch.y < CATCH_Y)) return false;
  double contact = footing->contact_y, step = s->walker ? work->step_height : 0;
  double limit = bounds_lesser(s->highest_contact, contact + step) + TIE_METRES;
  const double distances[] = {SOLVER_TREAD_METRES, 0.35 * step, step};
  for (int i = 0; i < 3 && distances[i] >= SOLVER_TREAD_METRES; i++) {
    double slack = i == 0 && on_rim ? TREAD_SLACK_METRES : 0, height;
    const solver_face *face;
    tread result = probe_tread(work, s, distances[i], bounds_greater(limit, contact + slack),
                               contact - bounds_greater(step, slack), footing, &face, &height);
    if (result == TREAD_BLOCKED) return false;
    if (result == TREAD_MISSING) continue;
    footing->normal = face->shape.normal;
    if (height > contact + slack) footing->contact_y = height;
    return true;
  }
  return false;
}

// Whether a walker is on its way down off a touch that it could not have stood on.
static bool is_leaving(const search *s, const solver_footing *footing) {
  const solver_stance *from = s->walker;
  return from && footing->feet_y <= from->feet.y &&
         footing->touch.x * (s->x - from->feet.x) + footing->touch.z * (s->z - from->feet.z) > 0;
}

// The insides of walkable faces come first: they are cheap, and their height dismisses most of the rest.
static bool search_faces(solver_work *work, const search *s, solver_footing *best) {
  const solver_nearby *nearby = &work->scratch->nearby;
  bool found = false;
  for (size_t i = 0; i < nearby->face_count; i++) {
    const solver_face *face = &nearby->faces[i];
    if (!(is_walkable(work, face->shape.normal) & rests_inside(work, s, &face->shape))) continue;
    double feet_y = rest_on_plane(work, s, &face->shape);
    if (feet_y <= best->feet_y + TIE_METRES) continue;
    solver_footing footing = touch_face(work, face, feet_y);
    if (!in_range(s, &footing)) continue;
    *best = footing;
    found = true;
  }
  return found;
}

// Whether the sphere can rest on the face's bounds any higher than `above`.
static inline bool may_lift(const solver_work *work, const search *s, const solver_face *face, double above) {
  const collide_bounds *box = &face->bounds;
  double x = s->x - bounds_lesser(box->max.x, bounds_greater(box->min.x, s->x));
  double z = s->z - bounds_lesser(box->max.z, bounds_greater(box->min.z, s->z));
  double y = bounds_greater(0, above + work->radius - box->max.y);
  lope_vec3 n = face->shape.normal;
  double over_plane = point_dot(n, point_sub((lope_vec3){s->x, above + work->radius, s->z}, face->shape.corners[0]));
  return (x * x + y * y + z * z < work->radius * work->radius) & (over_plane < work->radius);
}

static bool search_ground(solver_work *work, const search *s, solver_footing *best) {
  best->feet_y = s->lowest_feet;
  best->firm = true;
  bool found = search_faces(work, s, best);
  if (s->faces_only) return found;
  const solver_nearby *nearby = &work->scratch->nearby;
  solver_footing perch = {.feet_y = -HUGE_VAL};
  for (size_t i = 0; i < nearby->face_count; i++) {
    const solver_face *face = &nearby->faces[i];
    bool firm = is_walkable(work, face->shape.normal);
    // Where a tread and its riser share the edge, the tread is the one to keep.
    double above = best->feet_y + (firm && !best->firm ? -TIE_METRES : TIE_METRES);
    if (!may_lift(work, s, face, above)) continue;
    solver_footing footing;
    bool on_rim = face->shape.normal.y < 1e-6 || !rests_inside(work, s, &face->shape);
    if (!on_rim && firm) continue;
    if (!on_rim) footing = touch_face(work, face, rest_on_plane(work, s, &face->shape));
    if (on_rim ? !touch_rim(work, s, face, above, &footing) : footing.feet_y <= above) continue;
    if (in_range(s, &footing) && (is_walkable(work, footing.touch) || find_tread(work, s, on_rim, &footing))) {
      *best = footing;
      found = true;
    } else if (footing.feet_y > perch.feet_y && is_leaving(s, &footing)) {
      perch = footing;
    }
  }
  // With ground in reach below, a walker follows a steep bank down to it rather than being thrown clear.
  if (found && perch.feet_y > best->feet_y) {
    best->feet_y = perch.feet_y;
    best->touch = perch.touch;
    best->collider = perch.collider;
    best->firm = best->smooth = false;
  }
  return found;
}

bool solver_find_step(solver_work *work, const solver_stance *from, double x, double z, solver_footing *footing) {
  search s = {.x = x,
              .z = z,
              .lowest_feet = work->scratch->nearby.covered.min.y - work->radius,
              .highest_feet = HUGE_VAL,
              .lowest_contact = from->contact_y - work->snap_distance,
              .highest_contact = from->contact_y + work->step_height,
              .walker = from};
  return search_ground(work, &s, footing);
}

bool solver_find_landing(solver_work *work, lope_vec3 feet, double below, double above, bool rising,
                         solver_footing *footing) {
  collide_bounds bounds = solver_hull_bounds(work, feet, 0);
  bounds.min.y -= below;
  bounds.max.y = feet.y + above + work->radius;
  solver_cover(work, bounds);
  search s = {feet.x, feet.z, feet.y - below, feet.y + above, -HUGE_VAL, HUGE_VAL, NULL, rising};
  return search_ground(work, &s, footing);
}

bool solver_planes_support(const solver_work *work, const solver_planes *planes, lope_vec3 *slide) {
  *slide = solver_planes_clip(planes, (lope_vec3){0, -1, 0});
  return point_dot(*slide, *slide) <= 1 - work->min_ground_y * work->min_ground_y;
}

static bool has_normal(const solver_planes *planes, lope_vec3 normal) {
  for (int i = 0; i < planes->count; i++)
    if (point_dot(planes->list[i].normal, normal) > 0.9999) return true;
  return false;
}

// Whether a touch on a rim only repeats a deeper one, as the next triangle of the same face does.
static bool is_echo(const solver_work *work, lope_vec3 feet, const solver_overlap *touch) {
  solver_overlap other;
  for (size_t i = 0; !touch->flat && i < solver_shape_count(&work->scratch->nearby); i++)
    if (solver_overlap_of(work, feet, i, touch->depth + 1e-9, &other) && point_dot(other.normal, touch->normal) > 0.98)
      return true;
  return false;
}

bool solver_find_crease(solver_work *work, solver_stance *stance) {
  const solver_nearby *nearby = solver_cover(work, solver_hull_bounds(work, stance->feet, SOLVER_TOUCH_METRES));
  solver_planes planes;
  planes.count = 0;
  double most_upward = SOLVER_UPWARD_Y;
  uint32_t ground = 0;
  for (size_t i = 0; i < solver_shape_count(nearby) && planes.count < SOLVER_MAX_PLANES; i++) {
    solver_overlap touch;
    if (!solver_overlap_of(work, stance->feet, i, -SOLVER_TOUCH_METRES, &touch) || has_normal(&planes, touch.normal) ||
        is_echo(work, stance->feet, &touch))
      continue;
    planes.list[planes.count++] = (solver_plane){touch.normal, 0};
    if (touch.normal.y <= most_upward) continue;
    most_upward = touch.normal.y;
    ground = touch.face ? touch.face->collider : 0;
  }
  lope_vec3 slide;
  if (planes.count < 2 || !solver_planes_support(work, &planes, &slide)) return false;
  lope_vec3 normal = solver_above(slide, 1);
  stance->normal = point_scale(normal, 1 / point_length(normal));
  stance->contact_y = stance->feet.y + work->radius * (1 - most_upward);
  stance->ground = ground;
  stance->grounded = stance->creased = true;
  return true;
}

bool solver_find_ground(solver_work *work, solver_stance *stance, bool rising) {
  solver_footing footing;
  double reach = SOLVER_TOUCH_METRES / 2;
  if (!solver_find_landing(work, stance->feet, reach, reach, rising, &footing)) return false;
  if (!solver_is_free(work, (lope_vec3){stance->feet.x, footing.feet_y, stance->feet.z}))
    footing.feet_y = stance->feet.y;
  solver_stand(stance, &footing);
  return true;
}
