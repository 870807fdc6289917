// The ledge probe's search. It lets the solver move a copy of the body ahead, so whatever a walker takes in its stride
// (stairs, slopes, a wall that it brushes) is never mistaken for a ledge.
#include "motor/ledge.h"

#include "character/character.h"
#include "collide/water.h"
#include "motor/motions.h"
#include "motor/route.h"

#define STRIDE_METRES 0.15f
#define MAX_CONTACTS 16

// A swimmer whose head is deeper than this is too far down to reach a bank.
#define DIVE_METRES 0.3

// By the depth and not by the active states, since the state that takes the ledge may already have ended the swim.
static void find_water(const actor *a, motor_stance *stance) {
  lope_vec3 feet = stance->body.position;
  if (!collide_water_surface(a->stage->scene, a->solver.frame, feet, stance->hull.height, &stance->surface_y)) return;
  for (int i = 0; i < ruleset_count(a->rules, RULESET_STATE); i++) {
    const ruleset_motion *motion = &a->rules->states[i].motion;
    if (motion->type != &motor_swim_motion) continue;
    const motor_swim_settings *swim = motion->settings;
    float depth = stance->body.grounded ? swim->start_depth : swim->end_depth;
    stance->swimming |= stance->surface_y - feet.y >= depth * stance->hull.height;
  }
}

motor_stance motor_stance_of(const actor *a) {
  const character *c = a->c;
  motor_stance stance = {.context = &a->solver, .hull = motor_standing_hull(a), .body = c->body};
  stance.heading = glms_vec3_norm2(a->wish) > 1e-6f ? glms_vec3_normalize(a->wish) : body_forward(c->facing);
  float speed = glms_vec3_dot(c->body.velocity, stance.heading);
  stance.speed = speed > 0 ? speed : 0;
  find_water(a, &stance);
  return stance;
}

motor_stance motor_stance_at(const actor *a, lope_vec3 position, vec3s heading, float speed) {
  motor_stance stance = {.context = &a->solver, .hull = motor_standing_hull(a), .heading = heading, .speed = speed};
  solver_report report = {0};
  solver_place(&stance.body, position);
  solver_settle(stance.context, &stance.hull, &stance.body, &report);
  find_water(a, &stance);
  return stance;
}

static bool is_walking(const motor_stance *stance) { return stance->body.grounded && !stance->swimming; }

static solver_report take_stride(const motor_stance *stance, const solver_hull *hull, solver_body *body, bool walking,
                                 float length) {
  solver_report report = {0};
  body->velocity = glms_vec3_zero();
  solver_move(stance->context, hull, body, walking ? SOLVER_WALK : SOLVER_FLY, glms_vec3_scale(stance->heading, length),
              &report);
  return report;
}

lope_vec3 motor_walk_ahead(const motor_stance *stance, float distance) {
  solver_body body = stance->body;
  int strides = is_walking(stance) ? (int)ceilf(fabsf(distance) / STRIDE_METRES) : 0;
  for (int i = 0; i < strides; i++) {
    lope_vec3 before = body.position;
    take_stride(stance, &stance->hull, &body, true, distance / (float)strides);
    if (!body.grounded) return before;
  }
  return body.position;
}

typedef struct survey {
  const motor_stance *stance;
  double half_width, reach;
  bool found;
} survey;

// Whether the triangle lies wholly to one side of the lane that the hull would sweep, or behind it, or beyond.
static bool misses_lane(const survey *s, const lope_vec3 corners[3]) {
  vec3s heading = s->stance->heading;
  unsigned outside = 0xf;
  for (int i = 0; i < 3; i++) {
    lope_vec3 offset = point_sub(corners[i], s->stance->body.position);
    double ahead = offset.x * heading.x + offset.z * heading.z, aside = offset.z * heading.x - offset.x * heading.z;
    outside &= (unsigned)((aside > s->half_width) | (aside < -s->half_width) << 1 | (ahead < 0) << 2 |
                          (ahead > s->reach + s->half_width) << 3);
  }
  return outside != 0;
}

static void survey_triangle(void *user, const collide_collider *collider, const lope_vec3 corners[3]) {
  (void)collider;
  survey *s = user;
  if (s->found || misses_lane(s, corners)) return;
  double step_y = s->stance->body.position.y + s->stance->hull.step_height, limit = s->stance->hull.min_ground_y;
  lope_vec3 normal = point_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
  s->found = normal.y * normal.y < limit * limit * point_dot(normal, normal) || corners[0].y > step_y ||
             corners[1].y > step_y || corners[2].y > step_y;
}

// Most presses of a jump button are on open ground, where one look at the triangles ahead settles the matter.
static bool is_open_ahead(const motor_stance *stance, const motor_probe_settings *settings, float reach) {
  survey s = {stance, stance->hull.radius + 2 * SOLVER_SKIN_METRES, reach, false};
  lope_vec3 feet = stance->body.position, far = point_offset(feet, glms_vec3_scale(stance->heading, reach));
  collide_bounds lane = bounds_grow(bounds_join(bounds_at(feet), bounds_at(far)), s.half_width);
  lane.min.y = feet.y + SOLVER_SKIN_METRES;
  lane.max.y = feet.y + bounds_greater(stance->hull.height, settings->max_height);
  if (is_walking(stance) && stance->body.ground_normal.y < 0.999f) lane.min.y -= reach;
  collide_each_triangle(stance->context->scene, stance->context->frame, lane, survey_triangle, &s);
  return !s.found;
}

// One body's way ahead, up to the first face that it meets squarely enough.
typedef struct approach {
  solver_hull hull;
  solver_body body;
  bool walking;
  float left;      // metres
  double lowest_y; // of a touch that counts
  double ground_y; // where it last stood
  float travelled;
  solver_contact contact;
} approach;

static bool find_face(const motor_stance *stance, const motor_probe_settings *settings, approach *way) {
  solver_contact contacts[MAX_CONTACTS];
  size_t count = solver_contacts(stance->context, &way->hull, way->body.position, contacts, MAX_CONTACTS);
  float best = settings->min_facing;
  bool found = false;
  for (size_t i = 0; i < count; i++) {
    vec3s normal = contacts[i].normal;
    float level = vec_flat_length(normal);
    if (normal.y >= way->hull.min_ground_y || level < 0.1f || contacts[i].point.y < way->lowest_y) continue;
    float facing = -glms_vec3_dot(normal, stance->heading) / level;
    // Of two that face the body alike, the higher is nearer the ledge.
    if (facing < best - 1e-3f || (found && facing < best + 1e-3f && contacts[i].point.y <= way->contact.point.y))
      continue;
    best = facing;
    way->contact = contacts[i];
    found = true;
  }
  return found;
}

static bool advance(const motor_stance *stance, const motor_probe_settings *settings, approach *way) {
  while (way->left > 0) {
    float length = way->left < STRIDE_METRES ? way->left : STRIDE_METRES;
    solver_body before = way->body;
    solver_report report = take_stride(stance, &way->hull, &way->body, way->walking, length);
    way->left -= length;
    way->travelled += length;
    if (way->walking && way->body.grounded) {
      way->ground_y = way->body.position.y;
    } else if (way->walking) {
      // Past the end of the ground a body can reach, but not run.
      way->walking = false;
      way->ground_y = way->body.position.y = before.position.y + before.contact_rise;
      if (way->left > settings->rest_reach) way->left = settings->rest_reach;
    }
    if (!report.hit_wall && !report.hit_ceiling) continue;
    if (find_face(stance, settings, way)) return true;
    if (vec_flat_length(point_between(before.position, way->body.position)) < 0.1f * length) break;
  }
  return false;
}

static bool measure(const motor_stance *stance, const motor_probe_settings *settings, const approach *way,
                    motor_ledge *ledge, text *why) {
  *ledge = (motor_ledge){.against = way->body.position,
                         .stops_walker = way->walking,
                         .base_y = stance->swimming ? stance->surface_y : way->ground_y};
  return motor_measure_ledge(stance, settings, &way->contact, ledge, why);
}

// A balcony, or a slab in mid-air, is met only by a hull that is stretched upward.
static bool probe_overhead(const motor_stance *stance, const motor_probe_settings *settings, float reach,
                           motor_ledge *ledge) {
  lope_vec3 feet = stance->body.position;
  float stretch = settings->max_height - stance->hull.height;
  if (stretch <= 0) return false;
  solver_hit ceiling;
  solver_sweep(stance->context, &stance->hull, feet, vec_new(0, stretch, 0), &ceiling);
  approach way = {.hull = stance->hull, .left = reach, .ground_y = feet.y};
  way.hull.height += stretch * ceiling.fraction;
  way.lowest_y = feet.y + stance->hull.height - stance->hull.radius;
  solver_place(&way.body, feet);
  solver_hit hit;
  return solver_sweep(stance->context, &way.hull, feet, glms_vec3_scale(stance->heading, reach), &hit) &&
         advance(stance, settings, &way) && measure(stance, settings, &way, ledge, NULL);
}

float motor_probe_reach(const motor_probe_settings *settings, float speed) {
  float share = speed < settings->full_reach_speed ? speed / settings->full_reach_speed : 1;
  return settings->rest_reach + (settings->full_reach - settings->rest_reach) * share;
}

bool motor_probe_ledge(const motor_stance *stance, const motor_probe_settings *settings, motor_ledge *ledge,
                       text *why) {
  lope_vec3 feet = stance->body.position;
  if (stance->swimming && stance->surface_y > feet.y + stance->hull.height + DIVE_METRES) {
    text_add(why, "too far under water to reach a ledge");
    return false;
  }
  float reach = motor_probe_reach(settings, stance->speed);
  if (!is_open_ahead(stance, settings, reach)) {
    if (!solver_fits(stance->context, &stance->hull, feet)) {
      text_add(why, "no room to stand up");
      return false;
    }
    approach way = {stance->hull, stance->body, is_walking(stance), reach, .lowest_y = -INFINITY, .ground_y = feet.y};
    bool met = advance(stance, settings, &way);
    if (met && measure(stance, settings, &way, ledge, NULL)) return true;
    if (probe_overhead(stance, settings, way.travelled, ledge)) return true;
    if (met) return why && measure(stance, settings, &way, ledge, why);
  }
  text_add(why, "no ledge within %.3g m", (double)reach);
  return false;
}

void motor_ledge_columns(const motor_stance *stance, const motor_ledge *ledge,
                         lope_field columns[MOTOR_LEDGE_COLUMNS]) {
  const lope_field all[MOTOR_LEDGE_COLUMNS] = {
      {"height", {LOPE_NUMBER, .number = ledge->height}},
      {"distance", {LOPE_NUMBER, .number = ledge->distance}},
      {"depth", {LOPE_NUMBER, .number = ledge->depth}},
      {"headroom", {LOPE_NUMBER, .number = ledge->headroom}},
      {"speed", {LOPE_NUMBER, .number = floor((double)stance->speed * 1000 + 0.5) / 1000}},
      {"front_ledge", {LOPE_BOOLEAN, .boolean = true}},
      {"back_ledge", {LOPE_BOOLEAN, .boolean = ledge->has_back}},
      {"floor_behind", {LOPE_BOOLEAN, .boolean = ledge->has_floor}},
      {"room_to_stand", {LOPE_BOOLEAN, .boolean = ledge->room_to_stand}},
      {"airborne", {LOPE_BOOLEAN, .boolean = !stance->body.grounded && !stance->swimming}},
      {"swimming", {LOPE_BOOLEAN, .boolean = stance->swimming}},
  };
  for (int i = 0; i < MOTOR_LEDGE_COLUMNS; i++) columns[i] = all[i];
}
