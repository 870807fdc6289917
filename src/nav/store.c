// Shelves of entries, each with a hash table over them.
#include "nav/store.h"

#include "base/digest.h"

#define SHELF_BYTES ((size_t)4 << 20)
#define KEY_BYTES 8u
#define LENGTH_BYTES 4u
#define FIRST_SLOTS 256u

typedef struct nav_shelf_slot {
  uint64_t key;
  size_t end; // of the key, among the entries; 0 in an empty slot
} nav_shelf_slot;

size_t nav_open_entry(bytes_writer *out, uint64_t key) {
  bytes_put_fixed(out, key, KEY_BYTES);
  return bytes_open_sized(out, LENGTH_BYTES);
}

void nav_close_entry(bytes_writer *out, size_t opened) { bytes_close_sized(out, opened, LENGTH_BYTES); }

bytes_reader nav_read_entry(bytes_reader *in, uint64_t *key) {
  *key = bytes_get_fixed(in, KEY_BYTES);
  return bytes_get_sized(in, LENGTH_BYTES);
}

static void free_shelf(nav_shelf *shelf, const lope_allocator *memory) {
  memory_free(memory, shelf->entries.data);
  memory_free(memory, shelf->slots);
  *shelf = (nav_shelf){0};
}

void nav_store_free(nav_store *store, const lope_allocator *memory) {
  free_shelf(&store->loaded, memory);
  free_shelf(&store->newer, memory);
  free_shelf(&store->older, memory);
}

// The one that holds the key, or would.
static nav_shelf_slot *slot_for(nav_shelf_slot *slots, size_t slot_count, uint64_t key) {
  size_t at = (size_t)digest_seal(0, key) & (slot_count - 1);
  while (slots[at].end && slots[at].key != key) at = (at + 1) & (slot_count - 1);
  return &slots[at];
}

static size_t find(const nav_shelf *shelf, uint64_t key) {
  return shelf->count ? slot_for(shelf->slots, shelf->slot_count, key)->end : 0;
}

static bool reserve_slot(nav_shelf *shelf, const lope_allocator *memory) {
  if (2 * shelf->count < shelf->slot_count) return true;
  size_t slot_count = shelf->slot_count ? 2 * shelf->slot_count : FIRST_SLOTS;
  nav_shelf_slot *slots = memory_new(memory, slot_count, sizeof *slots);
  if (!slots) return false;
  for (size_t i = 0; i < shelf->slot_count; i++)
    if (shelf->slots[i].end) *slot_for(slots, slot_count, shelf->slots[i].key) = shelf->slots[i];
  memory_free(memory, shelf->slots);
  shelf->slots = slots;
  shelf->slot_count = slot_count;
  return true;
}

static bool shelve(nav_shelf *shelf, const lope_allocator *memory, bytes_reader entries) {
  bytes_writer *out = &shelf->entries;
  out->memory = memory;
  out->failed = false;
  while (entries.left > 0) {
    const unsigned char *start = entries.data;
    uint64_t key;
    size_t size = KEY_BYTES + LENGTH_BYTES + nav_read_entry(&entries, &key).left, end = out->size + KEY_BYTES;
    if (find(shelf, key)) continue;
    bytes_put(out, start, size);
    if (out->failed || !reserve_slot(shelf, memory)) return false;
    *slot_for(shelf->slots, shelf->slot_count, key) = (nav_shelf_slot){key, end};
    shelf->count++;
  }
  return true;
}

bool nav_store_put(nav_store *store, const lope_allocator *memory, bytes_reader entries) {
  if (store->newer.entries.size + store->newer.slot_count * sizeof(nav_shelf_slot) > SHELF_BYTES) {
    free_shelf(&store->older, memory);
    store->older = store->newer;
    store->newer = (nav_shelf){0};
  }
  return shelve(&store->newer, memory, entries);
}

bool nav_store_load(nav_store *store, const lope_allocator *memory, bytes_reader entries) {
  return shelve(&store->loaded, memory, entries);
}

bytes_reader nav_store_find(const nav_store *store, uint64_t key) {
  const nav_shelf *const shelves[] = {&store->newer, &store->older, &store->loaded};
  for (size_t i = 0; i < 3; i++) {
    size_t end = find(shelves[i], key);
    if (!end) continue;
    bytes_reader rest = bytes_from(shelves[i]->entries.data + end, shelves[i]->entries.size - end);
    return bytes_get_sized(&rest, LENGTH_BYTES);
  }
  return (bytes_reader){.failed = true};
}
