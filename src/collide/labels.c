// The tags of a collider or a volume: checked, and copied into one block.
#include "collide/labels.h"

#include <string.h>

#include "base/error.h"

static bool is_dotted_name(const char *tag) {
  size_t length = strlen(tag);
  return length > 0 && tag[0] != '.' && tag[length - 1] != '.' && !strstr(tag, "..");
}

lope_status collide_copy_tags(const lope_allocator *memory, const char *const *tags, size_t count,
                              const char *const **copy, lope_error *error) {
  *copy = NULL;
  if (!count) return LOPE_OK;
  if (!tags) return error_set(error, LOPE_BAD_ARGUMENT, "tags is NULL, but tag_count is %zu", count);
  size_t bytes = 0;
  for (size_t i = 0; i < count; i++) {
    if (!tags[i]) return error_set(error, LOPE_BAD_ARGUMENT, "tag %zu of %zu is NULL", i + 1, count);
    if (!is_dotted_name(tags[i]))
      return error_set(error, LOPE_BAD_ARGUMENT, "tag \"%s\" is not a dotted name such as \"Surface.Ice\"", tags[i]);
    bytes += sizeof(char *) + strlen(tags[i]) + 1;
  }
  const char **list = memory_new(memory, 1, bytes);
  if (!list) return error_no_memory(error);
  char *next = (char *)(list + count);
  for (size_t i = 0; i < count; i++) {
    size_t size = strlen(tags[i]) + 1;
    list[i] = memcpy(next, tags[i], size);
    next += size;
  }
  *copy = list;
  return LOPE_OK;
}

void collide_free_labels(const lope_allocator *memory, const void *block) {
  union {
    const void *shown;
    void *owned;
  } pointer = {block};
  memory_free(memory, pointer.owned);
}
