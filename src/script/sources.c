// The list of files that a load asked for.
#include "script/script.h"

#include <string.h>

bool script_sources_add(script_sources *sources, const lope_allocator *memory, const char *path, const char *bytes,
                        size_t size, bool built_in) {
  if (!memory_reserve(memory, &sources->list, &sources->capacity, sources->count + 1, sizeof *sources->list))
    return false;
  script_source source = {.path = memory_copy_string(memory, path),
                          .bytes = bytes ? memory_new(memory, size + 1, 1) : NULL,
                          .size = bytes ? size : 0,
                          .built_in = built_in};
  if (!source.path || (bytes && !source.bytes)) {
    memory_free(memory, source.path);
    memory_free(memory, source.bytes);
    return false;
  }
  if (bytes) memcpy(source.bytes, bytes, size);
  sources->list[sources->count++] = source;
  return true;
}

void script_sources_free(script_sources *sources, const lope_allocator *memory) {
  for (size_t i = 0; i < sources->count; i++) {
    memory_free(memory, sources->list[i].path);
    memory_free(memory, sources->list[i].bytes);
  }
  memory_free(memory, sources->list);
  *sources = (script_sources){0};
}
