// Carries plain data into and out of the Lua that maps a level's nodes.
#include "script/mapping.h"

#include <math.h>
#include <string.h>

#include "script/loader.h"

// A longer list of numbers stays packed, behind a read-only view.
#define LONGEST_PLAIN_LIST 16
#define VIEW_KIND "numbers"

#define DEEPEST 200

// Calls share an arena, which is emptied once it has taken this many values.
#define MOST_HELD 4096

// A digest has to fit in a double.
#define DIGEST_SHIFT 12

struct mapping {
  loader load;
  const mapping_call *calls;
  void *user;
  const lope_data *given;
  data_writer scratch, *result;
  size_t held;
  lope_error *error;
  lope_status failure; // of the last call
  bool has_fault;      // `host.fail` has set the error
};

// ---- Into Lua

static void push_number(lua_State *L, double number) {
  if (number == floor(number) && fabs(number) <= INT32_MAX)
    lua_pushinteger(L, (lua_Integer)number);
  else
    lua_pushnumber(L, number);
}

static size_t view_length(lua_State *L, int index) { return lua_rawlen(L, index) / sizeof(double); }

static int view_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)view_length(L, 1));
  return 1;
}

static int view_item(lua_State *L) {
  lua_Integer place = lua_tointeger(L, 2);
  if (place < 1 || (size_t)place > view_length(L, 1)) return 0;
  push_number(L, ((const double *)lua_touserdata(L, 1))[place - 1]);
  return 1;
}

static void push_data(lua_State *L, const lope_data *data) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  sandbox_renew(L);
  bool keyed = data->type == LOPE_DATA_TABLE, plain = data->type == LOPE_DATA_NUMBERS;
  if (plain && data->count > LONGEST_PLAIN_LIST) {
    memcpy(lua_newuserdatauv(L, data->count * sizeof(double), 0), data->numbers, data->count * sizeof(double));
    luaL_setmetatable(L, VIEW_KIND);
  } else if (data->type == LOPE_DATA_BOOLEAN) {
    lua_pushboolean(L, data->boolean);
  } else if (data->type == LOPE_DATA_NUMBER) {
    push_number(L, data->number);
  } else if (data->type == LOPE_DATA_STRING || data->type == LOPE_DATA_BYTES) {
    lua_pushlstring(L, data->string, data->type == LOPE_DATA_BYTES ? data->count : strlen(data->string));
  } else {
    lua_createtable(L, keyed ? 0 : (int)data->count, keyed ? (int)data->count : 0);
    for (size_t i = 0; i < data->count; i++) {
      keyed ? (void)lua_pushstring(L, data->items[i].key) : lua_pushinteger(L, (lua_Integer)i + 1);
      plain ? push_number(L, data->numbers[i]) : push_data(L, &data->items[i]);
      lua_rawset(L, -3);
    }
  }
}

static int push_answer(lua_State *L) {
  push_data(L, *(const lope_data **)lua_touserdata(L, 1));
  return 1;
}

// It is protected, since the caller may have a file's nodes to free.
lope_status mapping_answer(void *run, const lope_data *answer, lope_error *error) {
  lua_State *L = sandbox_lua(((mapping *)run)->load.script->box);
  lua_pushcfunction(L, push_answer);
  lua_pushlightuserdata(L, (void *)&answer);
  return lua_pcall(L, 1, 1, 0) == LUA_OK ? LOPE_OK : error_no_memory(error);
}

// ---- Out of Lua. These take the value on top. Only the result outlasts its strings and views, and so copies them.

static bool put_numbers(lua_State *L, data_writer *out, const char *key, size_t count) {
  for (size_t i = 1; i <= count; i++) {
    int type = lua_rawgeti(L, -1, (lua_Integer)i);
    lua_pop(L, 1);
    if (type != LUA_TNUMBER) return false;
  }
  double *numbers = data_put_numbers(out, key, NULL, count);
  for (size_t i = 0; numbers && i < count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    numbers[i] = lua_tonumber(L, -1);
  }
  return true;
}

static void put_value(lua_State *L, mapping *run, data_writer *out, const char *key, int depth);

static const char *string_at(lua_State *L, const mapping *run, data_writer *out, int index, size_t *length) {
  const char *string = lua_tolstring(L, index, length);
  return out == run->result ? data_keep(out, string, *length) : string;
}

static void put_table(lua_State *L, mapping *run, data_writer *out, const char *key, int depth) {
  size_t count = lua_rawlen(L, -1), length;
  if (depth > DEEPEST) sandbox_error(L, "a table holds itself");
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  run->held += count;
  if (count > 0 && put_numbers(L, out, key, count)) return;
  data_open(out, key, count > 0 ? LOPE_DATA_LIST : LOPE_DATA_TABLE);
  for (size_t i = 1; i <= count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, (lua_Integer)i);
    put_value(L, run, out, NULL, depth + 1);
  }
  if (count == 0)
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
      if (lua_type(L, -2) == LUA_TSTRING) put_value(L, run, out, string_at(L, run, out, -2, &length), depth + 1);
  data_close(out);
}

// A string with a zero in it is bytes. Either kind has its `count`.
static void put_value(lua_State *L, mapping *run, data_writer *out, const char *key, int depth) {
  const double *view = luaL_testudata(L, -1, VIEW_KIND);
  int type = lua_type(L, -1);
  run->held++;
  if (view && out == run->result) {
    data_put_numbers(out, key, view, view_length(L, -1));
  } else if (view) {
    data_put(out, (lope_data){LOPE_DATA_NUMBERS, key, view_length(L, -1), .numbers = view});
  } else if (type == LUA_TSTRING) {
    size_t length;
    const char *string = string_at(L, run, out, -1, &length);
    data_put(out,
             (lope_data){strlen(string) < length ? LOPE_DATA_BYTES : LOPE_DATA_STRING, key, length, .string = string});
  } else if (type == LUA_TNUMBER) {
    data_put_number(out, key, lua_tonumber(L, -1));
  } else if (type == LUA_TTABLE) {
    put_table(L, run, out, key, depth);
  } else {
    data_put_boolean(out, key, lua_toboolean(L, -1));
  }
}

static const lope_data *take_argument(lua_State *L, mapping *run) {
  if (run->held > MOST_HELD) {
    data_free(&run->scratch);
    run->held = 0;
  }
  run->scratch.count = run->scratch.open = 0;
  lua_settop(L, 1);
  put_value(L, run, &run->scratch, NULL, 0);
  if (run->scratch.failed) loader_no_memory(L, &run->load);
  return data_finish(&run->scratch);
}

void *mapping_room(mapping *run, size_t count, size_t size) {
  run->held += count;
  return memory_arena_new(&run->scratch.arena, count, size);
}

// ---- lope.scene.host

static int host_call(lua_State *L) {
  mapping *run = lua_touserdata(L, lua_upvalueindex(1));
  const mapping_call *call = &run->calls[lua_tointeger(L, lua_upvalueindex(2))];
  lope_status status = call->make(run->user, take_argument(L, run), run);
  if (status == LOPE_OUT_OF_MEMORY) return loader_no_memory(L, &run->load);
  run->failure = status;
  if (!status) return lua_gettop(L) - 1;
  lua_pushnil(L);
  lua_pushstring(L, run->error->message);
  return 2;
}

static int host_digest(lua_State *L) {
  uint64_t digest = data_digest(take_argument(L, lua_touserdata(L, lua_upvalueindex(1))));
  lua_pushinteger(L, (lua_Integer)(digest >> DIGEST_SHIFT));
  return 1;
}

// The fault is the level's, so its message names no line of Lua.
static int host_fail(lua_State *L) {
  mapping *run = lua_touserdata(L, lua_upvalueindex(1));
  bool is_kept = run->failure == LOPE_OVER_LIMIT || run->failure == LOPE_UNSUPPORTED;
  error_set(run->error, is_kept ? run->failure : LOPE_BAD_FILE, "%s", luaL_checkstring(L, 1));
  run->has_fault = true;
  return lua_error(L);
}

static int host_refresh(lua_State *L) {
  sandbox_renew(L);
  return 0;
}

static void provide_host(lua_State *L, mapping *run) {
  static const luaL_Reg own[] = {{"digest", host_digest}, {"fail", host_fail}, {"refresh", host_refresh}, {NULL, NULL}};
  lua_newtable(L);
  lua_pushlightuserdata(L, run);
  luaL_setfuncs(L, own, 1);
  for (int i = 0; run->calls[i].name; i++) {
    lua_pushlightuserdata(L, run);
    lua_pushinteger(L, i);
    lua_pushcclosure(L, host_call, 2);
    lua_setfield(L, -2, run->calls[i].name);
  }
  modules_provide(L, "lope.scene.host");
}

static int start(lua_State *L) {
  static const luaL_Reg view[] = {{"__index", view_item}, {"__len", view_count}, {"__metatable", NULL}, {NULL, NULL}};
  mapping *run = lua_touserdata(L, 1);
  luaL_newmetatable(L, VIEW_KIND);
  luaL_setfuncs(L, view, 0);
  provide_host(L, run);
  modules_require(L, "lope.scene.load");
  push_data(L, run->given);
  lua_call(L, 1, 1);
  put_value(L, run, run->result, NULL, 0);
  return 0;
}

lope_status mapping_run(const script_def *def, const mapping_call *calls, void *user, const lope_data *given,
                        data_writer *result, lope_error *error) {
  mapping run = {{.def = def}, calls, user, given, {.arena.memory = def->memory}, result, .error = error};
  lope_error raised;
  lope_status status = loader_open(&run.load, &raised);
  if (!status) status = sandbox_run(run.load.script->box, start, &run, &raised);
  loader_close(&run.load);
  script_destroy(run.load.script);
  data_free(&run.scratch);
  if (run.load.out_of_memory || result->failed) return error_no_memory(error);
  if (status && !run.has_fault) error_set(error, status, "%s: %s", def->name, raised.message);
  return status ? error->status : LOPE_OK;
}
