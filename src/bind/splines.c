// A place along a spline.
#include "bind/bind.h"

int bind_spline_at(lua_State *L) {
  lope_spline spline = {bind_self(L)->id};
  double distance = bind_number(L, 2, "distance");
  lope_spline_place place;
  bind_check(L, lope_spline_at(bind_core(L), spline, distance, &place, sizeof place));
  bind_push_vector(L, place.position);
  bind_push_vector(L, place.direction);
  return 2;
}
