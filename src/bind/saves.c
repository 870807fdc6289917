// Hashes, saves and copies.
#include <inttypes.h>

#include "bind/bind.h"

// Not a handle, so its name stays clear of their prefix.
#define COPY_KIND "lope copy"

typedef struct copy {
  size_t capacity;
  char bytes[];
} copy;

static int push_hash(lua_State *L, uint64_t hash) {
  char digits[sizeof hash * 2 + 1];
  (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
  lua_pushstring(L, digits);
  return 1;
}

static int world_hash(lua_State *L) {
  uint64_t hash = 0;
  bind_check(L, lope_world_hash(bind_core(L), &hash));
  return push_hash(L, hash);
}

static int character_hash(lua_State *L) {
  uint64_t hash = 0;
  bind_check(L, lope_character_hash(bind_core(L), bind_character(L), &hash));
  return push_hash(L, hash);
}

static int push_save(lua_State *L, lope_status status, const void *bytes, size_t size) {
  bind_check(L, status);
  bind_pin(L);
  lua_pushlstring(L, bytes, size);
  return bind_unpin(L, 1);
}

static int world_save(lua_State *L) {
  const void *bytes = NULL;
  size_t size = 0;
  lope_status status = lope_world_save(bind_core(L), &bytes, &size);
  return push_save(L, status, bytes, size);
}

static int character_save(lua_State *L) {
  const void *bytes = NULL;
  size_t size = 0;
  lope_status status = lope_character_save(bind_core(L), bind_character(L), &bytes, &size);
  return push_save(L, status, bytes, size);
}

static const char *check_save(lua_State *L, size_t *size) {
  bind_self(L);
  if (lua_type(L, 2) != LUA_TSTRING) bind_wrong_type(L, 2, "save", "a string");
  return lua_tolstring(L, 2, size);
}

static int world_restore(lua_State *L) {
  size_t size;
  const char *bytes = check_save(L, &size);
  return bind_outcome(L, lope_world_restore(bind_core(L), bytes, size));
}

static int character_restore(lua_State *L) {
  size_t size;
  const char *bytes = check_save(L, &size);
  return bind_outcome(L, lope_character_restore(bind_core(L), bind_character(L), bytes, size));
}

static int world_spawn_saved(lua_State *L) {
  size_t size;
  const char *bytes = check_save(L, &size), *rules = bind_optional_string(L, 3, "rules");
  lope_character character;
  if (bind_failed(L, lope_character_spawn_saved(bind_core(L), bytes, size, rules, &character))) return 2;
  return bind_added(L, BIND_CHARACTER, character.id);
}

static copy *check_copy(lua_State *L, int index) {
  void *found = bind_test_handle(L, index, COPY_KIND);
  if (!found) bind_wrong_type(L, index, "copy", "what c:copy() returned");
  return found;
}

static int character_copy(lua_State *L) {
  lope_character character = bind_character(L);
  size_t size = 0;
  bind_check(L, lope_character_copy(bind_core(L), character, NULL, 0, &size));
  lua_settop(L, 2);
  copy *into = lua_isnil(L, 2) ? NULL : check_copy(L, 2);
  if (!into || into->capacity < size) {
    into = lua_newuserdata(L, sizeof *into + size);
    into->capacity = size;
    luaL_newmetatable(L, COPY_KIND);
    lua_setmetatable(L, -2);
  }
  bind_check(L, lope_character_copy(bind_core(L), character, into->bytes, into->capacity, NULL));
  return 1;
}

static int character_rewind(lua_State *L) {
  lope_character character = bind_character(L);
  const copy *from = check_copy(L, 2);
  return bind_outcome(L, lope_character_rewind(bind_core(L), character, from->bytes, from->capacity));
}

void bind_open_saves(lua_State *L) {
  static const luaL_Reg world_methods[] = {
      {"hash", world_hash}, {"save", world_save}, {"restore", world_restore}, {"spawn_saved", world_spawn_saved}, {0}};
  static const luaL_Reg methods[] = {{"hash", character_hash},       {"save", character_save},
                                     {"restore", character_restore}, {"copy", character_copy},
                                     {"rewind", character_rewind},   {0}};
  bind_methods(L, BIND_WORLD, world_methods);
  bind_methods(L, BIND_CHARACTER, methods);
}
