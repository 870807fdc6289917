// Root motion: a curve, or the host's animation, says where the body goes, and the stick does not.
#include "character/character.h"
#include "motor/motions.h"
#include "motor/motor.h"
#include "motor/route.h"

static bool root_begin(actor *a, const ruleset_motion *motion) {
  const motor_root_settings *settings = motion->settings;
  character *c = a->c;
  c->motion.length = settings->ticks;
  c->motion.heading = settings->follows_stick && glms_vec3_norm2(a->wish) > 1e-6f ? body_yaw_of(a->wish) : c->facing;
  return true;
}

// Each tick moves by the difference of two of these, so the ticks add up to the whole curve at any rate.
static lope_vec3 curve_at(const motor_root_settings *settings, uint32_t tick, uint32_t length) {
  int last = settings->curve_count - 1;
  if (tick >= length) return vec_widen(settings->curve[last]);
  double along = motor_eased(settings->ease, (double)tick / length) * last;
  int before = along < last ? (int)along : last - 1;
  return point_lerp(vec_widen(settings->curve[before]), vec_widen(settings->curve[before + 1]), along - before);
}

static vec3s next_delta(const character *c, const motor_root_settings *settings) {
  vec3s local = c->host_motion;
  if (settings->curve)
    local = point_between(curve_at(settings, c->motion.tick, c->motion.length),
                          curve_at(settings, c->motion.tick + 1, c->motion.length));
  vec3s ahead = body_forward(c->motion.heading);
  return vec_along(vec_new(-ahead.z * local.x, local.y, ahead.x * local.x), ahead, -local.z);
}

static void turn(actor *a, const motor_root_settings *settings) {
  character *c = a->c;
  ruleset_facing mode = c->state_facing ? (ruleset_facing)c->state_facing : a->rules->motor.facing;
  if (mode == RULESET_FACING_VIEW && !actor_has_any(a, a->rules->motor.rotation_ban)) body_set_facing(a, c->input.yaw);
  if (mode == RULESET_FACING_MOVEMENT && settings->turns && (settings->curve || glms_vec3_norm2(a->wish) > 0))
    motor_turn_toward(a, settings->curve ? c->motion.heading : body_yaw_of(a->wish));
  if (!settings->curve) c->motion.heading = c->facing;
}

static bool root_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  const motor_root_settings *settings = motion->settings;
  character *c = a->c;
  float dt = a->stage->dt;
  turn(a, settings);
  vec3s delta = next_delta(c, settings), velocity = glms_vec3_scale(delta, 1 / dt);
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
  c->motion.exit_speed = glms_vec3_dot(a->wish, body_forward(c->motion.heading)) * c->gait.speed;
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
  c->body.velocity = glms_vec3_scale(body_forward(c->motion.heading), glm_max(c->motion.exit_speed, 0));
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
