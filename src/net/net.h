// A world's connections. While it has any, it is a server or a client, and its ticks go through that role.
#ifndef LOPE_NET_NET_H
#define LOPE_NET_NET_H

#include "net/wire.h"
#include "world/world.h"

// How far back a client can replay, and so how far ahead a server takes commands.
#define NET_HISTORY_SECONDS 2

// Snapshots that each end keeps, for later ones to be written against.
#define NET_BASELINES 32

#define NET_REASON_BYTES 512

typedef struct net_connection {
  uint32_t id, player;
  lope_connection_status status;
  char reason[NET_REASON_BYTES];
  int goodbyes; // left to send
  uint16_t session;
  double silence, timeout; // ticks
  uint64_t bytes_sent, bytes_received, packets_refused;
  struct server_end *server; // one of these two is set
  struct client *client;
} net_connection;

typedef struct net {
  slots connections;            // of net_connection
  bytes_writer packet, message; // scratch
  struct server *server;        // one of these two is set
  struct client *client;
} net;

// The largest of the samples of the last few seconds. Starts as all zero.
typedef struct net_peak {
  bool started;
  double current, previous, since;
} net_peak;

// All in ticks. One sample far under the peak means that a clock has jumped, and starts it afresh.
void net_peak_add(net_peak *peak, double sample, double now, uint32_t tick_rate);
static inline double net_peak_of(const net_peak *peak) {
  return peak->current > peak->previous ? peak->current : peak->previous;
}

// ---- connection.c

// A zeroed connection, in a world that then has this role. NULL when memory runs out.
net_connection *net_add(lope_world *world, const world_role *role, double timeout_seconds);

// The last one takes the role with it.
void net_remove(lope_world *world, net_connection *connection);
void net_destroy(lope_world *world);

// Only the first reason counts.
void net_close(lope_world *world, net_connection *connection, const char *format, ...) ERROR_FORMAT(3);

// Closes a connection that has heard nothing for too long.
void net_wait(lope_world *world, net_connection *connection, double ticks);

lope_status net_receive(lope_world *world, net_connection *connection, const void *packet, size_t size);

// Leaves the next packet in the net's `packet`, which is empty when there is none.
lope_status net_send(lope_world *world, net_connection *connection);

// The state of the character whose name has this key, or NULL.
const char *net_state_name(const lope_world *world, uint32_t character_id, uint32_t key);

// ---- What the calls of lope.h must let a role see or take over

static inline struct client *net_client(const lope_world *world) { return world->net ? world->net->client : NULL; }

// Refuses what only a server may do to the characters that it shares.
lope_status net_refuse_client(lope_world *world, const char *what);

// In server.c. Events are read through this, so that the clients hear of each before it goes.
const lope_event *server_next_event(lope_world *world);

// In predict.c. Whether this is a client's own character, which takes the host's wishes through the next two.
bool predict_takes_over(const lope_world *world, uint32_t character_id);
lope_status predict_command(lope_world *world, const lope_command *command);
lope_status predict_request(lope_world *world, const char *state, bool cancel, const lope_field *vars,
                            size_t var_count);
void predict_adjust_snapshot(const lope_world *world, lope_snapshot *snapshot);

#endif
