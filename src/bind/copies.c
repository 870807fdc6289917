// Copies of a character.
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
