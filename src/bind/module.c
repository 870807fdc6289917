// `require "lope"`: builds the module.
#include "bind/bind.h"

#include <string.h>

int luaopen_lope(lua_State *L) {
  lua_settop(L, 0);
  lua_newtable(L);
  bind_set_string(L, "version", lope_version());
  bind_set_integer(L, "movement_revision", lope_movement_revision());
  bind_open_calls(L);
  bind_open_world(L);
  bind_open_replays(L);
  bind_open_events(L);
  bind_open_surveys(L);
  lua_settop(L, 1);
  return 1;
}

// Each function's first upvalue is its name, so that a message has it even when the call came through pcall.
void bind_functions(lua_State *L, const luaL_Reg *functions) {
  for (const luaL_Reg *function = functions; function->name; function++) {
    lua_pushfstring(L, BIND_PREFIX "%s", function->name);
    lua_pushcclosure(L, function->func, 1);
    lua_setfield(L, 1, function->name);
  }
}

static int handle_id(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)bind_self(L)->id);
  return 1;
}

static int handle_to_string(lua_State *L) {
  const bind_handle *self = bind_self(L);
  char id[16] = "";
  (void)snprintf(id, sizeof id, "%lu", (unsigned long)self->id);
  lua_getfield(L, lua_upvalueindex(2), "__name");
  lua_pushfstring(L, "%s: %s", lua_tostring(L, -1), id);
  return 1;
}

// A method's second upvalue is its kind's metatable, which is on top here.
static void add_methods(lua_State *L, const char *kind, const luaL_Reg *methods) {
  int metatable = lua_gettop(L);
  lua_getfield(L, metatable, "__index");
  for (const luaL_Reg *method = methods; method->name; method++) {
    lua_pushfstring(L, "%s:%s", kind + strlen(BIND_PREFIX), method->name);
    lua_pushvalue(L, metatable);
    lua_pushcclosure(L, method->func, 2);
    lua_setfield(L, method->name[0] == '_' ? metatable : metatable + 1, method->name);
  }
  lua_pop(L, 1);
}

void bind_methods(lua_State *L, const char *kind, const luaL_Reg *methods) {
  static const luaL_Reg common[] = {{"id", handle_id}, {"__tostring", handle_to_string}, {0}};
  if (luaL_newmetatable(L, kind)) {
    bind_set_string(L, "__name", kind);
    lua_newtable(L);
    lua_setfield(L, -2, "__index");
    if (strcmp(kind, BIND_WORLD) != 0) add_methods(L, kind, common);
  }
  add_methods(L, kind, methods);
  lua_pop(L, 1);
}
