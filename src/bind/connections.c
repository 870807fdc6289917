// Multiplayer: `world:serve`, `world:join` and their connections.
#include "bind/bind.h"

#define BIND_CONNECTION BIND_PREFIX "connection"

static lope_connection connection_of(lua_State *L) { return (lope_connection){bind_self(L)->id}; }

static int opened(lua_State *L, lope_status status, const lope_connection *connection) {
  return bind_failed(L, status) ? 2 : bind_added(L, BIND_CONNECTION, connection->id);
}

static int world_serve(lua_State *L) {
  static const bind_option fields[] = {BIND_OPTION(lope_serve_def, requests, strings),
                                       BIND_OPTION(lope_serve_def, snapshot_rate, double),
                                       BIND_OPTION(lope_serve_def, view_distance, double),
                                       BIND_OPTION(lope_serve_def, timeout, double),
                                       {0}};
  lope_serve_def def;
  lope_serve_def_init(&def, sizeof def);
  def.character.id = bind_check_handle(L, 2, "character", BIND_CHARACTER);
  bind_options(L, 3, fields, &def);
  lope_connection connection;
  return opened(L, lope_world_serve(bind_core(L), &def, &connection), &connection);
}

static int world_join(lua_State *L) {
  static const bind_option fields[] = {BIND_OPTION(lope_join_def, accept_rules, boolean),
                                       BIND_OPTION(lope_join_def, smoothing, double),
                                       BIND_OPTION(lope_join_def, timeout, double),
                                       {0}};
  lope_join_def def;
  lope_join_def_init(&def, sizeof def);
  bind_self(L);
  bind_options(L, 2, fields, &def);
  lope_connection connection;
  return opened(L, lope_world_join(bind_core(L), &def, &connection), &connection);
}

static int connection_receive(lua_State *L) {
  lope_connection connection = connection_of(L);
  if (lua_type(L, 2) != LUA_TSTRING) bind_wrong_type(L, 2, "packet", "a string");
  size_t size;
  const char *packet = lua_tolstring(L, 2, &size);
  return bind_outcome(L, lope_connection_receive(bind_core(L), connection, packet, size));
}

static int connection_send(lua_State *L) {
  char packet[LOPE_MAX_PACKET];
  size_t size = 0;
  bind_check(L, lope_connection_send(bind_core(L), connection_of(L), packet, sizeof packet, &size));
  if (size > 0)
    lua_pushlstring(L, packet, size);
  else
    lua_pushnil(L);
  return 1;
}

static lope_connection_info info_of(lua_State *L) {
  lope_connection_info info;
  bind_check(L, lope_connection_get(bind_core(L), connection_of(L), &info, sizeof info));
  return info;
}

static int connection_status(lua_State *L) {
  static const char *const status_names[] = {"connecting", "playing", "closed"};
  lope_connection_info info = info_of(L);
  lope_error copy; // pushing may run a finalizer that frees the connection
  if (info.reason) (void)snprintf(copy.message, sizeof copy.message, "%s", info.reason);
  lua_pushstring(L, status_names[info.status]);
  if (info.reason) lua_pushstring(L, copy.message);
  return info.reason ? 2 : 1;
}

static int connection_character(lua_State *L) {
  bind_push_handle(L, BIND_CHARACTER, info_of(L).character.id);
  return 1;
}

static int connection_counters(lua_State *L) {
  lope_connection_info info = info_of(L);
  lua_newtable(L);
  bind_set_integer(L, "bytes_sent", info.bytes_sent);
  bind_set_integer(L, "bytes_received", info.bytes_received);
  bind_set_integer(L, "packets_refused", info.packets_refused);
  bind_set_integer(L, "missed_commands", info.missed_commands);
  bind_set_integer(L, "corrections", info.corrections);
  bind_set_number(L, "lead", info.lead);
  bind_set_number(L, "delay", info.delay);
  return 1;
}

static int connection_others(lua_State *L) {
  size_t capacity = 0, count = 0;
  bind_check(L, lope_connection_others(bind_core(L), connection_of(L), NULL, 0, &capacity));
  lope_character *others = bind_scratch(L, capacity, sizeof *others);
  bind_check(L, lope_connection_others(bind_core(L), connection_of(L), others, capacity, &count));
  lua_createtable(L, (int)capacity, 0);
  for (size_t i = 0; i < count && i < capacity; i++) {
    bind_push_handle(L, BIND_CHARACTER, others[i].id);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

static int connection_close(lua_State *L) {
  lope_connection connection = connection_of(L);
  const char *reason = bind_optional_string(L, 2, "reason");
  return bind_check(L, lope_connection_close(bind_core(L), connection, reason));
}

static int connection_remove(lua_State *L) {
  return bind_removed(L, lope_connection_remove(bind_core(L), connection_of(L)));
}

void bind_open_connections(lua_State *L) {
  static const luaL_Reg world_methods[] = {{"serve", world_serve}, {"join", world_join}, {0}};
  static const luaL_Reg methods[] = {
      {"receive", connection_receive},     {"send", connection_send},         {"status", connection_status},
      {"character", connection_character}, {"counters", connection_counters}, {"others", connection_others},
      {"close", connection_close},         {"remove", connection_remove},     {0},
  };
  bind_methods(L, BIND_WORLD, world_methods);
  bind_methods(L, BIND_CONNECTION, methods);
}
