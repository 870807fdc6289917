// A server: it runs one command a tick for each player, whatever was sent, and tells each client the results.
#ifndef LOPE_NET_SERVER_H
#define LOPE_NET_SERVER_H

#include "net/event_codec.h"
#include "net/frame.h"
#include "net/level.h"
#include "net/net.h"
#include "net/record_delta.h"
#include "net/stream.h"
#include "net/things.h"

// An id for each slot of a table, or 0.
typedef struct server_ids {
  uint32_t *list;
  size_t count, capacity;
} server_ids;

// The closest characters to a player are in every snapshot, and none of their events is dropped.
#define SERVER_CLOSE_CHARACTERS 16

// The lowest key comes first.
typedef struct server_rank {
  float key;
  uint32_t index;
} server_rank;

// A character that a client has been told of.
typedef struct server_interest {
  uint32_t id;     // or 0
  uint32_t waited; // snapshots since it was in one
  float distance;
  bool close;
} server_interest;

typedef struct server_view {
  server_interest *interests; // by slot
  size_t slot_count, slot_capacity;
  server_rank *turns; // the slots, in their order in this snapshot
  size_t turn_count, turn_capacity, next_turn;
} server_view;

typedef struct server_event {
  size_t at, size; // in the world's queue, and on the wire
  uint32_t character;
  lope_event_type type;
  bool goes; // to the client in hand
} server_event;

// The events that the clients are about to be told of.
typedef struct server_batch {
  server_event *list;
  server_rank *ranks;
  size_t count, capacity, rank_capacity;
} server_batch;

typedef struct server {
  size_t events_told;   // how much of the world's queue the clients have had
  server_batch batch;   // scratch
  counterparts things;  // for those that requests name
  server_ids platforms; // the colliders that have ever moved
  // The manifests of rules that wait, each empty when there are none. Those whose tick the clients have been told keep
  // it, and the newest of any later reloads follow them.
  bytes_writer announced, held;
  uint64_t reload_tick;
  uint64_t last_tick; // to notice a restore
} server;

typedef struct server_names {
  char **list;
  size_t count;
} server_names;

// How many of the things that a client was told of are remembered. One that is forgotten is introduced again.
#define SERVER_INTRODUCTIONS 1024

typedef struct server_end {
  server_names requests; // the states that the client may name
  server_names vars;     // those that its requests may set
  uint32_t interval;     // ticks between snapshots
  double view_distance;

  // From the client.
  bool greeted, accepts_rules;
  uint64_t stamp;    // its clock, in the newest packet
  net_peak lateness; // our tick less its clock, when a command comes
  frame *frames;     // the jitter buffer, by tick
  size_t frame_count;
  frame newest;    // the last that was used, or put into `late`
  frame late;      // what came after its tick, for the next
  uint64_t missed; // ticks with no command

  // To the client.
  stream_sender stream;
  event_codec event_codec;
  uint64_t events_dropped;
  uint64_t rules_told; // their digest
  uint64_t rules_end;  // in the stream
  level_summary level_told;
  uint8_t levels_told; // the low bits of their count
  server_view view;
  net_thing introduced[SERVER_INTRODUCTIONS];
  record_ring baselines;
  uint64_t snapshots, acknowledged; // the numbers of the last that was sent, and of the last that it has
  uint64_t sent_at[NET_BASELINES];
  uint32_t round_trip;                // ticks
  uint32_t wait;                      // ticks until the next snapshot
  int remote_packets, stream_packets; // that may still go
} server_end;

// ---- server.c

// The def has been checked.
lope_status server_open(lope_world *world, const lope_serve_def *def, uint32_t *id);
void server_free_end(lope_world *world, server_end *end);
void server_free(lope_world *world);

// The connection in that slot, or NULL unless it is open.
net_connection *server_open_at(const lope_world *world, uint32_t slot);

bool server_receive(lope_world *world, net_connection *connection, wire_header header, bytes_reader *in);

// Centres the player's stick and lets go of its buttons.
void server_release_input(lope_world *world, net_connection *connection);

// ---- server_reload.c

// As `world_role.hold_reload`.
bool server_hold_reload(lope_world *world, const world_pack *packs, lope_status *status);

// Before each tick: puts the announced rules in force if it is time, and then announces those that are held.
void server_advance_reloads(lope_world *world);

// With the last connection gone, puts the newest rules in force.
void server_finish_reloads(lope_world *world);

// ---- server_view.c

// For each snapshot: tells the client who has come and gone, and puts the turns in order.
void server_view_update(lope_world *world, net_connection *connection, lope_vec3 eye);
const server_interest *server_view_find(const server_view *view, uint32_t id);
void server_view_free(server_view *view, const lope_allocator *memory);
void server_sort_ranks(server_rank *ranks, size_t count);

// ---- server_events.c

// Queues the world's new events for each client that sees their characters, as far as its stream has room.
void server_tell_events(lope_world *world);

// Whether the stream has room for what the crowd does.
bool server_has_room(const server_end *end);

// ---- server_send.c

// Tells the client what an id stands for, unless it knows. An id of 0, or a character's, does nothing.
void server_introduce(lope_world *world, net_connection *connection, lope_thing thing);

// A message is written in the net's scratch, and then added to a client's stream.
bytes_writer *server_begin_message(lope_world *world, wire_message kind);
void server_post(lope_world *world, net_connection *connection);

bool server_ids_reach(server_ids *ids, const lope_allocator *memory, size_t count);
bool server_ids_have(const server_ids *ids, uint32_t id);

// Queues the rules in force, and any that are announced.
void server_tell_rules(lope_world *world, net_connection *connection, bool sources);

// Queues the announced rules, after those in force if the client lacks them.
void server_tell_reload(lope_world *world, net_connection *connection);
void server_send(lope_world *world, net_connection *connection);

#endif
