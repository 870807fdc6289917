// Recordings and replays.
#include "bind/bind.h"

#define BIND_REPLAY BIND_PREFIX "replay"

static int world_record(lua_State *L) {
  lope_world *core = bind_core(L);
  return bind_outcome(L, lope_world_record(core, bind_string(L, 2, "path")));
}

static int world_stop_recording(lua_State *L) { return bind_outcome(L, lope_world_stop_recording(bind_core(L))); }

typedef struct replay_options {
  lope_replay_def def;
  int read; // a stack index
} replay_options;

// A replay is a handle into its own world, which the collector frees along with it.
static int open_replay(lua_State *L) {
  static const bind_option fields[] = {
      {"rules", bind_to_string, offsetof(replay_options, def.rules)}, BIND_OPTION(replay_options, read, index), {0}};
  lua_settop(L, 2);
  bind_world *world = bind_insert_world(L);
  replay_options options = {0};
  lope_replay_def_init(&options.def, sizeof options.def);
  options.def.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &options);
  if (options.read) options.def.reader = bind_take_reader(L, world, options.read);
  lope_error error;
  lope_status status = lope_replay_open(&options.def, &world->replay, &error);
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

static int replay_world(lua_State *L) {
  bind_core(L);
  bind_push_slot(L, BIND_SLOT_WORLD);
  return 1;
}

static int replay_step(lua_State *L) {
  bool stepped = false;
  if (bind_failed(L, lope_replay_step(check_replay(L), &stepped))) return 2;
  lua_pushboolean(L, stepped);
  return 1;
}

static int replay_info(lua_State *L) {
  lope_replay_info info = info_of(L);
  bind_pin(L);
  lua_newtable(L);
  bind_set_string(L, "version", info.version);
  bind_set_integer(L, "revision", info.revision);
  bind_set_integer(L, "first_tick", info.first_tick);
  bind_set_integer(L, "tick_count", info.tick_count);
  bind_set_integer(L, "ticks_played", info.ticks_played);
  bind_set_boolean(L, "cut_off", info.cut_off);
  return bind_unpin(L, 1);
}

static int replay_difference(lua_State *L) {
  lope_replay_info info = info_of(L);
  if (!info.differs) return lua_pushnil(L), 1;
  bind_pin(L);
  lua_newtable(L);
  bind_set_integer(L, "tick", info.differing_tick);
  bind_set_handle(L, "character", BIND_CHARACTER, info.differing_character.id);
  bind_set_string(L, "fields", info.differing_fields);
  return bind_unpin(L, 1);
}

static int replay_close(lua_State *L) {
  bind_world *world = bind_self(L)->world;
  world->destroyed = true;
  bind_settle(L, world);
  return 0;
}

void bind_open_replays(lua_State *L) {
  static const luaL_Reg functions[] = {{"open_replay", open_replay}, {0}};
  static const luaL_Reg world_methods[] = {{"record", world_record}, {"stop_recording", world_stop_recording}, {0}};
  static const luaL_Reg methods[] = {
      {"world", replay_world},
      {"step", replay_step},
      {"info", replay_info},
      {"difference", replay_difference},
      {"close", replay_close},
      {"__close", replay_close},
      {0},
  };
  bind_functions(L, functions);
  bind_methods(L, BIND_WORLD, world_methods);
  bind_methods(L, BIND_REPLAY, methods);
}
