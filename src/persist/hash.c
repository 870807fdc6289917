// The hash of a world: the sum of a share for each section and each character.
#include "base/digest.h"
#include "persist/sections.h"

#define LIST_SECTION(name) &world_##name##_section,
const world_section *const world_sections[WORLD_SECTION_COUNT] = {WORLD_SECTIONS(LIST_SECTION)};

uint64_t world_hash_sections(lope_world *world, uint16_t *marks) {
  uint64_t sum = 0;
  for (int i = 0; i < WORLD_SECTION_COUNT; i++) {
    const world_section *section = world_sections[i];
    uint64_t digest = section->hash ? section->hash(world) : 0;
    uint64_t share = digest ? digest_seal(digest_string(0, section->name), digest) : 0;
    if (marks) marks[i] = (uint16_t)share;
    sum += share;
  }
  return sum;
}

uint64_t world_hash_share(const lope_world *world, const world_character *entry, uint16_t *marks) {
  return digest_seal(entry->id, parts_hash(&world_pack_of(world, entry)->parts, entry->record, marks));
}

uint64_t world_hash(lope_world *world) {
  uint64_t sum = world_hash_sections(world, NULL);
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    const world_character *entry = slots_at(&world->characters.table, i);
    if (entry) sum += world_hash_share(world, entry, NULL);
  }
  return sum;
}
