// The functions of `math` that the C library or the clock would make differ from one machine to the next.
#include "base/maths.h"
#include "base/random.h"
#include "sandbox/library/library.h"

#define FUNCTION_WORK 8

static double argument(lua_State *L, int index) {
  sandbox_spend(sandbox_of(L), FUNCTION_WORK);
  if (lua_type(L, index) == LUA_TSTRING) library_charge_arguments(L, index);
  return luaL_checknumber(L, index);
}

static int result(lua_State *L, double value) {
  lua_pushnumber(L, value);
  return 1;
}

static int math_sin(lua_State *L) { return result(L, maths_sin(argument(L, 1))); }
static int math_cos(lua_State *L) { return result(L, maths_cos(argument(L, 1))); }
static int math_tan(lua_State *L) { return result(L, maths_tan(argument(L, 1))); }
static int math_asin(lua_State *L) { return result(L, maths_asin(argument(L, 1))); }
static int math_acos(lua_State *L) { return result(L, maths_acos(argument(L, 1))); }
static int math_exp(lua_State *L) { return result(L, maths_exp(argument(L, 1))); }

static int math_atan(lua_State *L) {
  double y = argument(L, 1);
  return result(L, maths_atan2(y, lua_isnoneornil(L, 2) ? 1 : argument(L, 2)));
}

static int math_log(lua_State *L) {
  double x = argument(L, 1);
  return result(L, lua_isnoneornil(L, 2) ? maths_log(x) : maths_log_base(x, argument(L, 2)));
}

// ---- Random numbers

static uint64_t random_bits(lua_State *L) {
  sandbox *box = sandbox_of(L);
  return random_next(box->frame ? box->frame->def->random : &box->load_random);
}

// From 0 to `most`, each as likely as any other.
static uint64_t random_up_to(lua_State *L, uint64_t most) {
  uint64_t mask = most, bits;
  for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
  do bits = random_bits(L) & mask;
  while (bits > most);
  return bits;
}

static int math_random(lua_State *L) {
  library_charge_arguments(L, 1);
  int count = lua_gettop(L);
  if (count == 0) return result(L, (double)(random_bits(L) >> 11) * 0x1p-53);
  if (count > 2) return luaL_error(L, "wrong number of arguments");
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
  if (count == 1 && high == 0) {
    low = LUA_MININTEGER;
    high = LUA_MAXINTEGER;
  }
  luaL_argcheck(L, low <= high, count, "interval is empty");
  lua_pushinteger(L, (lua_Integer)((uint64_t)low + random_up_to(L, (uint64_t)high - (uint64_t)low)));
  return 1;
}

static int math_randomseed(lua_State *L) {
  return sandbox_error(L, "rules cannot call math.randomseed: the host seeds the world, and each character has its "
                          "own sequence");
}

void library_replace_math(lua_State *L) {
  static const luaL_Reg functions[] = {{"acos", math_acos},
                                       {"asin", math_asin},
                                       {"atan", math_atan},
                                       {"cos", math_cos},
                                       {"exp", math_exp},
                                       {"log", math_log},
                                       {"random", math_random},
                                       {"randomseed", math_randomseed},
                                       {"sin", math_sin},
                                       {"tan", math_tan},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  // Some builds of Lua keep these from 5.2.
  static const char *const old[] = {"atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh", NULL};
  library_remove(L, old);
}
