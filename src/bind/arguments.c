// Reads Lua values as C ones, strictly, with messages that name the argument.
#include "bind/bind.h"

#include <math.h>
#include <string.h>

#define NAME_BYTES 96

static const char *const AXES[] = {"x", "y", "z", "w"};

void bind_wrong_type(lua_State *L, int index, const char *what, const char *wanted) {
  const char *got = lua_isnone(L, index) ? "nothing" : luaL_typename(L, index);
  if (lua_type(L, index) == LUA_TUSERDATA && luaL_getmetafield(L, index, "__name") && lua_isstring(L, -1))
    got = lua_tostring(L, -1);
  bind_raise(L, "\"%s\" must be %s (got %s)", what, wanted, got);
}

double bind_number(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TNUMBER) bind_wrong_type(L, index, what, "a number");
  double number = lua_tonumber(L, index);
  if (!isfinite(number)) bind_raise(L, "\"%s\" must be finite (got %s)", what, isnan(number) ? "NaN" : "infinity");
  return number;
}

double bind_optional_number(lua_State *L, int index, const char *what, double absent) {
  return lua_isnoneornil(L, index) ? absent : bind_number(L, index, what);
}

uint32_t bind_count(lua_State *L, int index, const char *what) {
  double number = bind_number(L, index, what);
  if (number < 0 || number > UINT32_MAX || number != floor(number))
    bind_raise(L, "\"%s\" must be a whole number from 0 to %lu (got %.14g)", what, (unsigned long)UINT32_MAX, number);
  return (uint32_t)number;
}

uint64_t bind_whole(lua_State *L, int index, const char *what) {
  double number = bind_number(L, index, what);
  if (number < 0 || number > 0x1p63 || number != floor(number))
    bind_raise(L, "\"%s\" must be a whole number, 0 or more (got %.14g)", what, number);
  return (uint64_t)number;
}

bool bind_boolean(lua_State *L, int index, const char *what) {
  if (!lua_isboolean(L, index)) bind_wrong_type(L, index, what, "true or false");
  return lua_toboolean(L, index);
}

const char *bind_string(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TSTRING) bind_wrong_type(L, index, what, "a string");
  size_t length = 0;
  const char *string = lua_tolstring(L, index, &length);
  if (strlen(string) != length) bind_raise(L, "\"%s\" must not hold a zero byte", what);
  return string;
}

const char *bind_optional_string(lua_State *L, int index, const char *what) {
  return lua_isnoneornil(L, index) ? NULL : bind_string(L, index, what);
}

const void *bind_bytes(lua_State *L, int index, const char *what, size_t *size) {
  if (lua_type(L, index) != LUA_TSTRING) bind_wrong_type(L, index, what, "a string");
  return lua_tolstring(L, index, size);
}

// The name is put together only for a message, as this runs for every vector.
static double component(lua_State *L, int index, const char *what, int axis) {
  if (lua_type(L, index) == LUA_TNUMBER && isfinite(lua_tonumber(L, index))) return lua_tonumber(L, index);
  char name[NAME_BYTES];
  (void)snprintf(name, sizeof name, "%s.%s", what, AXES[axis]);
  return bind_number(L, index, name);
}

// Engines' own vectors are userdata or FFI structs.
static bool has_fields(lua_State *L, int index) {
  int type = lua_type(L, index);
  return type == LUA_TTABLE || type == LUA_TUSERDATA || type == BIND_TYPE_CDATA;
}

static void read_components(lua_State *L, int index, const char *what, double *numbers, int count) {
  const char *form = count == 3 ? "{ x, y, z }" : "{ x, y, z, w }";
  if (!has_fields(L, index)) bind_wrong_type(L, index, what, form);
  size_t listed = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
  if (listed > (size_t)count) bind_raise(L, "\"%s\" must be %s (got %zu values)", what, form, listed);
  for (int axis = 0; axis < count; axis++) {
    if (listed)
      lua_rawgeti(L, index, axis + 1);
    else
      lua_getfield(L, index, AXES[axis]);
    numbers[axis] = component(L, -1, what, axis);
    lua_pop(L, 1);
  }
}

static void read_arguments(lua_State *L, int *index, const char *what, double *numbers, int count) {
  if (has_fields(L, *index))
    read_components(L, (*index)++, what, numbers, count);
  else
    for (int axis = 0; axis < count; axis++) numbers[axis] = component(L, (*index)++, what, axis);
}

lope_vec3 bind_vec3(lua_State *L, int index, const char *what) {
  double numbers[3];
  read_components(L, index, what, numbers, 3);
  return (lope_vec3){numbers[0], numbers[1], numbers[2]};
}

lope_quat bind_quat(lua_State *L, int index, const char *what) {
  double numbers[4];
  read_components(L, index, what, numbers, 4);
  return (lope_quat){numbers[0], numbers[1], numbers[2], numbers[3]};
}

lope_vec3 bind_vec3_arguments(lua_State *L, int *index, const char *what) {
  double numbers[3];
  read_arguments(L, index, what, numbers, 3);
  return (lope_vec3){numbers[0], numbers[1], numbers[2]};
}

lope_quat bind_quat_arguments(lua_State *L, int *index, const char *what) {
  double numbers[4];
  read_arguments(L, index, what, numbers, 4);
  return (lope_quat){numbers[0], numbers[1], numbers[2], numbers[3]};
}

const double *bind_number_or_nil(lua_State *L, int *index, const char *what, double *room) {
  if (lua_isnoneornil(L, *index)) return ++*index, NULL;
  *room = bind_number(L, (*index)++, what);
  return room;
}

const lope_quat *bind_quat_or_nil(lua_State *L, int *index, const char *what, lope_quat *room) {
  if (lua_isnoneornil(L, *index)) return ++*index, NULL;
  *room = bind_quat_arguments(L, index, what);
  return room;
}

void *bind_scratch(lua_State *L, size_t count, size_t item_size) {
  if (count > SIZE_MAX / item_size) bind_raise(L, "not enough memory");
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  return lua_newuserdata(L, count * item_size);
}

size_t bind_list(lua_State *L, int index, const char *what) {
  if (!lua_istable(L, index)) bind_wrong_type(L, index, what, "a list");
  index = lua_absindex(L, index);
  size_t keys = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) keys++;
  if (keys != lua_rawlen(L, index)) bind_raise(L, "\"%s\" must be a list, with no gaps and no other keys", what);
  return keys;
}

const char *const *bind_strings(lua_State *L, int index, const char *what, size_t *count) {
  index = lua_absindex(L, index);
  *count = bind_list(L, index, what);
  const char **strings = bind_scratch(L, *count, sizeof *strings);
  for (size_t i = 0; i < *count; i++) {
    char name[NAME_BYTES];
    (void)snprintf(name, sizeof name, "%s[%zu]", what, i + 1);
    lua_rawgeti(L, index, (int)i + 1);
    strings[i] = bind_string(L, -1, name);
    lua_pop(L, 1);
  }
  return strings;
}

lope_value bind_value(lua_State *L, int index, const char *what) {
  lope_thing thing;
  if (bind_test_thing(L, index, what, &thing)) return (lope_value){LOPE_THING, .thing = thing};
  if (has_fields(L, index)) return (lope_value){LOPE_VECTOR, .vector = bind_vec3(L, index, what)};
  switch (lua_type(L, index)) {
  case LUA_TNIL: return (lope_value){.type = LOPE_NIL};
  case LUA_TBOOLEAN: return (lope_value){LOPE_BOOLEAN, .boolean = lua_toboolean(L, index)};
  case LUA_TNUMBER: return (lope_value){LOPE_NUMBER, .number = bind_number(L, index, what)};
  case LUA_TSTRING: return (lope_value){LOPE_STRING, .string = bind_string(L, index, what)};
  default: bind_wrong_type(L, index, what, "a number, boolean, string, vector or thing");
  }
}
