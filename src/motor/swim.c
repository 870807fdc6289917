// Swimming: the view's pitch steers, the surface is a ceiling, and an idle swimmer floats up to it.
#include "character/character.h"
#include "collide/water.h"
#include "motor/motions.h"
#include "motor/motor.h"

// A level swimmer whose head is no deeper than this comes up too, and so does not drown just under the surface.
#define SHALLOW_METRES 0.5

// A wish that points down by less than this is level.
#define LEVEL_SINE 0.1f

// The swimmer closes on its floating depth at this many times the distance left, each second.
#define SETTLE_RATE 6.0f
#define MIN_SETTLE_SPEED 0.05f

// A floating swimmer's eyes are at least this share of the hull above the surface.
#define EYE_CLEARANCE_SHARE 0.04f

// How deep the feet are, as a share of the standing hull: crouching in the shallows starts no swim.
static float depth_share(const actor *a, double *surface_y) {
  const character *c = a->c;
  if (!collide_water_surface(a->stage->scene, a->solver.frame, c->body.position, c->height, surface_y)) return 0;
  return (float)((*surface_y - c->body.position.y) / (double)body_standing_height(a) + 1e-6);
}

// How much higher than its settings say a body must float to have its eyes out, as a share of the standing hull.
static float lift_share(const actor *a, const motor_swim_settings *settings) {
  float deepest = a->rules->motor.eye_height / a->rules->motor.height - EYE_CLEARANCE_SHARE;
  return deepest > 0 && deepest < settings->float_depth ? settings->float_depth - deepest : 0;
}

static bool swim_allows(actor *a, const ruleset_motion *motion, text *why) {
  const motor_swim_settings *settings = motion->settings;
  double surface_y;
  float depth = depth_share(a, &surface_y);
  if (depth >= settings->start_depth) return true;
  text_add(why, "%.2f of the hull is under water, and swimming takes %.2f", (double)depth,
           (double)settings->start_depth);
  return false;
}

// The height of a step or a bank's slope just ahead, which the swimmer must rise to if it is ever to walk out.
static double shallows_y(const actor *a) {
  const character *c = a->c;
  float step = a->rules->motor.step_height + SOLVER_SKIN_METRES;
  vec3s ahead = glms_vec3_scale(glms_vec3_normalize(a->wish), c->radius + 0.1f);
  lope_hit tread;
  bool found = solver_raycast(&a->solver, point_offset(c->body.position, vec_new(ahead.x, step, ahead.z)),
                              (lope_vec3){0, -step, 0}, &tread);
  return found && tread.distance > 0 && tread.normal.y >= (double)a->rules->motor.min_ground_y ? tread.position.y
                                                                                               : -INFINITY;
}

// The upward speed that closes `gap` smoothly, and exactly in the end.
static float settling_speed(float gap, float most, float dt) {
  float speed = glm_clamp(fabsf(gap) * SETTLE_RATE, MIN_SETTLE_SPEED, most);
  if (speed * dt > fabsf(gap)) speed = fabsf(gap) / dt;
  return fabsf(gap) < 1e-5f ? 0 : gap < 0 ? -speed : speed;
}

// `gap` is how far the feet are below where they float.
static vec3s wanted_velocity(const actor *a, const motor_swim_settings *settings, float gap, bool near_surface) {
  vec3s wish = motor_pitched_wish(a), wanted = glms_vec3_scale(wish, a->c->gait.speed);
  bool idle = glms_vec3_norm2(wish) == 0, dives = wish.y < -LEVEL_SINE * glms_vec3_norm(wish);
  if (dives || (!idle && !near_surface)) return wanted;
  float most = wanted.y > settings->rise_speed ? wanted.y : settings->rise_speed;
  float rise = settling_speed(gap, most, a->stage->dt);
  // Looking up at the surface costs no headway.
  if (rise < wanted.y) wanted = glms_vec3_scale(a->wish, a->c->gait.speed);
  wanted.y = rise;
  return wanted;
}

static bool swim_simulate(actor *a, const ruleset_motion *motion, motion_request *request) {
  const motor_swim_settings *settings = motion->settings;
  character *c = a->c;
  double surface_y, height = body_standing_height(a);
  float lift = lift_share(a, settings), float_depth = settings->float_depth - lift;
  float end_depth = lift > 0 ? glm_min(settings->end_depth, 0.9f * float_depth) : settings->end_depth;
  if (depth_share(a, &surface_y) < end_depth) return false;

  bool moving = glms_vec3_norm2(a->wish) > 0 || (a->rules->motor.side_view && a->rise != 0);
  bool near_surface = surface_y - c->body.position.y < height + SHALLOW_METRES;
  double float_y = surface_y - (double)float_depth * height;
  if (moving && near_surface && !c->body.grounded) float_y = bounds_greater(float_y, shallows_y(a));
  float gap = (float)(float_y - c->body.position.y), dt = a->stage->dt;

  lope_movement_def room;
  const lope_movement_def *movement = scales_movement(a, &room);
  float excess = glms_vec3_norm(c->body.velocity) - c->gait.speed;
  float rate = (moving ? movement->acceleration : movement->braking) + (excess > 0 ? excess * settings->drag : 0);
  vec3s velocity = motor_approach(c->body.velocity, wanted_velocity(a, settings, gap, near_surface), rate * dt);
  if (velocity.y > 0 && velocity.y * dt > gap) velocity.y = gap > 0 ? gap / dt : 0;

  // In the shallows the feet are on the bottom, and take its steps and slopes as a walker's do.
  bool wades = c->body.grounded && gap <= 0;
  if (wades) velocity.y = 0;
  body_set_velocity(a, velocity);
  *request = (motion_request){wades ? SOLVER_WALK : SOLVER_FLY, glms_vec3_scale(c->body.velocity, dt)};
  c->motion.cycle = fmodf(c->motion.cycle + glms_vec3_norm(request->delta) / (2 * settings->stroke), 1);
  return true;
}

static uint32_t swim_carrier(const actor *a) {
  return collide_water_carrier(a->stage->scene, a->solver.frame, a->c->body.position, a->c->height);
}

const motion_type motor_swim_motion = {
    .name = "swim", .spatial = true, .allows = swim_allows, .simulate = swim_simulate, .carrier = swim_carrier};
