// What a server tells a client.
//
// An update is a piece of the stream, and then perhaps a snapshot: its tick, the digest of the rules, a block with the
// player's own record (empty in all but its first packet), an origin, and as many remote states of others as there is
// room for.
#include "net/manifest.h"
#include "net/remote_state.h"
#include "net/server.h"

// Of a snapshot's first packet; the rest is for its header and for remote states.
#define PIECE_BYTES 320
#define OWN_BYTES 800

#define LONE_PIECE_BYTES (LOPE_MAX_PACKET - 24)

// With more characters in view than these hold, they take turns.
#define PACKETS_A_SNAPSHOT 8

// So that one at the edge of the view does not come and go.
#define VIEW_HYSTERESIS 1.1

bool server_ids_reach(server_ids *ids, const lope_allocator *memory, size_t count) {
  if (!memory_reserve(memory, &ids->list, &ids->capacity, count, sizeof *ids->list)) return false;
  while (ids->count < count) ids->list[ids->count++] = 0;
  return true;
}

bool server_ids_have(const server_ids *ids, uint32_t id) {
  return id && slots_index(id) < ids->count && ids->list[slots_index(id)] == id;
}

static bytes_writer *begin_message(lope_world *world, wire_message kind) {
  bytes_writer *message = &world->net->message;
  wire_clear(message);
  bytes_put_count(message, kind);
  return message;
}

static void post(lope_world *world, net_connection *connection) {
  stream_sender *stream = &connection->server->stream;
  stream_add(stream, &world->net->message);
  if (stream->queue.failed) net_close(world, connection, "the server ran out of memory");
  if (stream->queue.size > STREAM_MAX_BYTES)
    net_close(world, connection, "over 32 MB of rules and events are waiting for the client");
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
  manifest_write_changes(begin_message(world, WIRE_RULES), world, &rules, host->reload_tick);
  post(world, connection);
}

void server_tell_rules(lope_world *world, net_connection *connection, bool sources) {
  if (connection->status == LOPE_CONNECTION_CLOSED || (sources && !may_send_rules(world, connection))) return;
  connection->server->rules_told = manifest_digest(world->packs.list, world->packs.count);
  manifest_write(begin_message(world, WIRE_RULES), world, world->packs.list, sources);
  post(world, connection);
  tell_announced(world, connection);
}

static bool lacks_rules(const lope_world *world, const net_connection *connection) {
  return connection->server->rules_told != manifest_digest(world->packs.list, world->packs.count);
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
  level_write(begin_message(world, WIRE_LEVEL), &level);
  post(world, connection);
}

static void tell_event(lope_world *world, const lope_event *event) {
  for (uint32_t i = 0; i < world->net->connections.end; i++) {
    net_connection *connection = slots_at(&world->net->connections, i);
    if (!connection || connection->status == LOPE_CONNECTION_CLOSED || !connection->server->greeted) continue;
    bool in_view =
        event->type != LOPE_EVENT_REFUSED && server_ids_have(&connection->server->known, event->character.id);
    if (!in_view && event->character.id != connection->player) continue;
    event_codec_write(begin_message(world, WIRE_EVENT), &connection->server->event_codec, event);
    post(world, connection);
  }
}

void server_tell_events(lope_world *world) {
  server *host = world->net->server;
  if (host->events_told >= world->events.mark.written) return;
  events unread = world->events; // a second cursor: the host's own stays where it is
  unread.read = host->events_told;
  host->events_told = unread.mark.written;
  while (unread.read < unread.mark.written) {
    const lope_event *event = events_next(&unread, world->stage.tick);
    if (event_codec_carries(event)) tell_event(world, event);
  }
}

static void tell_of(lope_world *world, net_connection *connection, wire_message kind, uint32_t id) {
  bytes_writer *message = begin_message(world, kind);
  wire_put_character(message, id);
  bytes_put_count(message, world->stage.tick);
  post(world, connection);
}

static void update_view(lope_world *world, net_connection *connection, lope_vec3 eye) {
  server_end *end = connection->server;
  uint32_t slot_count =
      world->characters.table.end < WIRE_MAX_CHARACTERS ? world->characters.table.end : WIRE_MAX_CHARACTERS;
  if (!server_ids_reach(&end->known, &world->memory, slot_count)) return;
  for (uint32_t i = 0; i < slot_count; i++) {
    const world_character *entry = slots_at(&world->characters.table, i);
    uint32_t known = end->known.list[i], visible = 0;
    if (entry && entry->id != connection->player) {
      double reach = end->view_distance * (entry->id == known ? VIEW_HYSTERESIS : 1);
      if (point_length(point_sub(entry->record->body.position, eye)) <= reach) visible = entry->id;
    }
    if (visible == known) continue;
    if (known) tell_of(world, connection, WIRE_DISAPPEAR, known);
    if (visible) tell_of(world, connection, WIRE_APPEAR, visible);
    end->known.list[i] = visible;
  }
}

static void put_own(lope_world *world, server_end *end, const world_character *player, bytes_writer *out) {
  const world_pack *pack = &world->packs.list[player->pack];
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
  record_ring_keep(&end->baselines, &world->memory, pack, number, player->record); // without it, the next goes whole
  end->sent_at[number % NET_BASELINES] = world->stage.tick;
}

static void put_snapshot_header(const lope_world *world, bytes_writer *out) {
  bytes_put_count(out, world->stage.tick);
  bytes_put_fixed(out, manifest_digest(world->packs.list, world->packs.count), 4);
}

static void put_remotes(lope_world *world, server_end *end, lope_vec3 eye, bytes_writer *out) {
  lope_vec3 origin = {floor(eye.x), floor(eye.y), floor(eye.z)};
  wire_put_signed(out, (int64_t)origin.x);
  wire_put_signed(out, (int64_t)origin.y);
  wire_put_signed(out, (int64_t)origin.z);
  size_t empty = out->size;
  for (; end->slots_left > 0; end->slots_left--, end->next_slot++) {
    end->next_slot %= (uint32_t)end->known.count;
    const world_character *entry = slots_find(&world->characters.table, end->known.list[end->next_slot]);
    if (!entry) continue;
    const solver_body *body = &entry->record->body;
    size_t before = out->size;
    remote_state_write(out, world, entry, origin,
                       body->grounded && server_ids_have(&world->net->server->platforms, body->ground));
    if (out->size <= LOPE_MAX_PACKET) continue;
    bool fits_nowhere = out->size - before > LOPE_MAX_PACKET - PIECE_BYTES && before == empty;
    out->size = before;
    if (!fits_nowhere) break;
  }
}

static void begin_snapshot(lope_world *world, net_connection *connection, const world_character *player) {
  server_end *end = connection->server;
  bytes_writer *out = &world->net->packet;
  if (lacks_rules(world, connection)) server_tell_rules(world, connection, true);
  tell_level(world, connection);
  update_view(world, connection, player->record->body.position);
  end->wait = end->interval;
  end->slots_left = (uint32_t)end->known.count;
  end->remote_packets = PACKETS_A_SNAPSHOT;

  bytes_writer *own = begin_message(world, WIRE_LARGE_SNAPSHOT);
  put_snapshot_header(world, own);
  size_t start = own->size;
  put_own(world, end, player, own);
  bool fits = !own->failed && own->size - start <= OWN_BYTES;
  if (!fits && end->stream.queue.size < STREAM_WINDOW_BYTES) post(world, connection);
  stream_write_piece(&end->stream, out, PIECE_BYTES);
  put_snapshot_header(world, out);
  bytes_put_block(out, fits ? own->data + start : NULL, fits ? own->size - start : 0);
}

void server_send(lope_world *world, net_connection *connection) {
  server_end *end = connection->server;
  bytes_writer *out = &world->net->packet;
  const world_character *player = slots_find(&world->characters.table, connection->player);
  if (!end->greeted || !player || world->stage.tick == 0) return;
  server_tell_events(world);
  wire_begin(out, WIRE_UPDATE, connection->session);
  if (end->wait == 0) {
    begin_snapshot(world, connection, player);
  } else if (end->slots_left > 0 && end->remote_packets > 0) {
    stream_write_piece(&end->stream, out, 0);
    put_snapshot_header(world, out);
    bytes_put_block(out, NULL, 0);
  } else {
    // A few events wait for the next snapshot, to share its packet.
    if (stream_unsent(&end->stream) <= PIECE_BYTES / 2 || end->stream_packets == 0) wire_clear(out);
    if (out->size == 0) return;
    end->stream_packets--;
    stream_write_piece(&end->stream, out, LONE_PIECE_BYTES);
    return;
  }
  end->remote_packets--;
  put_remotes(world, end, player->record->body.position, out);
}
