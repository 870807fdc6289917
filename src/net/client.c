// A client's packets, its rules and its clock.
#include "net/client.h"

#include "base/ticks.h"
#include "character/references.h"
#include "collide/bounds.h"
#include "motor/revision.h"
#include "net/manifest.h"

#define PACKETS_A_SECOND 30
#define REDUNDANCY 3 // each command goes in this many packets

#define SPARE_TICKS 2           // by which a command should be early, at the worst of the last few seconds
#define LONGEST_GAP_SECONDS 0.2 // between snapshots that the others' delay grows to cover
#define DRIFT 0.1               // how much faster or slower than the host's clock the world may run, to stay aligned
#define FAR_OUT_SECONDS 0.1     // past this it hurries, or runs at half speed
#define CAUGHT_BYTES (1u << 16)
#define QUEUED_BYTES (1u << 18)

static net_connection *connection_of(const lope_world *world) { return slots_at(&world->net->connections, 0); }

world_character *client_player(const lope_world *world) {
  return world_find_character(world, net_client(world)->own.player);
}

static void close_out_of_memory(lope_world *world) {
  net_close(world, connection_of(world), "the client ran out of memory");
}

// ---- Characters and their events

void client_catch_events(lope_world *world) { world->workers.workspace.events = &net_client(world)->caught; }

void client_release_events(lope_world *world, event_source source) {
  client *self = net_client(world);
  const world_character *player = client_player(world);
  world->workers.workspace.events = &world->events;
  for (const lope_event *event = events_next(&self->caught, world->stage.tick); event;
       event = events_next(&self->caught, world->stage.tick)) {
    // Each side's own physics takes its pushes, and must not take a tick's twice.
    if (event->type == LOPE_EVENT_PUSHED && source != EVENT_FROM_PREDICTION) continue;
    if (!event_codec_carries(event))
      events_add(&world->events, event);
    else if (player && event->character.id == player->id)
      event_filter_offer(&self->own.filter, world, player, event, source);
  }
}

static void announce(lope_world *world, lope_event_type type, uint32_t id) {
  events_add(&world->events, &(lope_event){.type = type, .tick = world->stage.tick, .character = {id}});
}

void client_dismiss(lope_world *world, uint32_t slot) {
  world_character *entry = slot < world->characters.table.end ? slots_at(&world->characters.table, slot) : NULL;
  if (!entry) return;
  announce(world, LOPE_EVENT_DISAPPEARED, entry->id);
  world_remove_character(world, entry);
}

world_character *client_place(lope_world *world, uint32_t id, uint16_t pack, lope_vec3 position) {
  world_character *entry = world_find_character(world, id);
  if (entry && entry->pack == pack) return entry;
  // What the rules do to a newcomer here is overwritten by the server's word, so its events are not real.
  events *caught = &net_client(world)->caught;
  client_catch_events(world);
  if (!entry) {
    client_dismiss(world, slots_index(id));
    if (!world_spawn(world, &(lope_character_def){.position = position, .has_hull = true}, &id))
      announce(world, LOPE_EVENT_APPEARED, id);
    entry = world_find_character(world, id);
  }
  if (entry && world_set_pack(world, entry, pack)) entry = NULL;
  events_take_back(caught, (events_mark){0}, false);
  client_release_events(world, EVENT_FROM_REPLAY);
  return entry;
}

// ---- Rules

static void map_buttons(client *self, const lope_world *world, const manifest *rules) {
  memset(self->server_bits, NAMES_NONE, sizeof self->server_bits);
  memset(self->own_bits, NAMES_NONE, sizeof self->own_bits);
  for (int theirs = 0; theirs < WORLD_MAX_BUTTONS; theirs++) {
    for (int ours = 0; rules->buttons[theirs] && ours < WORLD_MAX_BUTTONS && world->packs.buttons[ours]; ours++) {
      if (strcmp(rules->buttons[theirs], world->packs.buttons[ours]) != 0) continue;
      self->server_bits[ours] = (int8_t)theirs;
      self->own_bits[theirs] = (int8_t)ours;
    }
  }
}

static void reload_now(lope_world *world) {
  client *self = net_client(world);
  bytes_reader in = bytes_from(self->reload.data, self->reload.size);
  manifest rules = manifest_read(&in);
  if (!self->accepts_rules) rules.packs = bytes_from(NULL, 0);
  client_catch_events(world);
  lope_status status =
      in.failed ? error_set(&world->error, LOPE_BAD_RULES, "what was sent is damaged") : manifest_apply(&rules, world);
  client_release_events(world, EVENT_FROM_PREDICTION);
  if (status) {
    net_close(world, connection_of(world), "the client could not load the server's rules: %s", world->error.message);
  } else {
    self->has_rules = true;
    self->rules_digest = rules.digest;
    self->pack_count = rules.pack_count;
    map_buttons(self, world, &rules);
  }
  if (client_player(world)) event_filter_sync_states(&self->own.filter, world, client_player(world), world->stage.tick);
  bytes_free(&self->reload);
}

static void reload_when_due(lope_world *world) {
  const client *self = net_client(world);
  uint64_t now = self->snapshot ? world->stage.tick : 0; // until it plays, the world's tick is not the server's
  if (self->reload.size > 0 && now >= self->reload_tick) reload_now(world);
}

static void take_rules(lope_world *world, bytes_reader *in) {
  client *self = net_client(world);
  bytes_reader whole = *in;
  uint64_t tick = bytes_get_count(in, WIRE_MAX_TICK);
  // A server announces rules only when the last are in force, and writes them as changes from those.
  if (tick > 0 && self->reload.size > 0) reload_now(world);
  bytes_clear(&self->reload);
  bytes_put(&self->reload, whole.data, whole.left);
  if (self->reload.failed) {
    bytes_clear(&self->reload);
    close_out_of_memory(world);
  }
  self->reload_tick = tick;
  reload_when_due(world);
}

// ---- Packets

// Reads when a snapshot was taken. False when that was under other rules than the client has now.
static bool read_snapshot_header(lope_world *world, bytes_reader *in, uint64_t *tick) {
  client *self = net_client(world);
  *tick = bytes_get_count(in, WIRE_MAX_TICK);
  uint64_t digest = bytes_get_fixed(in, 4);
  if (!bytes_expect(in, *tick > 0)) return false;
  if (self->reload.size > 0 && *tick > self->reload_tick) reload_now(world);
  return self->has_rules && digest == (uint32_t)self->rules_digest;
}

static void time_snapshot(lope_world *world, uint64_t tick, int64_t command_lateness) {
  client *self = net_client(world);
  double longest = LONGEST_GAP_SECONDS * world->stage.tick_rate, gap = (double)tick - (double)self->snapshot_tick;
  if (gap < 0 || gap > longest) gap = self->snapshot && gap > 0 ? longest : 0;
  net_peak_add(&self->lateness, self->clock - ((double)tick - gap), self->clock, world->stage.tick_rate);
  self->shift = (double)command_lateness + 1 + SPARE_TICKS;
  self->snapshot_tick = tick;
}

static void take_introduction(lope_world *world, bytes_reader *in) {
  net_thing introduced = net_thing_read(in);
  if (!in->failed && !counterparts_learn(&net_client(world)->things, &world->memory, &introduced))
    close_out_of_memory(world);
}

static uint32_t own_id(void *user, lope_thing theirs) {
  lope_world *world = user;
  return counterparts_find(&net_client(world)->things, world, theirs, net_client(world)->snapshot_tick);
}

static void take_own(lope_world *world, uint64_t tick, bytes_reader *in) {
  client *self = net_client(world);
  net_connection *connection = connection_of(world);
  uint64_t number = bytes_get_count(in, WIRE_MAX_TICK), age = bytes_get_count(in, number);
  int64_t command_lateness = wire_get_signed(in, 2 * WIRE_MAX_TICK);
  own_snapshot snapshot = {.tick = tick, .id = wire_get_character(in)};
  snapshot.pack = (uint16_t)bytes_get_count(in, self->pack_count - 1);
  snapshot.teleports = (uint8_t)bytes_get_fixed(in, 1);
  uint8_t levels_told = (uint8_t)bytes_get_fixed(in, 1);
  const world_pack *pack = &world->packs.list[snapshot.pack];
  const character *base = age ? record_ring_find(&self->baselines, pack, number - age) : NULL;
  bytes_expect(in, !connection->player || connection->player == snapshot.id);
  if (in->failed || number <= self->snapshot || (age && !base)) return;
  if (!memory_reserve(&world->memory, &self->scratch, &self->scratch_capacity, pack->rules->shape.record_size, 1)) {
    close_out_of_memory(world);
    return;
  }
  record_delta_read(in, pack->rules, base, self->scratch);
  while (in->left > 0 && !in->failed) take_introduction(world, in);
  if (in->failed || connection->status == LOPE_CONNECTION_CLOSED) return;
  snapshot.record = self->scratch;
  time_snapshot(world, tick, command_lateness);
  self->snapshot = number;
  self->snapshot_pack = snapshot.pack;
  connection->player = snapshot.id;
  connection->silence = 0;
  connection->status = LOPE_CONNECTION_PLAYING;
  bool kept =
      record_ring_keep(&self->baselines, &world->memory, pack, number, snapshot.record); // with the server's ids
  character_each_reference(self->scratch, &pack->rules->shape, own_id, world);
  if (!kept || !predict_reconcile(world, &snapshot)) close_out_of_memory(world);
  level_comparison_update(&self->levels, world, tick, levels_told);
}

static void take_event(lope_world *world, bytes_reader *in) {
  client *self = net_client(world);
  const world_character *player = client_player(world);
  decoded_event read;
  event_codec_read(in, &self->event_codec, &read);
  if (in->failed) return;
  uint32_t *collider = &read.event.collider.id, *volume = &read.event.volume.id;
  *collider = counterparts_find(&self->things, world, (lope_thing){LOPE_HANDLE_COLLIDER, *collider}, read.event.tick);
  uint64_t last_inside = read.event.tick - (read.event.type == LOPE_EVENT_VOLUME_EXITED);
  *volume = counterparts_find(&self->things, world, (lope_thing){LOPE_HANDLE_VOLUME, *volume}, last_inside);
  for (lope_field *field = read.values; field < read.values + read.event.value_count; field++)
    if (field->value.type == LOPE_THING)
      field->value.thing.id = counterparts_find(&self->things, world, field->value.thing, read.event.tick);
  if (player && read.event.character.id == player->id)
    event_filter_offer(&self->own.filter, world, player, &read.event, EVENT_FROM_SERVER);
  else
    events_add(&self->others.queued, &read.event);
}

static void take_message(lope_world *world, bytes_reader *in) {
  uint64_t kind = bytes_get_count(in, WIRE_THING), tick;
  if (in->failed) return;
  if (kind == WIRE_RULES) take_rules(world, in);
  if (kind == WIRE_LEVEL) level_comparison_read(&net_client(world)->levels, in);
  if (kind == WIRE_THING) take_introduction(world, in);
  if (kind == WIRE_EVENT) take_event(world, in);
  if (kind == WIRE_LARGE_SNAPSHOT && read_snapshot_header(world, in, &tick)) take_own(world, tick, in);
  if (kind != WIRE_APPEAR && kind != WIRE_DISAPPEAR) return;
  uint32_t id = wire_get_character(in);
  tick = bytes_get_count(in, WIRE_MAX_TICK);
  if (in->failed) return;
  if (kind == WIRE_DISAPPEAR)
    remotes_disappear(world, id, tick);
  else if (!remotes_appear(world, id))
    close_out_of_memory(world);
}

static void take_stream(lope_world *world, net_connection *connection, bytes_reader *in) {
  stream_receiver *stream = &connection->client->stream;
  uint64_t arrived = stream->arrived;
  stream_read_piece(stream, in);
  if (stream->arrived > arrived) connection->silence = 0;
  if (stream->ready.failed || stream->ready.size > STREAM_MAX_BYTES) close_out_of_memory(world);
  for (bytes_reader message; connection->status != LOPE_CONNECTION_CLOSED && stream_next(stream, &message);) {
    take_message(world, &message);
    // Later messages build on this one, so there is no going on without it.
    if (message.failed) net_close(world, connection, "the server sent a message that makes no sense");
  }
}

static void take_snapshot(lope_world *world, net_connection *connection, bytes_reader *in) {
  uint64_t tick;
  if (!read_snapshot_header(world, in, &tick) || connection->status == LOPE_CONNECTION_CLOSED) return;
  bytes_reader own = bytes_get_block(in);
  if (own.left > 0) take_own(world, tick, &own);
  bytes_expect(in, !own.failed);
  double origin[3];
  for (int i = 0; i < 3; i++) origin[i] = (double)wire_get_signed(in, (uint64_t)(4 * LOPE_MAX_COORDINATE));
  while (in->left > 0) {
    remote_state remote;
    remote_state_read(in, world, (lope_vec3){origin[0], origin[1], origin[2]}, &remote);
    remote.tick = tick;
    if (!in->failed && connection->player) remotes_add_sample(world, &remote);
  }
}

bool client_receive(lope_world *world, net_connection *connection, wire_header header, bytes_reader *in) {
  client *self = connection->client;
  if (header.kind != WIRE_UPDATE || header.session == 0) return false;
  connection->session = header.session;
  take_stream(world, connection, in);
  if (in->left > 0 && connection->status != LOPE_CONNECTION_CLOSED) take_snapshot(world, connection, in);
  if (client_player(world))
    event_filter_sync_states(&self->own.filter, world, client_player(world), self->snapshot_tick);
  return !in->failed;
}

static uint64_t packet_interval(const lope_world *world) {
  return (world->stage.tick_rate + PACKETS_A_SECOND - 1) / PACKETS_A_SECOND;
}

static void put_frames(const lope_world *world, const prediction *own, bytes_writer *out) {
  uint64_t last = world->stage.tick, count = 0, length = own->records.length;
  while (count < REDUNDANCY * packet_interval(world) && count < last &&
         own->frames[(last - count) % length].tick == last - count)
    count++;
  if (count > 0) bytes_put_fixed(out, last - count + 1, 2);
  frame before = {0};
  for (uint64_t tick = last - count + 1; tick <= last; tick++) {
    size_t size = out->size;
    frame_write(out, &before, &own->frames[tick % length]);
    before = own->frames[tick % length];
    if (out->size <= LOPE_MAX_PACKET) continue;
    out->size = size;
    return;
  }
}

void client_send(lope_world *world, net_connection *connection) {
  client *self = connection->client;
  bytes_writer *out = &world->net->packet;
  if (self->clock < (double)(self->stamp + packet_interval(world))) return;
  self->stamp = (uint64_t)self->clock;
  wire_begin(out, self->snapshot ? WIRE_COMMANDS : WIRE_HELLO, connection->session);
  bytes_put_count(out, self->stamp);
  bytes_put_fixed(out, self->stream.arrived, 2);
  if (self->snapshot) {
    bool kept = record_ring_find(&self->baselines, &world->packs.list[self->snapshot_pack], self->snapshot);
    bytes_put_fixed(out, 2 * self->snapshot + kept, 2);
    put_frames(world, &self->own, out);
  } else {
    bytes_put_count(out, world->stage.tick_rate);
    bytes_put_fixed(out, world_digest_rules(world), 8);
    bytes_put_count(out, self->accepts_rules);
    bytes_put_count(out, MOTOR_REVISION);
  }
}

// ---- The role

static double pace(lope_world *world, double ticks, bool whole) {
  client *self = net_client(world);
  double far_out = FAR_OUT_SECONDS * world->stage.tick_rate + 1, longest = (double)self->own.records.length;
  double behind = self->clock + self->shift - ((double)world->stage.tick + (whole ? self->fraction : world->clock.lag));
  self->clock = bounds_clamp(self->clock + ticks, 0, (double)WIRE_MAX_TICK);
  // A host that has stalled has not been listening, so its stall is not the server's silence.
  net_wait(world, connection_of(world), bounds_clamp(ticks, 0, longest / 4));
  if (!self->snapshot || connection_of(world)->status == LOPE_CONNECTION_CLOSED) return ticks;
  bool hurry = behind > far_out || world->stage.tick + 1 < self->own.live_from;
  ticks += bounds_clamp(behind, behind < -far_out ? -ticks / 2 : -DRIFT * ticks, hurry ? longest / 2 : DRIFT * ticks);
  if (!whole) return ticks;
  double count = floor(ticks + self->fraction + 1e-6);
  self->fraction += ticks - count;
  return count;
}

static lope_status tick(lope_world *world) {
  client *self = net_client(world);
  reload_when_due(world);
  events_compact(&world->events);
  lope_status status = predict_tick(world);
  if (self->snapshot)
    remotes_tick(world, (double)world->stage.tick - self->shift - net_peak_of(&self->lateness) - SPARE_TICKS);
  return status;
}

static bool hold_reload(lope_world *world, const world_pack *packs, lope_status *status) {
  (void)packs;
  *status = net_refuse_client(world, "reload");
  return true;
}

static const world_role client_role = {.tick = tick, .pace = pace, .hold_reload = hold_reload, .end = net_destroy};

static bool allocate_end(lope_world *world, client *self, const lope_join_def *def) {
  const lope_allocator *memory = &world->memory;
  size_t length = ticks_from_seconds(NET_HISTORY_SECONDS, world->stage.tick_rate);
  self->accepts_rules = def->accept_rules;
  self->stream.ready.memory = self->reload.memory = memory;
  self->baselines.length = NET_BASELINES;
  self->own.records.length = length;
  self->own.smoothing = ticks_from_seconds(def->smoothing, world->stage.tick_rate);
  self->own.frames = memory_new(memory, length, sizeof *self->own.frames);
  return self->own.frames && platform_history_create(&self->own.past, memory, length) &&
         events_reserve(&self->caught, memory, CAUGHT_BYTES) &&
         events_reserve(&self->others.queued, memory, QUEUED_BYTES);
}

lope_status client_open(lope_world *world, const lope_join_def *def, uint32_t *id) {
  net_connection *connection = net_add(world, &client_role, def->timeout);
  if (!connection) return error_no_memory(&world->error);
  world->net->client = connection->client = memory_new(&world->memory, 1, sizeof(client));
  if (!connection->client || !allocate_end(world, connection->client, def)) {
    net_remove(world, connection);
    return error_no_memory(&world->error);
  }
  world->stage.predicting = true;
  *id = connection->id;
  return LOPE_OK;
}

void client_free(lope_world *world, client *self) {
  const lope_allocator *memory = &world->memory;
  for (uint32_t i = 0; i < world->characters.table.end; i++) client_dismiss(world, i);
  world->stage.predicting = false;
  remotes_free(world, &self->others);
  counterparts_free(&self->things, memory);
  platform_history_free(&self->own.past, memory);
  record_ring_forget(&self->own.records, memory);
  record_ring_forget(&self->baselines, memory);
  events_free(&self->caught, memory);
  bytes_free(&self->stream.ready);
  bytes_free(&self->reload);
  memory_free(memory, self->own.frames);
  memory_free(memory, self->own.aside);
  memory_free(memory, self->scratch);
  memory_free(memory, self);
}
