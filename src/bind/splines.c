// Splines, and lists of points.
#include <string.h>

#include "bind/bind.h"

void bind_to_points(lua_State *L, int index, const char *what, void *field) {
  size_t count = bind_list(L, index, what);
  lope_vec3 *points = bind_scratch(L, count, sizeof *points);
  for (int top = lua_gettop(L), i = 0; i < (int)count; i++, lua_settop(L, top)) {
    lua_rawgeti(L, index, i + 1);
    points[i] = bind_vec3(L, top + 1, lua_pushfstring(L, "%s[%d]", what, i + 1));
  }
  *(const lope_vec3 **)field = points;
  memcpy((char *)field + sizeof(void *), &count, sizeof count);
}

void bind_set_points(lua_State *L, const char *key, const lope_vec3 *points, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    bind_push_vector(L, points[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  lua_setfield(L, -2, key);
}

int bind_spline_at(lua_State *L) {
  lope_spline spline = {bind_self(L)->id};
  double distance = bind_number(L, 2, "distance");
  lope_spline_place place;
  bind_check(L, lope_spline_at(bind_core(L), spline, distance, &place, sizeof place));
  bind_push_vector(L, place.position);
  bind_push_vector(L, place.direction);
  return 2;
}
