// The characters' section of a world's save.
#ifndef LOPE_PERSIST_SAVED_CHARACTERS_H
#define LOPE_PERSIST_SAVED_CHARACTERS_H

#include "persist/roster.h"

#define SAVED_CHARACTERS_SECTION "characters"

// Starts zeroed.
typedef struct saved_characters {
  struct saved_pack *packs;
  struct saved_character *list;
  size_t pack_count, count;
  uint64_t *stays;  // a bit for each of the world's slots whose character the save has
  uint32_t own_end; // of those slots
  bytes_reader generations;
} saved_characters;

void saved_characters_write(const lope_world *world, bytes_writer *out);

// Does all that can fail, and gives an id to each character that will be spawned.
lope_status saved_characters_read(lope_world *world, restoration *r, bytes_reader in, saved_characters *all);
void saved_characters_apply(lope_world *world, restoration *r, saved_characters *all);
void saved_characters_free(lope_world *world, saved_characters *all);

#endif
