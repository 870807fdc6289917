// Files of the repository that the build compiles in, so that an installed lope needs no search path.
#ifndef LOPE_BASE_EMBEDDED_H
#define LOPE_BASE_EMBEDDED_H

#include <stddef.h>
#include <string.h>

typedef struct embedded_file {
  const char *path;  // from the root of the repository, as "rules/base/init.lua"
  const char *bytes; // followed by a NUL, which `size` does not count
  size_t size;
} embedded_file;

// Each table is sorted by path. The core has the Lua files under lua/lope/ and rules/.
extern const embedded_file embedded_core[];
extern const size_t embedded_core_count;

// Only the tool has these: the text files under lua/commands/, lua/types/ and examples/.
extern const embedded_file embedded_tool[];
extern const size_t embedded_tool_count;

// Only the Lua module has these: the files under lua/host/.
extern const embedded_file embedded_host[];
extern const size_t embedded_host_count;

// The file with exactly this path, or NULL.
static inline const embedded_file *embedded_find(const embedded_file *files, size_t count, const char *path) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(files[i].path, path) == 0) return &files[i];
  return NULL;
}

#endif
