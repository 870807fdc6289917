// Paths as text. Every platform reads them alike, since a recording holds paths and may be replayed on any: both
// slashes part the folders, and a path may start with a drive letter.
#ifndef LOPE_BASE_PATH_H
#define LOPE_BASE_PATH_H

#include <stdbool.h>
#include <stddef.h>

// How many bytes of `file` go before `name` to give the path of a file beside it. 0 when `name` is absolute.
size_t path_base_length(const char *file, const char *name);

// Resolves ".", ".." and doubled slashes in place, as an archive knows none of them. The first `kept` bytes are a
// folder, which keeps its spelling but for the parts that a ".." climbs out of.
void path_simplify(char *path, size_t kept);

#endif
