// Recordings and replays.
#include <math.h>

#include "bind/bind.h"

#define BIND_REPLAY BIND_PREFIX "replay"

// A replay is a handle into its own world, which the collector frees along with it.
int bind_open_replay(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_replay_def, rules, string), {"read", bind_to_reader, offsetof(lope_replay_def, reader)}, {0}};
  lua_settop(L, 2);
  bind_world *world = bind_insert_world(L);
  lope_replay_def def;
  lope_replay_def_init(&def, sizeof def);
  def.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &def);
  lope_error error;
  lope_status status = lope_replay_open(&def, &world->replay, &error);
  world->core = lope_replay_world(world->replay);
  world->destroyed = status || world->failed;
  bind_settle(L, world);
  if (status) return bind_failure(L, error.message);
  bind_push_handle(L, BIND_REPLAY, 1);
  return 1;
}

static lope_replay *check_replay(lua_State *L) {
  bind_core(L);
  return bind_self(L)->world->replay;
}

static lope_replay_info info_of(lua_State *L) {
  lope_replay_info info;
  bind_check(L, lope_replay_get(check_replay(L), &info, sizeof info));
  return info;
}

int bind_replay_world(lua_State *L) {
  bind_core(L);
  bind_push_slot(L, BIND_SLOT_WORLD);
  return 1;
}

int bind_replay_step(lua_State *L) {
  bool stepped = false;
  if (bind_failed(L, lope_replay_step(check_replay(L), &stepped))) return 2;
  lua_pushboolean(L, stepped);
  return 1;
}

int bind_replay_seek(lua_State *L) {
  uint64_t tick = bind_whole(L, 2, "tick");
  return bind_outcome(L, lope_replay_seek(check_replay(L), tick));
}

int bind_replay_info(lua_State *L) {
  lope_replay_info info = info_of(L);
  bind_pin(L);
  lua_newtable(L);
  bind_set_replay_info(L, &info);
  return bind_unpin(L, 1);
}

int bind_replay_difference(lua_State *L) {
  lope_replay_info info = info_of(L);
  if (!info.differs) return lua_pushnil(L), 1;
  bind_pin(L);
  lua_newtable(L);
  bind_set_integer(L, "tick", info.differing_tick);
  bind_set_handle(L, "character", BIND_CHARACTER, info.differing_character.id);
  bind_set_string(L, "fields", info.differing_fields);
  return bind_unpin(L, 1);
}

int bind_replay_close(lua_State *L) { return bind_world_destroy(L); }

void bind_open_replays(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__close", bind_replay_close}, {0}};
  bind_methods(L, BIND_REPLAY, metamethods);
}
