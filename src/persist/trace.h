// Follows which parts of a world change from one hash to the next. A recording keeps a few bits of each change, so
// that a replay which goes another way can name the character and the field.
#ifndef LOPE_PERSIST_TRACE_H
#define LOPE_PERSIST_TRACE_H

#include "persist/sections.h"

// Starts as `{.changes.memory = allocator}`.
typedef struct trace {
  bytes_writer changes; // since the hash before; it has failed if memory ran out
  struct trace_subject {
    uint32_t id;
    int count;
    uint16_t *marks;
  } * subjects; // for each slot
  size_t subject_count, subject_capacity;
  uint16_t *fresh;
  size_t fresh_capacity;
  uint16_t sections[WORLD_SECTION_COUNT];
} trace;

// Returns the world's hash.
uint64_t trace_take(trace *t, lope_world *world);
void trace_free(trace *t);

// Finds the first character whose changes are not those that were recorded, or else gives 0 for the rest of the world.
// Adds the names of its parts that differ, with ", " between them; none when the marks happen to agree.
uint32_t trace_compare(const trace *t, const lope_world *world, bytes_reader recorded, text *out);

#endif
