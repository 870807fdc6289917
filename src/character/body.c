// The body as rules and hosts may change it: its hull, velocity, facing and place, and the tags that describe it.
#include "base/maths.h"
#include "character/character.h"
#include "character/motion.h"

// The senses that `body_sense` derives; the motor keeps the others.
#define KEPT_SENSES (1u << RULESET_BLOCKED | 1u << RULESET_AT_LADDER)

static float larger(float a, float b) { return a > b ? a : b; }

static float wanted_radius(const actor *a) {
  float radius = RARELY(a->c->own_radius > 0) ? a->c->own_radius : a->rules->motor.radius;
  return RARELY(a->c->own_height > 0) && 2 * radius > a->c->own_height ? a->c->own_height / 2 : radius;
}

// A hull of the host's own keeps the pack's proportions.
static float in_proportion(const actor *a, float height) {
  return a->c->own_height > 0 ? height * a->c->own_height / a->rules->motor.height : height;
}

float body_standing_height(const actor *a) {
  return larger(RARELY(a->c->own_height > 0) ? a->c->own_height : a->rules->motor.height, 2 * wanted_radius(a));
}

float body_crouch_height(const actor *a) {
  return larger(in_proportion(a, a->rules->motor.crouch_height), 2 * wanted_radius(a));
}

// The eye keeps its distance from the top of the hull.
static float eye_target(const actor *a) {
  float eye = in_proportion(a, a->rules->motor.eye_height), lowered = body_standing_height(a) - a->c->height;
  return lowered > 0 ? larger(eye - lowered, eye < a->c->radius ? eye : a->c->radius) : eye;
}

void body_reset_hull(actor *a) {
  character *c = a->c;
  c->radius = wanted_radius(a);
  c->height = c->wanted_height = body_standing_height(a);
  c->eye.height = c->eye.target = eye_target(a);
}

static bool has_room(const actor *a, float radius, float height) {
  solver_hull hull = actor_hull(a);
  hull.radius = radius;
  hull.height = larger(height, 2 * radius);
  return solver_fits(&a->solver, &hull, a->c->body.position);
}

bool body_has_room(const actor *a, float height) { return has_room(a, a->c->radius, height); }

// On a slope a wider foot would dip into the ground, so it is tried from a little higher up too.
static bool widen(actor *a, float radius) {
  character *c = a->c;
  if (has_room(a, radius, c->height)) return true;
  if (!c->body.grounded || c->body.ground_normal.y <= 0) return false;
  lope_vec3 lifted = c->body.position;
  lifted.y += (radius - c->radius) * (1 / c->body.ground_normal.y - 1);
  solver_hull hull = actor_hull(a);
  hull.radius = radius;
  hull.height = larger(c->height, 2 * radius);
  if (!solver_fits(&a->solver, &hull, lifted)) return false;
  c->body.position = lifted;
  return true;
}

OUT_OF_LINE void body_fit_hull(actor *a) {
  character *c = a->c;
  float radius = wanted_radius(a);
  if (radius < c->radius || (radius > c->radius && widen(a, radius))) c->radius = radius;
  c->height = larger(c->height, 2 * c->radius);
  float height = larger(c->wanted_height, 2 * c->radius);
  if (height < c->height || (height > c->height && body_has_room(a, height))) c->height = height;
  float target = eye_target(a);
  if (target != c->eye.target) {
    float transition = larger(a->rules->motor.eye_transition, a->stage->dt);
    c->eye.target = target;
    c->eye.rate = fabsf(target - c->eye.height) / transition;
  }
  body_sense(a);
}

bool body_hull_waits(const actor *a) {
  return a->c->radius != wanted_radius(a) || a->c->height != larger(a->c->wanted_height, 2 * a->c->radius);
}

bool body_hull_is_stale(const actor *a) { return a->c->radius > wanted_radius(a) || a->c->eye.target != eye_target(a); }

void body_set_facing(actor *a, double yaw) { a->c->facing = (float)maths_wrap_angle(yaw); }

void body_stop_blending(character *c) {
  c->previous_position = c->body.position;
  c->turned = c->eye_rise = 0;
  c->up.tilt[0] = c->up.tilt[1] = 0;
  c->acceleration[0] = c->acceleration[1] = c->acceleration[2] = 0;
}

void body_blend_from(character *c, float facing, float eye_height) {
  c->turned = RARELY(fabsf(c->facing - facing) > 0) ? (float)maths_wrap_angle((double)c->facing - (double)facing) : 0;
  c->eye_rise = body_eye_height(c) - eye_height;
}

void body_note_acceleration(character *c, vec3s before, float dt) {
  vec3s steps = glms_vec3_scale(glms_vec3_sub(body_own_velocity(c), before), CHARACTER_ACCELERATION_STEPS / dt);
  if (RARELY(glms_vec3_norm2(steps) > (float)INT16_MAX * INT16_MAX / 2))
    steps = glms_vec3_clamp(steps, -INT16_MAX, INT16_MAX);
  for (int i = 0; i < 3; i++) c->acceleration[i] = (int16_t)steps.raw[i];
}

void body_teleport(actor *a, lope_vec3 position) {
  character *c = a->c;
  solver_place(&c->body, position);
  body_stop_blending(c);
  c->carried = c->impact = glms_vec3_zero();
  c->coyote = 0;
  c->eye.offset = 0;
  if (c->mover != NAMES_NONE && a->rules->states[c->mover].motion.type->anchored) gate_end(a, c->mover, "teleported");
  body_sense(a);
}

static bool is_crouched(const actor *a) {
  const character *c = a->c;
  if (!RARELY(c->own_height + c->own_radius > 0 || c->height < a->rules->motor.height)) return false;
  float standing = body_standing_height(a);
  return c->height < standing && (c->wanted_height < standing || c->height <= body_crouch_height(a));
}

void body_sense(actor *a) {
  const character *c = a->c;
  bool grounded = body_has_footing(c, a->rules);
  float moving = a->rules->motor.moving_speed;
  unsigned senses = c->senses & KEPT_SENSES;
  senses |= (unsigned)grounded << RULESET_GROUNDED | (unsigned)!grounded << RULESET_AIRBORNE;
  senses |= (unsigned)(!grounded & (c->body.velocity.y <= 0)) << RULESET_FALLING;
  senses |= (unsigned)(grounded | (c->coyote > 0)) << RULESET_FOOTING;
  senses |= (unsigned)(glms_vec3_norm2(body_own_velocity(c)) > moving * moving) << RULESET_MOVING;
  senses |= (unsigned)(c->immersion > 0) << RULESET_IN_WATER;
  senses |= (unsigned)is_crouched(a) << RULESET_CROUCHED;
  senses |= (unsigned)input_wishes(a) << RULESET_INPUT_MOVE;
  tags_set_senses(a, (uint16_t)senses);
}

vec3s body_forward(float yaw) {
  double sine, cosine;
  maths_sincos(yaw, &sine, &cosine);
  return vec_new((float)(0 - sine), 0, (float)(0 - cosine));
}

vec3s body_look(float yaw, float pitch) {
  double sine, cosine;
  maths_sincos(pitch, &sine, &cosine);
  vec3s level = glms_vec3_scale(body_forward(yaw), (float)cosine);
  return vec_new(level.x, (float)sine, level.z);
}

OUT_OF_LINE float body_yaw_of(vec3s direction) { return (float)maths_atan2(0 - direction.x, 0 - direction.z); }
