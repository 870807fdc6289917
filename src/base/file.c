// Reading a whole file, through the host's reader or from the file system.
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/file.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The usual causes have fixed words, which no locale translates.
static lope_status cannot_read(const char *path, int cause, lope_error *error) {
  if (cause == ENOENT || cause == ENOTDIR) return error_set(error, LOPE_BAD_FILE, "%s: no such file", path);
  if (cause == EACCES) return error_set(error, LOPE_BAD_FILE, "%s: no permission to read it", path);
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

static lope_status read_descriptor(const lope_allocator *memory, int descriptor, const char *path, char **bytes,
                                   size_t *size, lope_error *error) {
  struct stat about;
  if (fstat(descriptor, &about)) return cannot_read(path, errno, error);
  if (S_ISDIR(about.st_mode)) return error_set(error, LOPE_BAD_FILE, "%s: is a folder, not a file", path);
  if (!S_ISREG(about.st_mode)) return error_set(error, LOPE_BAD_FILE, "%s: is a pipe or a device, not a file", path);

  char *block = (uintmax_t)about.st_size < SIZE_MAX ? memory_new(memory, (size_t)about.st_size + 1, 1) : NULL;
  if (!block) return error_no_memory(error);
  size_t length = 0;
  while (length < (size_t)about.st_size) {
    ssize_t got = read(descriptor, block + length, (size_t)about.st_size - length);
    if (got == 0) break; // an editor is saving over it
    if (got > 0) {
      length += (size_t)got;
    } else if (errno != EINTR) {
      int cause = errno;
      memory_free(memory, block);
      return cannot_read(path, cause, error);
    }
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

  // Without O_NONBLOCK, opening a pipe waits for a writer.
  int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return cannot_read(path, errno, error);
  lope_status status = read_descriptor(memory, descriptor, path, bytes, size, error);
  close(descriptor);
  return status;
}
