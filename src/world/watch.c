// Notices edits to the packs' files. It compares their contents, so that neither a coarse time stamp, a rename nor the
// host's own reader can hide one. The clock decides only when a reload happens, never what a tick does.
#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/os.h"
#include "world/world.h"

#define POLL_SECONDS 0.04
#define REST_SECONDS 0.08      // for which a change must hold, so that a file is not read half written
#define LONG_REST_SECONDS 0.45 // the same for a file that is missing or empty, as in the middle of a save
#define RARE_POLL_SECONDS 0.2  // a host that comes by this seldom cannot wait for a second look

static script_source *find_file(const script_sources *files, const char *path) {
  for (size_t i = 0; i < files->count; i++)
    if (strcmp(files->list[i].path, path) == 0) return &files->list[i];
  return NULL;
}

static bool remember(lope_world *world, script_source *file, const char *bytes, size_t size) {
  char *copy = bytes ? memory_copy(&world->memory, bytes, size) : NULL;
  if (bytes && !copy) return false;
  memory_free(&world->memory, file->bytes);
  file->bytes = copy;
  file->size = size;
  return true;
}

bool world_watch_files(lope_world *world, const script_sources *sources, bool reloading) {
  for (size_t i = 0; world->watch.on && i < sources->count; i++) {
    const script_source *source = &sources->list[i];
    if (source->built_in) continue;
    script_source *file = find_file(&world->watch.files, source->path);
    // A further pack may share a file that has changed since the others read it; that change must still be noticed.
    if (file && !reloading) continue;
    if (file ? !remember(world, file, source->bytes, source->size)
             : !script_sources_add(&world->watch.files, &world->memory, source->path, source->bytes, source->size,
                                   false))
      return false;
  }
  return true;
}

typedef struct survey {
  uint64_t digest; // of the changed files; 0 when there are none
  bool hollow;     // one of them is missing or empty
} survey;

// With `accept`, what is found counts as seen.
static survey look(lope_world *world, bool accept) {
  survey found = {0};
  world->host.loading = true;
  for (size_t i = 0; i < world->watch.files.count; i++) {
    script_source *file = &world->watch.files.list[i];
    char *bytes = NULL;
    size_t size = 0;
    if (file_read(&world->memory, &world->host.reader, file->path, &bytes, &size, NULL) == LOPE_OUT_OF_MEMORY) continue;
    bool same =
        bytes && file->bytes ? size == file->size && memcmp(bytes, file->bytes, size) == 0 : bytes == file->bytes;
    if (!same) {
      found.digest = digest_bytes(digest_add(found.digest, i), bytes, bytes ? size : 0) | 1;
      found.hollow |= !bytes || size == 0;
      if (accept) remember(world, file, bytes, size);
    }
    memory_free(&world->memory, bytes);
  }
  world->host.loading = false;
  return found;
}

bool world_change_is_due(world_change *change, uint64_t digest, bool hollow, double passed) {
  change->rested = digest == change->digest ? change->rested + passed : passed >= RARE_POLL_SECONDS ? REST_SECONDS : 0;
  bool is_due = digest && change->rested >= (hollow ? LONG_REST_SECONDS : REST_SECONDS);
  change->digest = is_due ? 0 : digest;
  return is_due;
}

void world_poll(lope_world *world) {
  world_watch *watch = &world->watch;
  if (!watch->on || (watch->files.count == 0 && !world->scenes.first)) return;
  // Time passes by the clock or by the ticks, whichever is faster: a game may be paused, and a test may race.
  double now = os_seconds(), passed = now - watch->polled_at;
  double simulated = fabs((double)world->stage.tick - (double)watch->polled_tick) / world->stage.tick_rate;
  if (simulated > passed) passed = simulated;
  if (passed < POLL_SECONDS) return;
  watch->polled_at = now;
  watch->polled_tick = world->stage.tick;

  survey found = look(world, false);
  if (world_change_is_due(&watch->change, found.digest, found.hollow, passed) && !world->host.doomed) {
    // A load that fails early may never reach the changed file, which must not set off a reload on every poll.
    look(world, true);
    world_reload(world, NULL);
  }
  if (world->scenes.first) world->scenes.poll(world, passed);
}
