// The moves of colliders in a recording. Each number of a pose is guessed from its past, and only the error is written,
// so a platform that glides takes a few bytes a tick and loses no bit. docs/reference/formats.md has the layout.
#ifndef LOPE_PERSIST_RECORDED_MOVES_H
#define LOPE_PERSIST_RECORDED_MOVES_H

#include "base/bytes.h"

// What both ends remember: a lane for each slot whose collider has moved. Starts as `{.memory = allocator}`.
typedef struct moves_past {
  const lope_allocator *memory;
  struct moves_lane *lanes;
  size_t count, capacity;
} moves_past;

// False when memory runs out.
bool moves_past_copy(moves_past *to, const moves_past *from);
void moves_past_free(moves_past *past);

// Starts with `past.memory` and `run.memory` set.
typedef struct moves_writer {
  moves_past past;
  uint32_t *lane_of_slot; // plus 1
  size_t slot_count, slot_capacity;
  bytes_writer run; // of moves with no other call between them; it has failed if memory ran out
  size_t next_lane;
} moves_writer;

void moves_put(moves_writer *out, uint32_t id, lope_pose pose);
void moves_writer_free(moves_writer *out);

// Reads the next move of a run. `*next_lane` starts as 0 for each run. False when memory runs out.
bool moves_get(moves_past *past, bytes_reader *run, size_t *next_lane, uint32_t *id, lope_pose *pose);

#endif
