// Holds a body to an upright plane. The solver knows no such limit, so a move that strays is taken back and redone.
#include "motor/plane.h"

#include "base/maths.h"

// Straying by less than this is rounding.
#define ROUNDING_METRES 1e-6

float plane_nearest_yaw(ruleset_plane plane, float yaw) {
  float quarter = (float)(VEC_PI / 2);
  if (plane == RULESET_PLANE_XY) return yaw > 0 ? quarter : -quarter;
  return fabsf(yaw) > quarter ? 2 * quarter : 0;
}

static double *across(ruleset_plane plane, solver_body *body) {
  return plane == RULESET_PLANE_XY ? &body->position.z : &body->position.x;
}

static bool stays(actor *a, const solver_hull *hull, solver_mode mode, vec3s delta, solver_report *report) {
  solver_body *body = &a->c->body;
  double *place = across(a->rules->motor.plane, body), before = *place;
  solver_move(&a->solver, hull, body, mode, delta, report);
  body->velocity = plane_flatten(a->rules->motor.plane, body->velocity);
  if (fabs(*place - before) > ROUNDING_METRES) return false;
  *place = before;
  return true;
}

static vec3s clip(vec3s v, vec3s normal) {
  float into = glms_vec3_dot(v, normal);
  return into < 0 ? vec_along(v, normal, -into) : v;
}

// The normal that the face in the way has within the plane.
static vec3s blocking_normal(const actor *a, const solver_hull *hull, vec3s delta, const solver_report *strayed) {
  solver_hit hit;
  bool met = !strayed->hit_wall && solver_sweep(&a->solver, hull, a->c->body.position, delta, &hit);
  vec3s normal = strayed->hit_wall ? strayed->wall_normal : met ? hit.normal : glms_vec3_negate(delta);
  return glms_vec3_normalize(plane_flatten(a->rules->motor.plane, normal));
}

void plane_move(actor *a, const solver_hull *hull, solver_mode mode, vec3s delta, solver_report *report) {
  solver_body *body = &a->c->body;
  delta = plane_flatten(a->rules->motor.plane, delta);
  body->velocity = plane_flatten(a->rules->motor.plane, body->velocity);
  solver_body before = *body;
  solver_report reported = *report;
  if (stays(a, hull, mode, delta, report)) return;

  solver_body strayed = *body;
  solver_report strayed_report = *report;
  *body = before;
  vec3s normal = blocking_normal(a, hull, delta, &strayed_report);
  if (mode == SOLVER_WALK) normal = glms_vec3_normalize(vec_flat(normal));
  if (normal.y < hull->min_ground_y) {
    reported.hit_wall = strayed_report.hit_wall;
    reported.hit_ceiling = strayed_report.hit_ceiling;
    reported.wall_normal = reported.first_normal = normal;
    reported.hit_place = before.position;
    before.velocity = clip(before.velocity, normal);
    *body = before;
    *report = reported;
    if (stays(a, hull, mode, clip(delta, normal), report)) return;
  }
  // A face that slopes steeply out of the plane is no floor. A faller slides off it rather than hang in the air.
  bool falls = mode == SOLVER_FALL && delta.y < 0;
  *body = falls ? strayed : before;
  *report = falls ? strayed_report : reported;
  if (!falls) body->velocity = glms_vec3_zero();
}
