// lope.h: splines.
#include "collide/splines.h"

#include <float.h>

#include "api/api.h"

static lope_status find(lope_world *world, lope_spline handle, const void *result, const collide_spline **spline) {
  API_TRY(api_need(world, result, "the result"));
  *spline = slots_find(&world->stage.scene->splines, handle.id);
  return *spline ? LOPE_OK : api_stale(world, "spline", handle.id);
}

lope_status api_spline_add(lope_world *world, const lope_spline_def *def, uint32_t *id) {
  return collide_add_spline(world->stage.scene, def, id, &world->error);
}

lope_status api_spline_remove(lope_world *world, lope_spline handle) {
  return api_remove(world, (lope_thing){LOPE_HANDLE_SPLINE, handle.id});
}

lope_status lope_spline_get(lope_world *world, lope_spline handle, lope_spline_def *def, size_t size) {
  API_TRY(api_check_thing(world, (lope_thing){LOPE_HANDLE_SPLINE, handle.id}));
  lope_spline_def own = collide_spline_def(world->stage.scene, handle.id);
  own.struct_size = size;
  return api_give(world, def, size, &own, sizeof own);
}

lope_status lope_spline_length(lope_world *world, lope_spline handle, double *length) {
  const collide_spline *spline;
  API_TRY(find(world, handle, length, &spline));
  *length = collide_curve_length(&spline->curve);
  return LOPE_OK;
}

lope_status lope_spline_at(lope_world *world, lope_spline handle, double distance, lope_spline_place *place,
                           size_t size) {
  const collide_spline *spline;
  API_TRY(find(world, handle, place, &spline));
  API_TRY(api_check_number(&world->error, distance, -DBL_MAX, DBL_MAX, "the distance"));
  lope_spline_place own = collide_spline_at(spline, distance);
  return api_give(world, place, size, &own, sizeof own);
}

lope_status lope_spline_along(lope_world *world, lope_spline handle, lope_vec3 place, double *distance) {
  const collide_spline *spline;
  API_TRY(find(world, handle, distance, &spline));
  API_TRY(collide_check_point(place, "the place", &world->error));
  *distance = collide_spline_along(spline, place);
  return LOPE_OK;
}
