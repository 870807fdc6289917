// What has been baked or tried, as bytes under a digest of all that went into it. A lift that stops where it has
// stopped before finds its tiles here, and so does a game that has loaded a navmesh.
#ifndef LOPE_NAV_STORE_H
#define LOPE_NAV_STORE_H

#include "base/bytes.h"

typedef struct nav_shelf {
  bytes_writer entries;
  struct nav_shelf_slot *slots; // a hash table
  size_t count, slot_count;
} nav_shelf;

// Starts as all zero. When the newer shelf is full, it takes the place of the older.
typedef struct nav_store {
  nav_shelf loaded, newer, older;
} nav_store;

void nav_store_free(nav_store *store, const lope_allocator *memory);

// An entry is a key and a length, and then that many bytes, which are written between these two calls.
size_t nav_open_entry(bytes_writer *out, uint64_t key);
void nav_close_entry(bytes_writer *out, size_t opened);
bytes_reader nav_read_entry(bytes_reader *in, uint64_t *key);

// These take a run of whole entries, and return false when memory runs out. What is loaded is never dropped.
bool nav_store_put(nav_store *store, const lope_allocator *memory, bytes_reader entries);
bool nav_store_load(nav_store *store, const lope_allocator *memory, bytes_reader entries);

// Writes the entries that were loaded.
static inline void nav_store_copy_loaded(const nav_store *store, bytes_writer *out) {
  bytes_put(out, store->loaded.entries.data, store->loaded.entries.size);
}

// A failed reader if there is no such entry. The bytes last until something is put.
bytes_reader nav_store_find(const nav_store *store, uint64_t key);

#endif
