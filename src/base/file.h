// Reading a file, whole or a part at a time, through the host's reader or from the file system.
#ifndef LOPE_BASE_FILE_H
#define LOPE_BASE_FILE_H

#include "base/os.h"
#include "lope.h"

// Gives a copy of the file, to be freed with `memory_free`. A NUL follows its `size` bytes. `reader` may be NULL.
// What is missing, unreadable or not a plain file (a folder, a pipe) is LOPE_BAD_FILE, and leaves `bytes` NULL.
lope_status file_read(const lope_allocator *memory, const lope_reader *reader, const char *path, char **bytes,
                      size_t *size, lope_error *error);

// A file of which only a part is in memory. One that is small, or that the host's reader gives, is there whole.
typedef struct file_window {
  const lope_allocator *memory;
  os_file file; // or OS_NO_FILE
  uint64_t size;
  char *bytes;
  uint64_t start; // of those in the file
  size_t held, capacity;
} file_window;

// It fails as `file_read` does, and must be closed even then.
lope_status file_open_window(file_window *window, const lope_allocator *memory, const lope_reader *reader,
                             const char *path, lope_error *error);
void file_close_window(file_window *window);

// Bytes that lie within the file's size. They last until the next call. A failure's message does not name the file.
lope_status file_look(file_window *window, uint64_t offset, size_t size, const void **bytes, lope_error *error);

#endif
