// The basic functions that could otherwise catch a stop, show an address, write to the console or thaw a table.
#include "sandbox/library/library.h"

#define PROTECTED_CALL_WORK 10
#define CAUGHT_ERROR_WORK 300

const char *library_push_text(lua_State *L, int index, size_t *length) {
  int type = lua_type(L, index);
  bool has_address = type == LUA_TTABLE || type == LUA_TFUNCTION || lua_isuserdata(L, index);
  if (has_address && luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
    lua_pop(L, 1);
    has_address = false;
  }
  if (type == LUA_TNUMBER) sandbox_charge(L, LIBRARY_NUMBER_TEXT_WORK);
  if (!has_address) return luaL_tolstring(L, index, length);
  lua_pushstring(L, lua_typename(L, type));
  return lua_tolstring(L, -1, length);
}

static int base_tostring(lua_State *L) {
  luaL_checkany(L, 1);
  library_push_text(L, 1, NULL);
  return 1;
}

// Whoever has somewhere to show a line replaces it.
static int base_print(lua_State *L) {
  (void)L;
  return 0;
}

// ---- Protected calls

// Calls the function at index 2, and returns as `pcall` does. Index 1 is the message handler, if there is one.
static int call_protected(lua_State *L, bool has_handler) {
  sandbox *box = sandbox_of(L);
  sandbox_spend(box, PROTECTED_CALL_WORK);
  int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, has_handler ? 1 : 0);
  if (box->stopped) return sandbox_stop(L);
  if (status == LUA_ERRMEM) return lua_error(L);
  if (status != LUA_OK) sandbox_spend(box, CAUGHT_ERROR_WORK);
  luaL_checkstack(L, 1, NULL);
  lua_pushboolean(L, status == LUA_OK);
  lua_replace(L, 1);
  return lua_gettop(L);
}

static int base_pcall(lua_State *L) {
  luaL_checkany(L, 1);
  lua_pushnil(L);
  lua_insert(L, 1);
  return call_protected(L, false);
}

// A stop is raised from the hook, where Lua counts no instructions, so the pack's handler must not see it.
static int call_handler(lua_State *L) {
  if (sandbox_of(L)->stopped) return 1;
  sandbox_charge(L, CAUGHT_ERROR_WORK);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, 1, 1);
  return 1;
}

static int base_xpcall(lua_State *L) {
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_pushvalue(L, 2);
  lua_pushcclosure(L, call_handler, 1);
  lua_remove(L, 2);
  lua_insert(L, 1);
  return call_protected(L, true);
}

// ---- Tables

static void refuse_field(lua_State *L, const char *field) {
  lua_pushstring(L, field);
  if (lua_rawget(L, 2) != LUA_TNIL)
    sandbox_error(L, "rules cannot use %s: when the collector runs differs from one game to the next", field);
  lua_pop(L, 1);
}

static int base_setmetatable(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
  sandbox_charge(L, PROTECTED_CALL_WORK);
  if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) return luaL_error(L, "cannot change a protected metatable");
  if (lua_istable(L, 2)) {
    refuse_field(L, "__gc");
    refuse_field(L, "__mode");
  }
  lua_settop(L, 2);
  lua_setmetatable(L, 1);
  return 1;
}

static int base_rawget(lua_State *L) {
  luaL_checkany(L, 2);
  lua_settop(L, 2);
  library_thaw(L, 1);
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_rawget(L, 1);
  return 1;
}

static int base_rawset(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checkany(L, 3);
  lua_settop(L, 3);
  lua_pushvalue(L, 1);
  bool frozen = library_thaw(L, 4);
  lua_pop(L, 1);
  (frozen ? lua_settable : lua_rawset)(L, 1);
  return 1;
}

void library_replace_base(lua_State *L) {
  static const luaL_Reg functions[] = {{"next", library_next},
                                       {"pairs", library_pairs},
                                       {"pcall", base_pcall},
                                       {"print", base_print},
                                       {"rawget", base_rawget},
                                       {"rawset", base_rawset},
                                       {"setmetatable", base_setmetatable},
                                       {"tostring", base_tostring},
                                       {"xpcall", base_xpcall},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
