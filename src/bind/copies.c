// Copies of a character and of a world, and restoring a save.
#include "bind/bind.h"

// Not a handle, so its name stays clear of their prefix.
#define COPY_KIND "lope copy"

typedef struct copy {
  size_t capacity;
  char bytes[];
} copy;

static copy *check_copy(lua_State *L, int index) {
  void *found = bind_test_handle(L, index, COPY_KIND);
  if (!found) bind_wrong_type(L, index, "copy", "what c:copy() returned");
  return found;
}

int bind_character_copy(lua_State *L) {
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

int bind_character_rewind(lua_State *L) {
  lope_character character = bind_character(L);
  const copy *from = check_copy(L, 2);
  return bind_outcome(L, lope_character_rewind(bind_core(L), character, from->bytes, from->capacity));
}

#define WORLD_COPY_KIND "lope world copy"

// Lua cannot see a copy's memory. This much for each character is allocated with it, so that it is collected in time.
#define BALLAST_BYTES 1024

static lope_copy **check_world_copy(lua_State *L, int index) {
  void *found = bind_test_handle(L, index, WORLD_COPY_KIND);
  if (!found) bind_wrong_type(L, index, "copy", "what world:copy() returned");
  return found;
}

static int free_world_copy(lua_State *L) {
  lope_copy **held = luaL_checkudata(L, 1, WORLD_COPY_KIND);
  lope_copy_free(*held);
  *held = NULL;
  return 0;
}

static lope_copy **push_world_copy(lua_State *L) {
  lope_counters counters;
  bind_check(L, lope_world_counters(bind_core(L), &counters, sizeof counters));
  lope_copy **held = bind_scratch(L, counters.characters + 1u, BALLAST_BYTES);
  *held = NULL;
  if (luaL_newmetatable(L, WORLD_COPY_KIND)) {
    lua_pushcfunction(L, free_world_copy);
    lua_setfield(L, -2, "__gc");
  }
  lua_setmetatable(L, -2);
  return held;
}

int bind_world_copy(lua_State *L) {
  bind_self(L);
  lua_settop(L, 2);
  lope_copy **held = lua_isnil(L, 2) ? push_world_copy(L) : check_world_copy(L, 2);
  bind_check(L, lope_world_copy(bind_core(L), held));
  return 1;
}

int bind_world_rewind(lua_State *L) {
  bind_self(L);
  return bind_outcome(L, lope_world_rewind(bind_core(L), *check_world_copy(L, 2)));
}

int bind_world_restore(lua_State *L) {
  static const bind_option fields[] = {{"partial", bind_to_boolean, 0}, {0}};
  bind_self(L);
  size_t size;
  const void *save = bind_bytes(L, 2, "save", &size);
  bool partial = false;
  // A number is the size that a reader returns after the contents.
  if (lua_type(L, 3) != LUA_TNUMBER) bind_options(L, 3, fields, &partial);
  if (!partial) return bind_outcome(L, lope_world_restore(bind_core(L), save, size));
  lope_notes left_out;
  if (bind_failed(L, lope_world_restore_partial(bind_core(L), save, size, &left_out))) return 2;
  bind_pin(L);
  lua_pushboolean(L, true);
  bind_push_notes(L, left_out);
  return bind_unpin(L, 2);
}
