// Sorts places into the buckets of a hashed grid on the ground plane.
#include "world/spatial_hash.h"

#include <string.h>

#define CELL_METRES 4.0

// The low bits of the cell's number. The offset makes the value positive, so that truncating it rounds down.
static uint32_t cell_of(double coordinate) { return (uint32_t)(uint64_t)(coordinate / CELL_METRES + 1e12); }

// The cells of a row have buckets that follow each other.
static size_t bucket_of(const spatial_hash *list, uint32_t column, uint32_t row) {
  return ((uint32_t)((uint64_t)row * 0x9E3779B97F4A7C15u >> 32) + column) & (list->bucket_count - 1);
}

static uint32_t *start_of(const spatial_hash *list, lope_vec3 place) {
  return &list->starts[bucket_of(list, cell_of(place.x), cell_of(place.z))];
}

bool spatial_hash_fill(spatial_hash *list, const lope_allocator *memory, const spatial_hash_entry *entries,
                       size_t count, size_t most_words) {
  size_t buckets = 1;
  while (buckets < 2 * count) buckets *= 2;
  if (!memory_reserve(memory, &list->entries, &list->entry_capacity, count, sizeof *list->entries) ||
      !memory_reserve(memory, &list->tags, &list->tag_capacity, count * most_words, sizeof *list->tags) ||
      !memory_reserve(memory, &list->starts, &list->start_capacity, buckets + 1, sizeof *list->starts))
    return false;
  list->count = count;
  list->bucket_count = buckets;
  memset(list->starts, 0, (buckets + 1) * sizeof *list->starts);
  for (size_t i = 0; i < count; i++) ++*start_of(list, entries[i].position);
  for (size_t i = 0; i < buckets; i++) list->starts[i + 1] += list->starts[i];
  for (const spatial_hash_entry *given = entries; given < entries + count; given++) {
    size_t at = --*start_of(list, given->position);
    uint64_t *tags = list->tags + at * most_words;
    for (int w = 0; w < given->rules->shape.tag_words; w++) tags[w] = given->tags[w];
    list->entries[at] =
        (spatial_hash_entry){given->position, given->rules, tags, given->id, cell_of(given->position.z)};
  }
  return true;
}

void spatial_hash_free(spatial_hash *list, const lope_allocator *memory) {
  memory_free(memory, list->entries);
  memory_free(memory, list->tags);
  memory_free(memory, list->starts);
}

void spatial_hash_search(const spatial_hash *list, collide_bounds bounds, spatial_hash_visitor *visit, void *user) {
  uint32_t first_column = cell_of(bounds.min.x), columns = cell_of(bounds.max.x) - first_column + 1;
  uint32_t first_row = cell_of(bounds.min.z), rows = cell_of(bounds.max.z) - first_row + 1;
  bool is_wide = (uint64_t)columns * rows > list->count;
  for (size_t i = 0; is_wide && i < list->count; i++)
    if (bounds_meet(bounds, bounds_at(list->entries[i].position))) visit(user, &list->entries[i]);
  for (uint32_t row = first_row; !is_wide && row != first_row + rows; row++)
    for (uint32_t column = first_column; column != first_column + columns; column++) {
      const uint32_t *start = &list->starts[bucket_of(list, column, row)];
      for (const spatial_hash_entry *entry = list->entries + start[0]; entry < list->entries + start[1]; entry++)
        if (entry->row == row && bounds_meet(bounds, bounds_at(entry->position))) visit(user, entry);
    }
}
