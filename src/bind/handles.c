// The userdata behind worlds and handles, and what becomes of the core's statuses.
#include "bind/bind.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_BETWEEN_SWEEPS 256

void bind_push_slot(lua_State *L, bind_slot slot) {
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, (int)slot);
  lua_remove(L, -2);
}

void bind_set_slot(lua_State *L, bind_slot slot) {
  lua_getuservalue(L, 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, (int)slot);
  lua_pop(L, 1);
}

bind_world *bind_insert_world(lua_State *L) {
  bind_world *world = lua_newuserdata(L, sizeof *world);
  *world = (bind_world){.handle.world = world, .caller = L};
  lua_insert(L, 1);
  luaL_getmetatable(L, BIND_WORLD);
  lua_setmetatable(L, 1);
  lua_createtable(L, BIND_SLOT_END, 0);
  for (int slot = 1; slot < BIND_SLOT_END; slot++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, slot);
  }
  lua_setuservalue(L, 1);
  lua_pushvalue(L, 1);
  bind_set_slot(L, BIND_SLOT_WORLD);
  lua_newtable(L);
  bind_set_slot(L, BIND_SLOT_LIVE_HANDLES);
  lua_newtable(L);
  bind_set_slot(L, BIND_SLOT_BUTTONS);
  bind_push_guard(L);
  bind_set_slot(L, BIND_SLOT_GUARD);
  return world;
}

// For use once `self` has been checked.
static bind_world *world_of_self(lua_State *L) { return ((bind_handle *)lua_touserdata(L, 1))->world; }

bind_handle *bind_self(lua_State *L) {
  if (lua_type(L, 1) == LUA_TUSERDATA && lua_getmetatable(L, 1)) {
    bool matches = lua_rawequal(L, -1, lua_upvalueindex(2));
    lua_pop(L, 1);
    if (matches) return lua_touserdata(L, 1);
  }
  lua_getfield(L, lua_upvalueindex(2), "__name");
  bind_raise(L, "must be called on a %s, with a colon", lua_tostring(L, -1) + strlen(BIND_PREFIX));
}

lope_world *bind_core(lua_State *L) {
  bind_world *world = bind_self(L)->world;
  if (world->destroyed) bind_raise(L, "the world was destroyed");
  world->caller = L;
  return world->core;
}

bind_handle *bind_test_handle(lua_State *L, int index, const char *kind) {
  if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
  luaL_getmetatable(L, kind);
  bool matches = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return matches ? lua_touserdata(L, index) : NULL;
}

uint32_t bind_check_handle(lua_State *L, int index, const char *what, const char *kind) {
  const bind_handle *handle = bind_test_handle(L, index, kind);
  if (!handle) bind_wrong_type(L, index, what, kind);
  if (handle->world != bind_self(L)->world) bind_raise(L, "\"%s\" belongs to another world", what);
  return handle->id;
}

// Weak, so that a removed handle stays the same value for just as long as anything could compare it.
static void push_handles_by_id(lua_State *L, int shared, const char *kind) {
  lua_getfield(L, shared, kind);
  if (!lua_isnil(L, -1)) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  bind_set_string(L, "__mode", "v");
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_setfield(L, shared, kind);
}

void bind_push_handle(lua_State *L, const char *kind, uint32_t id) {
  if (!id) {
    lua_pushnil(L);
    return;
  }
  lua_getuservalue(L, 1);
  int shared = lua_gettop(L), by_id = shared + 1;
  push_handles_by_id(L, shared, kind);
  lua_pushnumber(L, id);
  lua_rawget(L, by_id);
  if (lua_isnil(L, -1)) {
    bind_handle *handle = lua_newuserdata(L, sizeof *handle);
    *handle = (bind_handle){world_of_self(L), id};
    luaL_getmetatable(L, kind);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, shared);
    lua_setuservalue(L, -2);
    lua_pushnumber(L, id);
    lua_pushvalue(L, -2);
    lua_rawset(L, by_id);
  }
  lua_replace(L, shared);
  lua_settop(L, shared);
}

// A thing may go with its parent, or by a rewind. The live handles are on top.
static void sweep_handles(lua_State *L, bind_world *world) {
  world->until_sweep = LEAST_BETWEEN_SWEEPS;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    lope_thing thing;
    lope_thing_info info;
    if (!bind_test_thing(L, lua_gettop(L) - 1, "a handle", &thing) ||
        lope_thing_get(world->core, thing, &info, sizeof info) != LOPE_STALE_HANDLE) {
      world->until_sweep++;
      continue;
    }
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, -5);
  }
}

int bind_added(lua_State *L, const char *kind, uint32_t id) {
  bind_push_handle(L, kind, id);
  bind_push_slot(L, BIND_SLOT_LIVE_HANDLES);
  bind_world *world = world_of_self(L);
  if (world->core && world->until_sweep-- == 0) sweep_handles(L, world);
  lua_pushvalue(L, -2);
  lua_pushboolean(L, true);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  return 1;
}

int bind_removed(lua_State *L, lope_status status) {
  bind_check(L, status);
  bind_push_slot(L, BIND_SLOT_LIVE_HANDLES);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  lua_rawset(L, -3);
  return 0;
}

void bind_settle(lua_State *L, bind_world *world) {
  if (world->destroyed && !world->callbacks && !world->pinned) {
    lope_world_destroy(world->core);
    world->core = NULL;
  }
  if (!world->failed) return;
  world->failed = false;
  bind_push_slot(L, BIND_SLOT_ERROR);
  lua_pushboolean(L, false);
  bind_set_slot(L, BIND_SLOT_ERROR);
  lua_error(L);
}

lope_world *bind_pin(lua_State *L) {
  lope_world *core = bind_core(L);
  world_of_self(L)->pinned = true;
  return core;
}

int bind_unpin(lua_State *L, int results) {
  world_of_self(L)->pinned = false;
  bind_settle(L, world_of_self(L));
  return results;
}

// A copy, as settling may free the world that holds the message.
static lope_error settle_failure(lua_State *L) {
  bind_world *world = world_of_self(L);
  lope_error error = *lope_world_error(world->core);
  bind_unpin(L, 0);
  return error;
}

int bind_check(lua_State *L, lope_status status) {
  if (status) bind_raise(L, "%s", settle_failure(L).message);
  bind_settle(L, world_of_self(L));
  return 0;
}

bool bind_failed(lua_State *L, lope_status status) {
  bool mistaken =
      status == LOPE_BAD_ARGUMENT || status == LOPE_STALE_HANDLE || status == LOPE_UNKNOWN_NAME || status == LOPE_BUSY;
  if (!status || mistaken) return bind_check(L, status);
  bind_failure(L, settle_failure(L).message);
  return true;
}

int bind_outcome(lua_State *L, lope_status status) {
  if (bind_failed(L, status)) return 2;
  lua_pushboolean(L, true);
  return 1;
}

int bind_verdict(lua_State *L, lope_status status) {
  if (status != LOPE_REFUSED) bind_check(L, status);
  lua_pushboolean(L, !status);
  if (!status) return 1;
  lua_pushstring(L, settle_failure(L).message);
  return 2;
}

int bind_failure(lua_State *L, const char *message) {
  lua_pushnil(L);
  lua_pushstring(L, message);
  return 2;
}

void bind_raise(lua_State *L, const char *format, ...) {
  lope_error error;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error.message, sizeof error.message, format, arguments);
  va_end(arguments);
  luaL_error(L, "%s: %s", lua_tostring(L, lua_upvalueindex(1)), error.message);
  abort(); // never reached, but luaL_error is not declared so; and an empty loop here hangs wine's unwinder
}
