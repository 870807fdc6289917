// `lope.movement_step` and `lope.locomotion_step`: from intent to velocity, without a world.
#include "bind/bind.h"

#include <math.h>

// Both steps' figures, which Lua gives in one table.
typedef struct figures {
  lope_movement_def movement;
  lope_locomotion_def locomotion;
} figures;

static void to_cut_speed(lua_State *L, int index, const char *what, void *field) {
  bool off = lua_isboolean(L, index) && !lua_toboolean(L, index); // as in a pack
  *(double *)field = off ? -1 : bind_number(L, index, what);
}

#define MOVEMENT(field)                                                                                                \
  { #field, bind_to_float, offsetof(figures, movement.field) }
#define LOCOMOTION(field, convert)                                                                                     \
  { #field, convert, offsetof(figures, locomotion.field) }
#define LOCOMOTION_FIGURE_COUNT 6

static void read_figures(lua_State *L, bool with_locomotion, figures *read) {
  static const bind_option fields[] = {
      LOCOMOTION(jump_speed, bind_to_double),
      LOCOMOTION(jump_cut_speed, to_cut_speed),
      LOCOMOTION(coyote_time, bind_to_double),
      LOCOMOTION(jump_buffer, bind_to_double),
      LOCOMOTION(crouch_speed, bind_to_double),
      LOCOMOTION(fly_speed, bind_to_double),
      MOVEMENT(speed),
      MOVEMENT(strafe_speed),
      MOVEMENT(back_speed),
      MOVEMENT(acceleration),
      MOVEMENT(braking),
      MOVEMENT(air_acceleration),
      MOVEMENT(friction),
      MOVEMENT(stop_speed),
      MOVEMENT(air_speed_cap),
      MOVEMENT(gravity),
      MOVEMENT(max_fall_speed),
      {0},
  };
  lope_movement_def *def = &read->movement;
  lope_movement_def_init(def, sizeof *def);
  lope_locomotion_def_init(&read->locomotion, sizeof read->locomotion);
  read->locomotion.movement = def;
  def->strafe_speed = def->back_speed = NAN;
  bind_options(L, 1, with_locomotion ? fields : fields + LOCOMOTION_FIGURE_COUNT, read);
  if (isnan(def->strafe_speed)) def->strafe_speed = def->speed; // as in a pack's gait
  if (isnan(def->back_speed)) def->back_speed = def->speed;
}

static _Noreturn void refuse_range(lua_State *L) {
  bind_raise(L, "out of range: no figure nor \"seconds\" may be negative, and no speed above %g", LOPE_MAX_SPEED);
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
  figures read;
  read_figures(L, false, &read);
  lope_intent intent = {0};
  bind_options(L, 2, intent_fields, &intent);
  if (lope_movement_step(&read.movement, &intent, seconds, &velocity, &displacement)) refuse_range(L);
  bind_push_xyz(L, velocity);
  bind_push_xyz(L, displacement);
  return 6;
}

static void write_state(lua_State *L, const lope_locomotion *state) {
  bind_set_vector(L, "velocity", state->velocity);
  bind_set_boolean(L, "jumped", state->jumped);
  bind_set_boolean(L, "crouched", state->crouched);
  bind_set_boolean(L, "flying", state->flying);
  bind_set_boolean(L, "jump_held", state->jump_held);
  bind_set_boolean(L, "may_cut", state->may_cut);
  bind_set_number(L, "coyote", state->coyote);
  bind_set_number(L, "buffer", state->buffer);
  bind_set_number(L, "lift", state->lift);
}

#define INTENT(field, type) BIND_OPTION(lope_locomotion_intent, field, type)
#define STATE(field, type) BIND_OPTION(lope_locomotion, field, type)

int bind_locomotion_step(lua_State *L) {
  static const bind_option intent_fields[] = {
      INTENT(wish, vec3),          INTENT(facing, double),
      INTENT(pitch, double),       INTENT(jump, boolean),
      INTENT(crouch, boolean),     INTENT(fly, boolean),
      INTENT(grounded, boolean),   INTENT(no_headroom, boolean),
      INTENT(ground_normal, vec3), {0},
  };
  static const bind_option state_fields[] = {
      STATE(velocity, vec3),     STATE(jumped, boolean),
      STATE(crouched, boolean),  STATE(flying, boolean),
      STATE(jump_held, boolean), STATE(may_cut, boolean),
      STATE(coyote, double),     STATE(buffer, double),
      STATE(lift, double),       {0},
  };
  double seconds = bind_number(L, 3, "seconds");
  if (!lua_istable(L, 4)) bind_wrong_type(L, 4, "state", "a table, empty at first");
  figures read;
  lope_locomotion_intent intent = {.struct_size = sizeof intent};
  lope_locomotion state = {.struct_size = sizeof state};
  lope_vec3 displacement;
  read_figures(L, true, &read);
  bind_options(L, 2, intent_fields, &intent);
  bind_options(L, 4, state_fields, &state);
  if (lope_locomotion_step(&read.locomotion, &intent, seconds, &state, &displacement)) refuse_range(L);
  lua_pushvalue(L, 4);
  write_state(L, &state);
  return bind_push_xyz(L, displacement);
}
