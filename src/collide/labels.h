// The tags of a collider or a volume: checked, and copied into one block.
#ifndef LOPE_COLLIDE_LABELS_H
#define LOPE_COLLIDE_LABELS_H

#include "base/memory.h"

// Sets `*copy` to NULL when there are no tags.
lope_status collide_copy_tags(const lope_allocator *memory, const char *const *tags, size_t count,
                              const char *const **copy, lope_error *error);

// Frees a block that its owner shows as read-only.
void collide_free_labels(const lope_allocator *memory, const void *block);

#endif
