// The names and properties that things of every kind have.
#include <string.h>

#include "bind/bind.h"

// By `lope_handle_kind`.
static const char *const KINDS[] = {BIND_COLLIDER, BIND_VOLUME, BIND_LADDER, BIND_CHARACTER, BIND_OBJECT, BIND_SPLINE};

void bind_push_thing(lua_State *L, lope_thing thing) { bind_push_handle(L, KINDS[thing.kind], thing.id); }

bool bind_test_thing(lua_State *L, int index, const char *what, lope_thing *thing) {
  for (size_t kind = 0; kind < sizeof KINDS / sizeof *KINDS; kind++) {
    if (!bind_test_handle(L, index, KINDS[kind])) continue;
    *thing = (lope_thing){(lope_handle_kind)kind, bind_check_handle(L, index, what, KINDS[kind])};
    return true;
  }
  return false;
}

void bind_to_properties(lua_State *L, int index, const char *what, void *field) {
  if (!lua_istable(L, index)) bind_wrong_type(L, index, what, "a table");
  size_t capacity = 0, count = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) capacity++;
  lope_field *properties = bind_scratch(L, capacity, sizeof *properties);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    int value = lua_gettop(L), type = lua_type(L, value);
    if (lua_type(L, value - 1) != LUA_TSTRING) bind_raise(L, "\"%s\" must have names as its keys", what);
    const char *name = bind_string(L, value - 1, what);
    if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN)
      bind_wrong_type(L, value, lua_pushfstring(L, "%s.%s", what, name), "a number, a string or a boolean");
    if (count < capacity) properties[count++] = (lope_field){name, bind_value(L, value, name)};
  }
  *(const lope_field **)field = properties;
  memcpy((char *)field + sizeof(void *), &count, sizeof count);
}

static void push_properties(lua_State *L, const lope_field *properties, size_t count) {
  lua_createtable(L, 0, (int)count);
  bind_set_fields(L, properties, count);
  for (const lope_field *each = properties; each < properties + count; each++) {
    if (each->value.type != LOPE_NUMBER) continue;
    bind_push_plain_number(L, each->value.number);
    lua_setfield(L, -2, each->name);
  }
}

void bind_set_properties(lua_State *L, const char *key, const lope_field *properties, size_t count) {
  if (!count) return;
  push_properties(L, properties, count);
  lua_setfield(L, -2, key);
}

int bind_world_find(lua_State *L) {
  bind_self(L);
  const char *name = bind_string(L, 2, "name");
  lope_thing thing;
  bind_check(L, lope_world_find(bind_core(L), name, &thing));
  bind_push_thing(L, thing);
  return 1;
}

static lope_thing_info info_of_self(lua_State *L) {
  lope_thing thing = {LOPE_HANDLE_COLLIDER, bind_self(L)->id};
  while (!bind_test_handle(L, 1, KINDS[thing.kind])) thing.kind++;
  lope_thing_info info;
  bind_check(L, lope_thing_get(bind_core(L), thing, &info, sizeof info));
  bind_pin(L);
  return info;
}

int bind_thing_name(lua_State *L) {
  lua_pushstring(L, info_of_self(L).name);
  return bind_unpin(L, 1);
}

int bind_thing_properties(lua_State *L) {
  lope_thing_info info = info_of_self(L);
  push_properties(L, info.properties, info.property_count);
  return bind_unpin(L, 1);
}
