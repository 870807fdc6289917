// Reading a whole file, through the host's reader or from the file system.
#ifndef LOPE_BASE_FILE_H
#define LOPE_BASE_FILE_H

#include "lope.h"

// Gives a copy of the file, to be freed with `memory_free`. A NUL follows its `size` bytes. `reader` may be NULL.
// What is missing, unreadable or not a plain file (a folder, a pipe) is LOPE_BAD_FILE, and leaves `bytes` NULL.
lope_status file_read(const lope_allocator *memory, const lope_reader *reader, const char *path, char **bytes,
                      size_t *size, lope_error *error);

#endif
