// Values on their way between a rule and the core. Nothing that is not finite, or past a limit, gets through.
#include <string.h>

#include "base/ticks.h"
#include "base/vec.h"
#include "sandbox/library/library.h"
#include "script/view.h"

// The metatable's name. The string's address is its key in the registry.
static const char tags_metatable[] = "tags";

static int refuse(lua_State *L, int index, const char *what, const char *wanted) {
  bool shown = lua_type(L, index) == LUA_TNUMBER || vector_test(L, index) || lua_isnoneornil(L, index);
  const char *found = lua_isnone(L, index)        ? "nil"
                      : view_test_thing(L, index) ? "thing"
                      : shown                     ? library_push_text(L, index, NULL)
                                                  : luaL_typename(L, index);
  return sandbox_error(L, "%s must be %s, not %s%s", what, wanted, shown ? "" : "a ", found);
}

int view_check_name(lua_State *L, const actor *a, int index, ruleset_kind kind) {
  if (lua_type(L, index) != LUA_TSTRING)
    return sandbox_error(L, "a %s's name must be a string, not %s", ruleset_kind_names[kind], luaL_typename(L, index));
  const char *name = lua_tostring(L, index);
  int found = ruleset_find(a->rules, kind, name);
  return found != NAMES_NONE ? found : sandbox_unknown(L, ruleset_kind_names[kind], a->shape->names[kind], name);
}

double view_check_number(lua_State *L, int index, const char *what, double low, double high) {
  double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : (double)NAN;
  if (isfinite(number) && number >= low && number <= high) return number;
  char wanted[80];
  text out = text_in(wanted, sizeof wanted);
  text_add(&out, "a finite number");
  if (isfinite(high)) text_add(&out, " from %g to %g", low, high);
  return refuse(L, index, what, wanted);
}

uint32_t view_check_ticks(lua_State *L, const actor *a, int index, const char *what) {
  return ticks_from_seconds(view_check_number(L, index, what, 0, TICKS_MAX_SECONDS), a->stage->tick_rate);
}

static lope_vec3 check_finite(lua_State *L, int index, const char *what) {
  const lope_vec3 *given = vector_test(L, index);
  if (given && point_finite(*given)) return *given;
  lope_vec3 value = {0, 0, 0};
  if (view_test_thing(L, index)) refuse(L, index, what, "a vector, such as thing.position");
  if (!vector_read(L, index, &value)) refuse(L, index, what, "a vector");
  if (point_finite(value)) return value;
  vector_push(L, value);
  refuse(L, -1, what, "finite");
  return value;
}

static void refuse_size(lua_State *L, lope_vec3 value, const char *what, const char *wanted, double limit) {
  const char *whole = lua_pushfstring(L, wanted, (lua_Integer)limit);
  vector_push(L, value);
  refuse(L, -1, what, whole);
}

lope_vec3 view_check_vector(lua_State *L, int index, const char *what, double most) {
  lope_vec3 value = check_finite(L, index, what);
  if (point_dot(value, value) > most * most) refuse_size(L, value, what, "at most %I long", most);
  return value;
}

lope_vec3 view_check_place(lua_State *L, int index, const char *what) {
  lope_vec3 value = check_finite(L, index, what);
  if (fabs(value.x) > LOPE_MAX_COORDINATE || fabs(value.y) > LOPE_MAX_COORDINATE || fabs(value.z) > LOPE_MAX_COORDINATE)
    refuse_size(L, value, what, "within %I m of the origin", LOPE_MAX_COORDINATE);
  return value;
}

lope_value view_check_value(lua_State *L, int index, const char *what) {
  lope_vec3 vector;
  switch (lua_type(L, index)) {
  case LUA_TNIL: return (lope_value){.type = LOPE_NIL};
  case LUA_TBOOLEAN: return (lope_value){LOPE_BOOLEAN, .boolean = lua_toboolean(L, index)};
  case LUA_TNUMBER: return (lope_value){LOPE_NUMBER, .number = view_check_number(L, index, what, -HUGE_VAL, HUGE_VAL)};
  case LUA_TSTRING:
    sandbox_charge(L, (int64_t)lua_rawlen(L, index) / SANDBOX_BYTES_FOR_WORK);
    return (lope_value){LOPE_STRING, .string = lua_tostring(L, index)};
  default:
    if (view_test_thing(L, index)) return (lope_value){LOPE_THING, .thing = *view_test_thing(L, index)};
    if (!vector_read(L, index, &vector)) refuse(L, index, what, "a number, boolean, string, vector or thing");
    return (lope_value){LOPE_VECTOR, .vector = check_finite(L, index, what)};
  }
}

void view_push_value(lua_State *L, const lope_value *value) {
  switch (value->type) {
  case LOPE_NIL: lua_pushnil(L); break;
  case LOPE_BOOLEAN: lua_pushboolean(L, value->boolean); break;
  case LOPE_NUMBER: lua_pushnumber(L, value->number); break;
  case LOPE_STRING: lua_pushstring(L, value->string); break;
  case LOPE_VECTOR: vector_push(L, value->vector); break;
  case LOPE_THING: view_push_thing(L, value->thing); break;
  }
}

int view_check_fields(lua_State *L, int index, const char *what, lope_field *fields, int capacity) {
  if (lua_isnoneornil(L, index)) return 0;
  if (!lua_istable(L, index)) return refuse(L, index, what, "a table of named values");
  int count = library_push_keys(L, index), keys = lua_gettop(L);
  if (count > capacity) return sandbox_error(L, "%s has %d values, and the limit is %d", what, count, capacity);
  // The keys and values stay on the stack, which keeps their strings alive whatever becomes of the table.
  luaL_checkstack(L, count + LUA_MINSTACK, what);
  for (int i = 0; i < count; i++) {
    if (lua_rawgeti(L, keys, i + 1) != LUA_TSTRING)
      return sandbox_error(L, "%s needs a name for each value, as in { speed = 3 }", what);
    fields[i].name = lua_tostring(L, -1);
    lua_rawget(L, index);
    fields[i].value = view_check_value(L, lua_gettop(L), fields[i].name);
  }
  return count;
}

// ---- Contacts

void view_set_number(lua_State *L, const char *field, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, field);
}

void view_set_vector(lua_State *L, const char *field, lope_vec3 vector) {
  vector_push(L, vector);
  lua_setfield(L, -2, field);
}

// A list of tags also answers `tags["Surface"]`, as a query does: a child matches its parent.
static int ask_tags(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) return 0;
  size_t length;
  const char *wanted = lua_tolstring(L, 2, &length);
  for (lua_Integer i = 1; lua_rawgeti(L, 1, i) == LUA_TSTRING; i++) {
    sandbox_charge(L, 4);
    const char *tag = lua_tostring(L, -1);
    if (lua_rawlen(L, -1) >= length && memcmp(tag, wanted, length) == 0 && (!tag[length] || tag[length] == '.')) {
      lua_pushboolean(L, true);
      return 1;
    }
    lua_pop(L, 1);
  }
  return 0;
}

void view_push_tags(lua_State *L, lope_tags own, lope_tags more) {
  size_t count = own.count + more.count;
  sandbox_charge(L, (int64_t)count * 8);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushstring(L, i < own.count ? own.names[i] : more.names[i - own.count]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  lua_rawgetp(L, LUA_REGISTRYINDEX, tags_metatable);
  lua_setmetatable(L, -2);
}

void view_push_contact(lua_State *L, const actor *a, lope_vec3 position, lope_vec3 normal, lope_thing thing,
                       uint32_t surface) {
  sandbox_charge(L, 40);
  lua_createtable(L, 0, 8);
  view_set_vector(L, "position", position);
  view_set_vector(L, "normal", normal);
  uint32_t id = thing.kind == LOPE_HANDLE_COLLIDER ? thing.id : 0;
  const collide_collider *collider = collide_find(a->stage->scene, id);
  solver_body rider = {.position = position, .ground = id, .grounded = id != 0};
  view_set_vector(L, "velocity", vec_widen(solver_ground_velocity(&a->solver, &rider, a->stage->dt)));
  view_push_tags(L, collider ? collider->tags : (lope_tags){0},
                 collider ? collide_surface_tags(collider, surface) : (lope_tags){0});
  lua_setfield(L, -2, "tags");
  if (thing.id && a->rules->sees) {
    view_push_thing(L, thing);
    lua_setfield(L, -2, "thing");
  }
  if (!id) return;
  lua_pushinteger(L, id);
  lua_setfield(L, -2, "collider");
}

void view_open_values(lua_State *L) {
  library_new_metatable(L, tags_metatable);
  lua_pushcfunction(L, ask_tags);
  lua_setfield(L, -2, "__index");
  lua_rawsetp(L, LUA_REGISTRYINDEX, tags_metatable);
}
