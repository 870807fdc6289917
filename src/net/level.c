// Summarises a level, and says how two summaries differ.
#include "net/level.h"

#include <stdio.h>

#define MESSAGE_BYTES 200

level_summary level_summarise(lope_world *world) {
  static const lope_handle_kind kinds[LEVEL_KINDS] = {LOPE_HANDLE_COLLIDER, LOPE_HANDLE_VOLUME, LOPE_HANDLE_LADDER,
                                                      LOPE_HANDLE_SPLINE};
  level_summary level;
  for (int i = 0; i < LEVEL_KINDS; i++) {
    const collide_table *table = &world->stage.scene->tables[kinds[i]];
    level.counts[i] = table->items->count;
    level.digests[i] = (uint32_t)world->stage.scene->likeness[kinds[i]];
  }
  return level;
}

static bool agree(const level_summary *a, const level_summary *b, int kind) {
  return a->counts[kind] == b->counts[kind] && a->digests[kind] == b->digests[kind];
}

bool level_same(const level_summary *a, const level_summary *b) {
  return agree(a, b, LEVEL_COLLIDERS) && agree(a, b, LEVEL_VOLUMES) && agree(a, b, LEVEL_LADDERS) &&
         agree(a, b, LEVEL_SPLINES);
}

void level_write(bytes_writer *out, const level_summary *level) {
  for (int kind = 0; kind < LEVEL_KINDS; kind++) {
    bytes_put_count(out, level->counts[kind]);
    bytes_put_fixed(out, level->digests[kind], sizeof(uint32_t));
  }
}

void level_comparison_read(level_comparison *levels, bytes_reader *in) {
  for (int kind = 0; kind < LEVEL_KINDS; kind++) {
    levels->servers.counts[kind] = (uint32_t)bytes_get_count(in, SLOTS_MAX);
    levels->servers.digests[kind] = (uint32_t)bytes_get_fixed(in, sizeof(uint32_t));
  }
  levels->received++;
  levels->reported = false;
}

// Names the first kind in which they differ.
static void report(lope_world *world, const level_summary *own, const level_summary *servers) {
  static const char *const kinds[LEVEL_KINDS] = {"colliders", "volumes", "ladders", "splines"};
  int kind = 0;
  while (kind < LEVEL_KINDS - 1 && agree(own, servers, kind)) kind++;
  const char *how = own->counts[kind] == servers->counts[kind] ? ", but of another shape or place" : "";
  char message[MESSAGE_BYTES];
  (void)snprintf(message, sizeof message,
                 "the level differs from the server's (%s there: %u, here: %u%s); add the same ones on both ends",
                 kinds[kind], servers->counts[kind], own->counts[kind], how);
  events_add(&world->events, &(lope_event){LOPE_EVENT_LEVEL_DIFFERS, world->stage.tick, .message = message});
}

// Levels may differ for a while, or where nobody goes, so this waits for a correction and never closes the connection.
void level_comparison_update(level_comparison *levels, lope_world *world, uint64_t tick, uint8_t summaries) {
  level_summary own = level_summarise(world);
  bool changed = !level_same(&own, &levels->own);
  if (changed || levels->own_since > world->stage.tick) levels->own_since = world->stage.tick;
  levels->reported &= !changed;
  levels->own = own;
  // Both must be of the snapshot's tick. The server's summary can lag in the stream, and the client's level is ahead.
  if (!levels->suspected || summaries != levels->received || tick < levels->own_since) return;
  levels->suspected = false;
  if (levels->reported || level_same(&own, &levels->servers)) return;
  levels->reported = true;
  report(world, &own, &levels->servers);
}
