// How the private Lua differs from a stock one. lua.h includes this after luaconf.h, in Lua's own files and in ours.
#ifndef LOPE_SANDBOX_LUA_CONFIG_H
#define LOPE_SANDBOX_LUA_CONFIG_H

// Every name that Lua gives the linker has a prefix, so that its calls and a host's never reach the wrong Lua.
#include <private_lua_names.h>

#if defined(LUA_CORE) || defined(LUA_LIB)
#include <math.h>

// Lua would take these from addresses and the clock. The seed places strings in a table, and so decides its length
// when it has holes.
#define luai_makeseed(L) 0x6c6f7065u
#define l_randomizePivot() 0u

// `^` calls pow, whose last bit differs between C libraries.
double maths_pow(double x, double y);
#define pow maths_pow
#endif

#endif
