// lope.h: multiplayer.
#include "api/api.h"
#include "net/client.h"
#include "net/server.h"

#define LONGEST_TIMEOUT_SECONDS 1e6

static lope_status check_serve_def(lope_world *world, const lope_serve_def *def) {
  actor a;
  API_TRY(api_read(world, def->character, &a));
  API_TRY(api_check_number(&world->error, def->snapshot_rate, 1, 250, "snapshot_rate"));
  API_TRY(api_check_number(&world->error, def->view_distance, 0, 4 * LOPE_MAX_COORDINATE, "view_distance"));
  API_TRY(api_check_number(&world->error, def->timeout, 0.1, LONGEST_TIMEOUT_SECONDS, "timeout"));
  if (def->request_count > 0) API_TRY(api_need(world, def->requests, "requests"));
  int state;
  for (size_t i = 0; i < def->request_count; i++) API_TRY(api_name(world, &a, RULESET_STATE, def->requests[i], &state));
  if (def->var_count > 0) API_TRY(api_need(world, def->vars, "vars"));
  for (size_t i = 0; i < def->var_count; i++) API_TRY(api_name(world, &a, RULESET_VAR, def->vars[i], &(int){0}));
  if (slots_index(def->character.id) < WIRE_MAX_CHARACTERS) return LOPE_OK;
  return error_set(&world->error, LOPE_OVER_LIMIT, "a server shares at most %u characters", WIRE_MAX_CHARACTERS);
}

lope_status lope_world_serve(lope_world *world, const lope_serve_def *def, lope_connection *connection) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, connection, "the result"));
  connection->id = 0;
  API_TRY(net_refuse_client(world, "serve"));
  lope_serve_def own = api_serve_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  API_TRY(check_serve_def(world, &own));
  return server_open(world, &own, &connection->id);
}

lope_status lope_world_join(lope_world *world, const lope_join_def *def, lope_connection *connection) {
  API_TRY(api_may_step(world));
  API_TRY(api_need(world, connection, "the result"));
  connection->id = 0;
  lope_join_def own = api_join_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  API_TRY(api_check_number(&world->error, own.smoothing, 0, 10, "smoothing"));
  API_TRY(api_check_number(&world->error, own.timeout, 0.1, LONGEST_TIMEOUT_SECONDS, "timeout"));
  if (world->net)
    return error_set(&world->error, LOPE_REFUSED, "the world has a connection already: remove that first");
  if (world->persistence.recorder)
    return error_set(&world->error, LOPE_REFUSED, "a client cannot be recorded: stop recording first");
  if (world->characters.table.count > 0)
    return error_set(&world->error, LOPE_REFUSED,
                     "a client's characters all come from the server, and this world has %u of its own",
                     world->characters.table.count);
  return client_open(world, &own, &connection->id);
}

static lope_status find(lope_world *world, lope_connection handle, net_connection **connection) {
  if (!world) return LOPE_BAD_ARGUMENT;
  for (uint32_t i = 0; world->net && i < world->net->connections.end; i++) {
    *connection = slots_at(&world->net->connections, i);
    if (*connection && (*connection)->id == handle.id) return LOPE_OK;
  }
  api_stale(world, "connection", handle.id);
  return LOPE_STALE_HANDLE;
}

// A packet can set a client's tick, which may not change under `before_tick`.
static lope_status find_to_change(lope_world *world, lope_connection handle, net_connection **connection) {
  API_TRY(api_may_change(world));
  API_TRY(find(world, handle, connection));
  if (net_client(world) && world->host.stepping)
    return error_set(&world->error, LOPE_BUSY,
                     "a client's before_tick may not receive packets or remove its connection");
  return LOPE_OK;
}

lope_status lope_connection_receive(lope_world *world, lope_connection handle, const void *packet, size_t size) {
  net_connection *connection;
  API_TRY(find_to_change(world, handle, &connection));
  if (size > 0) API_TRY(api_need(world, packet, "the packet"));
  return net_receive(world, connection, packet, size);
}

lope_status lope_connection_send(lope_world *world, lope_connection handle, void *packet, size_t capacity,
                                 size_t *size) {
  net_connection *connection;
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, size, "the size"));
  *size = 0;
  API_TRY(find(world, handle, &connection));
  API_TRY(api_need(world, packet, "the packet"));
  if (capacity < LOPE_MAX_PACKET)
    return error_set(&world->error, LOPE_BAD_ARGUMENT, "a packet needs room for %d bytes, and there is room for %zu",
                     LOPE_MAX_PACKET, capacity);
  API_TRY(net_send(world, connection));
  *size = world->net->packet.size;
  if (*size > 0) memcpy(packet, world->net->packet.data, *size);
  return LOPE_OK;
}

lope_status lope_connection_get(lope_world *world, lope_connection handle, lope_connection_info *info, size_t size) {
  net_connection *connection;
  API_TRY(find(world, handle, &connection));
  const client *self = connection->client;
  lope_connection_info own = {.status = connection->status,
                              .reason = connection->status == LOPE_CONNECTION_CLOSED ? connection->reason : NULL,
                              .character = {connection->player},
                              .bytes_sent = connection->bytes_sent,
                              .bytes_received = connection->bytes_received,
                              .packets_refused = connection->packets_refused,
                              .missed_commands = self ? 0 : connection->server->missed,
                              .corrections = self ? self->own.corrections : 0,
                              .events_dropped = self ? 0 : connection->server->events_dropped};
  if (self && self->snapshot) {
    own.lead = ((double)world->stage.tick - (double)self->snapshot_tick) / world->stage.tick_rate;
    own.delay = ((double)self->snapshot_tick - self->others.shown) / world->stage.tick_rate;
  }
  return api_give(world, info, size, &own, sizeof own);
}

lope_status lope_connection_others(lope_world *world, lope_connection handle, lope_character *others, size_t capacity,
                                   size_t *count) {
  net_connection *connection;
  API_TRY(find(world, handle, &connection));
  API_TRY(api_need_list(world, others, capacity, count, "the list"));
  *count = 0;
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    const world_character *entry = slots_at(&world->characters.table, i);
    if (!entry || entry->id == connection->player) continue;
    if (connection->server && !server_view_find(&connection->server->view, entry->id)) continue;
    if (*count < capacity) others[*count].id = entry->id;
    ++*count;
  }
  return LOPE_OK;
}

lope_status lope_connection_close(lope_world *world, lope_connection handle, const char *reason) {
  net_connection *connection;
  API_TRY(api_may_change(world));
  API_TRY(find(world, handle, &connection));
  net_close(world, connection, "%s", reason ? reason : connection->server ? "the server closed it" : "the client left");
  return LOPE_OK;
}

lope_status lope_connection_remove(lope_world *world, lope_connection handle) {
  net_connection *connection;
  API_TRY(find_to_change(world, handle, &connection));
  if (connection->server && connection->status != LOPE_CONNECTION_CLOSED) server_release_input(world, connection);
  net_remove(world, connection);
  return LOPE_OK;
}
