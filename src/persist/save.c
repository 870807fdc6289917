// Saving a whole world, and restoring it. All that can fail comes first, so a restore is all or nothing.
#include "persist/save.h"

#include "persist/saved_characters.h"
#include "persist/sections.h"

static void write_section(const lope_world *world, const char *name, void (*write)(const lope_world *, bytes_writer *),
                          bytes_writer *out) {
  size_t opened = save_open_section(out, name);
  write(world, out);
  save_close_section(out, opened);
}

lope_status save_world(lope_world *world, bytes_writer *out) {
  save_begin(out, SAVE_OF_WORLD);
  write_section(world, ROSTER_SECTION, roster_write, out);
  for (int i = 0; i < WORLD_SECTION_COUNT; i++)
    if (world_sections[i]->write) write_section(world, world_sections[i]->name, world_sections[i]->write, out);
  write_section(world, SAVED_CHARACTERS_SECTION, saved_characters_write, out);
  return save_end(out, &world->error);
}

static lope_status read_roster(lope_world *world, bytes_reader sections, restoration *r) {
  bytes_reader in = save_find_section(sections, ROSTER_SECTION);
  if (in.failed) return LOPE_OK;
  lope_status status = roster_read(world, &in, r);
  return status ? status : in.failed ? save_refuse(&world->error, ROSTER_SECTION, NULL) : restore_match(world, r);
}

static lope_status read_section(lope_world *world, const world_section *section, bytes_reader sections, bool apply) {
  bytes_reader in = save_find_section(sections, section->name);
  if (in.failed || !section->read) return LOPE_OK;
  lope_status status = section->read(world, &in, apply);
  return !status && in.failed ? save_refuse(&world->error, section->name, NULL) : status;
}

static lope_status read_sections(lope_world *world, bytes_reader sections, bool apply) {
  lope_status status = LOPE_OK;
  for (int i = 0; i < WORLD_SECTION_COUNT && !status; i++)
    status = read_section(world, world_sections[i], sections, apply);
  return status;
}

lope_status restore_world(lope_world *world, const void *bytes, size_t size, restore_mode mode, lope_notes *left_out) {
  restoration r = {mode, world->stage.scene, .arena.memory = &world->memory, .notes.memory = &world->memory};
  saved_characters characters = {0};
  bytes_reader sections = {0};
  world->persistence.restoration = &r;
  lope_status status = save_unwrap(bytes, size, SAVE_OF_WORLD, &sections, &world->error);
  // Another tick rate is told before anything that the world lacks, since adding that would not help.
  if (!status) status = read_section(world, &world_clock_section, sections, false);
  if (!status) status = read_roster(world, sections, &r);
  if (!status) status = read_sections(world, sections, false);
  if (!status)
    status = saved_characters_read(world, &r, save_find_section(sections, SAVED_CHARACTERS_SECTION), &characters);
  if (!status) {
    read_sections(world, sections, true);
    saved_characters_apply(world, &r, &characters);
    roster_apply_ids(world, &r);
  }
  world->persistence.restoration = NULL;
  saved_characters_free(world, &characters);
  memory_arena_free(&r.arena);
  memory_arena_free(&world->answers.left_out);
  world->answers.left_out = r.notes;
  if (left_out) *left_out = (lope_notes){r.left_out, status ? 0 : r.left_out_count};
  return status;
}
