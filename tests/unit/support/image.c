// Once the image is taken, its blocks are never really freed. AddressSanitizer is told, and still sees a use of one.
#include "support/image.h"

#include <stdlib.h>
#include <string.h>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#endif

typedef struct image_block {
  void *at, *copy;
  size_t size;
  bool freed, is_owner;
} image_block;

static void *checked(void *block) {
  if (!block) abort();
  return block;
}

static void add(image *all, image_block block) {
  all->blocks = checked(realloc(all->blocks, (all->count + 1) * sizeof block));
  all->blocks[all->count++] = block;
}

static image_block *find(const image *all, const void *at) {
  for (size_t i = all->count; at && i-- > 0;)
    if (all->blocks[i].at == at) return &all->blocks[i];
  return NULL;
}

void *image_reallocate(void *user, void *block, size_t size) {
  image *all = user;
  image_block *old = find(all, block);
  if (old && all->taken) {
    if (old->freed) abort();
    void *moved = size ? memcpy(checked(malloc(size)), block, size < old->size ? size : old->size) : NULL;
    old->freed = true;
    ASAN_POISON_MEMORY_REGION(block, old->size);
    return moved;
  }
  if (old) *old = all->blocks[--all->count];
  if (!size) {
    free(block);
    return NULL;
  }
  block = realloc(block, size);
  if (block && !all->taken) add(all, (image_block){block, NULL, size});
  return block;
}

void image_take(image *all, void *owner, size_t owner_size) {
  add(all, (image_block){owner, NULL, owner_size, .is_owner = true});
  for (image_block *b = all->blocks; b < all->blocks + all->count; b++)
    b->copy = memcpy(checked(malloc(b->size)), b->at, b->size);
  all->taken = true;
}

bool image_revive(image *all) {
  for (size_t i = 0; i < all->count; i++)
    if (!all->blocks[i].freed && !all->blocks[i].is_owner) return false;
  for (image_block *b = all->blocks; b < all->blocks + all->count; b++) {
    ASAN_UNPOISON_MEMORY_REGION(b->at, b->size);
    memcpy(b->at, b->copy, b->size);
    b->freed = false;
  }
  return true;
}
