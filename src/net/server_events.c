// Which events a client is told of. They share one stream, in order, so any that had to wait for room would hold up
// all that follow. Those of far characters are dropped instead.
#include "net/server.h"

// The stream's backlog up to which the crowd's events go. Each batch may take half of what is left, so that the flow is
// even, and the same near characters fit from one tick to the next.
#define CROWD_BYTES (STREAM_WINDOW_BYTES / 2)

// Beyond that, each batch has a little room for the nearest, and as much again for events that are not routine, so that
// a rare one comes from any distance.
#define RESERVE_BYTES 128
#define RESERVE_BACKLOG_BYTES (STREAM_WINDOW_BYTES * 7 / 8)

// A routine event counts as this many times further away.
#define ROUTINE_FACTOR 4

// One that only tells of what the snapshots show anyway.
static bool is_routine(lope_event_type type) {
  return type == LOPE_EVENT_FOOTSTEP || type == LOPE_EVENT_STEPPED || type == LOPE_EVENT_JUMPED ||
         type == LOPE_EVENT_LANDED || type == LOPE_EVENT_GAIT_CHANGED || type == LOPE_EVENT_BUMPED;
}

// Rules that are on their way do not count: they are soon gone, and would cost the events of a game that fits.
static size_t backlog_of(const server_end *end) {
  uint64_t from = end->stream.acknowledged > end->rules_end ? end->stream.acknowledged : end->rules_end;
  return (size_t)(stream_length(&end->stream) - from);
}

bool server_has_room(const server_end *end) { return backlog_of(end) < CROWD_BYTES; }

static void drop_furthest(server_batch *batch, size_t rank_count, server_end *end, size_t room, size_t reserve) {
  server_sort_ranks(batch->ranks, rank_count);
  for (size_t i = 0; i < rank_count; i++) {
    server_event *queued = &batch->list[batch->ranks[i].index];
    size_t *left = queued->size <= room || is_routine(queued->type) ? &room : &reserve;
    queued->goes = queued->size <= *left;
    if (queued->goes) *left -= queued->size;
    end->events_dropped += !queued->goes;
  }
}

static void choose(server_batch *batch, net_connection *connection) {
  server_end *end = connection->server;
  size_t rank_count = 0, wanted = 0, backlog = backlog_of(end);
  for (uint32_t i = 0; i < batch->count; i++) {
    server_event *queued = &batch->list[i];
    const server_interest *interest =
        queued->type == LOPE_EVENT_REFUSED ? NULL : server_view_find(&end->view, queued->character);
    queued->goes = interest || queued->character == connection->player;
    if (!interest || interest->close) continue;
    batch->ranks[rank_count++] = (server_rank){interest->distance * (is_routine(queued->type) ? ROUTINE_FACTOR : 1), i};
    wanted += queued->size;
  }
  size_t reserve = backlog < RESERVE_BACKLOG_BYTES ? RESERVE_BYTES : 0;
  size_t room = reserve + (backlog < CROWD_BYTES ? (CROWD_BYTES - backlog) / 2 : 0);
  if (wanted > room) drop_furthest(batch, rank_count, end, room, reserve);
}

// `queue` is a second cursor in the world's: the host's own stays where it is.
static void tell_batch(lope_world *world, net_connection *connection, events *queue) {
  server_batch *batch = &world->net->server->batch;
  choose(batch, connection);
  for (const server_event *queued = batch->list; queued < batch->list + batch->count; queued++) {
    if (!queued->goes || connection->status == LOPE_CONNECTION_CLOSED) continue;
    queue->read = queued->at;
    const lope_event *event = events_next(queue, world->stage.tick);
    server_introduce(world, connection, (lope_thing){LOPE_HANDLE_COLLIDER, event->collider.id});
    server_introduce(world, connection, (lope_thing){LOPE_HANDLE_VOLUME, event->volume.id});
    for (size_t i = 0; i < event->value_count; i++)
      if (event->values[i].value.type == LOPE_THING) server_introduce(world, connection, event->values[i].value.thing);
    event_codec_write(server_begin_message(world, WIRE_EVENT), &connection->server->event_codec, event);
    server_post(world, connection);
  }
}

static bool gather_batch(lope_world *world, server_batch *batch, events *queue) {
  for (batch->count = 0; queue->read < queue->mark.written;) {
    size_t at = queue->read;
    const lope_event *event = events_next(queue, world->stage.tick);
    if (!event_codec_carries(event)) continue;
    if (!memory_reserve(&world->memory, &batch->list, &batch->capacity, batch->count + 1, sizeof *batch->list))
      return false;
    batch->list[batch->count++] = (server_event){at, event_codec_usual_size(event), event->character.id, event->type};
  }
  return memory_reserve(&world->memory, &batch->ranks, &batch->rank_capacity, batch->count, sizeof *batch->ranks);
}

void server_tell_events(lope_world *world) {
  server *host = world->net->server;
  if (host->events_told >= world->events.mark.written) return;
  events queue = world->events;
  queue.read = host->events_told;
  host->events_told = queue.mark.written;
  bool gathered = gather_batch(world, &host->batch, &queue);
  for (uint32_t i = 0; i < world->net->connections.end; i++) {
    net_connection *connection = server_open_at(world, i);
    if (!connection || !connection->server->greeted) continue;
    if (!gathered)
      net_close(world, connection, "the server ran out of memory");
    else if (host->batch.count > 0)
      tell_batch(world, connection, &queue);
  }
}
