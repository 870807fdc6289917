// What the two ends of a connection have in common: its life, the envelope, goodbyes and time-outs.
#include <stdarg.h>
#include <stdio.h>

#include "net/client.h"
#include "net/server.h"

// Nothing acknowledges a goodbye, so it is said more than once.
#define GOODBYES 3

#define PEAK_SECONDS 2
#define PEAK_JUMP_SECONDS 0.5

void net_peak_add(net_peak *peak, double sample, double now, uint32_t tick_rate) {
  if (!peak->started || sample < net_peak_of(peak) - PEAK_JUMP_SECONDS * tick_rate)
    *peak = (net_peak){true, sample, sample, now};
  if (fabs(now - peak->since) >= PEAK_SECONDS * tick_rate) *peak = (net_peak){true, sample, peak->current, now};
  if (sample > peak->current) peak->current = sample;
}

static void free_net(lope_world *world) {
  if (world->net->server) server_free(world);
  slots_free(&world->net->connections);
  bytes_free(&world->net->packet);
  bytes_free(&world->net->message);
  memory_free(&world->memory, world->net);
  world->net = NULL;
  world->role = NULL;
}

net_connection *net_add(lope_world *world, const world_role *role, double timeout_seconds) {
  const lope_allocator *memory = &world->memory;
  if (!world->net) {
    world->net = memory_new(memory, 1, sizeof *world->net);
    if (!world->net) return NULL;
    *world->net = (net){{.memory = memory, .item_size = sizeof(net_connection)}, {memory}, {memory}};
    world->role = role;
  }
  uint32_t id = 0;
  net_connection *connection = slots_add(&world->net->connections, &id);
  if (!connection && world->net->connections.count == 0) free_net(world);
  if (!connection) return NULL;
  // The table goes with the last connection, so a handle's id comes from the world, and is never given out twice.
  *connection = (net_connection){.id = ++world->connections_made, .timeout = timeout_seconds * world->stage.tick_rate};
  return connection;
}

void net_remove(lope_world *world, net_connection *connection) {
  slots *table = &world->net->connections;
  if (connection->server) server_free_end(world, connection->server);
  if (connection->client) client_free(world, connection->client);
  slots_remove(table, table->entries[connection - (net_connection *)(void *)table->items].id);
  if (table->count == 0) free_net(world);
}

void net_destroy(lope_world *world) {
  for (uint32_t i = 0; world->net; i++)
    if (slots_at(&world->net->connections, i)) net_remove(world, slots_at(&world->net->connections, i));
}

void net_close(lope_world *world, net_connection *connection, const char *format, ...) {
  if (connection->status == LOPE_CONNECTION_CLOSED) return;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(connection->reason, sizeof connection->reason, format, arguments);
  va_end(arguments);
  connection->status = LOPE_CONNECTION_CLOSED;
  connection->goodbyes = GOODBYES;
  if (connection->server) server_release_input(world, connection);
  events_add(&world->events, &(lope_event){.type = LOPE_EVENT_DISCONNECTED,
                                           .tick = world->stage.tick,
                                           .character = {connection->player},
                                           .message = connection->reason});
}

void net_wait(lope_world *world, net_connection *connection, double ticks) {
  connection->silence += ticks;
  if (connection->silence > connection->timeout)
    net_close(world, connection, "nothing came from the %s for %g s", connection->server ? "client" : "server",
              connection->timeout / world->stage.tick_rate);
}

static const char *take_goodbye(lope_world *world, net_connection *connection, bytes_reader *in) {
  const char *reason = bytes_get_name(in);
  if (!bytes_expect(in, in->left == 0)) return "is malformed";
  net_close(world, connection, "%s", reason);
  // It may be shown to a player or logged, so it cannot hold a terminal's controls.
  for (char *at = connection->reason; *at; at++)
    if ((unsigned char)*at < ' ') *at = ' ';
  connection->goodbyes = 0;
  return NULL;
}

// NULL, or what is wrong with it.
static const char *take_packet(lope_world *world, net_connection *connection, bytes_reader *in) {
  wire_header header;
  if (!wire_open(in, &header)) return "is damaged, or not lope's";
  if (connection->status == LOPE_CONNECTION_CLOSED) return NULL;
  bool connecting = connection->status == LOPE_CONNECTION_CONNECTING;
  // Until it has heard from the server, a client does not know the session.
  bool unknown = connecting && (connection->server ? header.session : connection->session) == 0;
  bool overtaken = connection->server && header.session == 0 && header.kind == WIRE_HELLO;
  if (header.session != connection->session && !unknown) return overtaken ? NULL : "belongs to another connection";
  if (header.kind == WIRE_GOODBYE) return take_goodbye(world, connection, in);
  if (header.version != WIRE_VERSION) {
    if (connecting)
      net_close(world, connection, "the two ends speak different versions of the protocol, %d and %d", WIRE_VERSION,
                header.version);
    return "is of another version of the protocol";
  }
  bool sound = connection->server ? server_receive(world, connection, header, in)
                                  : client_receive(world, connection, header, in);
  return sound ? NULL : "is malformed";
}

lope_status net_receive(lope_world *world, net_connection *connection, const void *packet, size_t size) {
  bytes_reader in = bytes_from(packet, size);
  connection->bytes_received += size;
  const char *fault = take_packet(world, connection, &in);
  connection->packets_refused += fault != NULL;
  return fault ? error_set(&world->error, LOPE_REFUSED, "the packet %s", fault) : LOPE_OK;
}

lope_status net_send(lope_world *world, net_connection *connection) {
  bytes_writer *out = &world->net->packet;
  bytes_clear(out);
  if (connection->status != LOPE_CONNECTION_CLOSED) (connection->server ? server_send : client_send)(world, connection);
  if (connection->status == LOPE_CONNECTION_CLOSED) bytes_clear(out);
  if (connection->goodbyes > 0) {
    connection->goodbyes--;
    wire_begin(out, WIRE_GOODBYE, connection->session);
    bytes_put_string(out, connection->reason);
  }
  if (out->failed) return error_no_memory(&world->error);
  if (out->size > 0) wire_seal(out);
  connection->bytes_sent += out->size;
  return LOPE_OK;
}

const char *net_state_name(const lope_world *world, uint32_t character_id, uint32_t key) {
  const world_character *entry = world_find_character(world, character_id);
  return names_with_key(world_rules_of(world, entry)->shape.names[RULESET_STATE], key);
}

lope_status net_refuse_client(lope_world *world, const char *what) {
  if (!net_client(world)) return LOPE_OK;
  return error_set(&world->error, LOPE_REFUSED, "a world that has joined a server cannot %s: do that on the server",
                   what);
}
