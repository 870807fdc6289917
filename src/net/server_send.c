// What a server tells a client.
//
// An update is a piece of the stream, and then perhaps a snapshot: its tick, the digest of the rules, a block with the
// player's own record and the things that it refers to (empty in all but its first packet), an origin, and as many
// remote states of others as there is room for.
#include "character/references.h"
#include "net/manifest.h"
#include "net/remote_state.h"
#include "net/server.h"

// Of a snapshot's first packet; the rest is for its header and for remote states.
#define PIECE_BYTES 320
#define OWN_BYTES 800

#define LONE_PIECE_BYTES (LOPE_MAX_PACKET - 24)

// With more characters in view than these hold, they take turns.
#define PACKETS_A_SNAPSHOT 8

bool server_ids_reach(server_ids *ids, const lope_allocator *memory, size_t count) {
  return memory_extend(memory, &ids->list, &ids->count, &ids->capacity, count, sizeof *ids->list);
}

bool server_ids_have(const server_ids *ids, uint32_t id) {
  return id && slots_index(id) < ids->count && ids->list[slots_index(id)] == id;
}

bytes_writer *server_begin_message(lope_world *world, wire_message kind) {
  bytes_writer *message = &world->net->message;
  bytes_clear(message);
  bytes_put_count(message, kind);
  return message;
}

void server_post(lope_world *world, net_connection *connection) {
  stream_sender *stream = &connection->server->stream;
  stream_add(stream, &world->net->message);
  if (stream->queue.failed) net_close(world, connection, "the server ran out of memory");
  if (stream->queue.size > STREAM_MAX_BYTES)
    net_close(world, connection, "over 32 MB of rules and events are waiting for the client");
}

void server_introduce(lope_world *world, net_connection *connection, lope_thing thing) {
  if (!thing.id || thing.kind == LOPE_HANDLE_CHARACTER) return;
  net_thing described = net_describe(world, thing);
  size_t place = (slots_index(thing.id) + (size_t)thing.kind * SERVER_INTRODUCTIONS / COLLIDE_KINDS);
  net_thing *known = &connection->server->introduced[place % SERVER_INTRODUCTIONS];
  if (known->thing.id == thing.id && net_look_alike(known, &described)) return;
  *known = described;
  net_thing_write(server_begin_message(world, WIRE_THING), &described);
  server_post(world, connection);
}

static void post_rules(lope_world *world, net_connection *connection) {
  server_post(world, connection);
  connection->server->rules_end = stream_length(&connection->server->stream);
}

static bool may_send_rules(lope_world *world, net_connection *connection) {
  if (!connection->server->accepts_rules)
    net_close(world, connection, "the server's rules have changed, and the client does not accept them");
  return connection->server->accepts_rules;
}

static void tell_announced(lope_world *world, net_connection *connection) {
  const server *host = world->net->server;
  if (host->announced.size == 0 || !may_send_rules(world, connection)) return;
  bytes_reader in = bytes_from(host->announced.data, host->announced.size);
  manifest rules = manifest_read(&in);
  manifest_write_changes(server_begin_message(world, WIRE_RULES), world, &rules, host->reload_tick);
  post_rules(world, connection);
}

void server_tell_rules(lope_world *world, net_connection *connection, bool sources) {
  if (connection->status == LOPE_CONNECTION_CLOSED || (sources && !may_send_rules(world, connection))) return;
  connection->server->rules_told = world_digest_rules(world);
  manifest_write(server_begin_message(world, WIRE_RULES), world, world->packs.list, sources);
  post_rules(world, connection);
  tell_announced(world, connection);
}

static bool lacks_rules(const lope_world *world, const net_connection *connection) {
  return connection->server->rules_told != world_digest_rules(world);
}

void server_tell_reload(lope_world *world, net_connection *connection) {
  if (!connection->server->greeted) return;
  if (lacks_rules(world, connection))
    server_tell_rules(world, connection, true);
  else
    tell_announced(world, connection);
}

static void tell_level(lope_world *world, net_connection *connection) {
  level_summary level = level_summarise(world);
  if (level_same(&level, &connection->server->level_told)) return;
  connection->server->level_told = level;
  connection->server->levels_told++;
  level_write(server_begin_message(world, WIRE_LEVEL), &level);
  server_post(world, connection);
}

typedef struct introducing {
  const lope_world *world;
  bytes_writer *out;
} introducing;

// These go with the record itself, which cannot wait for the stream.
static uint32_t put_reference(void *user, lope_thing thing) {
  const introducing *to = user;
  if (thing.kind == LOPE_HANDLE_CHARACTER) return thing.id;
  net_thing described = net_describe(to->world, thing);
  net_thing_write(to->out, &described);
  return thing.id;
}

static void put_own(lope_world *world, server_end *end, const world_character *player, bytes_writer *out) {
  const world_pack *pack = world_pack_of(world, player);
  uint64_t number = ++end->snapshots;
  const character *base = record_ring_find(&end->baselines, pack, end->acknowledged);
  bytes_put_count(out, number);
  bytes_put_count(out, base ? number - end->acknowledged : 0);
  wire_put_signed(out, (int64_t)net_peak_of(&end->lateness));
  wire_put_character(out, player->id);
  bytes_put_count(out, player->pack);
  bytes_put_fixed(out, player->teleports, 1);
  bytes_put_fixed(out, end->levels_told, 1);
  record_delta_write(out, pack->rules, base, player->record);
  character_each_reference(player->record, &pack->rules->shape, put_reference, &(introducing){world, out});
  record_ring_keep(&end->baselines, &world->memory, pack, number, player->record); // without it, the next goes whole
  end->sent_at[number % NET_BASELINES] = world->stage.tick;
}

static void put_snapshot_header(const lope_world *world, bytes_writer *out) {
  bytes_put_count(out, world->stage.tick);
  bytes_put_fixed(out, world_digest_rules(world), 4);
}

static void put_remotes(lope_world *world, server_end *end, lope_vec3 eye, bytes_writer *out) {
  lope_vec3 origin = {floor(eye.x), floor(eye.y), floor(eye.z)};
  wire_put_signed(out, (int64_t)origin.x);
  wire_put_signed(out, (int64_t)origin.y);
  wire_put_signed(out, (int64_t)origin.z);
  size_t empty = out->size;
  for (server_view *view = &end->view; view->next_turn < view->turn_count; view->next_turn++) {
    server_interest *interest = &view->interests[view->turns[view->next_turn].index];
    const world_character *entry = world_find_character(world, interest->id);
    if (!entry) continue;
    const solver_body *body = &entry->record->body;
    size_t before = out->size;
    remote_state_write(out, world, entry, origin,
                       body->grounded && server_ids_have(&world->net->server->platforms, body->ground));
    if (out->size > LOPE_MAX_PACKET) {
      bool fits_nowhere = out->size - before > LOPE_MAX_PACKET - PIECE_BYTES && before == empty;
      out->size = before;
      if (!fits_nowhere) break;
    }
    interest->waited = 0;
  }
}

static void begin_snapshot(lope_world *world, net_connection *connection, const world_character *player) {
  server_end *end = connection->server;
  bytes_writer *out = &world->net->packet;
  if (lacks_rules(world, connection)) server_tell_rules(world, connection, true);
  tell_level(world, connection);
  server_view_update(world, connection, up_position(player->record));
  end->wait = end->interval;
  end->remote_packets = PACKETS_A_SNAPSHOT;

  bytes_writer *own = server_begin_message(world, WIRE_LARGE_SNAPSHOT);
  put_snapshot_header(world, own);
  size_t start = own->size;
  put_own(world, end, player, own);
  bool fits = !own->failed && own->size - start <= OWN_BYTES;
  if (!fits && end->stream.queue.size < STREAM_WINDOW_BYTES) server_post(world, connection);
  stream_write_piece(&end->stream, out, PIECE_BYTES);
  put_snapshot_header(world, out);
  bytes_put_block(out, fits ? own->data + start : NULL, fits ? own->size - start : 0);
}

// A few events wait for the next snapshot, to share its packet.
static void put_lone_piece(server_end *end, bytes_writer *out) {
  if (stream_unsent(&end->stream) > PIECE_BYTES / 2 && end->stream_packets > 0) {
    end->stream_packets--;
    stream_write_piece(&end->stream, out, LONE_PIECE_BYTES);
  } else if (stream_has_echo(&end->stream)) {
    stream_write_echo(&end->stream, out, LONE_PIECE_BYTES);
  } else {
    bytes_clear(out);
  }
}

void server_send(lope_world *world, net_connection *connection) {
  server_end *end = connection->server;
  bytes_writer *out = &world->net->packet;
  const world_character *player = world_find_character(world, connection->player);
  if (!end->greeted || !player || world->stage.tick == 0) return;
  server_tell_events(world);
  wire_begin(out, WIRE_UPDATE, connection->session);
  if (end->wait == 0) {
    begin_snapshot(world, connection, player);
  } else if (end->view.next_turn < end->view.turn_count && end->remote_packets > 0) {
    stream_write_piece(&end->stream, out, 0);
    put_snapshot_header(world, out);
    bytes_put_block(out, NULL, 0);
  } else {
    put_lone_piece(end, out);
    return;
  }
  end->remote_packets--;
  put_remotes(world, end, up_position(player->record), out);
}
