// Root motion: a curve, a baked clip or the host's animation, says where the body goes, and the stick does not.
#include "base/maths.h"
#include "character/character.h"
#include "motor/motions.h"
#include "motor/motor.h"
#include "motor/route.h"

static bool root_begin(actor *a, const ruleset_motion *motion) {
  const motor_root_settings *settings = motion->settings;
  character *c = a->c;
  c->motion.length = settings->ticks;
  c->motion.heading = settings->follows_stick && glms_vec3_norm2(a->wish) > 1e-6f ? body_yaw_of(a->wish) : c->facing;
  if (settings->warp_to != NAMES_NONE) motor_warp_begin(c, settings);
  return true;
}

// This motion has no route, and keeps two numbers in the route's place: the host's turn, and how far the curve has
// dipped into the ground.
static float *host_turn(character *c) { return &c->motion.route.takeoff.x; }
static float *dip(character *c) { return &c->motion.route.takeoff.y; }

// NULL under any other motion.
static const motor_root_settings *settings_in_force(const actor *a) {
  const ruleset_motion *motion = a->c->mover == NAMES_NONE ? NULL : &a->rules->states[a->c->mover].motion;
  return motion && motion->type == &motor_root_motion ? motion->settings : NULL;
}

void motor_add_root_turn(actor *a, double yaw) {
  if (settings_in_force(a) && !settings_in_force(a)->curve)
    *host_turn(a->c) = (float)maths_wrap_angle(*host_turn(a->c) + yaw);
}

void motor_turn_root_with_ground(actor *a, float yaw) {
  if (!settings_in_force(a)) return;
  a->c->motion.heading = (float)maths_wrap_angle((double)a->c->motion.heading + yaw);
  motor_warp_turn(a->c, yaw);
}

// The sample that a tick follows, of a list of `count`, and how far it is on to the next.
static int sample_before(const motor_root_settings *settings, int count, double time, double *beyond) {
  double along = motor_eased(settings->ease, time) * (count - 1);
  int before = along < count - 1 ? (int)along : count - 2;
  *beyond = along - before;
  return before;
}

double motor_root_sample(const character *c, const motor_root_settings *settings, const float *list, int count,
                         uint32_t tick) {
  if (count == 0) return 0;
  if (tick >= c->motion.length) return list[count - 1];
  double beyond;
  int before = sample_before(settings, count, (double)tick / c->motion.length, &beyond);
  return list[before] + ((double)list[before + 1] - list[before]) * beyond;
}

// Each tick moves by the difference of two of these, so the ticks add up to the whole curve at any rate.
static lope_vec3 curve_at(const motor_root_settings *settings, uint32_t tick, uint32_t length) {
  if (tick >= length) return vec_widen(settings->curve[settings->curve_count - 1]);
  double beyond;
  int before = sample_before(settings, settings->curve_count, (double)tick / length, &beyond);
  return point_lerp(vec_widen(settings->curve[before]), vec_widen(settings->curve[before + 1]), beyond);
}

vec3s motor_root_turned(vec3s local, float yaw) {
  vec3s ahead = body_forward(yaw);
  return vec_along(vec_new(-ahead.z * local.x, local.y, ahead.x * local.x), ahead, -local.z);
}

static vec3s along_heading(const character *c, vec3s local) { return motor_root_turned(local, c->motion.heading); }

vec3s motor_root_place(const character *c, const motor_root_settings *settings, uint32_t tick) {
  return along_heading(c, vec_narrow(curve_at(settings, tick, c->motion.length)));
}

static vec3s next_delta(actor *a, const motor_root_settings *settings) {
  const character *c = a->c;
  if (settings->warp_to != NAMES_NONE) return motor_warp_step(a, settings);
  if (!settings->curve) return along_heading(c, c->host_motion);
  return along_heading(c, point_between(curve_at(settings, c->motion.tick, c->motion.length),
                                        curve_at(settings, c->motion.tick + 1, c->motion.length)));
}

static double clip_yaw(const character *c, const motor_root_settings *settings, uint32_t tick) {
  return motor_root_sample(c, settings, settings->yaws, settings->yaw_count, tick);
}

// The way that the motion has come to face, after a tick.
static float heading_at(const character *c, const motor_root_settings *settings, uint32_t tick) {
  return settings->yaw_count ? (float)maths_wrap_angle(c->motion.heading + clip_yaw(c, settings, tick))
                             : c->motion.heading;
}

// Whether the motion turns the body itself, whatever turns it at other times.
static bool owns_facing(const motor_root_settings *settings) {
  return settings->turns && (settings->yaw_count || settings->warp_to != NAMES_NONE);
}

static void turn_as_usual(actor *a, const motor_root_settings *settings) {
  character *c = a->c;
  ruleset_facing mode = c->state_facing ? (ruleset_facing)c->state_facing : a->rules->motor.facing;
  if (mode == RULESET_FACING_VIEW && !actor_has_any(a, a->rules->motor.rotation_ban)) body_set_facing(a, c->input.yaw);
  if (mode == RULESET_FACING_MOVEMENT && settings->turns && (settings->curve || glms_vec3_norm2(a->wish) > 0))
    motor_turn_toward(a, settings->curve ? c->motion.heading : body_yaw_of(a->wish));
  if (!settings->curve) c->motion.heading = c->facing;
}

// An animation turns the body as fast as it likes. Only coming round to its heading goes at the motor's rate.
static void turn_by_animation(actor *a, const motor_root_settings *settings) {
  character *c = a->c;
  uint32_t tick = c->motion.tick;
  double turn = owns_facing(settings) ? clip_yaw(c, settings, tick + 1) - clip_yaw(c, settings, tick) : *host_turn(c);
  *host_turn(c) = 0;
  if (turn != 0 && !actor_has_any(a, a->rules->motor.rotation_ban)) body_set_facing(a, c->facing + turn);
  if (owns_facing(settings)) motor_turn_toward(a, heading_at(c, settings, tick + 1));
}

// The ground holds the body up where the curve dips, so the curve has to come back up before it lifts the body.
static float rise_over_ground(character *c, float rise) {
  float left = rise - *dip(c);
  if (left > MOTOR_LEVEL_METRES || (*dip(c) == 0 && rise > 0)) return *dip(c) = 0, left;
  *dip(c) = glm_max(-left, 0);
  return 0;
}

static bool root_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  const motor_root_settings *settings = motion->settings;
  character *c = a->c;
  float dt = a->stage->dt;
  if (!owns_facing(settings)) turn_as_usual(a, settings);
  vec3s delta = next_delta(a, settings);
  if (c->body.grounded && settings->curve) delta.y = rise_over_ground(c, delta.y);
  vec3s velocity = glms_vec3_scale(delta, 1 / dt);
  turn_by_animation(a, settings);
  solver_mode mode = c->body.grounded && delta.y <= 0 ? SOLVER_WALK : SOLVER_FLY;
  if (mode == SOLVER_WALK) {
    delta.y = velocity.y = 0;
  } else if (delta.y != 0) {
    c->motion.sunk = 0;
  } else if (settings->gravity) {
    vec3s fall = vec_new(0, c->body.velocity.y, 0);
    lope_movement_def room;
    delta.y = motor_velocity_step(scales_movement(a, &room), 0, glms_vec3_zero(), false, dt, &fall).y;
    velocity.y = fall.y;
    mode = SOLVER_FALL;
  } else {
    // The feet sank round the edge that they ran off. Without this they would meet the far side of a gap too low.
    delta.y = c->motion.sunk;
    c->motion.sunk = 0;
  }
  if (vec_flat_length(c->carried) > 0) {
    velocity = glms_vec3_add(velocity, vec_flat(c->carried));
    delta = vec_along(delta, vec_flat(c->carried), dt);
  }
  c->body.velocity = velocity;
  *request = (motion_request){mode, delta};
  if (mode == SOLVER_WALK) c->motion.sunk = c->body.contact_rise;
  c->motion.exit_speed =
      glms_vec3_dot(a->wish, body_forward(heading_at(c, settings, c->motion.tick + 1))) * c->gait.speed;
  c->motion.lands = mode == SOLVER_WALK;
  return true;
}

static bool root_resolve(actor *a, const ruleset_motion *motion, const solver_report *report) {
  const motor_root_settings *settings = motion->settings;
  (void)report;
  character *c = a->c;
  if (c->motion.lands && !c->body.grounded)
    c->motion.sunk = glm_clamp(c->motion.sunk + (float)(c->previous_position.y - c->body.position.y), 0, c->radius);
  c->motion.finished = c->motion.length ? c->motion.tick >= c->motion.length : settings->curve != NULL;
  return !c->motion.finished;
}

// The body stops where the curve does, unless the stick asks it to carry on that way.
static void root_end(actor *a, const ruleset_motion *motion) {
  const motor_root_settings *settings = motion->settings;
  character *c = a->c;
  if (c->motion.tick == 0) return;
  float rise = settings->gravity ? c->body.velocity.y : 0;
  c->body.velocity =
      glms_vec3_scale(body_forward(heading_at(c, settings, c->motion.tick)), glm_max(c->motion.exit_speed, 0));
  if (vec_flat_length(c->carried) > 0) c->body.velocity = glms_vec3_add(c->body.velocity, c->carried);
  c->body.velocity.y = rise;
}

const motion_type motor_root_motion = {.name = "root_motion",
                                       .sets_facing = true,
                                       .carries = true,
                                       .begin = root_begin,
                                       .simulate = root_simulate,
                                       .resolve = root_resolve,
                                       .end = root_end};
