// Checks of arguments and handles.
#include "api/api.h"

#include <string.h>

#include "base/ticks.h"
#include "nav/nav.h"

#define LARGEST_DEF_BYTES 4096u

lope_status api_may_change(lope_world *world) {
  if (!world) return LOPE_BAD_ARGUMENT;
  return world->host.loading ? error_set(&world->error, LOPE_BUSY,
                                         "a reader, or a callback for progress or paths, may not change the world")
                             : LOPE_OK;
}

lope_status api_may_step(lope_world *world) {
  API_TRY(api_may_change(world));
  return world->host.stepping ? error_set(&world->error, LOPE_BUSY, "before_tick may not step the world") : LOPE_OK;
}

lope_status api_leave(lope_world *world, lope_status status) {
  if (world->host.doomed && !world->host.stepping) world_destroy(world);
  return status;
}

lope_status api_leave_navigation(lope_world *world, lope_status status) {
  return api_leave(world, status ? status : nav_take_failure(world->stage.nav, &world->error));
}

lope_status api_need(lope_world *world, const void *pointer, const char *what) {
  if (!world) return LOPE_BAD_ARGUMENT;
  if (pointer) return LOPE_OK;
  error_set(&world->error, LOPE_BAD_ARGUMENT, "%s is NULL", what);
  return LOPE_BAD_ARGUMENT;
}

lope_status api_need_list(lope_world *world, const void *items, size_t capacity, const size_t *count,
                          const char *what) {
  API_TRY(api_need(world, count, "count"));
  return capacity > 0 ? api_need(world, items, what) : LOPE_OK;
}

lope_status api_check_number(lope_error *error, double number, double low, double high, const char *what) {
  if (number >= low && number <= high) return LOPE_OK;
  if (isnan(number)) return error_set(error, LOPE_BAD_ARGUMENT, "%s is NaN", what);
  return error_set(error, LOPE_BAD_ARGUMENT, "%s is %g, and must be from %g to %g", what, number, low, high);
}

lope_status api_check_seconds(lope_world *world, double seconds, uint32_t *ticks) {
  *ticks = ticks_from_seconds(seconds, world->stage.tick_rate);
  return api_check_number(&world->error, seconds, 0, TICKS_MAX_SECONDS, "seconds");
}

lope_status api_check_angle(lope_error *error, double radians, const char *what) {
  return api_check_number(error, radians, -1e9, 1e9, what);
}

lope_status api_check_velocity(lope_error *error, lope_vec3 velocity, const char *what) {
  if (!point_finite(velocity)) return error_set(error, LOPE_BAD_ARGUMENT, "%s is NaN or infinite", what);
  if (point_length(velocity) <= LOPE_MAX_SPEED) return LOPE_OK;
  return error_set(error, LOPE_BAD_ARGUMENT, "%s is %g long, and may be at most %g", what, point_length(velocity),
                   LOPE_MAX_SPEED);
}

void api_init_def(void *def, size_t size, const void *defaults, size_t own_size) {
  if (!def || size < sizeof size) return;
  memset(def, 0, size);
  memcpy(def, defaults, size < own_size ? size : own_size);
  memcpy(def, &size, sizeof size);
}

lope_status api_take_def(lope_error *error, void *own, size_t own_size, const void *def) {
  if (!def) return error_set(error, LOPE_BAD_ARGUMENT, "the def is NULL");
  size_t size;
  memcpy(&size, def, sizeof size);
  if (size <= sizeof size || size > LARGEST_DEF_BYTES)
    return error_set(error, LOPE_BAD_ARGUMENT, "the def's struct_size is %zu: fill it with its init call first", size);
  memcpy(own, def, size < own_size ? size : own_size);
  memcpy(own, &own_size, sizeof own_size);
  return LOPE_OK;
}

lope_status api_give(lope_world *world, void *out, size_t size, const void *own, size_t own_size) {
  API_TRY(api_need(world, out, "the result"));
  if (size > own_size) memset((char *)out + own_size, 0, size - own_size);
  memcpy(out, own, size < own_size ? size : own_size);
  return LOPE_OK;
}

lope_status api_stale(lope_world *world, const char *kind, uint32_t id) {
  error_set(&world->error, LOPE_STALE_HANDLE, "%s %u was removed, or is not of this world", kind, id);
  return LOPE_STALE_HANDLE;
}

lope_status api_character(lope_world *world, lope_character handle, world_character **entry) {
  if (!world) return LOPE_BAD_ARGUMENT;
  *entry = world_find_character(world, handle.id);
  return *entry ? LOPE_OK : api_stale(world, "character", handle.id);
}

lope_status api_read(lope_world *world, lope_character handle, actor *a) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  world_actor(world, entry, a);
  return LOPE_OK;
}

lope_status api_act(lope_world *world, lope_character handle, actor *a) {
  API_TRY(api_may_change(world));
  return api_read(world, handle, a);
}

lope_status api_name(lope_world *world, const actor *a, ruleset_kind kind, const char *name, int *index) {
  API_TRY(api_need(world, name, ruleset_kind_names[kind]));
  *index = ruleset_find(a->rules, kind, name);
  return *index != NAMES_NONE ? LOPE_OK : world_check_name(world, a->rules, kind, name);
}

lope_status api_timers_full(lope_world *world, const actor *a, const char *name) {
  text why = error_text(&world->error);
  timers_explain_full(a, name, &why);
  return world->error.status = LOPE_OVER_LIMIT;
}
