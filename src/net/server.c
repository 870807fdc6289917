// A server's ticks, and what it takes from its clients.
#include "net/server.h"

#include "base/digest.h"
#include "base/ticks.h"
#include "motor/revision.h"
#include "net/controls.h"
#include "net/manifest.h"

#define PATIENCE_SECONDS 0.25    // for which a command holds with no other, and a late press still counts
#define LONGEST_GAP_SECONDS 0.15 // between packets that the jitter buffer grows to cover
#define FIRST_ROUND_TRIP_SECONDS 0.4
#define STREAM_PACKETS_A_TICK 2

static uint32_t ticks_of(const lope_world *world, double seconds) {
  return ticks_from_seconds(seconds, world->stage.tick_rate);
}

net_connection *server_open_at(const lope_world *world, uint32_t slot) {
  net_connection *connection = slots_at(&world->net->connections, slot);
  return connection && connection->status != LOPE_CONNECTION_CLOSED ? connection : NULL;
}

static world_character *player_of(const lope_world *world, const net_connection *connection) {
  return world_find_character(world, connection->player);
}

// ---- Commands

static void add_presses(frame *to, uint64_t tapped, const frame *from) {
  to->tapped |= tapped;
  for (int i = 0; i < from->request_count; i++)
    frame_add_request(to, from->requests[i], from->values + from->requests[i].first_value);
}

// The first frame for a tick is the only one. One that is late gives up its tick, but not its presses.
static void take_frame(const lope_world *world, server_end *end, const frame *input) {
  uint64_t now = world->stage.tick;
  if (input->tick > now) {
    frame *place = &end->frames[input->tick % end->frame_count];
    if (input->tick - now <= end->frame_count && place->tick != input->tick) *place = *input;
  } else if (input->tick > end->newest.tick && now - input->tick < ticks_of(world, PATIENCE_SECONDS)) {
    frame earlier = end->late;
    end->late = *input;
    end->late.request_count = end->late.value_count = 0;
    add_presses(&end->late, earlier.tapped, &earlier);
    add_presses(&end->late, input->held & ~end->newest.held, input);
    end->newest = *input;
  }
}

static bool may_name(server_names allowed, const char *name) {
  for (size_t i = 0; i < allowed.count; i++)
    if (strcmp(allowed.list[i], name) == 0) return true;
  return false;
}

static lope_status grant(lope_world *world, const net_connection *connection, const char *state, const frame *input,
                         frame_request request) {
  const server_end *end = connection->server;
  world_character *player = player_of(world, connection);
  if (!may_name(end->requests, state))
    return error_set(&world->error, LOPE_REFUSED, "%s refused: it is not among this connection's requests", state);
  if (request.cancel) return controls_cancel(world, player, state);
  lope_field values[FRAME_MAX_VALUES];
  if (!frame_name_values(input, request, world_rules_of(world, player), values))
    return error_set(&world->error, LOPE_REFUSED, "%s refused: it has a value for a var that the rules lack", state);
  for (int i = 0; i < request.value_count; i++) {
    if (!may_name(end->vars, values[i].name))
      return error_set(&world->error, LOPE_REFUSED, "%s refused: \"%s\" is not among this connection's vars", state,
                       values[i].name);
    const net_thing *theirs = &input->values[request.first_value + i].thing;
    if (frame_needs_describing(&values[i].value))
      values[i].value.thing = counterparts_match(&world->net->server->things, world, theirs);
  }
  return controls_request(world, player, state, values, request.value_count);
}

static void run_request(lope_world *world, const net_connection *connection, const frame *input,
                        frame_request request) {
  lope_character player = {connection->player};
  const char *state = net_state_name(world, player.id, request.key);
  if (state && grant(world, connection, state, input, request))
    events_add(&world->events, &(lope_event){LOPE_EVENT_REFUSED, world->stage.tick, player, .name = state,
                                             .message = world->error.message});
}

void server_release_input(lope_world *world, net_connection *connection) {
  frame *newest = &connection->server->newest;
  if (!newest->tick || !player_of(world, connection)) return;
  newest->right = newest->forward = 0;
  newest->held = 0;
  frame_give(world, player_of(world, connection), newest, 0, 0);
}

static void run_frame(lope_world *world, net_connection *connection) {
  server_end *end = connection->server;
  uint64_t tick = world->stage.tick + 1;
  frame input = end->frames[tick % end->frame_count];
  if (input.tick == tick) {
    end->newest = input;
    add_presses(&input, end->late.tapped, &end->late);
  } else {
    end->missed += end->newest.tick > 0;
    input = end->late;
  }
  end->late = (frame){0};
  if (!input.tick) {
    if (tick - end->newest.tick == ticks_of(world, PATIENCE_SECONDS) + 1) server_release_input(world, connection);
    return;
  }
  frame_give(world, player_of(world, connection), &input, input.held, input.tapped);
  for (int i = 0; i < input.request_count; i++) run_request(world, connection, &input, input.requests[i]);
}

// ---- Packets

// Gives the tick of each frame in turn to `end`, unless that is NULL.
static bool read_frames(const lope_world *world, server_end *end, bytes_reader in) {
  if (in.left == 0) return !in.failed;
  int64_t tick = wire_widen(bytes_get_fixed(&in, 2), world->stage.tick);
  for (frame input = {0}; in.left > 0; tick++) {
    input = frame_read(&in, &input);
    input.tick = tick > 0 ? (uint64_t)tick : 0;
    if (end) take_frame(world, end, &input);
  }
  return !in.failed;
}

// The oldest command that is new in this packet was made just after the last packet was sent.
static void time_arrival(const lope_world *world, server_end *end, uint64_t stamp) {
  uint64_t gap = stamp - end->stamp, longest = ticks_of(world, LONGEST_GAP_SECONDS);
  double now = (double)world->stage.tick, made = (double)stamp - (double)(gap < longest ? gap : longest) + 1;
  net_peak_add(&end->lateness, now - made, now, world->stage.tick_rate);
  end->stamp = stamp;
}

static void take_acknowledgement(const lope_world *world, server_end *end, uint64_t word) {
  uint64_t age = (end->snapshots - word / 2) & 0x7fff;
  uint64_t number = word & 1 && age < NET_BASELINES && age < end->snapshots ? end->snapshots - age : 0;
  if (number > end->acknowledged) {
    uint64_t ticks = world->stage.tick - end->sent_at[number % NET_BASELINES];
    end->round_trip = ticks < end->frame_count ? (uint32_t)ticks : (uint32_t)end->frame_count;
  }
  end->acknowledged = number;
}

static bool greet(lope_world *world, net_connection *connection, bytes_reader *in) {
  server_end *end = connection->server;
  uint64_t rate = bytes_get_id(in), digest = bytes_get_fixed(in, 8);
  bool accepts_rules = bytes_get_count(in, 1);
  uint32_t revision = bytes_get_id(in);
  if (!bytes_expect(in, in->left == 0) || end->greeted) return !in->failed;
  bool same = digest == world_digest_rules(world);
  if (revision != MOTOR_REVISION)
    net_close(world, connection,
              "the server's lope has revision %u of movement, and the client's %u: use the same release on both",
              MOTOR_REVISION, revision);
  else if (rate != world->stage.tick_rate)
    net_close(world, connection, "the server runs %u ticks a second, and the client %u", world->stage.tick_rate,
              (unsigned)rate);
  else if (!same && !accepts_rules)
    net_close(world, connection, "the client's rules differ from the server's, and it does not accept them");
  end->greeted = true;
  end->accepts_rules = accepts_rules;
  server_tell_rules(world, connection, !same);
  return true;
}

bool server_receive(lope_world *world, net_connection *connection, wire_header header, bytes_reader *in) {
  server_end *end = connection->server;
  uint64_t stamp = bytes_get_count(in, WIRE_MAX_TICK), arrived = bytes_get_fixed(in, 2), snapshot = 0;
  if (header.kind == WIRE_HELLO) {
    if (!greet(world, connection, in)) return false;
  } else {
    snapshot = bytes_get_fixed(in, 2);
    if (header.kind != WIRE_COMMANDS || !header.session || !end->greeted || !read_frames(world, NULL, *in))
      return false;
    read_frames(world, end, *in);
    connection->status = LOPE_CONNECTION_PLAYING;
  }
  if (stamp <= end->stamp) return true;
  connection->silence = 0;
  time_arrival(world, end, stamp);
  if (header.session) stream_acknowledge(&end->stream, arrived);
  take_acknowledgement(world, end, snapshot);
  return true;
}

// ---- The role

static void note_family(const collide_scene *scene, server_ids *platforms, uint32_t id) {
  const collide_motion *motion = collide_find(scene, id)->motion;
  platforms->list[slots_index(id)] = id;
  for (size_t i = 0; i < motion->child_count; i++)
    if (motion->children[i].kind == LOPE_HANDLE_COLLIDER) note_family(scene, platforms, motion->children[i].id);
}

static void note_platforms(lope_world *world) {
  const collide_scene *scene = world->stage.scene;
  server_ids *platforms = &world->net->server->platforms;
  if (scene->mover_count == 0 || !server_ids_reach(platforms, &world->memory, scene->colliders.end)) return;
  for (size_t i = 0; i < scene->mover_count; i++) note_family(scene, platforms, scene->movers[i]);
}

static void tick_connection(lope_world *world, net_connection *connection) {
  server_end *end = connection->server;
  if (world->stage.tick != world->net->server->last_tick) {
    memset(end->frames, 0, end->frame_count * sizeof *end->frames);
    end->newest.tick = 0;
    end->lateness.started = false;
  }
  net_wait(world, connection, 1);
  if (!player_of(world, connection)) net_close(world, connection, "the character was removed");
  if (connection->status == LOPE_CONNECTION_CLOSED) return;
  run_frame(world, connection);
  stream_wait(&end->stream, end->round_trip + 2 * end->interval);
  end->wait -= end->wait > 0;
  end->stream_packets = STREAM_PACKETS_A_TICK;
}

static lope_status tick(lope_world *world) {
  server *host = world->net->server;
  server_advance_reloads(world);
  for (uint32_t i = 0; i < world->net->connections.end; i++)
    if (server_open_at(world, i)) tick_connection(world, server_open_at(world, i));
  server_tell_events(world);
  events_compact(&world->events);
  host->events_told = world->events.mark.written;
  lope_status status = world_tick(world);
  host->last_tick = world->stage.tick;
  note_platforms(world);
  return status;
}

const lope_event *server_next_event(lope_world *world) {
  server *host = world->net ? world->net->server : NULL;
  if (host) server_tell_events(world);
  const lope_event *event = events_next(&world->events, world->stage.tick);
  if (host) host->events_told = world->events.mark.written;
  return event;
}

static const world_role server_role = {.tick = tick, .hold_reload = server_hold_reload, .end = net_destroy};

static bool copy_names(const lope_allocator *memory, const char *const *given, size_t count, server_names *copy) {
  copy->list = memory_new(memory, count, sizeof *copy->list);
  for (; copy->list && copy->count < count; copy->count++) {
    copy->list[copy->count] = memory_copy_string(memory, given[copy->count]);
    if (!copy->list[copy->count]) return false;
  }
  return copy->list != NULL;
}

static void free_names(const lope_allocator *memory, server_names *copy) {
  for (size_t i = 0; i < copy->count; i++) memory_free(memory, copy->list[i]);
  memory_free(memory, copy->list);
}

static bool allocate_end(lope_world *world, net_connection *connection, const lope_serve_def *def) {
  const lope_allocator *memory = &world->memory;
  if (!world->net->server) {
    world->net->server = memory_new(memory, 1, sizeof(server));
    if (!world->net->server) return false;
    *world->net->server = (server){.events_told = world->events.mark.written,
                                   .announced.memory = memory,
                                   .held.memory = memory,
                                   .last_tick = world->stage.tick};
  }
  server_end *end = connection->server = memory_new(memory, 1, sizeof *end);
  if (!end) return false;
  double interval = floor(world->stage.tick_rate / def->snapshot_rate + 0.5);
  end->interval = interval < 1 ? 1 : (uint32_t)interval;
  end->view_distance = def->view_distance;
  end->round_trip = ticks_of(world, FIRST_ROUND_TRIP_SECONDS);
  end->stream.queue.memory = memory;
  end->baselines.length = NET_BASELINES;
  end->frame_count = ticks_of(world, NET_HISTORY_SECONDS);
  end->frames = memory_new(memory, end->frame_count, sizeof *end->frames);
  return end->frames && copy_names(memory, def->requests, def->request_count, &end->requests) &&
         copy_names(memory, def->vars, def->var_count, &end->vars);
}

lope_status server_open(lope_world *world, const lope_serve_def *def, uint32_t *id) {
  for (uint32_t i = 0; world->net && i < world->net->connections.end; i++)
    if (server_open_at(world, i) && server_open_at(world, i)->player == def->character.id)
      return error_set(&world->error, LOPE_REFUSED, "character %u has a connection already", def->character.id);
  net_connection *connection = net_add(world, &server_role, def->timeout);
  if (!connection) return error_no_memory(&world->error);
  if (!allocate_end(world, connection, def)) {
    net_remove(world, connection);
    return error_no_memory(&world->error);
  }
  connection->player = def->character.id;
  connection->session = (uint16_t)(1 + digest_seal(connection->id, world->stage.tick) % UINT16_MAX);
  *id = connection->id;
  return LOPE_OK;
}

void server_free_end(lope_world *world, server_end *end) {
  free_names(&world->memory, &end->requests);
  free_names(&world->memory, &end->vars);
  memory_free(&world->memory, end->frames);
  server_view_free(&end->view, &world->memory);
  bytes_free(&end->stream.queue);
  record_ring_forget(&end->baselines, &world->memory);
  memory_free(&world->memory, end);
}

void server_free(lope_world *world) {
  server *host = world->net->server;
  server_finish_reloads(world);
  memory_free(&world->memory, host->platforms.list);
  memory_free(&world->memory, host->batch.list);
  memory_free(&world->memory, host->batch.ranks);
  counterparts_free(&host->things, &world->memory);
  memory_free(&world->memory, host);
}
