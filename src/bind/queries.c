// Rays, sweeps and overlaps.
#include "bind/bind.h"

int bind_world_raycast(lua_State *L) {
  static const bind_option fields[] = {BIND_OPTION(lope_query_def, ignore, strings), {0}};
  bind_self(L);
  int index = 2;
  lope_query_def def;
  lope_query_def_init(&def, sizeof def);
  def.center = bind_vec3_arguments(L, &index, "from");
  lope_vec3 delta = bind_vec3_arguments(L, &index, "delta");
  bool has_options = lua_istable(L, index);
  if (has_options) bind_options(L, index, fields, &def);
  lope_hit hit;
  bind_check(L, def.ignore.count ? lope_world_sweep(bind_core(L), &def, delta, &hit, sizeof hit)
                                 : lope_world_raycast(bind_core(L), def.center, delta, &hit, sizeof hit));
  if (!hit.collider.id) {
    lua_pushnil(L);
    return 1;
  }
  bind_pin(L);
  lua_pushnumber(L, hit.distance);
  bind_push_xyz(L, hit.normal);
  bind_push_handle(L, BIND_COLLIDER, hit.collider.id);
  if (has_options) bind_push_tags(L, hit.tags); // a plain ray makes no garbage
  return bind_unpin(L, has_options ? 6 : 5);
}

int bind_world_sweep(lua_State *L) {
  bind_self(L);
  int index = 3;
  lope_vec3 delta = bind_vec3_arguments(L, &index, "delta");
  lope_query_def def;
  bind_read_query_def(L, 2, &def);
  lope_hit hit;
  bind_check(L, lope_world_sweep(bind_core(L), &def, delta, &hit, sizeof hit));
  if (!hit.collider.id && !hit.character.id) {
    lua_pushnil(L);
    return 1;
  }
  bind_pin(L);
  lua_createtable(L, 0, 6);
  bind_set_hit(L, &hit);
  return bind_unpin(L, 1);
}

int bind_world_overlap(lua_State *L) {
  bind_self(L);
  lope_query_def def;
  bind_read_query_def(L, 2, &def);
  lope_thing few[16], *things = few;
  size_t capacity = sizeof few / sizeof *few, count = 0;
  bind_check(L, lope_world_overlap(bind_core(L), &def, things, capacity, &count));
  if (count > capacity) {
    things = bind_scratch(L, capacity = count, sizeof *things);
    bind_check(L, lope_world_overlap(bind_core(L), &def, things, capacity, &count));
  }
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count && i < capacity; i++) {
    bind_push_thing(L, things[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

int bind_character_contacts(lua_State *L) {
  lope_contact contacts[LOPE_MAX_CONTACTS];
  size_t count = 0;
  bind_check(L, lope_character_contacts(bind_core(L), bind_character(L), contacts, LOPE_MAX_CONTACTS, &count));
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_createtable(L, 0, 5);
    bind_set_contact(L, &contacts[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}
