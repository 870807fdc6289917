// Loads a pack in a private Lua state, and yields its rule set.
#ifndef LOPE_SCRIPT_SCRIPT_H
#define LOPE_SCRIPT_SCRIPT_H

#include "ruleset/ruleset.h"

typedef struct script_source {
  char *path;  // as the reader was asked for it
  char *bytes; // as they were read; NULL for a file that was looked for and missing
  size_t size;
  bool built_in; // from the library, not the reader
} script_source;

// Every file that a load asked for, in order. Starts as all zero.
typedef struct script_sources {
  script_source *list;
  size_t count, capacity;
} script_sources;

bool script_sources_add(script_sources *sources, const lope_allocator *memory, const char *path, const char *bytes,
                        size_t size, bool built_in);
void script_sources_free(script_sources *sources, const lope_allocator *memory);

typedef struct script script;

typedef struct script_def {
  const char *name; // a built-in pack, a .lua file or a folder
  uint32_t tick_rate;
  const lope_allocator *memory; // must outlive the script
  const lope_reader *reader;
  const script_sources *from; // when not NULL, every file of the pack comes from here, built-in ones too
  const script *earlier;      // any that is loaded, or NULL; it only makes the load quicker
} script_def;

// `read`, which may be NULL, gets the files that were asked for even when the load fails, so they can be watched.
lope_status script_load(const script_def *def, script **loaded, script_sources *read, lope_error *error);
void script_destroy(script *loaded);

// Finished and laid out. It lasts as long as the script.
const ruleset *script_rules(const script *loaded);
void script_set_moves(script *loaded, struct nav_moves *moves);
size_t script_bytes(const script *loaded);

// After calls that were taken back: forgets their runaways, and which functions have had errors.
void script_forget_failures(script *loaded);

// Says in a line which declarations were added, changed and removed.
void script_describe_changes(const script *before, const script *after, text *out);

#endif
