// Paths as text.
#include "base/path.h"

#include <string.h>

#define SLASHES "/\\"

static bool is_slash(char c) { return c == '/' || c == '\\'; }

// The drive letter and the slashes with which an absolute path starts.
static size_t root_length(const char *path) {
  size_t drive = (*path | 0x20) >= 'a' && (*path | 0x20) <= 'z' && path[1] == ':' ? 2 : 0;
  return drive + strspn(path + drive, SLASHES);
}

static bool is_here(const char *part, size_t length) { return length == 0 || (length == 1 && *part == '.'); }
static bool is_up(const char *part, size_t length) { return length == 2 && part[0] == '.' && part[1] == '.'; }

// Finds the last part before `*end` that is neither empty nor ".", and moves `*end` to its start. Gives its length, or
// 0 at the root.
static size_t step_back(const char *path, size_t root, size_t *end) {
  while (*end > root) {
    size_t last = *end - is_slash(path[*end - 1]);
    for (*end = last; *end > root && !is_slash(path[*end - 1]);) --*end;
    if (!is_here(path + *end, last - *end)) return last - *end;
  }
  return 0;
}

size_t path_base_length(const char *file, const char *name) {
  if (root_length(name) > 0) return 0;
  size_t root = root_length(file), length = strlen(file);
  while (length > root && !is_slash(file[length - 1])) length--;
  return length;
}

void path_simplify(char *path, size_t kept) {
  size_t root = root_length(path), length = kept > root ? kept : root;
  for (const char *part = path + length; *part;) {
    size_t size = strcspn(part, SLASHES), parent = length;
    bool last = part[size] == '\0', up = is_up(part, size);
    size_t parent_size = up ? step_back(path, root, &parent) : 0;
    if (parent_size > 0 && !is_up(path + parent, parent_size)) {
      length = parent;
    } else if (!is_here(part, size)) {
      if (up && parent_size == 0) length = root; // "./" then ".." is ".."
      memmove(path + length, part, size);
      length += size;
      if (!last) path[length++] = '/';
    }
    part += size + !last;
  }
  path[length] = '\0';
}
