// Finds what holds a body up, by lowering its foot sphere onto faces, edges and corners.
#include "solver/ground.h"

#include "solver/contact.h"
#include "solver/nearby.h"
#include "solver/sole.h"

// Heights this near each other are the same.
#define TIE_METRES 1e-6
// How far a tread may lie above or below the edge that it belongs to.
#define TREAD_SLACK_METRES (1.25 * SOLVER_TREAD_METRES)
// A ledge with a wall nearer behind it than this is a moulding, not a stair.
#define NARROWEST_TREAD_METRES 0.06
// A faller catches on an edge only while the edge is within 60 degrees of straight under it.
#define CATCH_Y 0.5
// A face whose normal has a smaller Y than this is upright, and only its rim can be met from above.
#define UPRIGHT_Y 1e-6
#define SHORTLIST 3
#define SAME_LEAN 0.98

typedef struct search {
  double x, z;
  double lowest_feet, highest_feet;
  double lowest_contact, highest_contact;
  const solver_stance *walker; // NULL for a landing
  bool rising;                 // a flat foot then passes ledges by
} search;

static inline bool is_walkable(const solver_work *work, lope_vec3 normal) { return normal.y >= work->min_ground_y; }

// Where the feet are when the sphere rests on the face's plane.
static inline double rest_on_plane(const solver_work *work, const search *s, const collide_face *face) {
  lope_vec3 corner = face->corners[0], n = face->normal;
  return corner.y + (n.x * (corner.x - s->x) + n.z * (corner.z - s->z) + work->radius * (1 - n.y)) / n.y;
}

static inline bool rests_inside(const solver_work *work, const search *s, const collide_face *face) {
  return solver_lies_over(face, s->x - work->radius * face->normal.x, s->z - work->radius * face->normal.z);
}

static inline solver_footing touch_face(const solver_work *work, const solver_face *face, double feet_y) {
  lope_vec3 n = face->shape->normal;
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
  const lope_vec3 *c = face->shape->corners;
  footing->feet_y = above;
  touch_edge(work->radius, s, c[0], c[1], footing);
  touch_edge(work->radius, s, c[1], c[2], footing);
  touch_edge(work->radius, s, c[2], c[0], footing);
  if (footing->feet_y == above) return false;
  footing->touch = point_scale(footing->touch, 1 / work->radius);
  footing->firm = is_walkable(work, face->shape->normal);
  footing->normal = footing->firm ? face->shape->normal : footing->touch;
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

const solver_face *solver_highest_under(const solver_nearby *nearby, lope_vec3 top, double bottom, double *height) {
  const solver_face *highest = NULL;
  for (size_t i = 0; i < nearby->face_count; i++) {
    const solver_face *face = &nearby->faces[i];
    if ((face->shape->normal.y < UPRIGHT_Y) | !solver_lies_over(face->shape, top.x, top.z)) continue;
    double y = solver_height_on_plane(face->shape, top.x, top.z);
    if (y > top.y || y < bottom) continue;
    highest = face;
    *height = bottom = y;
  }
  return highest;
}

// A touch that is too steep to stand on.
typedef struct candidate {
  solver_footing footing;
  const collide_face *face;
  bool on_rim;
} candidate;

// Whether the touched face itself carries on up past the limit, as a bank does.
static bool rises_past(const solver_work *work, const search *s, const candidate *c, double limit) {
  lope_vec3 n = c->face->normal;
  double back = work->radius + (limit - c->footing.contact_y) * n.y / (1 - n.y * n.y);
  return !c->on_rim && solver_lies_over(c->face, s->x - back * n.x, s->z - back * n.z);
}

// A steep touch is still ground when clear, walkable tread lies just beyond it: the nose of a stair. A walker looks
// further, for the top of a bevelled kerb or the floor behind a low rail.
static bool find_tread(solver_work *work, const search *s, candidate *c) {
  solver_footing *footing = &c->footing;
  double contact = footing->contact_y, step = s->walker ? work->step_height : 0;
  double limit = bounds_lesser(s->highest_contact, contact + step) + TIE_METRES;
  if (rises_past(work, s, c, limit)) return false;
  const double distances[] = {SOLVER_TREAD_METRES, 0.35 * step, step};
  lope_vec3 outward = solver_level(footing->touch);
  double lean = point_length(outward), narrowest = bounds_lesser(NARROWEST_TREAD_METRES, work->radius / 2);
  for (int i = 0; i < 3 && distances[i] >= SOLVER_TREAD_METRES; i++) {
    double slack = i == 0 && c->on_rim ? TREAD_SLACK_METRES : 0, bottom = contact - bounds_greater(step, slack);
    lope_vec3 start = {s->x, bounds_greater(limit, contact + slack), s->z};
    lope_vec3 end = point_sub(start, point_scale(outward, work->radius + distances[i] / lean));
    lope_vec3 ray = point_scale(outward, -(work->radius + bounds_greater(distances[i], narrowest) / lean));
    // Most rays end over the steep face itself, or at a wall that is already to hand.
    if (!c->on_rim && solver_lies_over(c->face, end.x, end.z)) continue;
    if (solver_crosses(&work->scratch->nearby, start, ray)) return false;
    collide_bounds probed = bounds_join(bounds_at(start), bounds_at(point_add(start, ray)));
    probed.min.y = bottom;
    const solver_nearby *nearby = solver_cover_aside(work, probed);
    if (nearby != &work->scratch->nearby && solver_crosses(nearby, start, ray)) return false;
    double height = 0;
    const solver_face *tread = solver_highest_under(nearby, end, bottom, &height);
    if (!tread || !is_walkable(work, tread->shape->normal)) continue;
    footing->normal = tread->shape->normal;
    if (height > contact + slack) footing->contact_y = height;
    return true;
  }
  return false;
}

// The ground under the centre comes first: it is cheap, and its height dismisses most rims.
OUT_OF_LINE static bool search_under_sole(const solver_work *work, const search *s, solver_footing *best) {
  const solver_face *faces = work->scratch->nearby.faces, *end = faces + work->scratch->nearby.face_count;
  bool found = false;
  for (const solver_face *face = faces; face < end; face++) {
    lope_vec3 n = face->shape->normal;
    if (!is_walkable(work, n) || !solver_lies_over(face->shape, s->x, s->z)) continue;
    double y = solver_height_on_plane(face->shape, s->x, s->z);
    solver_footing footing = {y, y, n, n, face->collider, true};
    if (y <= best->feet_y + TIE_METRES || !in_range(s, &footing)) continue;
    *best = footing;
    found = true;
  }
  for (const solver_face *face = faces; face < end && !s->rising; face++) {
    solver_footing footing;
    lope_vec3 lowest = {s->x, best->feet_y + TIE_METRES, s->z};
    if (!solver_sole_may_bear(work, face->shape, lowest.y) || !solver_sole_rest(work, lowest, face, &footing) ||
        !in_range(s, &footing))
      continue;
    *best = footing;
    found = true;
  }
  return found;
}

// The insides of walkable faces come first: they are cheap, and their height dismisses most of the rest.
static inline bool search_floors(solver_work *work, const search *s, solver_footing *best) {
  const solver_nearby *nearby = &work->scratch->nearby;
  best->feet_y = s->lowest_feet;
  if (RARELY(work->flat_foot)) {
    solver_footing footing = {.feet_y = s->lowest_feet};
    solver_stance walker = s->walker ? *s->walker : (solver_stance){0};
    search copy = *s;
    copy.walker = s->walker ? &walker : NULL;
    bool found = search_under_sole(work, &copy, &footing);
    *best = footing;
    return found;
  }
  bool found = false;
  for (size_t i = 0; i < nearby->face_count; i++) {
    const solver_face *face = &nearby->faces[i];
    if (!is_walkable(work, face->shape->normal) || !rests_inside(work, s, face->shape)) continue;
    double feet_y = rest_on_plane(work, s, face->shape);
    if (feet_y <= best->feet_y + TIE_METRES) continue;
    solver_footing footing = touch_face(work, face, feet_y);
    if (!in_range(s, &footing)) continue;
    *best = footing;
    found = true;
  }
  return found;
}

// Whether the sphere, lowered onto the face's plane and onto its bounds, rests higher than `above` on both.
static inline bool may_lift(const solver_work *work, const search *s, const solver_face *face, double above) {
  double radius = work->radius;
  lope_vec3 n = face->shape->normal;
  double over_plane = point_dot(n, point_sub((lope_vec3){s->x, above + radius, s->z}, face->shape->corners[0]));
  if ((over_plane >= radius) | (over_plane + n.y * (s->highest_feet + SOLVER_TOUCH_METRES - above) <= -radius))
    return false;
  collide_bounds box = bounds_of_triangle(face->shape->corners);
  double x = s->x - bounds_clamp(s->x, box.min.x, box.max.x), z = s->z - bounds_clamp(s->z, box.min.z, box.max.z);
  double y = bounds_greater(above + radius - box.max.y, 0);
  return (x * x + y * y + z * z < radius * radius) & (box.min.y <= s->highest_feet + radius);
}

// Where the sphere first meets the face on its way down, if that puts the feet higher than `above`.
static bool touch_any(const solver_work *work, const search *s, const solver_face *face, double above, candidate *c) {
  c->face = face->shape;
  c->on_rim = face->shape->normal.y < UPRIGHT_Y || !rests_inside(work, s, face->shape);
  if (c->on_rim) return touch_rim(work, s, face, above, &c->footing);
  c->footing = touch_face(work, face, rest_on_plane(work, s, face->shape));
  return c->footing.feet_y > above;
}

// The highest few steep touches, highest first. Of those that lean the same way only the highest is kept, since the
// others lie behind it.
typedef struct shortlist {
  candidate list[SHORTLIST];
  int count;
} shortlist;

static void consider(shortlist *steep, const candidate *c) {
  int at = 0;
  while (at < steep->count && point_dot(steep->list[at].footing.touch, c->footing.touch) < SAME_LEAN) at++;
  if (at == steep->count && at < SHORTLIST) {
    steep->count++;
  } else {
    if (at == SHORTLIST) at--;
    double rival = steep->list[at].footing.feet_y;
    if (c->footing.feet_y <= rival + (c->footing.firm ? -TIE_METRES : TIE_METRES)) return;
  }
  for (; at > 0 && steep->list[at - 1].footing.feet_y < c->footing.feet_y; at--) steep->list[at] = steep->list[at - 1];
  steep->list[at] = *c;
}

// Whether a touch on the rim of a steep face is only the part of a bank that a higher touch hides.
static bool lies_behind(const solver_footing *rim, const solver_footing *higher) {
  lope_vec3 a = solver_level(rim->touch), b = solver_level(higher->touch);
  double along = point_dot(a, b);
  return along > 0 && along * along > 0.5 * point_dot(a, a) * point_dot(b, b);
}

static bool search_round(solver_work *work, const search *s, solver_footing *best) {
  const solver_nearby *nearby = &work->scratch->nearby;
  shortlist steep;
  steep.count = 0;
  solver_footing ridge = {.feet_y = -HUGE_VAL}; // the highest walkable touch on a face that is not walkable
  bool found = false;
  for (const solver_face *face = nearby->faces; face < nearby->faces + nearby->face_count; face++) {
    double above = best->feet_y + TIE_METRES;
    candidate c;
    if (!may_lift(work, s, face, above) || !touch_any(work, s, face, above, &c) || !in_range(s, &c.footing)) continue;
    if (!is_walkable(work, c.footing.touch)) {
      if (s->walker || (c.on_rim && c.footing.touch.y >= CATCH_Y)) consider(&steep, &c);
    } else if (c.footing.firm) {
      *best = c.footing;
      found = true;
    } else if (c.footing.feet_y > ridge.feet_y) {
      ridge = c.footing;
    }
  }
  for (candidate *c = steep.list; c < steep.list + steep.count; c++) {
    if (c->footing.feet_y <= bounds_greater(best->feet_y, ridge.feet_y)) break;
    if (find_tread(work, s, c)) {
      *best = c->footing;
      return true;
    }
    if (c->footing.feet_y > ridge.feet_y + SOLVER_TOUCH_METRES && lies_behind(&ridge, &c->footing))
      ridge.feet_y = -HUGE_VAL;
  }
  // Where a tread and its riser share the edge, the tread is the one to keep.
  if (ridge.feet_y <= best->feet_y + TIE_METRES) return found;
  *best = ridge;
  return true;
}

// Above a flat foot it is still the sphere that meets steep faces and ridges.
static bool search_rest(solver_work *work, const search *s, solver_footing *best) {
  if (work->lift == 0) return search_round(work, s, best);
  search lifted = *s;
  lifted.highest_feet += work->lift;
  solver_footing footing = {.feet_y = best->feet_y + work->lift + SOLVER_TOLERANCE_METRES};
  if (!search_round(work, &lifted, &footing)) return false;
  *best = footing;
  best->feet_y -= work->lift;
  return true;
}

static inline search walker_search(const solver_work *work, const solver_stance *from, double x, double z) {
  return (search){.x = x,
                  .z = z,
                  .lowest_feet = work->lowest_feet,
                  .highest_feet = work->highest_feet,
                  .lowest_contact = from->contact_y - work->snap_distance,
                  .highest_contact = from->contact_y + work->step_height,
                  .walker = from};
}

bool solver_find_floor(solver_work *work, const solver_stance *from, double x, double z, solver_footing *footing) {
  search s = walker_search(work, from, x, z);
  return search_floors(work, &s, footing);
}

bool solver_find_step(solver_work *work, const solver_stance *from, double x, double z, solver_footing *footing) {
  search s = walker_search(work, from, x, z);
  return search_rest(work, &s, footing);
}

void solver_find_perch(solver_work *work, lope_vec3 feet, solver_footing *footing) {
  collide_bounds shaft = solver_hull_bounds(work, feet, 0);
  shaft.min.y = footing->feet_y;
  const solver_nearby *nearby = solver_cover(work, shaft);
  search s = {.x = feet.x, .z = feet.z, .highest_feet = feet.y + work->lift};
  for (size_t i = 0; i < nearby->face_count; i++) {
    const solver_face *face = &nearby->faces[i];
    double above = footing->feet_y + work->lift + TIE_METRES;
    candidate c;
    if (!may_lift(work, &s, face, above) || !touch_any(work, &s, face, above, &c)) continue;
    c.footing.feet_y -= work->lift;
    // What is met above the feet's own level is overhead, or a wall that the hull only grazes.
    if (c.footing.feet_y > feet.y + SOLVER_TOUCH_METRES) continue;
    footing->feet_y = bounds_lesser(feet.y, c.footing.feet_y);
    footing->collider = face->collider;
    footing->smooth = false;
  }
}

bool solver_find_landing(solver_work *work, lope_vec3 feet, double below, double above, bool rising,
                         solver_footing *footing) {
  collide_bounds bounds = solver_hull_bounds(work, feet, 0);
  bounds.min.y -= below;
  bounds.max.y = feet.y + above + work->radius + work->lift;
  solver_cover(work, bounds);
  search s = {feet.x, feet.z, feet.y - below, feet.y + above, -HUGE_VAL, HUGE_VAL, NULL, rising};
  bool found = search_floors(work, &s, footing);
  return (!rising && search_rest(work, &s, footing)) || found;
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
