// Summarises a level, and says how two summaries differ.
#include "net/level.h"

#include <stdio.h>

#include "persist/sections.h"

level_summary level_summarise(lope_world *world) {
  const collide_scene *scene = world->stage.scene;
  return (level_summary){{scene->colliders.count, scene->volumes.count, scene->ladders.count},
                         {(uint32_t)scene->fingerprint, (uint32_t)world_volumes_section.hash(world),
                          (uint32_t)world_ladders_section.hash(world)}};
}

static bool agree(const level_summary *a, const level_summary *b, int kind) {
  return a->counts[kind] == b->counts[kind] && a->digests[kind] == b->digests[kind];
}

bool level_same(const level_summary *a, const level_summary *b) {
  return agree(a, b, LEVEL_COLLIDERS) && agree(a, b, LEVEL_VOLUMES) && agree(a, b, LEVEL_LADDERS);
}

void level_write(bytes_writer *out, const level_summary *level) {
  for (int kind = 0; kind < LEVEL_KINDS; kind++) {
    bytes_put_count(out, level->counts[kind]);
    bytes_put_fixed(out, level->digests[kind], sizeof(uint32_t));
  }
}

level_summary level_read(bytes_reader *in) {
  level_summary level;
  for (int kind = 0; kind < LEVEL_KINDS; kind++) {
    level.counts[kind] = (uint32_t)bytes_get_count(in, SLOTS_MAX);
    level.digests[kind] = (uint32_t)bytes_get_fixed(in, sizeof(uint32_t));
  }
  return level;
}

void level_describe(const level_summary *ours, const level_summary *servers, char *message, size_t size) {
  static const char *const kinds[LEVEL_KINDS] = {"colliders", "volumes", "ladders"};
  int kind = 0;
  while (kind < LEVEL_KINDS - 1 && agree(ours, servers, kind)) kind++;
  const char *how = ours->counts[kind] == servers->counts[kind] ? ", but of another shape, place or order" : "";
  (void)snprintf(message, size,
                 "the level differs from the server's (%s there: %u, here: %u%s); add the same ones, in the same order",
                 kinds[kind], servers->counts[kind], ours->counts[kind], how);
}
