// The string functions whose work is not that of reading their arguments, or whose result could show an address.
#include <string.h>

#include "sandbox/library/library.h"

// Each function here has Lua's own, unwrapped, as its upvalue.
static int call_original(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(1))(L); }

// For those that read only a part of their subject. The allocator charges for a string that they make.
static int string_part(lua_State *L) {
  library_charge_arguments(L, 2);
  int results = call_original(L);
  sandbox_charge(L, results);
  return results;
}

static int string_rep(lua_State *L) {
  size_t length, gap_length;
  luaL_checklstring(L, 1, &length);
  luaL_optlstring(L, 3, "", &gap_length);
  lua_Integer copies = luaL_checkinteger(L, 2);
  if (copies <= 0 || length + gap_length == 0) {
    lua_pushliteral(L, "");
    return 1;
  }
  double work = (double)copies * (double)(length + gap_length + 1) / SANDBOX_BYTES_FOR_WORK;
  sandbox_charge(L, work < SANDBOX_LOAD_WORK ? (int64_t)work : INT64_MAX);
  return call_original(L);
}

static void prepare_conversion(lua_State *L, char conversion, int index) {
  if (conversion == 'p') sandbox_error(L, "rules cannot format with %%p: an address differs from one game to the next");
  if (index > lua_gettop(L)) return;
  sandbox_charge(L, LIBRARY_NUMBER_TEXT_WORK);
  if (conversion != 's') return;
  library_push_text(L, index, NULL);
  lua_replace(L, index);
}

static int string_format(lua_State *L) {
  size_t length;
  const char *at = luaL_checklstring(L, 1, &length), *end = at + length;
  for (int index = 2; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
    at += 1 + strspn(at + 1, "-+ #0123456789.");
    if (*at != '%') prepare_conversion(L, *at, index++);
    if (at == end) break;
  }
  library_charge_arguments(L, 1);
  return call_original(L);
}

void library_replace_string(lua_State *L) {
  static const luaL_Reg wrappers[] = {{"byte", string_part}, {"format", string_format}, {"len", string_part},
                                      {"rep", string_rep},   {"sub", string_part},      {NULL, NULL}};
  for (const luaL_Reg *wrapper = wrappers; wrapper->name; wrapper++) {
    lua_getfield(L, -1, wrapper->name);
    lua_getupvalue(L, -1, 1);
    lua_pushcclosure(L, wrapper->func, 1);
    lua_setfield(L, -3, wrapper->name);
    lua_pop(L, 1);
  }
  static const luaL_Reg patterns[] = {{"find", library_find},
                                      {"gmatch", library_gmatch},
                                      {"gsub", library_gsub},
                                      {"match", library_match},
                                      {NULL, NULL}};
  luaL_setfuncs(L, patterns, 0);
  // Bytecode, and layouts that follow the machine.
  static const char *const binary[] = {"dump", "pack", "packsize", "unpack", NULL};
  library_remove(L, binary);
}
