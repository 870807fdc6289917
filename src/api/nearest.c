// Lends the library's "did you mean" to bindings.
#include "base/names.h"

#include <limits.h>

const char *lope_nearest_name(const char *name, const char *const *known, size_t count) {
  if (!name || !known || count > INT_MAX) return NULL;
  for (size_t i = 0; i < count; i++)
    if (!known[i]) return NULL;
  return names_nearest((names){known, (int)count}, name);
}
