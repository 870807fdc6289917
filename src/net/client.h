// A client: its world runs ahead of the server's, so that each command arrives just before its tick. It predicts its
// own character at that time, and shows the others a little before the newest snapshot.
#ifndef LOPE_NET_CLIENT_H
#define LOPE_NET_CLIENT_H

#include "net/event_codec.h"
#include "net/event_filter.h"
#include "net/frame.h"
#include "net/level.h"
#include "net/net.h"
#include "net/platform_history.h"
#include "net/record_delta.h"
#include "net/remote_state.h"
#include "net/stream.h"
#include "net/things.h"

// What a snapshot says of the player's own character.
typedef struct own_snapshot {
  uint64_t tick;
  uint32_t id;
  uint16_t pack;
  uint8_t teleports;
  const character *record;
} own_snapshot;

typedef struct prediction {
  uint32_t player;
  lope_command wanted; // the host's last
  uint64_t tapped;     // since the last frame, in the world's bits
  frame *frames;       // by tick; one for the next tick has been given already
  record_ring records; // by tick
  platform_history past;
  event_filter filter;
  uint64_t live_from; // commands for earlier ticks could not arrive in time, so none are made
  bool resyncing;     // the next tick only brings the platforms to the snapshot's
  uint8_t teleports;
  uint64_t corrections;
  character *aside; // the record as it was before a replay
  size_t aside_capacity;

  // From where the character is to where it is drawn, at the last two ticks.
  lope_vec3 offset, previous_offset;
  uint32_t smoothing, smoothing_left; // ticks
} prediction;

typedef struct remotes {
  struct remote_character **list; // by slot
  size_t count, capacity;
  double shown;  // the server's tick at which they are
  events queued; // theirs, until that tick comes
} remotes;

typedef struct client {
  bool accepts_rules;
  stream_receiver stream;
  event_codec event_codec;
  events caught; // what the world's characters emit, before it is sorted

  // The rules.
  bool has_rules;
  uint64_t rules_digest;
  size_t pack_count;
  int8_t server_bits[WORLD_MAX_BUTTONS], own_bits[WORLD_MAX_BUTTONS]; // for each bit of the other side, or NAMES_NONE
  bytes_writer reload;                                                // a manifest that waits for its tick
  uint64_t reload_tick;

  level_comparison levels;
  counterparts things;

  // Time, in ticks.
  double clock;      // the host's, since it joined
  double shift;      // what the world's tick should be ahead of that
  double fraction;   // of a tick, that steps have not yet run
  net_peak lateness; // the clock less the tick of a snapshot, when the next one comes
  uint64_t stamp;    // the clock at the last packet

  record_ring baselines;
  uint64_t snapshot, snapshot_tick; // the newest
  uint16_t snapshot_pack;
  character *scratch;
  size_t scratch_capacity;

  prediction own;
  remotes others;
} client;

// ---- client.c

lope_status client_open(lope_world *world, const lope_join_def *def, uint32_t *id);
void client_free(lope_world *world, client *self);
bool client_receive(lope_world *world, net_connection *connection, wire_header header, bytes_reader *in);
void client_send(lope_world *world, net_connection *connection);

// NULL until the first snapshot.
world_character *client_player(const lope_world *world);

// Between these two, what characters emit is caught. Then the player's events go through the filter.
void client_catch_events(lope_world *world);
void client_release_events(lope_world *world, event_source source);

// Adds a character under the server's id, or puts the one that has it under this pack. NULL when memory runs out.
world_character *client_place(lope_world *world, uint32_t id, uint16_t pack, lope_vec3 position);
void client_dismiss(lope_world *world, uint32_t slot);

// ---- predict.c

// One tick of the colliders and the player.
lope_status predict_tick(lope_world *world);

// Replays if the prediction was wrong, and sets the world's tick if it is far out. False when memory runs out.
bool predict_reconcile(lope_world *world, const own_snapshot *snapshot);

// ---- remotes.c

bool remotes_appear(lope_world *world, uint32_t id);
void remotes_disappear(lope_world *world, uint32_t id, uint64_t tick);
void remotes_add_sample(lope_world *world, const remote_state *remote);

// Moves them on by about a tick, toward the server's tick `wanted`.
void remotes_tick(lope_world *world, double wanted);
void remotes_free(lope_world *world, remotes *others);

#endif
