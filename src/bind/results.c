// Pushes C values as Lua ones.
#include <math.h>

#include <inttypes.h>

#include "bind/bind.h"

int bind_push_xyz(lua_State *L, lope_vec3 vector) {
  lua_pushnumber(L, vector.x);
  lua_pushnumber(L, vector.y);
  lua_pushnumber(L, vector.z);
  return 3;
}

int bind_push_xyzw(lua_State *L, lope_quat rotation) {
  bind_push_xyz(L, (lope_vec3){rotation.x, rotation.y, rotation.z});
  lua_pushnumber(L, rotation.w);
  return 4;
}

void bind_push_hash(lua_State *L, uint64_t hash) {
  char digits[sizeof hash * 2 + 1];
  (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
  lua_pushstring(L, digits);
}

void bind_push_vector(lua_State *L, lope_vec3 vector) {
  lua_createtable(L, 3, 0);
  for (int axis = bind_push_xyz(L, vector); axis > 0; axis--) lua_rawseti(L, -1 - axis, axis);
}

void bind_push_strings(lua_State *L, const char *const *strings, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushstring(L, strings[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
}

void bind_push_tags(lua_State *L, lope_tags tags) { bind_push_strings(L, tags.names, tags.count); }
void bind_push_notes(lua_State *L, lope_notes notes) { bind_push_strings(L, notes.lines, notes.count); }

void bind_push_numbers(lua_State *L, const double *numbers, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushnumber(L, numbers[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
}

void bind_push_points(lua_State *L, const lope_vec3 *points, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    bind_push_vector(L, points[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
}

void bind_set_number(lua_State *L, const char *key, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, key);
}

void bind_set_integer(lua_State *L, const char *key, uint64_t integer) {
  lua_pushinteger(L, (lua_Integer)integer);
  lua_setfield(L, -2, key);
}

void bind_set_boolean(lua_State *L, const char *key, bool boolean) {
  lua_pushboolean(L, boolean);
  lua_setfield(L, -2, key);
}

void bind_set_string(lua_State *L, const char *key, const char *string) {
  if (!string) return;
  lua_pushstring(L, string);
  lua_setfield(L, -2, key);
}

void bind_set_vector(lua_State *L, const char *key, lope_vec3 vector) {
  bind_push_vector(L, vector);
  lua_setfield(L, -2, key);
}

void bind_set_up(lua_State *L, const char *key, lope_volume_up up) {
  if (up.kind == LOPE_VOLUME_UP_DIRECTION)
    bind_set_vector(L, key, up.direction);
  else if (up.kind)
    bind_set_string(L, key, up.kind == LOPE_VOLUME_UP_OUT ? "out" : "in");
}

void bind_set_rotation(lua_State *L, const char *key, lope_quat rotation) {
  lua_createtable(L, 4, 0);
  for (int axis = bind_push_xyzw(L, rotation); axis > 0; axis--) lua_rawseti(L, -1 - axis, axis);
  lua_setfield(L, -2, key);
}

void bind_set_metres(lua_State *L, const char *key, double metres) { bind_set_number(L, key, bind_as_written(metres)); }

void bind_set_strings(lua_State *L, const char *key, const char *const *strings, size_t count) {
  bind_push_strings(L, strings, count);
  lua_setfield(L, -2, key);
}

void bind_set_tags(lua_State *L, const char *key, lope_tags tags) { bind_set_strings(L, key, tags.names, tags.count); }

void bind_set_points(lua_State *L, const char *key, const lope_vec3 *points, size_t count) {
  bind_push_points(L, points, count);
  lua_setfield(L, -2, key);
}

void bind_set_handle(lua_State *L, const char *key, const char *kind, uint32_t id) {
  if (!id) return;
  bind_push_handle(L, kind, id);
  lua_setfield(L, -2, key);
}

void bind_set_fields(lua_State *L, const lope_field *fields, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const lope_value *value = &fields[i].value;
    switch (value->type) {
    case LOPE_NIL: break;
    case LOPE_BOOLEAN: bind_set_boolean(L, fields[i].name, value->boolean); break;
    case LOPE_NUMBER: bind_set_number(L, fields[i].name, value->number); break;
    case LOPE_STRING: bind_set_string(L, fields[i].name, value->string); break;
    case LOPE_VECTOR: bind_set_vector(L, fields[i].name, value->vector); break;
    case LOPE_THING:
      bind_push_thing(L, value->thing);
      lua_setfield(L, -2, fields[i].name);
      break;
    }
  }
}

void bind_push_plain_number(lua_State *L, double number) {
  if (number == floor(number) && fabs(number) <= INT32_MAX)
    lua_pushinteger(L, (lua_Integer)number);
  else
    lua_pushnumber(L, number);
}
