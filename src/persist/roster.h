// A save's roster of things, and how those are matched with a world's: by name, failing that by the shape and pose that
// they were added with, and failing that by id.
#ifndef LOPE_PERSIST_ROSTER_H
#define LOPE_PERSIST_ROSTER_H

#include "base/bytes.h"
#include "world/world.h"

#define ROSTER_SECTION "things"

// With more of a kind than this, a save keeps only a digest of each name, and no pose of a collider that never moved.
#define ROSTER_MOST_IN_FULL 1000

typedef enum restore_mode {
  RESTORE_PLAIN,
  RESTORE_PARTIAL,
  RESTORE_MIRROR, // for a replay: a partial one that goes by ids, and takes over what decides later ids and matches
} restore_mode;

// One slot of a saved table.
typedef struct roster_entry {
  uint32_t saved_id; // the last one given out there
  uint32_t id;       // of the thing that it matches in this world, or 0
  uint32_t shape, added, name_key;
  bool is_used, is_named, has_moved;
  bool by_id;            // nothing else about it matched
  lope_thing_info label; // as far as the save has it
} roster_entry;

typedef struct roster {
  roster_entry *entries;
  uint32_t end;
  bool is_full; // it has whole names and digests of shapes
} roster;

typedef struct restoration {
  restore_mode mode;
  const collide_scene *scene;
  memory_arena arena;
  bool has_roster; // saves of the first version have none
  roster rosters[COLLIDE_KINDS];
  bool renumbers; // some thing has another id here

  memory_arena notes; // holds `left_out`
  const char **left_out;
  size_t left_out_count, left_out_capacity;
} restoration;

// ---- roster.c

void roster_write(const lope_world *world, bytes_writer *out);

// Reads it, and makes each of the world's tables as long.
lope_status roster_read(lope_world *world, bytes_reader *in, restoration *r);

// Sees to it that what is added after a restore gets the id that it got after the save.
void roster_apply_ids(lope_world *world, const restoration *r);

// What a roster holds of one of the world's things.
roster_entry roster_describe(const lope_world *world, lope_thing thing, bool is_full);

// NULL when the save held no such thing.
roster_entry *roster_find(const restoration *r, lope_thing saved);

// The same list of last ids in the form of the first version, at the end of a section.
lope_status roster_read_generations(lope_world *world, lope_handle_kind kind, bytes_reader *in, bool apply);

// ---- matching.c

// Sets each entry's `id`. Whatever but a character is left without one goes to `restore_lacks`.
lope_status restore_match(lope_world *world, restoration *r);

// Adds a line to the list of what a partial restore left out.
lope_status restore_leave_out(lope_world *world, restoration *r, const char *note);

// Refuses a plain restore because the world has no match for a thing. A partial one notes that, and goes on.
// `flaw` says what is wrong with one that came close, or is NULL.
lope_status restore_lacks(lope_world *world, restoration *r, lope_thing saved, const char *flaw);

// For the reader of a section, whose list has this id and digest of a shape. `*id` is 0 for a thing that is left out.
lope_status restore_find(lope_world *world, lope_thing saved, uint32_t shape, bool apply, uint32_t *id);

// The id here of what a saved record refers to, or 0. It takes the restoration, which may be NULL.
uint32_t restore_renumber(void *r, lope_thing saved);

#endif
