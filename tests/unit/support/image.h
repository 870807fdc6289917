// An allocator whose blocks can all be brought back as they once were, at the same addresses. lope has no global state,
// so that revives a destroyed world in far less time than loading its rules takes. A world that has threads of its own,
// or an open file, cannot be revived.
#ifndef LOPE_TESTS_IMAGE_H
#define LOPE_TESTS_IMAGE_H

#include "lope.h"

// Starts as all zero.
typedef struct image {
  struct image_block *blocks;
  size_t count;
  bool taken;
} image;

// A `lope_allocator.reallocate`, with the image as `user`. Until the image is taken, one thread alone may call it.
void *image_reallocate(void *user, void *block, size_t size);

// Copies every block that is in use, and the `owner`: the caller's own struct, which holds the world.
void image_take(image *all, void *owner, size_t owner_size);

// False, with nothing done, when one of the image's blocks has not been freed since.
bool image_revive(image *all);

#endif
