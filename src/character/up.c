// A character's frame.
#include "base/maths.h"
#include "character/character.h"

// An up that is nearer than this to straight down is a reversal.
#define REVERSAL_SINE 1e-6

static const lope_vec3 PLUS_Y = {0, 1, 0};

lope_vec3 up_own(const character *c) {
  return glms_vec3_norm2(c->up.own) > 0 ? point_unit(vec_widen(c->up.own)) : PLUS_Y;
}

void up_give(character *c, lope_vec3 up) {
  vec3s own = glms_vec3_add(vec_narrow(up), glms_vec3_zero()); // which turns -0 into 0
  c->up.own = own.x == 0 && own.z == 0 && own.y > 0 ? glms_vec3_zero() : own;
}

double up_arc(lope_vec3 to, lope_vec3 *axis) {
  double sine = sqrt(to.x * to.x + to.z * to.z);
  bool is_straight = to.y < 0 ? sine < REVERSAL_SINE : sine == 0;
  *axis = is_straight ? (lope_vec3){0, 0, 1} : (lope_vec3){to.z / sine, 0, -to.x / sine};
  return maths_atan2(is_straight ? 0 : sine, to.y);
}

lope_quat up_turn_about(lope_vec3 axis, double angle) {
  double sine = 1, cosine = 0;
  if (angle != VEC_PI) maths_sincos(angle / 2, &sine, &cosine);
  return (lope_quat){axis.x * sine, axis.y * sine, axis.z * sine, cosine};
}

static void set_frame(character *c, lope_quat q) {
  c->up.frame = collide_is_turned(q) ? (lope_quat){q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0} : (lope_quat){0};
}

void up_note_tilt(character *c, lope_vec3 axis, double angle) {
  c->up.tilt[0] = (int16_t)(axis.x * angle * CHARACTER_TILT_STEPS);
  c->up.tilt[1] = (int16_t)(axis.z * angle * CHARACTER_TILT_STEPS);
}

lope_quat up_rotation(const character *c, lope_quat own, double blend) {
  lope_vec3 tilt = {c->up.tilt[0] / CHARACTER_TILT_STEPS, 0, c->up.tilt[1] / CHARACTER_TILT_STEPS};
  if (blend != 1 && up_has_tilted(c))
    own = collide_multiply(up_turn_about(point_unit(tilt), (blend - 1) * point_length(tilt)), own);
  return up_frame(c) ? collide_multiply(c->up.frame, own) : own;
}

void up_turn_defaults(character *c, const ruleset_shape *shape) {
  for (int var = 0; up_frame(c) && var < shape->names[RULESET_VAR].count; var++) {
    if (shape->vars[var].type != RULESET_VAR_VECTOR) continue;
    double *words = character_vars(c, shape) + shape->vars[var].word;
    lope_vec3 v = up_to_world(c, (lope_vec3){words[0], words[1], words[2]});
    words[0] = v.x, words[1] = v.y, words[2] = v.z;
  }
}

void up_reset(character *c, const ruleset *rules, lope_vec3 up) {
  lope_vec3 axis;
  double angle = up_arc(up, &axis);
  if (angle != 0 || up_frame(c)) up_reframe(c, up_turn_about(axis, angle));
  up_give(c, up);
  up_follow_screen(c, rules, up);
}

lope_quat up_reframe(character *c, lope_quat frame) {
  lope_quat turn = up_frame(c) ? collide_multiply(collide_inverse(frame), c->up.frame) : collide_inverse(frame);
  lope_vec3 position = up_position(c), previous = up_to_world(c, c->previous_position);
  set_frame(c, frame);
  c->body.position = up_from_world(c, position);
  c->previous_position = up_from_world(c, previous);
  vec3s *directions[] = {&c->body.velocity, &c->body.ground_normal, &c->carried, &c->wall_normal, &c->impact};
  for (size_t i = 0; i < sizeof directions / sizeof *directions; i++)
    if (glms_vec3_norm2(*directions[i]) > 0)
      *directions[i] = vec_narrow(collide_rotate(turn, vec_widen(*directions[i])));
  return turn;
}

void up_untwist(actor *a) {
  character *c = a->c;
  if (!up_frame(c) || !up_is_upright(c)) return;
  double twist = 2 * maths_atan2(c->up.frame.y, c->up.frame.w);
  up_reframe(c, (lope_quat){.w = 1});
  body_set_facing(a, (double)c->facing + twist);
  c->motion.heading = (float)maths_wrap_angle((double)c->motion.heading + twist);
  a->solver.frame = NULL;
}

void up_follow_screen(character *c, const ruleset *rules, lope_vec3 wanted) {
  ruleset_plane plane = rules->motor.plane;
  if (plane && fabs(wanted.x) + fabs(wanted.z) > REVERSAL_SINE) return;
  lope_vec3 right = {plane == RULESET_PLANE_XY, 0, plane == RULESET_PLANE_ZY};
  if (c->mirrored == (point_dot(up_to_world(c, right), right) < 0)) return;
  c->mirrored = !c->mirrored;
  c->facing = (float)maths_wrap_angle(plane == RULESET_PLANE_ZY ? VEC_PI - (double)c->facing : 0 - (double)c->facing);
}
