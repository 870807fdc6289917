// The table functions that loop in C. Each asks for the length once and pays for every element, whatever `__len` says.
#include "sandbox/library/library.h"

#define ELEMENT_WORK 3

static lua_Integer list_length(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_Integer length = luaL_len(L, 1);
  luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, 1, "length out of range");
  return length;
}

// Charges for the elements from `first` to `last`, and returns their number.
static int afford_range(lua_State *L, lua_Integer first, lua_Integer last) {
  if (last < first) return 0;
  lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
  int count = span < SANDBOX_LOAD_WORK ? (int)span + 1 : SANDBOX_LOAD_WORK;
  sandbox_charge(L, (int64_t)count * ELEMENT_WORK);
  return count;
}

// From the table at index 1 to the one at `target`, in whichever direction is safe when they are the same.
static void copy_range(lua_State *L, lua_Integer first, lua_Integer last, int target, lua_Integer to) {
  int count = afford_range(L, first, last);
  luaL_argcheck(L, count == 0 || to <= LUA_MAXINTEGER - (count - 1), 4, "destination wrap around");
  bool backward = to > first && to <= last;
  for (int i = 0; i < count; i++) {
    int offset = backward ? count - 1 - i : i;
    lua_geti(L, 1, first + offset);
    lua_seti(L, target, to + offset);
  }
}

static int table_insert(lua_State *L) {
  lua_Integer length = list_length(L), place = length + 1;
  if (lua_gettop(L) == 3) {
    place = luaL_checkinteger(L, 2);
    luaL_argcheck(L, place >= 1 && place <= length + 1, 2, "position out of bounds");
    if (place <= length) copy_range(L, place, length, 1, place + 1);
  } else if (lua_gettop(L) != 2) {
    return luaL_error(L, "wrong number of arguments to 'insert'");
  }
  lua_seti(L, 1, place);
  return 0;
}

static int table_remove(lua_State *L) {
  lua_Integer length = list_length(L), place = luaL_optinteger(L, 2, length);
  luaL_argcheck(L, place == length || (place >= 1 && place <= length + 1), 2, "position out of bounds");
  lua_geti(L, 1, place);
  if (place < length) copy_range(L, place + 1, length, 1, place);
  lua_pushnil(L);
  lua_seti(L, 1, place < length ? length : place);
  return 1;
}

static int table_move(lua_State *L) {
  int target = lua_isnoneornil(L, 5) ? 1 : 5;
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, target, LUA_TTABLE);
  lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
  copy_range(L, first, last, target, luaL_checkinteger(L, 4));
  lua_pushvalue(L, target);
  return 1;
}

static int table_unpack(lua_State *L) {
  lua_Integer first = luaL_optinteger(L, 2, 1);
  int count = afford_range(L, first, lua_isnoneornil(L, 3) ? luaL_len(L, 1) : luaL_checkinteger(L, 3));
  if (!lua_checkstack(L, count)) return luaL_error(L, "too many results to unpack");
  for (int i = 0; i < count; i++) lua_geti(L, 1, first + i);
  return count;
}

static int table_concat(lua_State *L) {
  lua_Integer length = list_length(L), first = luaL_optinteger(L, 3, 1);
  size_t gap_length;
  const char *gap = luaL_optlstring(L, 2, "", &gap_length);
  int count = afford_range(L, first, luaL_optinteger(L, 4, length));
  luaL_Buffer joined;
  luaL_buffinit(L, &joined);
  for (int i = 0; i < count; i++) {
    if (i > 0) luaL_addlstring(&joined, gap, gap_length);
    int type = lua_geti(L, 1, first + i);
    if (!lua_isstring(L, -1))
      return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'", luaL_typename(L, -1), first + i);
    int64_t work = type == LUA_TSTRING ? (int64_t)lua_rawlen(L, -1) / SANDBOX_BYTES_FOR_WORK : LIBRARY_NUMBER_TEXT_WORK;
    sandbox_charge(L, work + (int64_t)gap_length / SANDBOX_BYTES_FOR_WORK);
    luaL_addvalue(&joined);
  }
  luaL_pushresult(&joined);
  return 1;
}

void library_replace_table(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"concat", table_concat}, {"insert", table_insert}, {"move", table_move}, {"remove", table_remove},
      {"sort", library_sort},   {"unpack", table_unpack}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
