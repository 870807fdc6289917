// The 2D view is Lua, in lua/host. It is loaded into the host's state when it is first asked for.
#include "base/embedded.h"
#include "bind/bind.h"

#define LOADED_KEY "lope.host"

// The `require` of those files, which each gets as its argument.
static int require_file(lua_State *L) {
  const char *path = lua_pushfstring(L, "lua/host/%s.lua", luaL_checkstring(L, 1));
  const char *key = lua_pushfstring(L, "=" LOADED_KEY ".%s", lua_tostring(L, 1));
  lua_getfield(L, LUA_REGISTRYINDEX, key);
  if (!lua_isnil(L, -1)) return 1;
  const embedded_file *file = embedded_find(embedded_host, embedded_host_count, path);
  if (!file) return luaL_error(L, "%s is missing", path);
  if (luaL_loadbuffer(L, file->bytes, file->size, key)) return lua_error(L);
  lua_pushcfunction(L, require_file);
  lua_call(L, 1, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, key);
  return 1;
}

// Calls a function of view.lua with all the arguments. It gives a mistake's message first, or else nil and its results.
static int call_view(lua_State *L, const char *name) {
  lua_pushcfunction(L, require_file);
  lua_pushliteral(L, "view");
  lua_call(L, 1, 1);
  lua_getfield(L, -1, name);
  lua_insert(L, 1);
  lua_pop(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  if (!lua_isnil(L, 1)) bind_raise(L, "%s", lua_tostring(L, 1));
  return lua_gettop(L) - 1;
}

int bind_new_world_2d(lua_State *L) {
  lua_settop(L, 1);
  lua_pushliteral(L, "");
  lua_pushcclosure(L, bind_new_world, 1);
  return call_view(L, "new_world");
}

int bind_view_2d(lua_State *L) { return call_view(L, "of"); }
