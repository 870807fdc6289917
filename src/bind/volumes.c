// Volumes and ladders.
#include "bind/bind.h"

static int world_add_volume(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_volume_def, center, vec3),   BIND_OPTION(lope_volume_def, size, vec3),
      BIND_OPTION(lope_volume_def, water, boolean), BIND_OPTION(lope_volume_def, tags, strings),
      BIND_OPTION(lope_volume_def, gait, string),   {0},
  };
  bind_self(L);
  lope_volume_def def;
  lope_volume_def_init(&def, sizeof def);
  bind_options(L, 2, fields, &def);
  lope_volume volume;
  bind_check(L, lope_volume_add(bind_core(L), &def, &volume));
  return bind_added(L, BIND_VOLUME, volume.id);
}

static int volume_remove(lua_State *L) {
  return bind_removed(L, lope_volume_remove(bind_core(L), (lope_volume){bind_self(L)->id}));
}

static int world_add_ladder(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_ladder_def, position, vec3),
      BIND_OPTION(lope_ladder_def, height, double),
      BIND_OPTION(lope_ladder_def, yaw, double),
      BIND_OPTION(lope_ladder_def, width, double),
      {0},
  };
  bind_self(L);
  lope_ladder_def def;
  lope_ladder_def_init(&def, sizeof def);
  bind_options(L, 2, fields, &def);
  lope_ladder ladder;
  bind_check(L, lope_ladder_add(bind_core(L), &def, &ladder));
  return bind_added(L, BIND_LADDER, ladder.id);
}

static int ladder_remove(lua_State *L) {
  return bind_removed(L, lope_ladder_remove(bind_core(L), (lope_ladder){bind_self(L)->id}));
}

void bind_open_volumes(lua_State *L) {
  static const luaL_Reg world_methods[] = {{"add_volume", world_add_volume}, {"add_ladder", world_add_ladder}, {0}};
  static const luaL_Reg volume_methods[] = {{"remove", volume_remove}, {0}};
  static const luaL_Reg ladder_methods[] = {{"remove", ladder_remove}, {0}};
  bind_methods(L, BIND_WORLD, world_methods);
  bind_methods(L, BIND_VOLUME, volume_methods);
  bind_methods(L, BIND_LADDER, ladder_methods);
}
