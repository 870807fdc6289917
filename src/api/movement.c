// lope.h: from intent to velocity, without a world.
#include "api/api.h"
#include "motor/motor.h"

static const lope_movement_def movement_defaults = {.max_fall_speed = (float)LOPE_MAX_SPEED};

void lope_movement_def_init(lope_movement_def *def, size_t size) {
  api_init_def(def, size, &movement_defaults, sizeof *def);
}

static lope_status check_figures(const lope_movement_def *def) {
  const float figures[] = {def->speed,         def->strafe_speed,     def->back_speed,    def->acceleration,
                           def->braking,       def->air_acceleration, def->friction,      def->stop_speed,
                           def->air_speed_cap, def->gravity,          def->max_fall_speed};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
    API_TRY(api_check_number(NULL, figures[i], 0, 1e12, ""));
  return LOPE_OK;
}

lope_status lope_movement_step(const lope_movement_def *def, const lope_intent *intent, double seconds,
                               lope_vec3 *velocity, lope_vec3 *displacement) {
  lope_movement_def own = movement_defaults;
  API_TRY(api_take_def(NULL, &own, sizeof own, def));
  if (!intent || !velocity || !point_finite(intent->wish)) return LOPE_BAD_ARGUMENT;
  API_TRY(check_figures(&own));
  API_TRY(api_check_number(NULL, seconds, 0, 1e3, "seconds"));
  API_TRY(api_check_angle(NULL, intent->facing, "facing"));
  API_TRY(api_check_velocity(NULL, *velocity, "velocity"));
  lope_vec3 level = {intent->wish.x, 0, intent->wish.z};
  double length = point_length(level);
  vec3s wish = vec_narrow(length > 1 ? point_scale(level, 1 / length) : level), stepped = vec_narrow(*velocity);
  float speed = gaits_directional_speed(&own, wish, (float)intent->facing);
  vec3s moved = motor_velocity_step(&own, speed, wish, intent->grounded, (float)seconds, &stepped);
  *velocity = vec_widen(stepped);
  if (displacement) *displacement = vec_widen(moved);
  return LOPE_OK;
}
