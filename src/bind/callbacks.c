// Calls from the core back into the host's Lua. No error may unwind the core's frames, so each waits until it returns.
#include "bind/bind.h"

typedef struct guarded_call {
  lua_CFunction body;
  void *data;
} guarded_call;

static int run_guarded_call(lua_State *L) {
  const guarded_call *call = lua_touserdata(L, 2);
  lua_settop(L, 1);
  lua_pushlightuserdata(L, call->data);
  return call->body(L);
}

// Made ahead of time, because under Lua 5.1 even pushing a C function can raise.
void bind_push_guard(lua_State *L) {
  lua_pushliteral(L, "lope");
  lua_pushcclosure(L, run_guarded_call, 1);
}

bool bind_guarded(bind_world *world, lua_CFunction body, void *data) {
  if (world->failed || world->destroyed) return false;
  lua_State *L = world->caller;
  guarded_call call = {body, data};
  bind_push_slot(L, BIND_SLOT_GUARD);
  lua_pushvalue(L, 1);
  lua_pushlightuserdata(L, &call);
  world->callbacks++;
  world->failed = lua_pcall(L, 2, 0, 0) != 0;
  world->callbacks--;
  world->caller = L; // the callback may have used the world from another coroutine
  if (world->failed) bind_set_slot(L, BIND_SLOT_ERROR);
  return !world->failed && !world->destroyed;
}

bool bind_keep_callback(lua_State *L, int index, const char *what, bind_slot slot) {
  bool given = index && !lua_isnoneornil(L, index);
  if (given && !lua_isfunction(L, index)) bind_wrong_type(L, index, what, "a function or nil");
  if (given)
    lua_pushvalue(L, index);
  else
    lua_pushboolean(L, false);
  bind_set_slot(L, slot);
  return given;
}

static int call_before_tick(lua_State *L) {
  const uint64_t *tick = lua_touserdata(L, 2);
  bind_push_slot(L, BIND_SLOT_BEFORE_TICK);
  lua_pushinteger(L, (lua_Integer)*tick);
  lua_call(L, 1, 0);
  return 0;
}

static bool on_before_tick(void *world, lope_world *core, uint64_t tick) {
  (void)core;
  return bind_guarded(world, call_before_tick, &tick);
}

int bind_world_before_tick(lua_State *L) {
  lope_world *core = bind_core(L);
  bool given = bind_keep_callback(L, 2, "callback", BIND_SLOT_BEFORE_TICK);
  lope_world_before_tick(core, given ? on_before_tick : NULL, bind_self(L)->world);
  return 0;
}

typedef struct progress_call {
  double done;
  bool goes_on;
} progress_call;

static int call_progress(lua_State *L) {
  progress_call *call = lua_touserdata(L, 2);
  bind_push_slot(L, BIND_SLOT_PROGRESS);
  if (!lua_toboolean(L, -1)) return 0;
  lua_pushnumber(L, call->done);
  lua_call(L, 1, 1);
  call->goes_on = lua_isnil(L, -1) || lua_toboolean(L, -1);
  return 0;
}

bool bind_on_progress(void *world, double done) {
  progress_call call = {done, true};
  return bind_guarded(world, call_progress, &call) && call.goes_on;
}

bool bind_on_unstoppable_progress(void *world, double done) {
  return bind_guarded(world, call_progress, &(progress_call){done, true});
}

typedef struct file_request {
  const char *path, *bytes;
  size_t size;
} file_request;

static int call_read(lua_State *L) {
  file_request *request = lua_touserdata(L, 2);
  bind_push_slot(L, BIND_SLOT_READ);
  lua_pushstring(L, request->path);
  lua_call(L, 1, 1);
  if (!lua_toboolean(L, -1)) return 0;
  if (lua_type(L, -1) != LUA_TSTRING)
    bind_raise(L, "\"read\" must return a string or nil (got %s for %s)", luaL_typename(L, -1), request->path);
  request->bytes = lua_tolstring(L, -1, &request->size);
  bind_set_slot(L, BIND_SLOT_READ_BYTES);
  return 0;
}

static const void *on_read(void *world, const char *path, size_t *size) {
  file_request request = {.path = path};
  if (!bind_guarded(world, call_read, &request)) return NULL;
  *size = request.size;
  return request.bytes;
}

void bind_drop_read_bytes(lua_State *L) {
  if (bind_self(L)->world->callbacks) return;
  lua_pushboolean(L, false);
  bind_set_slot(L, BIND_SLOT_READ_BYTES);
}

lope_reader bind_reader_of(lua_State *L, bind_world *world) {
  bind_push_slot(L, BIND_SLOT_READ);
  bool given = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return given ? (lope_reader){on_read, world} : (lope_reader){0};
}

void bind_to_reader(lua_State *L, int index, const char *what, void *field) {
  if (!lua_isfunction(L, index)) bind_wrong_type(L, index, what, "a function");
  lua_pushvalue(L, index);
  bind_set_slot(L, BIND_SLOT_READ);
  *(lope_reader *)field = (lope_reader){on_read, lua_touserdata(L, 1)};
}
