// How the private Lua differs from a stock one. lua.h includes this after luaconf.h, in Lua's own files and in ours.
#ifndef LOPE_SANDBOX_LUA_CONFIG_H
#define LOPE_SANDBOX_LUA_CONFIG_H

// Every name that Lua gives the linker has a prefix, so that its calls and a host's never reach the wrong Lua.
#include <private_lua_names.h>

// Stock Lua's follows the size of a pointer, and a buffer that outgrows it costs work.
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 1024

#if defined(LUA_CORE) || defined(LUA_LIB)
#include <math.h>

// Lua would take these from addresses and the clock.
#define luai_makeseed(L) 0x6c6f7065u
#define l_randomizePivot() 0u

// `^` calls pow, whose last bit differs between C libraries.
double maths_pow(double x, double y);
#define pow maths_pow

// Numbers are written by lua_numbers.c. They are read by strtod, which stock Lua leaves for hexadecimals on Windows.
#include "sandbox/lua_numbers.h"
#undef l_sprintf
#define l_sprintf sandbox_format
#undef lua_number2strx
#define lua_number2strx(L, out, size, format, number) ((void)(L), sandbox_format(out, size, format, number))
#undef lua_strx2number
#define lua_strx2number(text, end) lua_str2number(text, end)

// Lua's files each define their own name. These calls go to lua_tables.c.
#if defined(lapi_c) || defined(lvm_c)
#undef luaH_getn
#define luaH_getn sandbox_length
#elif defined(lgc_c)
#undef luaT_gettm
#define luaT_gettm sandbox_collector_metamethod
#endif

// And these to vector_objects.c.
#if defined(lvm_c)
#undef luaT_trybinTM
#define luaT_trybinTM sandbox_arithmetic
#undef luaT_trybinassocTM
#define luaT_trybinassocTM sandbox_arithmetic_constant
#endif
#endif

#endif
