// The tags of colliders, their surfaces and volumes, and the filters that leave some of them out of a query.
#include "collide/tags.h"

#include <string.h>

#include "base/bits.h"
#include "base/error.h"

static bool is_dotted_name(const char *tag) {
  size_t length = strlen(tag);
  return length > 0 && tag[0] != '.' && tag[length - 1] != '.' && !strstr(tag, "..");
}

lope_status collide_check_tags(lope_tags given, lope_error *error) {
  if (given.count && !given.names)
    return error_set(error, LOPE_BAD_ARGUMENT, "tags is NULL, but tag_count is %zu", given.count);
  for (size_t i = 0; i < given.count; i++) {
    const char *tag = given.names[i];
    if (!tag) return error_set(error, LOPE_BAD_ARGUMENT, "tag %zu of %zu is NULL", i + 1, given.count);
    if (!is_dotted_name(tag))
      return error_set(error, LOPE_BAD_ARGUMENT, "tag \"%s\" is not a dotted name such as \"Surface.Ice\"", tag);
  }
  return LOPE_OK;
}

lope_status collide_copy_tags(const lope_allocator *memory, lope_tags given, bool one_way, lope_tags *copy,
                              lope_error *error) {
  *copy = (lope_tags){0};
  lope_status status = collide_check_tags(given, error);
  if (status) return status;
  size_t count = given.count + (one_way && !collide_tags_have(given, COLLIDE_ONE_WAY_TAG));
  if (!count) return LOPE_OK;
  size_t bytes = count * sizeof(char *);
  for (size_t i = 0; i < given.count; i++) bytes += strlen(given.names[i]) + 1;
  const char **list = memory_new(memory, 1, bytes);
  if (!list) return error_no_memory(error);
  list[count - 1] = COLLIDE_ONE_WAY_TAG;
  char *next = (char *)(list + count);
  for (size_t i = 0; i < given.count; i++) {
    size_t size = strlen(given.names[i]) + 1;
    list[i] = memcpy(next, given.names[i], size);
    next += size;
  }
  *copy = (lope_tags){list, count};
  return LOPE_OK;
}

void collide_free_const(const lope_allocator *memory, const void *block) {
  union {
    const void *shown;
    void *owned;
  } pointer = {block};
  memory_free(memory, pointer.owned);
}

bool collide_tags_have(lope_tags tags, const char *name) {
  size_t length = tags.count ? strlen(name) : 0;
  for (size_t i = 0; i < tags.count; i++) {
    const char *tag = tags.names[i];
    if (strncmp(tag, name, length) == 0 && (tag[length] == '\0' || tag[length] == '.')) return true;
  }
  return false;
}

bool collide_filter_passes(const collide_filter *filter, collide_part part, lope_tags tags) {
  if (!filter) return false;
  for (const collide_part *each = filter->parts; each < filter->parts + filter->part_count; each++)
    if (each->collider == part.collider && each->surface == part.surface) return true;
  for (uint64_t rest = tags.count ? filter->mask : 0; rest; rest &= rest - 1)
    if (collide_tags_have(tags, filter->names[bits_lowest(rest)])) return true;
  return false;
}
