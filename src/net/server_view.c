// Which characters a client sees, and in what order they get the room in its snapshots.
#include <stdlib.h>

#include "net/server.h"

// So that one at the edge of the view does not come and go.
#define VIEW_HYSTERESIS 1.1

// How many snapshots a newcomer counts as having missed, so that it soon has its turn however far it is.
#define NEWCOMER_WAIT 64

const server_interest *server_view_find(const server_view *view, uint32_t id) {
  uint32_t slot = slots_index(id);
  return slot < view->slot_count && view->interests[slot].id == id ? &view->interests[slot] : NULL;
}

static int compare_ranks(const void *first, const void *second) {
  const server_rank *a = first, *b = second;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return a->index < b->index ? -1 : a->index > b->index;
}

void server_sort_ranks(server_rank *ranks, size_t count) {
  if (count > 1) qsort(ranks, count, sizeof *ranks, compare_ranks);
}

static void tell_of(lope_world *world, net_connection *connection, wire_message kind, uint32_t id) {
  bytes_writer *message = server_begin_message(world, kind);
  wire_put_character(message, id);
  bytes_put_count(message, world->stage.tick);
  server_post(world, connection);
}

static void look_at(lope_world *world, net_connection *connection, lope_vec3 eye, uint32_t slot) {
  const world_character *entry = slots_at(&world->characters.table, slot);
  server_interest *interest = &connection->server->view.interests[slot];
  uint32_t visible = 0;
  if (entry && entry->id != connection->player) {
    double distance = point_length(point_sub(up_position(entry->record), eye));
    if (distance <= connection->server->view_distance * (entry->id == interest->id ? VIEW_HYSTERESIS : 1))
      visible = entry->id;
    interest->distance = (float)distance;
  }
  interest->waited++;
  interest->close = false;
  if (visible == interest->id) return;
  if (interest->id) tell_of(world, connection, WIRE_DISAPPEAR, interest->id);
  if (visible) tell_of(world, connection, WIRE_APPEAR, visible);
  interest->id = visible;
  interest->waited = NEWCOMER_WAIT;
}

static void mark_closest(server_view *view) {
  server_interest *closest[SERVER_CLOSE_CHARACTERS + 1];
  size_t count = 0;
  for (size_t i = 0; i < view->turn_count; i++) {
    server_interest *interest = &view->interests[view->turns[i].index];
    size_t place = count;
    for (; place > 0 && closest[place - 1]->distance > interest->distance; place--) closest[place] = closest[place - 1];
    closest[place] = interest;
    count += count < SERVER_CLOSE_CHARACTERS;
  }
  while (count > 0) closest[--count]->close = true;
}

// When not all fit, one that is twice as far waits twice as long for its turn.
static void order_turns(server_view *view) {
  for (server_rank *turn = view->turns; turn < view->turns + view->turn_count; turn++) {
    const server_interest *interest = &view->interests[turn->index];
    turn->key = interest->close ? 0 : (1 + interest->distance) / (float)interest->waited;
  }
  server_sort_ranks(view->turns, view->turn_count);
}

// A rider cannot be shown without its platform. What others stand on can wait, when the stream is busy.
static void introduce_grounds(lope_world *world, net_connection *connection) {
  const server_view *view = &connection->server->view;
  for (const server_rank *turn = view->turns; turn < view->turns + view->turn_count; turn++) {
    const solver_body *body = &((const world_character *)slots_at(&world->characters.table, turn->index))->record->body;
    if (body->grounded && (view->interests[turn->index].close || server_has_room(connection->server) ||
                           server_ids_have(&world->net->server->platforms, body->ground)))
      server_introduce(world, connection, (lope_thing){LOPE_HANDLE_COLLIDER, body->ground});
  }
}

void server_view_update(lope_world *world, net_connection *connection, lope_vec3 eye) {
  server_view *view = &connection->server->view;
  uint32_t end = world->characters.table.end < WIRE_MAX_CHARACTERS ? world->characters.table.end : WIRE_MAX_CHARACTERS;
  view->turn_count = view->next_turn = 0;
  if (!memory_reserve(&world->memory, &view->turns, &view->turn_capacity, end, sizeof *view->turns) ||
      !memory_extend(&world->memory, &view->interests, &view->slot_count, &view->slot_capacity, end,
                     sizeof *view->interests))
    return;
  for (uint32_t slot = 0; slot < view->slot_count; slot++) {
    look_at(world, connection, eye, slot);
    if (view->interests[slot].id) view->turns[view->turn_count++].index = slot;
  }
  if (view->turn_count == 0) return;
  mark_closest(view);
  order_turns(view);
  introduce_grounds(world, connection);
}

void server_view_free(server_view *view, const lope_allocator *memory) {
  memory_free(memory, view->interests);
  memory_free(memory, view->turns);
}
