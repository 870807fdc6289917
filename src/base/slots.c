// A table of items behind ids that carry a generation.
#include "base/slots.h"

#include <string.h>

// The search for a free slot skips whole runs of these lengths, each of which starts at a multiple of its length.
static const uint16_t RUNS[] = {64, 4096};
#define RUN_COUNT (sizeof RUNS / sizeof *RUNS)

// A slot whose generations have run out is never used again, so no id is given out twice.
static bool available(const struct slots_entry *entry) { return !entry->used && entry->id < ~SLOTS_MAX; }

bool slots_reserve(slots *table, uint32_t end) {
  if (end <= table->end) return true;
  if (!memory_reserve_closely(table->memory, &table->items, &table->item_capacity, end, table->item_size) ||
      !memory_reserve_closely(table->memory, &table->entries, &table->entry_capacity, end, sizeof *table->entries))
    return false;
  while (table->end < end) table->entries[table->end++] = (struct slots_entry){0};
  return true;
}

uint32_t slots_next_free(slots *table) {
  struct slots_entry *entries = table->entries;
  uint32_t at = table->first_free;
  while (at < table->end && !available(&entries[at])) {
    at += entries[at].taken_run ? entries[at].taken_run : 1;
    for (size_t i = 0; i < RUN_COUNT && at % RUNS[i] == 0; i++) entries[at - RUNS[i]].taken_run = RUNS[i];
  }
  return table->first_free = at;
}

static void note_free(slots *table, uint32_t index) {
  for (size_t i = 0; i < RUN_COUNT; i++) table->entries[index - index % RUNS[i]].taken_run = 0;
  if (index < table->first_free) table->first_free = index;
}

uint32_t slots_next_id(slots *table) {
  uint32_t index = slots_next_free(table), last = index < table->end ? table->entries[index].id : 0;
  return last ? last + SLOTS_MAX + 1 : index + 1;
}

void *slots_add(slots *table, uint32_t *id) {
  uint32_t index = *id ? slots_index(*id) : slots_next_free(table);
  if (index >= SLOTS_MAX || !slots_reserve(table, index + 1) || table->entries[index].used) return NULL;
  struct slots_entry *entry = &table->entries[index];
  if (!*id) *id = slots_next_id(table);
  *entry = (struct slots_entry){*id, true};
  table->count++;
  return memset(slots_at(table, index), 0, table->item_size);
}

void slots_remove(slots *table, uint32_t id) {
  if (!slots_find(table, id)) return;
  uint32_t index = slots_index(id);
  table->entries[index].used = false;
  table->count--;
  note_free(table, index);
}

void slots_set_last_id(slots *table, uint32_t index, uint32_t id) {
  table->entries[index].id = id;
  note_free(table, index);
}

void slots_free(slots *table) {
  memory_free(table->memory, table->items);
  memory_free(table->memory, table->entries);
  *table = (slots){.memory = table->memory, .item_size = table->item_size};
}
