// `c:command`, which a host calls for every character in every frame, so it makes no garbage.
#include "bind/bind.h"

#include <math.h>

// A command's angles are floats, which past this size are coarser than a mouse.
#define MAX_ANGLE_RADIANS 256.0
#define TURN_RADIANS 6.283185307179586

float bind_command_angle(double radians) {
  return (float)(fabs(radians) > MAX_ANGLE_RADIANS ? fmod(radians, TURN_RADIANS) : radians);
}

static void to_angle(lua_State *L, int index, const char *what, void *field) {
  *(float *)field = bind_command_angle(bind_number(L, index, what));
}

static void to_stick(lua_State *L, int index, const char *what, void *command) {
  static const bind_option axes[] = {
      BIND_OPTION(lope_command, right, float), BIND_OPTION(lope_command, forward, float), {0}};
  if (!lua_istable(L, index)) bind_wrong_type(L, index, what, "{ right, forward }");
  size_t listed = lua_rawlen(L, index);
  if (!listed) {
    bind_options(L, index, axes, command);
    return;
  }
  if (listed != 2) bind_raise(L, "\"%s\" must be { right, forward } (got a list of %zu)", what, listed);
  lua_rawgeti(L, index, 1);
  lua_rawgeti(L, index, 2);
  bind_to_float(L, -2, "move.right", &((lope_command *)command)->right);
  bind_to_float(L, -1, "move.forward", &((lope_command *)command)->forward);
}

// A button keeps its bit for the world's life, so the core is asked once. Any power of two is exact as a Lua number.
static uint64_t button_bit(lua_State *L, int name, int known_bits) {
  lua_pushvalue(L, name);
  lua_rawget(L, known_bits);
  uint64_t bit = (uint64_t)lua_tonumber(L, -1);
  lua_pop(L, 1);
  if (bit) return bit;
  if (lua_type(L, name) != LUA_TSTRING)
    bind_raise(L, "\"buttons\" must map names to booleans, as { jump = true } does");
  bind_check(L, lope_world_button(bind_core(L), bind_string(L, name, "buttons"), &bit));
  lua_pushvalue(L, name);
  lua_pushnumber(L, (lua_Number)bit);
  lua_rawset(L, known_bits);
  return bit;
}

static void to_buttons(lua_State *L, int index, const char *what, void *field) {
  if (!lua_istable(L, index)) bind_wrong_type(L, index, what, "a table");
  bind_push_slot(L, BIND_SLOT_BUTTONS);
  int known_bits = lua_gettop(L), name = known_bits + 1;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    uint64_t bit = button_bit(L, name, known_bits);
    if (!lua_isboolean(L, -1))
      bind_wrong_type(L, name + 1, lua_pushfstring(L, "%s.%s", what, lua_tostring(L, name)), "true or false");
    if (lua_toboolean(L, -1)) *(uint64_t *)field |= bit;
  }
}

int bind_character_command(lua_State *L) {
  static const bind_option fields[] = {
      {"move", to_stick, 0},
      {"yaw", to_angle, offsetof(lope_command, yaw)},
      {"pitch", to_angle, offsetof(lope_command, pitch)},
      {"buttons", to_buttons, offsetof(lope_command, buttons)},
      {0},
  };
  lope_character character = bind_character(L);
  lope_command command = {.yaw = NAN, .pitch = NAN};
  bind_options(L, 2, fields, &command);
  lope_world *core = bind_core(L);
  if (isnan(command.yaw) || isnan(command.pitch)) {
    lope_snapshot snapshot;
    bind_check(L, lope_character_snapshot(core, character, &snapshot, sizeof snapshot));
    if (isnan(command.yaw)) command.yaw = snapshot.command.yaw;
    if (isnan(command.pitch)) command.pitch = snapshot.command.pitch;
  }
  return bind_check(L, lope_character_command(core, character, &command));
}

static void push_held_buttons(lua_State *L, uint64_t held, const char *const *names, size_t count) {
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    uint64_t bit = 0;
    bind_check(L, lope_world_button(bind_core(L), names[i], &bit));
    if (held & bit) bind_set_boolean(L, names[i], true);
  }
}

void bind_push_command(lua_State *L, const lope_command *command) {
  size_t count = 0;
  const char *const *names = bind_character_list(L, LOPE_LIST_BUTTONS, &count);
  bind_push_command_of(L, command, names, count);
  lua_remove(L, -2);
}

void bind_push_command_of(lua_State *L, const lope_command *command, const char *const *buttons, size_t count) {
  lua_createtable(L, 0, 4);
  lua_createtable(L, 2, 0);
  lua_pushnumber(L, (double)command->right);
  lua_rawseti(L, -2, 1);
  lua_pushnumber(L, (double)command->forward);
  lua_rawseti(L, -2, 2);
  lua_setfield(L, -2, "move");
  bind_set_number(L, "yaw", (double)command->yaw);
  bind_set_number(L, "pitch", (double)command->pitch);
  push_held_buttons(L, command->buttons, buttons, count);
  lua_setfield(L, -2, "buttons");
}
