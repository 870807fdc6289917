// `lope.movement_step`: from intent to velocity, without a world.
#include "bind/bind.h"

#include <math.h>

static lope_movement_def read_figures(lua_State *L, int index) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_movement_def, speed, float),          BIND_OPTION(lope_movement_def, strafe_speed, float),
      BIND_OPTION(lope_movement_def, back_speed, float),     BIND_OPTION(lope_movement_def, acceleration, float),
      BIND_OPTION(lope_movement_def, braking, float),        BIND_OPTION(lope_movement_def, air_acceleration, float),
      BIND_OPTION(lope_movement_def, friction, float),       BIND_OPTION(lope_movement_def, stop_speed, float),
      BIND_OPTION(lope_movement_def, air_speed_cap, float),  BIND_OPTION(lope_movement_def, gravity, float),
      BIND_OPTION(lope_movement_def, max_fall_speed, float), {0},
  };
  lope_movement_def def;
  lope_movement_def_init(&def, sizeof def);
  def.strafe_speed = def.back_speed = NAN;
  bind_options(L, index, fields, &def);
  if (isnan(def.strafe_speed)) def.strafe_speed = def.speed; // as in a pack's gait
  if (isnan(def.back_speed)) def.back_speed = def.speed;
  return def;
}

int bind_movement_step(lua_State *L) {
  static const bind_option intent_fields[] = {
      BIND_OPTION(lope_intent, wish, vec3),
      BIND_OPTION(lope_intent, facing, double),
      BIND_OPTION(lope_intent, grounded, boolean),
      {0},
  };
  double seconds = bind_number(L, 3, "seconds");
  int index = 4;
  lope_vec3 velocity = bind_vec3_arguments(L, &index, "velocity"), displacement;
  lope_movement_def def = read_figures(L, 1);
  lope_intent intent = {0};
  bind_options(L, 2, intent_fields, &intent);
  if (lope_movement_step(&def, &intent, seconds, &velocity, &displacement))
    bind_raise(L, "out of range: no figure nor \"seconds\" may be negative, and no speed above %g", LOPE_MAX_SPEED);
  bind_push_xyz(L, velocity);
  bind_push_xyz(L, displacement);
  return 6;
}
