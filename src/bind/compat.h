// The few calls that differ between Lua 5.1, LuaJIT and Lua 5.2 to 5.4, under their newest names.
#ifndef LOPE_BIND_COMPAT_H
#define LOPE_BIND_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv

// LuaJIT answers this even to a module built for Lua 5.1, which itself gives -1.
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9
#endif

static inline int lua_absindex(lua_State *L, int index) {
  return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}
#endif

// LuaJIT's type for FFI values, which its headers do not name.
#define BIND_TYPE_CDATA 10

#endif
