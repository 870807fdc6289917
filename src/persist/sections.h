// What a world holds besides its characters, as sections that saves, hashes and recordings each go through in turn.
#ifndef LOPE_PERSIST_SECTIONS_H
#define LOPE_PERSIST_SECTIONS_H

#include "persist/roster.h"

// Any function may be NULL.
typedef struct world_section {
  const char *name; // in saves, so it can never change

  // Of what `write` saves, with base/digest.h. It runs on every tick of a recording. 0 while the section is empty.
  uint64_t (*hash)(lope_world *world);
  void (*write)(const lope_world *world, bytes_writer *out);

  // Called twice, and not at all for a save that lacks the section. Without `apply` it checks every value, reserves
  // what memory it will need, and changes nothing; a failed reader stands for "damaged". With `apply` it cannot fail.
  lope_status (*read)(lope_world *world, bytes_reader *in, bool apply);

  // When a recording starts: notes the calls that would add what the section now holds, with the same ids. It runs
  // after the characters' spawns, and a restore of the whole world follows.
  void (*record)(lope_world *world);

  // A world's copy holds what `write` gives, since the scene's history does not. `read` must then take just that.
  bool is_copied;
} world_section;

// One line for each. Some file defines `const world_section world_NAME_section`.
#define WORLD_SECTIONS(X)                                                                                              \
  X(clock)                                                                                                             \
  X(colliders)                                                                                                         \
  X(volumes)                                                                                                           \
  X(ladders)                                                                                                           \
  X(objects)                                                                                                           \
  X(cells)                                                                                                             \
  X(splines)

#define WORLD_DECLARE_SECTION(name) extern const world_section world_##name##_section;
WORLD_SECTIONS(WORLD_DECLARE_SECTION)

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define WORLD_COUNT_SECTION(name) +1
#define WORLD_SECTION_COUNT (0 WORLD_SECTIONS(WORLD_COUNT_SECTION))
extern const world_section *const world_sections[WORLD_SECTION_COUNT];

// ---- hash.c

uint64_t world_hash(lope_world *world);

// The same, for a caller that has the characters' shares already. `marks`, unless NULL, gets a few bits of each
// section's.
uint64_t world_hash_sections(lope_world *world, uint16_t *marks);
uint64_t world_hash_share(const lope_world *world, const world_character *entry, uint16_t *marks);

// ---- saved_objects.c

// Notes the adding of an object in the recording, if there is one; and adds it again from those bytes.
void saved_object_note(lope_world *world, uint32_t id);
lope_status saved_object_add(lope_world *world, uint32_t id, bytes_reader in, lope_tags tags);

#endif
