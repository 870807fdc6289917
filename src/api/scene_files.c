// Notices edits to a scene's files. A small one is told by its contents, as a pack's is, and a large one by its stamp.
#include <string.h>

#include "api/scenes.h"
#include "base/bytes.h"
#include "base/digest.h"
#include "base/file.h"

#define LARGEST_READ_BYTES 65536

// A host's reader has no stamps, so it is asked for no more than this.
#define READ_BYTES_A_SECOND 8e6

static uint64_t stamp_of(lope_world *world, const char *path, uint64_t *bytes_read, bool *hollow) {
  os_stamp stamp = world->host.reader.read ? (os_stamp){0} : os_path_stamp(path);
  if (stamp.size > LARGEST_READ_BYTES) return digest_add(digest_add(stamp.size, stamp.written), stamp.identity);
  char *bytes = NULL;
  size_t size = 0;
  file_read(&world->memory, &world->host.reader, path, &bytes, &size, NULL);
  uint64_t digest = bytes ? digest_add(size + 1, bytes_checksum(0, bytes, size)) : 0;
  *hollow |= !bytes || size == 0;
  *bytes_read += bytes ? size : 0;
  memory_free(&world->memory, bytes);
  return digest;
}

// Without memory, the file goes unwatched until the next load.
void scene_watch_file(void *user, const char *path) {
  api_scene *self = user;
  lope_world *world = self->world;
  if (!world->watch.on) return;
  for (size_t i = 0; i < self->file_count; i++)
    if (strcmp(self->files[i].path, path) == 0) return;
  char *copy =
      memory_reserve(&world->memory, &self->files, &self->file_capacity, self->file_count + 1, sizeof *self->files)
          ? memory_copy_string(&world->memory, path)
          : NULL;
  if (copy) self->files[self->file_count++] = (scene_file){copy, stamp_of(world, path, &(uint64_t){0}, &(bool){false})};
}

void scene_forget_files(api_scene *self) {
  while (self->file_count) memory_free(&self->world->memory, self->files[--self->file_count].path);
  self->change = (world_change){0};
}

bool scene_is_due(api_scene *self, double passed) {
  self->unlooked += passed;
  if (self->unlooked < self->look_every) return false;
  uint64_t digest = 0, bytes_read = 0;
  bool hollow = false;
  self->world->host.loading = true;
  for (size_t i = 0; i < self->file_count; i++) {
    bool is_hollow = false;
    uint64_t stamp = stamp_of(self->world, self->files[i].path, &bytes_read, &is_hollow);
    if (stamp == self->files[i].stamp) continue;
    digest = digest_add(digest_add(digest, i + 1), stamp) | 1;
    hollow |= is_hollow;
  }
  self->world->host.loading = false;
  passed = self->unlooked;
  self->unlooked = 0;
  self->look_every = (double)bytes_read / READ_BYTES_A_SECOND;
  return world_change_is_due(&self->change, digest, hollow, passed);
}
