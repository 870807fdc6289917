// Speeds come from the gait's grip. Whether there is room to go is found by walking a copy of the body.
#include "nav/steering.h"

#include "character/character.h"
#include "collide/ladders.h"
#include "motor/motions.h"
#include "nav/nav.h"

// The share of its grip that a walker plans on having.
#define GRIP_SHARE 0.6f

// In radii of the hull.
#define CORNER_DRIFT_RADII 0.5f
#define STRIDE_RADII 0.5f
#define FOOTING_RADII 1.3f // a body stays on an edge until its middle is about a radius past it
#define LONGEST_STOP_RADII 4.0f

#define RISE_METRES 1e-3

// A stride that gets less than this share of its way has met a wall; with less than the second it cannot slide along.
#define UNHINDERED_SHARE 0.75f
#define SLIDING_SHARE 0.15f

vec3s steering_heading(const character *c) {
  if (c->task.stage >= TASK_AT_LINK) return body_forward(c->task.link_yaw);
  return glms_vec3_normalize(vec_flat(steering_toward(c, c->task.waypoints[0])));
}

float steering_full_speed(const actor *a) { return actor_gait(a)->movement.speed * a->c->gait.speed_factor; }

static float grip(const actor *a) {
  lope_movement_def room;
  const lope_movement_def *m = scales_movement(a, &room);
  float most =
      m->friction > 0 ? m->friction * glm_max(m->stop_speed, m->speed / 4) : glm_min(m->acceleration, m->braking);
  if (!a->c->body.grounded && a->c->mover == NAMES_NONE && m->friction == 0) most = m->air_acceleration;
  return glm_max(most * GRIP_SHARE, 0.05f);
}

// The speed to end this tick with. The tick itself uses up some room, part of it at the speed that the body has now.
float steering_speed_before(const actor *a, float distance, float then) {
  float slowing = grip(a), a_tick = slowing * a->stage->dt / 2;
  float now = actor_gait(a)->movement.friction > 0 ? 0 : vec_flat_length(a->c->body.velocity);
  distance = glm_max(distance - now * glm_min(a->stage->dt, now / slowing) / 2, 0);
  float speed = sqrtf(then * then + 2 * slowing * distance + a_tick * a_tick) - a_tick;
  return glm_max(glm_min(speed, distance / a->stage->dt), then);
}

float steering_corner_speed(const actor *a, vec3s in, vec3s out) {
  float cosine = glms_vec3_dot(in, out), sine = cosine < 0 ? 1 : sqrtf(glm_max(1 - cosine * cosine, 1e-6f));
  float drift = CORNER_DRIFT_RADII * a->c->radius;
  return glm_min(sqrtf(2 * grip(a) * drift), drift / a->stage->dt) / sine;
}

void steering_wish(actor *a, vec3s direction, float speed) {
  lope_movement_def room;
  const lope_movement_def *m = scales_movement(a, &room);
  float full = gaits_directional_speed(m, direction, a->c->facing) * a->c->gait.speed_factor;
  if (m->friction > 0 && m->acceleration > 0) {
    // Here a light stick cannot overcome friction, and nothing but friction takes away a drift to the side.
    speed = glm_max(speed, 1.2f * m->stop_speed * m->friction / m->acceleration);
    vec3s velocity = vec_flat(a->c->body.velocity);
    vec3s drift = vec_along(velocity, direction, -glms_vec3_dot(velocity, direction));
    if (full > 0) direction = glms_vec3_normalize(vec_along(direction, drift, -1 / glm_min(speed, full)));
  }
  a->wish = glms_vec3_scale(direction, speed < full ? speed / full : 1);
}

// ---- Room to go

// False if the body falls.
static bool stride(const actor *a, const solver_crowd *crowd, solver_body *body, vec3s offset) {
  solver_context context = a->solver;
  context.crowd = crowd;
  solver_hull hull = actor_hull(a);
  hull.snap_distance = glm_max(hull.snap_distance, hull.step_height); // a step down is safe, though the body falls it
  bool afloat = steering_moves_by(a, &motor_swim_motion);
  // A report sums its steps, so a flight of stairs would pass for a drop.
  int pieces = (int)ceilf(vec_flat_length(offset) / (STRIDE_RADII * hull.radius) - 0.01f);
  for (int i = 0; i < pieces; i++) {
    solver_report report = {0};
    solver_move(&context, &hull, body, afloat ? SOLVER_FLY : SOLVER_WALK, glms_vec3_divs(offset, (float)pieces),
                &report);
    if (!afloat && (!body->grounded || report.step < -hull.step_height)) return false;
  }
  return true;
}

static float share_made(const actor *a, const solver_body *body, vec3s offset) {
  return glms_vec3_dot(point_between(a->c->body.position, body->position), offset) / glms_vec3_norm2(offset);
}

bool steering_can_walk(const actor *a, vec3s offset) {
  solver_body body = a->c->body;
  return stride(a, NULL, &body, offset) && share_made(a, &body, offset) >= UNHINDERED_SHARE;
}

static bool takes_hold_of_ladder(const actor *a, vec3s direction) {
  int state = collide_has_ladders(a->stage->scene) ? nav_state_with(a->rules, &motor_ladder_motion) : NAMES_NONE;
  if (state == NAMES_NONE) return false;
  actor trying = *a;
  trying.wish = direction;
  return motor_ladder_motion.allows(&trying, &a->rules->states[state].motion, NULL);
}

// With its middle over a drop, and no higher than it was.
static bool slips_over_edge(const actor *a, const solver_body *body) {
  float radius = a->c->radius;
  lope_hit floor;
  return body->grounded && body->position.y <= a->c->body.position.y + RISE_METRES &&
         !solver_raycast(&a->solver, point_offset(body->position, vec_new(0, radius, 0)),
                         (lope_vec3){0, -(2 * radius + a->rules->motor.step_height), 0}, &floor);
}

vec3s steering_try(const actor *a, vec3s direction, float speed) {
  solver_body body = a->c->body;
  float radius = a->c->radius, stop = glm_min(speed * speed / (2 * grip(a)), LONGEST_STOP_RADII * radius);
  vec3s first = glms_vec3_scale(direction, STRIDE_RADII * radius);
  if (!stride(a, NULL, &body, first) || share_made(a, &body, first) < SLIDING_SHARE || slips_over_edge(a, &body))
    return glms_vec3_zero();
  vec3s way = glms_vec3_normalize(vec_flat(point_between(a->c->body.position, body.position)));
  bool safe = stride(a, NULL, &body, glms_vec3_scale(way, FOOTING_RADII * radius + stop));
  return safe && !takes_hold_of_ladder(a, way) ? way : glms_vec3_zero();
}

bool steering_is_open(const actor *a, vec3s direction, float speed) {
  float cosine = glms_vec3_dot(steering_try(a, direction, speed), direction);
  return cosine > 0 && cosine * cosine >= UNHINDERED_SHARE;
}

bool steering_leads_off_edge(const actor *a, vec3s offset) {
  solver_body body = a->c->body;
  return !stride(a, a->solver.crowd, &body, offset);
}
