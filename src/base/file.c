// Reading a file, through the host's reader or from the file system.
#include "base/file.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"

#include <errno.h>
#include <string.h>

#define WINDOW_BYTES ((size_t)256 << 10)

// The usual causes have fixed words, which no locale translates.
static lope_status cannot_read(const char *path, int cause, lope_error *error) {
  if (cause == ENOENT || cause == ENOTDIR) return error_set(error, LOPE_BAD_FILE, "%s: no such file", path);
  if (cause == EACCES) return error_set(error, LOPE_BAD_FILE, "%s: no permission to read it", path);
  if (cause == EISDIR) return error_set(error, LOPE_BAD_FILE, "%s: is a folder, not a file", path);
  if (cause == ENODEV) return error_set(error, LOPE_BAD_FILE, "%s: is a pipe or a device, not a file", path);
  return error_set(error, LOPE_BAD_FILE, "%s: cannot be read (%s)", path, strerror(cause));
}

static lope_status read_from_host(const lope_allocator *memory, const lope_reader *reader, const char *path,
                                  char **bytes, size_t *size, lope_error *error) {
  size_t length = 0;
  const void *source = reader->read(reader->user, path, &length);
  if (!source) return cannot_read(path, ENOENT, error);
  *bytes = length < SIZE_MAX ? memory_new(memory, length + 1, 1) : NULL;
  if (!*bytes) return error_no_memory(error);
  memcpy(*bytes, source, length);
  *size = length;
  return LOPE_OK;
}

static lope_status read_from_system(const lope_allocator *memory, const char *path, char **bytes, size_t *size,
                                    lope_error *error) {
  os_file file;
  uint64_t expected = 0;
  int cause = os_file_open(path, &file, &expected);
  if (cause) return cannot_read(path, cause, error);
  size_t length = (size_t)expected; // it comes out shorter if an editor is saving over it
  char *block = expected < SIZE_MAX ? memory_new(memory, length + 1, 1) : NULL;
  if (block) cause = os_file_read(file, block, &length);
  os_file_close(file);
  if (!block) return error_no_memory(error);
  if (cause) {
    memory_free(memory, block);
    return cannot_read(path, cause, error);
  }
  *bytes = block;
  *size = length;
  return LOPE_OK;
}

lope_status file_read(const lope_allocator *memory, const lope_reader *reader, const char *path, char **bytes,
                      size_t *size, lope_error *error) {
  *bytes = NULL;
  *size = 0;
  if (reader && reader->read) return read_from_host(memory, reader, path, bytes, size, error);
  return read_from_system(memory, path, bytes, size, error);
}

lope_status file_open_window(file_window *window, const lope_allocator *memory, const lope_reader *reader,
                             const char *path, lope_error *error) {
  *window = (file_window){memory, OS_NO_FILE};
  if (!reader || !reader->read) {
    os_file file;
    int cause = os_file_open(path, &file, &window->size);
    if (cause) return cannot_read(path, cause, error);
    if (window->size > WINDOW_BYTES) {
      window->file = file;
      return LOPE_OK;
    }
    os_file_close(file);
  }
  lope_status status = file_read(memory, reader, path, &window->bytes, &window->held, error);
  window->size = window->capacity = window->held;
  return status;
}

void file_close_window(file_window *window) {
  if (window->file != OS_NO_FILE) os_file_close(window->file);
  memory_free(window->memory, window->bytes);
}

static lope_status move_window(file_window *window, uint64_t offset, size_t size, lope_error *error) {
  size_t wanted = size > WINDOW_BYTES ? size : WINDOW_BYTES;
  window->held = 0;
  if (wanted != window->capacity) {
    memory_free(window->memory, window->bytes);
    window->bytes = memory_new(window->memory, wanted, 1);
    window->capacity = window->bytes ? wanted : 0;
    if (!window->bytes) return error_no_memory(error);
  }
  int cause = os_file_seek(window->file, offset);
  if (!cause) cause = os_file_read(window->file, window->bytes, &wanted);
  if (cause) return error_set(error, LOPE_BAD_FILE, "the file cannot be read (%s)", strerror(cause));
  window->start = offset;
  window->held = wanted;
  return wanted >= size ? LOPE_OK : error_set(error, LOPE_BAD_FILE, "the file has changed since it was opened");
}

lope_status file_look(file_window *window, uint64_t offset, size_t size, const void **bytes, lope_error *error) {
  bool is_held = offset >= window->start && offset - window->start + size <= window->held;
  lope_status status = is_held ? LOPE_OK : move_window(window, offset, size, error);
  *bytes = status ? NULL : window->bytes + (offset - window->start);
  return status;
}
