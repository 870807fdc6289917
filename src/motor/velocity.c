// From intent to velocity: the step that walking and falling take, as a pure function.
#include "motor/motor.h"

// A change of speed that takes less than this share of a tick is instant, as a huge acceleration is meant to be.
#define INSTANT_SHARE 0.01f

vec3s motor_approach(vec3s from, vec3s to, float distance) {
  vec3s gap = glms_vec3_sub(to, from);
  float squared = glms_vec3_norm2(gap);
  return squared <= distance * distance ? to : vec_along(from, gap, distance / sqrtf(squared));
}

// `mean` gets the mean velocity over the tick, so that starting and stopping take the same distance at every rate.
static vec3s steer(const lope_movement_def *movement, vec3s level, vec3s wanted, bool grounded, float dt, vec3s *mean) {
  vec3s gap = glms_vec3_sub(wanted, level);
  float length = vec_flat_length(gap);
  if (length <= 0) return *mean = wanted;
  // The margin keeps a turn at full speed from counting as slowing down.
  bool slowing = glms_vec3_norm2(wanted) < 0.999f * glms_vec3_norm2(level);
  float rate = !grounded ? movement->air_acceleration : slowing ? movement->braking : movement->acceleration;
  float change = rate * dt;
  if (length <= change) {
    *mean = length < INSTANT_SHARE * change ? wanted : vec_along(wanted, gap, -0.5f * length / change);
    return wanted;
  }
  *mean = vec_along(level, gap, 0.5f * change / length);
  return vec_along(level, gap, change / length);
}

static vec3s rub(const lope_movement_def *movement, vec3s level, float dt) {
  float speed = vec_flat_length(level);
  float loss = (speed > movement->stop_speed ? speed : movement->stop_speed) * movement->friction * dt;
  return loss >= speed ? vec_new(0, 0, 0) : glms_vec3_scale(level, (speed - loss) / speed);
}

// Only speed along the wish is capped, which is why turning in the air gains speed.
static vec3s push(const lope_movement_def *movement, vec3s level, vec3s wanted, bool grounded, float dt) {
  float speed = vec_flat_length(wanted);
  if (speed == 0) return level;
  vec3s direction = glms_vec3_divs(wanted, speed);
  bool capped = !grounded && movement->air_speed_cap > 0 && movement->air_speed_cap < speed;
  float room = (capped ? movement->air_speed_cap : speed) - glms_vec3_dot(level, direction);
  float gain = (grounded ? movement->acceleration : movement->air_acceleration) * speed * dt;
  return room > 0 ? vec_along(level, direction, gain < room ? gain : room) : level;
}

vec3s motor_velocity_step(const lope_movement_def *movement, float speed, vec3s wish, bool grounded, float dt,
                          vec3s *velocity) {
  vec3s level = vec_flat(*velocity), wanted = glms_vec3_scale(vec_flat(wish), speed), mean;
  if (movement->friction > 0)
    mean = level = push(movement, grounded ? rub(movement, level, dt) : level, wanted, grounded, dt);
  else
    level = steer(movement, level, wanted, grounded, dt, &mean);

  // The mean of the two vertical speeds puts every tick, at any rate, on the same parabola.
  float fastest = -movement->max_fall_speed, before = 0, after = 0;
  if (!grounded) {
    before = velocity->y > fastest ? velocity->y : fastest;
    after = before - movement->gravity * dt;
    if (after < fastest) after = fastest;
  }
  *velocity = vec_new(level.x, after, level.z);
  return vec_new(mean.x * dt, (before + after) * 0.5f * dt, mean.z * dt);
}
