// Included first in Recast's files. Recast sorts a region's holes and their diagonals with qsort, and each C library
// orders equal items in its own way. This keeps them as they came, as glibc's does, so that a navmesh is the same
// everywhere. The lists are short.
#include <algorithm>
#include <stdlib.h>

static inline void stable_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  char *first = static_cast<char *>(items);
  for (char *item = first + size; item < first + count * size; item += size) {
    char *place = item;
    while (place > first && compare(place - size, item) > 0) place -= size;
    std::rotate(place, item, item + size);
  }
}

#define qsort stable_qsort
