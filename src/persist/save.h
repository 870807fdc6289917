// Saves of a world and of one character. docs/reference/formats.md has the layout.
#ifndef LOPE_PERSIST_SAVE_H
#define LOPE_PERSIST_SAVE_H

#include "character/encode.h"
#include "character/remap.h"
#include "persist/roster.h"

// ---- save.c

// The save replaces what the writer held.
lope_status save_world(lope_world *world, bytes_writer *out);

// `left_out` may be NULL. It lasts until the next restore.
lope_status restore_world(lope_world *world, const void *bytes, size_t size, restore_mode mode, lope_notes *left_out);

// ---- save_character.c

lope_status save_character(lope_world *world, const world_character *entry, bytes_writer *out);

// With `as_copy`, the save is taken to be from this very world, and keeps all its ids.
lope_status restore_character(lope_world *world, world_character *entry, const void *bytes, size_t size, bool as_copy);

// `*id` is 0, or the id that the character must have.
lope_status restore_as_new(lope_world *world, uint16_t pack, const void *bytes, size_t size, uint32_t *id);

// Fills the character's record from a decoded one. It runs no rule and gives no event.
void restore_record(lope_world *world, world_character *entry, const remap *map, const character *saved);

// ---- save_file.c

typedef enum save_kind { SAVE_OF_WORLD, SAVE_OF_CHARACTER, SAVE_RECORDING, SAVE_OF_NAVMESH, SAVE_KIND_COUNT } save_kind;

// Every file starts with its kind's magic and version.
void save_put_header(bytes_writer *out, save_kind kind);
lope_status save_get_header(bytes_reader *in, save_kind kind, lope_error *error);

// A save is a list of named sections under one checksum. `save_open_section` returns what closing it needs.
void save_begin(bytes_writer *out, save_kind kind);
size_t save_open_section(bytes_writer *out, const char *name);
void save_close_section(bytes_writer *out, size_t opened);
lope_status save_end(bytes_writer *out, lope_error *error);

// Checks a whole save, and gives its sections.
lope_status save_unwrap(const void *bytes, size_t size, save_kind kind, bytes_reader *sections, lope_error *error);

// The reader has failed when there is no such section.
bytes_reader save_find_section(bytes_reader sections, const char *name);

// For a section that could not be read. The decoder may be NULL.
lope_status save_refuse(lope_error *error, const char *section, const decoder *d);

#endif
