// The whole walking rule as a pure step. It times presses as the pack `base` does, and moves by the tick's own code.
#include "character/character.h"
#include "character/takeoff.h"
#include "motor/motions.h"
#include "motor/motor.h"

// A time lasts for whole steps, rounded up as a pack's seconds are to ticks.
static double count_down(double left, double seconds) { return left - seconds > 1e-6 * seconds ? left - seconds : 0; }

static float asked_speed(const lope_locomotion_def *def, const lope_locomotion *state, vec3s wish, float facing) {
  if (state->flying && def->fly_speed > 0) return (float)def->fly_speed;
  if (state->crouched && def->crouch_speed > 0) return (float)def->crouch_speed;
  return gaits_directional_speed(def->movement, wish, facing);
}

static bool wants_jump(const lope_locomotion_def *def, bool held, double seconds, lope_locomotion *state) {
  bool pressed = held && !state->jump_held, waiting = state->buffer > 0;
  state->jump_held = held;
  state->buffer = pressed ? def->jump_buffer : count_down(state->buffer, seconds);
  return pressed || waiting;
}

static void jump(const lope_locomotion_def *def, const lope_locomotion_intent *intent, lope_locomotion *state,
                 vec3s *velocity) {
  float lift = intent->grounded ? takeoff_slope_lift(vec_narrow(intent->ground_normal), *velocity) : 0;
  velocity->y = takeoff_speed((float)def->jump_speed, lift);
  state->lift = lift;
  state->coyote = state->buffer = 0;
  state->may_cut = true;
}

vec3s motor_locomotion_step(const lope_locomotion_def *def, const lope_locomotion_intent *intent, vec3s wish,
                            double seconds, lope_locomotion *state) {
  vec3s velocity = vec_narrow(state->velocity), moved;
  float dt = (float)seconds, facing = (float)intent->facing;
  state->flying = intent->fly;
  state->crouched = intent->crouch || (state->crouched && intent->no_headroom);
  if (intent->grounded || state->flying) {
    state->coyote = state->flying ? 0 : def->coyote_time;
    state->lift = 0;
    state->may_cut = false;
  }
  bool footing = !state->flying && (intent->grounded || state->coyote > 0);
  state->jumped = wants_jump(def, intent->jump, seconds, state) && footing;
  if (state->jumped) jump(def, intent, state, &velocity);
  if (!intent->grounded) state->coyote = count_down(state->coyote, seconds);
  if (state->may_cut)
    state->may_cut =
        takeoff_cut(&velocity.y, (float)state->lift, (float)def->jump_cut_speed, intent->jump || state->jumped);

  float speed = asked_speed(def, state, wish, facing);
  if (state->flying) {
    velocity = motor_fly_step(def->movement, speed, motor_tilt(wish, facing, (float)intent->pitch), dt, velocity);
    moved = glms_vec3_scale(velocity, dt);
  } else {
    moved = motor_velocity_step(def->movement, speed, wish, intent->grounded && !state->jumped, dt, &velocity);
  }
  state->velocity = vec_widen(velocity);
  return moved;
}
