// lope.h: from intent to velocity, without a world.
#include <string.h>

#include "api/api.h"
#include "motor/motor.h"

static const lope_movement_def movement_defaults = {.max_fall_speed = (float)LOPE_MAX_SPEED};

void lope_movement_def_init(lope_movement_def *def, size_t size) {
  api_init_def(def, size, &movement_defaults, sizeof *def);
}

static lope_status take_figures(const lope_movement_def *def, lope_movement_def *own) {
  *own = movement_defaults;
  API_TRY(api_take_def(NULL, own, sizeof *own, def));
  const float figures[] = {own->speed,         own->strafe_speed,     own->back_speed,    own->acceleration,
                           own->braking,       own->air_acceleration, own->friction,      own->stop_speed,
                           own->air_speed_cap, own->gravity,          own->max_fall_speed};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
    API_TRY(api_check_number(NULL, figures[i], 0, 1e12, ""));
  return LOPE_OK;
}

static lope_status check_step(lope_vec3 wish, double facing, double seconds, lope_vec3 velocity) {
  if (!point_finite(wish)) return LOPE_BAD_ARGUMENT;
  API_TRY(api_check_number(NULL, seconds, 0, 1e3, "seconds"));
  API_TRY(api_check_angle(NULL, facing, "facing"));
  return api_check_velocity(NULL, velocity, "velocity");
}

static vec3s level_wish(lope_vec3 wish) {
  lope_vec3 level = {wish.x, 0, wish.z};
  double length = point_length(level);
  return vec_narrow(length > 1 ? point_scale(level, 1 / length) : level);
}

lope_status lope_movement_step(const lope_movement_def *def, const lope_intent *intent, double seconds,
                               lope_vec3 *velocity, lope_vec3 *displacement) {
  lope_movement_def own;
  API_TRY(take_figures(def, &own));
  if (!intent || !velocity) return LOPE_BAD_ARGUMENT;
  API_TRY(check_step(intent->wish, intent->facing, seconds, *velocity));
  vec3s wish = level_wish(intent->wish), stepped = vec_narrow(*velocity);
  float speed = gaits_directional_speed(&own, wish, (float)intent->facing);
  vec3s moved = motor_velocity_step(&own, speed, wish, intent->grounded, (float)seconds, &stepped);
  *velocity = vec_widen(stepped);
  if (displacement) *displacement = vec_widen(moved);
  return LOPE_OK;
}

// ---- The whole walking rule

static const lope_locomotion_def locomotion_defaults = {.jump_cut_speed = -1};

void lope_locomotion_def_init(lope_locomotion_def *def, size_t size) {
  api_init_def(def, size, &locomotion_defaults, sizeof *def);
}

void lope_locomotion_intent_init(lope_locomotion_intent *intent, size_t size) {
  api_init_def(intent, size, &(lope_locomotion_intent){0}, sizeof *intent);
}

void lope_locomotion_init(lope_locomotion *state, size_t size) {
  api_init_def(state, size, &(lope_locomotion){0}, sizeof *state);
}

static lope_status check_locomotion(const lope_locomotion_def *def, const lope_locomotion_intent *intent,
                                    const lope_locomotion *state) {
  const double figures[] = {def->jump_speed, def->coyote_time, def->jump_buffer, def->crouch_speed,
                            def->fly_speed,  state->coyote,    state->buffer,    state->lift};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
    API_TRY(api_check_number(NULL, figures[i], 0, LOPE_MAX_SPEED, ""));
  API_TRY(api_check_number(NULL, def->jump_cut_speed, -LOPE_MAX_SPEED, LOPE_MAX_SPEED, ""));
  API_TRY(api_check_velocity(NULL, intent->ground_normal, ""));
  return api_check_angle(NULL, intent->pitch, "pitch");
}

lope_status lope_locomotion_step(const lope_locomotion_def *def, const lope_locomotion_intent *intent, double seconds,
                                 lope_locomotion *state, lope_vec3 *displacement) {
  lope_locomotion_def figures = locomotion_defaults;
  lope_movement_def movement;
  lope_locomotion_intent asked = {0};
  lope_locomotion stepped = {0};
  API_TRY(api_take_def(NULL, &figures, sizeof figures, def));
  API_TRY(take_figures(figures.movement, &movement));
  API_TRY(api_take_def(NULL, &asked, sizeof asked, intent));
  API_TRY(api_take_def(NULL, &stepped, sizeof stepped, state));
  API_TRY(check_step(asked.wish, asked.facing, seconds, stepped.velocity));
  API_TRY(check_locomotion(&figures, &asked, &stepped));
  figures.movement = &movement;
  vec3s moved = motor_locomotion_step(&figures, &asked, level_wish(asked.wish), seconds, &stepped);
  stepped.struct_size = state->struct_size;
  memcpy(state, &stepped, state->struct_size < sizeof stepped ? state->struct_size : sizeof stepped);
  if (displacement) *displacement = vec_widen(moved);
  return LOPE_OK;
}
