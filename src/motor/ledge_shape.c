// Measures a ledge in the upright section through the place where the hull touches it: rays climb the face to its
// edge, then follow the top to its end. A fence with no thickness has an edge too, and a top of no depth.
#include "motor/ledge.h"
#include "motor/route.h"

#define RAY_SPACING_METRES 0.15
#define HALVINGS 9 // which leave 0.3 mm of that spacing

// The rays pass beside the touch, which may be on the very corner of the face.
#define ASIDE_METRES 0.02

// A face that leans back further than this is a hillside, with no edge that hands could reach.
#define MAX_SETBACK_METRES 0.75

// The ball that looks for headroom, and so for the next rail of a fence.
#define FEELER_RADIUS_METRES 0.1f

// Places in it are `s` metres inward from the hull's axis, at the world's height `y`.
typedef struct section {
  const motor_stance *stance;
  const motor_probe_settings *settings;
  lope_vec3 axis, inward;
} section;

typedef struct edge {
  double s, y;
  double nearest_s; // of the face below it
  uint32_t collider, surface;
} edge;

static lope_vec3 place(const section *cut, double s, double y) {
  return (lope_vec3){cut->axis.x + cut->inward.x * s, y, cut->axis.z + cut->inward.z * s};
}

static double millimetres(double metres) { return floor(metres * 1000 + 0.5) / 1000; }

static bool trace(const section *cut, double s, double y, double inward, double up, lope_hit *hit) {
  lope_vec3 delta = {cut->inward.x * inward, up, cut->inward.z * inward};
  return solver_raycast(cut->stance->context, place(cut, s, y), delta, hit);
}

// With a margin, so that a bevel at the slope limit belongs to the face and the ledge is the true top.
static bool is_steep(const section *cut, const lope_hit *hit) {
  return hit->normal.y < (double)cut->stance->hull.min_ground_y + 0.02;
}

static bool face_at(const section *cut, double y, double within, lope_hit *hit) {
  return trace(cut, 0, y, within, 0, hit) && is_steep(cut, hit);
}

static lope_vec3 shifted(const section *cut, double aside) {
  return point_add(cut->axis, (lope_vec3){-cut->inward.z * aside, 0, cut->inward.x * aside});
}

static void step_aside(section *cut, const edge *touch) {
  double within = touch->s + RAY_SPACING_METRES;
  lope_hit hit;
  cut->axis = shifted(cut, ASIDE_METRES);
  if (!face_at(cut, touch->y - 0.005, within, &hit) && !face_at(cut, touch->y + 0.005, within, &hit))
    cut->axis = shifted(cut, -2 * ASIDE_METRES);
}

// Raises the edge to `y` if the face goes on there. A shelf too narrow for the hull is part of the face.
static bool raise_edge(const section *cut, edge *top, double y, double from_s) {
  lope_hit hit;
  if (!face_at(cut, y, from_s + (double)cut->stance->hull.radius, &hit)) return false;
  *top = (edge){hit.distance, y, bounds_lesser(top->nearest_s, hit.distance), hit.collider.id, hit.surface};
  return true;
}

static bool climb_face(const section *cut, double limit_y, edge *top) {
  while (raise_edge(cut, top, top->y + RAY_SPACING_METRES, top->s))
    if (top->y > limit_y || top->s - top->nearest_s > MAX_SETBACK_METRES) return false;
  double rise = RAY_SPACING_METRES, from_s = top->s;
  for (int i = 0; i < HALVINGS; i++) raise_edge(cut, top, top->y + (rise /= 2), from_s);
  return top->y <= limit_y;
}

// `above` gets what ends the headroom, if anything does.
static double find_headroom(const section *cut, const edge *top, edge *above) {
  solver_hull ball = cut->stance->hull;
  double most = 2 * (double)ball.height, lift = FEELER_RADIUS_METRES;
  ball.radius = FEELER_RADIUS_METRES;
  ball.height = 2 * FEELER_RADIUS_METRES;
  solver_hit hit;
  vec3s up = vec_new(0, (float)(most - lift) - ball.height, 0);
  if (!solver_sweep(cut->stance->context, &ball, place(cut, top->s, top->y + lift), up, &hit)) return most;
  double s = point_dot(point_sub(hit.point, cut->axis), cut->inward);
  *above = (edge){s, hit.point.y, bounds_lesser(top->nearest_s, s), hit.collider, hit.surface};
  return hit.point.y - top->y;
}

// The lowest edge with room for the hull above it, or else the lowest of all, so that a refusal can name its figures.
static bool find_front(const section *cut, edge touch, double limit_y, edge *front, double *headroom) {
  bool found = false;
  for (edge top = touch; top.collider && climb_face(cut, limit_y, &top);) {
    edge above = {0};
    double room = find_headroom(cut, &top, &above);
    bool enough = room >= (double)cut->stance->hull.height;
    if (enough || !found) {
      *front = top;
      *headroom = room;
      found = true;
    }
    if (enough || room < FEELER_RADIUS_METRES) break;
    top = above;
  }
  return found;
}

// The top at `s`, when it is within a step of `*y`.
static bool top_at(const section *cut, double s, double *y) {
  double step = bounds_greater(cut->stance->hull.step_height, RAY_SPACING_METRES) + 0.001;
  lope_hit hit;
  if (!trace(cut, s, *y + step, 0, -2 * step, &hit)) return false;
  *y = hit.position.y;
  return true;
}

// Follows the top until it drops away, meets a wall or is deep enough. Returns where it stops.
static double follow_top(const section *cut, const edge *front, motor_ledge *ledge) {
  double s = front->s, y = front->y, last_s = front->nearest_s + (double)cut->settings->max_depth;
  double over = bounds_greater(cut->stance->hull.step_height, RAY_SPACING_METRES) + 0.001;
  ledge->crest_y = y;
  while (s < last_s && !ledge->has_back) {
    lope_hit wall;
    bool walled = trace(cut, s, y + over, RAY_SPACING_METRES, 0, &wall);
    double run = walled ? bounds_greater(wall.distance - 0.001, 0) : RAY_SPACING_METRES;
    if (top_at(cut, s + run, &y)) {
      s += walled ? wall.distance : run;
    } else {
      for (int i = 0; i < HALVINGS; i++)
        if (top_at(cut, s + (run /= 2), &y)) s += run;
      ledge->has_back = true;
      ledge->back = place(cut, s, y);
    }
    ledge->crest_y = bounds_greater(ledge->crest_y, y);
    if (walled) break;
  }
  return bounds_lesser(s, last_s);
}

static void find_floor(const section *cut, double back_s, motor_ledge *ledge) {
  const motor_stance *stance = cut->stance;
  double from_y = ledge->crest_y, lowest_y = ledge->base_y - (double)cut->settings->floor_drop - 0.001;
  lope_vec3 from = place(cut, back_s + (double)(stance->hull.radius + MOTOR_ROUTE_GAP_METRES), from_y);
  solver_hit hit;
  if (!motor_lower_hull(stance->context, &stance->hull, from, (float)(from_y - lowest_y), &hit)) return;
  ledge->has_floor = hit.normal.y >= stance->hull.min_ground_y;
  ledge->floor = hit.position;
}

static bool stand_at(const section *cut, double s, double y, lope_vec3 *feet) {
  const motor_stance *stance = cut->stance;
  double radius = stance->hull.radius, span = radius + RAY_SPACING_METRES;
  lope_hit tread;
  if (!trace(cut, s, y + span, 0, -2 * span, &tread) || tread.normal.y < (double)stance->hull.min_ground_y)
    return false;
  // On a slope or among bumps the hull rests higher than the tread under its axis.
  const double lifts[] = {0.02, radius / 2, radius + 0.1};
  for (size_t i = 0; i < sizeof lifts / sizeof *lifts; i++) {
    solver_hit hit;
    lope_vec3 from = place(cut, s, tread.position.y + lifts[i]);
    if (!motor_lower_hull(stance->context, &stance->hull, from, (float)lifts[i] + 0.05f, &hit)) continue;
    *feet = hit.position;
    return true;
  }
  return false;
}

// Straight in from the edge, or a little to either side of a post or a wall that stands on top.
static void find_stand(const section *cut, const edge *front, double end_s, motor_ledge *ledge) {
  double radius = cut->stance->hull.radius;
  double furthest = ledge->has_back ? (front->s + end_s) / 2 : end_s - radius - (double)MOTOR_ROUTE_GAP_METRES;
  double s = bounds_lesser(front->s + radius + 0.1, furthest);
  const double asides[] = {0, radius / 2, -radius / 2, radius, -radius};
  for (size_t i = 0; i < sizeof asides / sizeof *asides && s > front->s && !ledge->has_stand; i++) {
    section beside = *cut;
    beside.axis = shifted(cut, asides[i]);
    ledge->has_stand = stand_at(&beside, s, front->y, &ledge->stand);
  }
  ledge->room_to_stand = ledge->has_stand && ledge->depth >= millimetres(2 * radius);
}

static bool is_a_step(const section *cut, const edge *front) {
  lope_hit tread;
  return trace(cut, front->s - 0.05, front->y, 0, -(double)cut->stance->hull.step_height - 0.001, &tread) &&
         !is_steep(cut, &tread);
}

static bool is_forbidden(const section *cut, uint32_t id, uint32_t surface) {
  const collide_collider *collider = collide_find(cut->stance->context->scene, id);
  return cut->settings->forbidden_tag && collider && collide_has_tag(collider, surface, cut->settings->forbidden_tag);
}

static bool find_edge(section *cut, const solver_contact *contact, motor_ledge *ledge, edge *front, text *why) {
  double touch_s = point_dot(point_sub(contact->point, cut->axis), cut->inward);
  edge touch = {touch_s, contact->point.y, touch_s, contact->collider, contact->surface};
  double limit_y = ledge->base_y + (double)cut->settings->max_height + 0.001;
  lope_hit ceiling;
  if (limit_y > touch.y && trace(cut, 0, touch.y, 0, limit_y - touch.y, &ceiling)) limit_y = ceiling.position.y - 0.01;
  step_aside(cut, &touch);
  if (!contact->collider)
    text_add(why, "a character is in the way");
  else if (!find_front(cut, touch, limit_y, front, &ledge->headroom))
    text_add(why, "the face ahead has no ledge within %.3g m up", limit_y - ledge->base_y);
  else if (is_forbidden(cut, contact->collider, contact->surface) || is_forbidden(cut, front->collider, front->surface))
    text_add(why, "the ledge ahead is tagged \"%s\"", cut->settings->forbidden_tag);
  else if (!ledge->stops_walker && is_a_step(cut, front))
    text_add(why, "the edge ahead is only a step");
  else
    return true;
  return false;
}

bool motor_measure_ledge(const motor_stance *stance, const motor_probe_settings *settings,
                         const solver_contact *contact, motor_ledge *ledge, text *why) {
  ledge->inward = glms_vec3_normalize(glms_vec3_negate(vec_flat(contact->normal)));
  section cut = {stance, settings, ledge->against, vec_widen(ledge->inward)};
  edge front = {0};
  if (!find_edge(&cut, contact, ledge, &front, why)) return false;

  double end_s = follow_top(&cut, &front, ledge), radius = stance->hull.radius;
  double gap = point_dot(point_sub(cut.axis, stance->body.position), cut.inward) + front.nearest_s - radius;
  cut.axis = ledge->against;
  ledge->collider = front.collider;
  ledge->front = place(&cut, front.s, front.y);
  ledge->overhang = radius - front.nearest_s;
  ledge->height = millimetres(front.y - ledge->base_y);
  ledge->distance = millimetres(bounds_greater(gap, 0));
  ledge->depth = millimetres(end_s - front.nearest_s);
  ledge->headroom = millimetres(ledge->headroom);
  if (ledge->has_back) find_floor(&cut, end_s, ledge);
  find_stand(&cut, &front, end_s, ledge);
  return true;
}
