// Multiplayer: `world:serve`, `world:join` and their connections.
#include "bind/bind.h"

static lope_connection connection_of(lua_State *L) { return (lope_connection){bind_self(L)->id}; }

static int opened(lua_State *L, lope_status status, const lope_connection *connection) {
  return bind_failed(L, status) ? 2 : bind_added(L, BIND_CONNECTION, connection->id);
}

int bind_world_serve(lua_State *L) {
  lope_character player = {bind_check_handle(L, 2, "character", BIND_CHARACTER)};
  lope_serve_def def;
  bind_read_serve_def(L, 3, &def);
  def.character = player;
  lope_connection connection;
  return opened(L, lope_world_serve(bind_core(L), &def, &connection), &connection);
}

int bind_world_join(lua_State *L) {
  bind_self(L);
  lope_join_def def;
  bind_read_join_def(L, 2, &def);
  lope_connection connection;
  return opened(L, lope_world_join(bind_core(L), &def, &connection), &connection);
}

int bind_connection_send(lua_State *L) {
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

int bind_connection_status(lua_State *L) {
  static const char *const status_names[] = {"connecting", "playing", "closed"};
  lope_connection_info info = info_of(L);
  lope_error copy; // pushing may run a finalizer that frees the connection
  if (info.reason) (void)snprintf(copy.message, sizeof copy.message, "%s", info.reason);
  lua_pushstring(L, status_names[info.status]);
  if (info.reason) lua_pushstring(L, copy.message);
  return info.reason ? 2 : 1;
}

int bind_connection_others(lua_State *L) {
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
