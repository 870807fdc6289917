// Spawning a character, and placing its body.
#include "bind/bind.h"

static int world_spawn(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_character_def, position, vec3),    BIND_OPTION(lope_character_def, yaw, double),
      BIND_OPTION(lope_character_def, rules, string),     BIND_OPTION(lope_character_def, solid, boolean),
      BIND_OPTION(lope_character_def, has_hull, boolean), {0},
  };
  bind_self(L);
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  bind_options(L, 2, fields, &def);
  lope_character character;
  if (bind_failed(L, lope_character_spawn(bind_core(L), &def, &character))) return 2;
  return bind_added(L, BIND_CHARACTER, character.id);
}

static int character_remove(lua_State *L) {
  bind_retire_task(L);
  return bind_removed(L, lope_character_remove(bind_core(L), bind_character(L)));
}

static int character_set_hull(lua_State *L) {
  lope_character character = bind_character(L);
  double radius = bind_optional_number(L, 2, "radius", 0), height = bind_optional_number(L, 3, "height", 0);
  return bind_check(L, lope_character_set_hull(bind_core(L), character, radius, height));
}

static int character_set_rules(lua_State *L) {
  lope_character character = bind_character(L);
  return bind_outcome(L, lope_character_set_rules(bind_core(L), character, bind_optional_string(L, 2, "rules")));
}

static int set_vector(lua_State *L, const char *what, lope_status (*set)(lope_world *, lope_character, lope_vec3)) {
  lope_character character = bind_character(L);
  int index = 2;
  lope_vec3 vector = bind_vec3_arguments(L, &index, what);
  return bind_check(L, set(bind_core(L), character, vector));
}

static int character_teleport(lua_State *L) { return set_vector(L, "position", lope_character_teleport); }
static int character_set_velocity(lua_State *L) { return set_vector(L, "velocity", lope_character_set_velocity); }
static int character_add_root_motion(lua_State *L) { return set_vector(L, "delta", lope_character_add_root_motion); }

static int character_set_facing(lua_State *L) {
  lope_character character = bind_character(L);
  return bind_check(L, lope_character_set_facing(bind_core(L), character, bind_number(L, 2, "yaw")));
}

static int character_set_enabled(lua_State *L) {
  lope_character character = bind_character(L);
  return bind_check(L, lope_character_set_enabled(bind_core(L), character, bind_boolean(L, 2, "on")));
}

void bind_open_characters(lua_State *L) {
  static const luaL_Reg world_methods[] = {{"spawn", world_spawn}, {0}};
  static const luaL_Reg methods[] = {
      {"remove", character_remove},
      {"set_hull", character_set_hull},
      {"set_rules", character_set_rules},
      {"teleport", character_teleport},
      {"set_velocity", character_set_velocity},
      {"add_root_motion", character_add_root_motion},
      {"set_facing", character_set_facing},
      {"set_enabled", character_set_enabled},
      {0},
  };
  bind_methods(L, BIND_WORLD, world_methods);
  bind_methods(L, BIND_CHARACTER, methods);
}
