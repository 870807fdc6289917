// Making, stepping, reloading and destroying a world.
#include "bind/bind.h"

#include <math.h>

// About what an empty world takes, its rules' Lua included.
#define WORLD_KILOBYTES 512

typedef struct world_options {
  lope_world_def def;
  int tick_rate; // a stack index
} world_options;

static void to_seed(lua_State *L, int index, const char *what, void *field) {
#if LUA_VERSION_NUM >= 503
  if (lua_isinteger(L, index)) {
    *(uint64_t *)field = (uint64_t)lua_tointeger(L, index);
    return;
  }
#endif
  double number = bind_number(L, index, what);
  if (number != floor(number) || fabs(number) >= 0x1p63)
    bind_raise(L, "\"%s\" must be a whole number (got %.14g)", what, number);
  *(uint64_t *)field = (uint64_t)(int64_t)number;
}

// The collector sees a small userdata, so without this a host that drops worlds would pile up their cores.
static void tell_collector(lua_State *L) {
  if (lua_gc(L, LUA_GCISRUNNING, 0) == 1) lua_gc(L, LUA_GCSTEP, WORLD_KILOBYTES);
}

int bind_new_world(lua_State *L) {
  static const bind_option fields[] = {
      {"rules", bind_to_string, offsetof(world_options, def.rules)},
      BIND_OPTION(world_options, tick_rate, index),
      {"watch", bind_to_boolean, offsetof(world_options, def.watch)},
      {"interpolate", bind_to_boolean, offsetof(world_options, def.interpolate)},
      {"seed", to_seed, offsetof(world_options, def.seed)},
      {"threads", bind_to_count, offsetof(world_options, def.threads)},
      {"read", bind_to_reader, offsetof(world_options, def.reader)},
      {0},
  };
  tell_collector(L);
  lua_settop(L, 1);
  bind_world *world = bind_insert_world(L);
  world_options options = {0};
  lope_world_def_init(&options.def, sizeof options.def);
  bind_options(L, 2, fields, &options);
  if (options.tick_rate) {
    if (lua_type(L, options.tick_rate) != LUA_TNUMBER) bind_wrong_type(L, options.tick_rate, "tick_rate", "a number");
    double rate = lua_tonumber(L, options.tick_rate);
    if (!(rate >= 0 && rate <= UINT32_MAX && rate == floor(rate)))
      return bind_failure(L, lua_pushfstring(L, "tick_rate must be a whole number from 10 to 250 (got %f)", rate));
    options.def.tick_rate = (uint32_t)rate;
  }
  lope_error error;
  lope_status status = lope_world_create(&options.def, &world->core, &error);
  world->destroyed = status || world->failed;
  bind_settle(L, world);
  if (status) return bind_failure(L, error.message);
  lua_settop(L, 1);
  return 1;
}

int bind_world_destroy(lua_State *L) {
  bind_world *world = bind_self(L)->world;
  world->destroyed = true;
  bind_settle(L, world);
  return 0;
}

static int world_collect(lua_State *L) {
  bind_self(L)->world->pinned = false; // Lua can run out of memory between a pin and its release
  return bind_world_destroy(L);
}

static int world_to_string(lua_State *L) {
  const bind_world *world = bind_self(L)->world;
  lua_pushfstring(L, BIND_WORLD ": %p%s", (const void *)world, world->destroyed ? " (destroyed)" : "");
  return 1;
}

int bind_world_tick(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)lope_world_tick(bind_core(L)));
  return 1;
}

int bind_world_tick_rate(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)lope_world_tick_rate(bind_core(L)));
  return 1;
}

void bind_open_world(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__gc", world_collect}, {"__close", bind_world_destroy}, {"__tostring", world_to_string}, {0}};
  bind_methods(L, BIND_WORLD, metamethods);
}
