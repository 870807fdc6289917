// The changes are a list of subjects in order of slot, with the rest of the world last, as id 0. Each is an id, a
// count, and for each part that changed, 16 bits of its name's key and 16 of its new digest.
#include "persist/trace.h"

#include "base/digest.h"

#define CHANGE_BYTES 4u

static void put_changes(bytes_writer *out, uint32_t id, const uint64_t *keys, uint16_t *marks, const uint16_t *fresh,
                        int count) {
  uint64_t changed = 0;
  for (int i = 0; i < count; i++) changed += marks[i] != fresh[i];
  if (changed == 0) return;
  bytes_put_count(out, id);
  bytes_put_count(out, changed);
  for (int i = 0; i < count; i++) {
    if (marks[i] != fresh[i]) bytes_put_fixed(out, (uint16_t)keys[i] | (uint32_t)fresh[i] << 16, CHANGE_BYTES);
    marks[i] = fresh[i];
  }
}

static uint16_t *marks_of(trace *t, const world_character *entry, int count) {
  const lope_allocator *memory = t->changes.memory;
  size_t slot = slots_index(entry->id);
  if (!memory_extend(memory, &t->subjects, &t->subject_count, &t->subject_capacity, slot + 1, sizeof *t->subjects) ||
      !memory_reserve(memory, &t->fresh, &t->fresh_capacity, (size_t)count, sizeof *t->fresh))
    return NULL;
  struct trace_subject *subject = &t->subjects[slot];
  if (subject->marks && subject->id == entry->id && subject->count == count) return subject->marks;
  memory_free(memory, subject->marks);
  *subject = (struct trace_subject){entry->id, count, memory_new(memory, (size_t)count, sizeof *subject->marks)};
  return subject->marks;
}

static uint64_t section_key(int index) { return digest_string(0, world_sections[index]->name); }

uint64_t trace_take(trace *t, lope_world *world) {
  t->changes.size = 0;
  uint64_t hash = 0;
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    const world_character *entry = slots_at(&world->characters.table, i);
    if (!entry) continue;
    const parts *list = &world_pack_of(world, entry)->parts;
    uint16_t *marks = marks_of(t, entry, list->count);
    t->changes.failed |= !marks;
    hash += world_hash_share(world, entry, marks ? t->fresh : NULL);
    if (marks) put_changes(&t->changes, entry->id, list->keys, marks, t->fresh, list->count);
  }
  uint16_t fresh[WORLD_SECTION_COUNT];
  uint64_t keys[WORLD_SECTION_COUNT];
  for (int i = 0; i < WORLD_SECTION_COUNT; i++) keys[i] = section_key(i);
  hash += world_hash_sections(world, fresh);
  put_changes(&t->changes, 0, keys, t->sections, fresh, WORLD_SECTION_COUNT);
  return hash;
}

void trace_free(trace *t) {
  const lope_allocator *memory = t->changes.memory;
  for (size_t i = 0; i < t->subject_count; i++) memory_free(memory, t->subjects[i].marks);
  memory_free(memory, t->subjects);
  memory_free(memory, t->fresh);
  bytes_free(&t->changes);
}

// The next subject's changes, if it has this id; else none.
static bytes_reader take_subject(bytes_reader *in, uint32_t id) {
  bytes_reader rest = *in;
  if (rest.left == 0 || bytes_get_id(&rest) != id) return bytes_from(NULL, 0);
  *in = rest;
  return bytes_take(in, bytes_get_count(in, in->left) * CHANGE_BYTES);
}

static uint32_t next_id(bytes_reader in) { return in.left > 0 ? bytes_get_id(&in) : 0; }

// 0 when the part did not change.
static uint64_t change_of(bytes_reader changes, uint64_t key) {
  uint64_t sum = 0;
  while (changes.left > 0) {
    uint64_t change = bytes_get_fixed(&changes, CHANGE_BYTES);
    if ((uint16_t)change == (uint16_t)key) sum += (change >> 16) + 1;
  }
  return sum;
}

static void name_differences(const parts *list, bytes_reader own, bytes_reader recorded, text *out) {
  for (int i = 0; i < (list ? list->count : WORLD_SECTION_COUNT); i++) {
    uint64_t key = list ? list->keys[i] : section_key(i);
    if (change_of(own, key) == change_of(recorded, key)) continue;
    text_add(out, "%s%s", out->length > 0 ? ", " : "", list ? "" : world_sections[i]->name);
    if (list) parts_name(list, i, out);
  }
}

uint32_t trace_compare(const trace *t, const lope_world *world, bytes_reader recorded, text *out) {
  bytes_reader own = bytes_from(t->changes.data, t->changes.size);
  while (own.left > 0 || recorded.left > 0) {
    uint32_t id = next_id(own), other = next_id(recorded);
    if (own.left == 0 || (recorded.left > 0 && slots_index(other) < slots_index(id))) id = other;
    const world_character *entry = world_find_character(world, id);
    if (id && !entry) return id;
    size_t left = own.left + recorded.left;
    bytes_reader own_changes = take_subject(&own, id), recorded_changes = take_subject(&recorded, id);
    name_differences(entry ? &world_pack_of(world, entry)->parts : NULL, own_changes, recorded_changes, out);
    if (out->length > 0) return id;
    if (own.left + recorded.left == left) break;
  }
  return 0;
}
