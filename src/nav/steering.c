// From where a walker wants to go to how it holds the stick.
#include "character/character.h"
#include "nav/walker.h"

// The share of its grip that a walker plans on having.
#define GRIP_SHARE 0.6f
#define CORNER_DRIFT_RADII 0.5f
#define PASSING_GAP_RADII 0.3f
#define LOOK_AHEAD_SECONDS 0.4f
#define COMMITTED_SHARE 0.5f

static float grip(const actor *a) {
  const lope_movement_def *m = &actor_gait(a)->movement;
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
  const lope_movement_def *m = &actor_gait(a)->movement;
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

static vec3s right_of(vec3s direction) { return vec_new(-direction.z, 0, direction.x); }

typedef struct lookout {
  const actor *a;
  vec3s direction;
  float nearest;
  solver_member blocker;
} lookout;

static float passing_distance(const character *c, const solver_member *other) {
  return c->radius * (1 + PASSING_GAP_RADII) + other->radius;
}

static void consider(void *user, const solver_member *other) {
  lookout *look = user;
  const character *c = look->a->c;
  vec3s offset = point_between(c->body.position, other->position);
  float ahead = glms_vec3_dot(vec_flat(offset), look->direction),
        aside = glms_vec3_dot(offset, right_of(look->direction));
  if (other->id == look->a->id || offset.y >= c->height || -offset.y >= other->height || ahead <= 0 ||
      fabsf(aside) >= passing_distance(c, other))
    return;
  if (ahead > look->nearest || (ahead == look->nearest && other->id > look->blocker.id)) return;
  look->nearest = ahead;
  look->blocker = *other;
}

solver_member steering_find_blocker(const actor *a, vec3s direction, float distance) {
  const character *c = a->c;
  float sight = 4 * c->radius + vec_flat_length(c->body.velocity) * LOOK_AHEAD_SECONDS;
  lookout look = {a, direction, glm_min(distance + c->radius, sight)};
  if (a->solver.crowd)
    solver_crowd_query(a->solver.crowd, bounds_grow(bounds_at(c->body.position), sight + c->height), consider, &look);
  return look.blocker;
}

bool steering_is_safe(const actor *a, vec3s offset) {
  const character *c = a->c;
  lope_vec3 waist = point_offset(c->body.position, vec_new(0, c->height / 2, 0));
  lope_hit hit;
  return !collide_raycast(a->stage->scene, waist, vec_widen(offset), &hit) &&
         collide_raycast(a->stage->scene, point_offset(waist, offset), (lope_vec3){0, -c->height, 0}, &hit);
}

// Two who meet head on each keep to their right.
vec3s steering_pass(const actor *a, vec3s direction, const solver_member *blocker) {
  vec3s offset = vec_flat(point_between(a->c->body.position, blocker->position)), toward = glms_vec3_normalize(offset);
  float wide = passing_distance(a->c, blocker), sine = glm_min(wide / vec_flat_length(offset), 1);
  float side = glms_vec3_dot(offset, right_of(direction)) > 0.1f * a->c->radius ? -1 : 1;
  // One who has begun to go round keeps to that side.
  float sideways = glms_vec3_dot(a->c->body.velocity, right_of(toward));
  if (fabsf(sideways) > COMMITTED_SHARE * vec_flat_length(a->c->body.velocity)) side = sideways > 0 ? 1 : -1;
  for (int tries = 0; tries < 2; tries++, side = -side) {
    if (!steering_is_safe(a, vec_along(offset, right_of(direction), side * (blocker->radius + 1.9f * a->c->radius))))
      continue;
    return vec_along(glms_vec3_scale(toward, sqrtf(1 - sine * sine)), right_of(toward), side * sine);
  }
  return direction;
}
