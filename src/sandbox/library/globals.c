// Assembles the globals of a pack, and freezes them once it has loaded.
#include "sandbox/library/library.h"

#include <lualib.h>
#include <string.h>

#define CALL_WORK 4

// These read as nil, so that a pack can test for them. Any other missing global is taken for a typo.
static const char *const withheld[] = {"collectgarbage", "coroutine",  "debug", "dofile",  "io",     "jit",  "load",
                                       "loadfile",       "loadstring", "os",    "package", "unpack", "warn", NULL};

static const struct {
  const char *name;
  lua_CFunction open;
  void (*replace)(lua_State *L);
} libraries[] = {{"math", luaopen_math, library_replace_math},
                 {"string", luaopen_string, library_replace_string},
                 {"table", luaopen_table, library_replace_table},
                 {"utf8", luaopen_utf8, NULL}};

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// ---- Charging for Lua's own functions

void library_charge_arguments(lua_State *L, int first) {
  int count = lua_gettop(L);
  int64_t work = CALL_WORK + count;
  for (int i = first; i <= count; i++)
    if (lua_type(L, i) == LUA_TSTRING) work += (int64_t)lua_rawlen(L, i) / SANDBOX_BYTES_FOR_WORK;
  sandbox_spend(sandbox_of(L), work);
}

static int call_charged(lua_State *L) {
  library_charge_arguments(L, 1);
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// Every function in the table on top, including any that a later Lua adds.
static void charge_functions(lua_State *L) {
  for (lua_pushnil(L); lua_next(L, -2);) {
    if (lua_iscfunction(L, -1)) lua_pushcclosure(L, call_charged, 1);
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, -4);
  }
}

// ---- Missing names

void library_remove(lua_State *L, const char *const *fields) {
  for (; *fields; fields++) {
    lua_pushnil(L);
    lua_setfield(L, -2, *fields);
  }
}

int library_unknown_key(lua_State *L, const char *kind, int known) {
  const char *name = library_push_text(L, 2, NULL);
  int count = library_push_keys(L, known), kept = 0;
  const char **list = lua_newuserdatauv(L, (size_t)count * sizeof *list, 0);
  for (int i = 1; i <= count; i++) {
    if (lua_rawgeti(L, -2, i) == LUA_TSTRING) list[kept++] = lua_tostring(L, -1);
    lua_pop(L, 1);
  }
  return sandbox_unknown(L, kind, (names){list, kept}, name);
}

static int read_missing_global(lua_State *L) {
  const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  if (names_find((names){withheld, COUNT(withheld) - 1}, name) != NAMES_NONE) return 0;
  if (strcmp(name, "rules") == 0)
    return sandbox_error(L, "unknown global \"rules\" (start the file with: local rules = require \"lope.rules\")");
  return library_unknown_key(L, "global", 1);
}

static void hide_metatable(lua_State *L, const char *shown) {
  lua_pushstring(L, shown);
  lua_setfield(L, -2, "__metatable");
}

void library_new_metatable(lua_State *L, const char *name) {
  lua_newtable(L);
  hide_metatable(L, name);
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__name");
}

static void open_globals(lua_State *L) {
  luaopen_base(L);
  library_remove(L, withheld);
  charge_functions(L);
  library_replace_base(L);
  lua_newtable(L);
  lua_pushcfunction(L, read_missing_global);
  lua_setfield(L, -2, "__index");
  hide_metatable(L, "globals");
  lua_setmetatable(L, -2);
}

void library_open(lua_State *L) {
  int top = lua_gettop(L);
  open_globals(L);
  for (int i = 0; i < COUNT(libraries); i++) {
    lua_pushcfunction(L, libraries[i].open);
    lua_call(L, 0, 1);
    charge_functions(L);
    if (libraries[i].replace) libraries[i].replace(L);
    lua_setfield(L, -2, libraries[i].name);
  }
  // Arithmetic on a string reads all of it.
  lua_pushliteral(L, "");
  lua_getmetatable(L, -1);
  charge_functions(L);
  hide_metatable(L, "string");
  lua_settop(L, top);
}

// ---- Freezing: Lua only asks a metatable about a missing field, so a frozen table's fields move to another.

static int refuse_write(lua_State *L) {
  const char *table = lua_tostring(L, lua_upvalueindex(1)), *key = library_push_text(L, 2, NULL);
  if (strcmp(table, LUA_GNAME) != 0)
    return sandbox_error(L, "cannot write %s.%.200s: it is read-only once the pack has loaded", table, key);
  return sandbox_error(L, "cannot write the global \"%.200s\" %s", key, sandbox_of(L)->global_advice);
}

bool library_thaw(lua_State *L, int index) {
  if (luaL_getmetafield(L, index, "__newindex") == LUA_TNIL) return false;
  bool frozen = lua_tocfunction(L, -1) == refuse_write;
  lua_pop(L, 1);
  if (!frozen) return false;
  luaL_getmetafield(L, index, "__index");
  lua_replace(L, index);
  return true;
}

void sandbox_freeze_table(lua_State *L, int index, const char *name) {
  lua_pushvalue(L, index);
  int table = lua_gettop(L), fields = table + 1;
  if (!lua_istable(L, table) || library_thaw(L, table)) {
    lua_pop(L, 1);
    return;
  }
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, table);) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, fields);
    lua_pushvalue(L, -1);
    lua_pushnil(L);
    lua_rawset(L, table);
  }
  if (lua_getmetatable(L, table)) lua_setmetatable(L, fields);
  lua_newtable(L);
  lua_insert(L, -2);
  lua_setfield(L, -2, "__index");
  lua_pushstring(L, name);
  lua_pushcclosure(L, refuse_write, 1);
  lua_setfield(L, -2, "__newindex");
  hide_metatable(L, "frozen");
  lua_setmetatable(L, table);
  lua_pop(L, 1);
}

void library_freeze(lua_State *L) {
  lua_pushglobaltable(L);
  for (int i = 0; i < COUNT(libraries); i++) {
    lua_pushstring(L, libraries[i].name);
    lua_rawget(L, -2);
    sandbox_freeze_table(L, -1, libraries[i].name);
    lua_pop(L, 1);
  }
  sandbox_freeze_table(L, -1, LUA_GNAME);
  lua_pop(L, 1);
}
