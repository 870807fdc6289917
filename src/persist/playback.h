// Reads a recording as a list of calls, trusting none of its bytes.
#ifndef LOPE_PERSIST_PLAYBACK_H
#define LOPE_PERSIST_PLAYBACK_H

#include <math.h>

#include "base/bytes.h"
#include "script/script.h"

#define PLAYBACK_MAX_ARGUMENTS 32
#define PLAYBACK_MAX_NAMES 256

// The letters are those of persist/recorder.h.
typedef struct playback_argument {
  bool given;         // an older recording lacks the later letters, which then read as zeros
  uint64_t whole;     // i, w, b and h
  uint32_t id;        // i
  double number;      // n and f
  lope_vec3 point;    // v
  lope_quat rotation; // q
  const char *name;   // s
  lope_value value;   // V
  const void *items;  // x, S, D, F and L; for P, a `script_sources` for each pack
  size_t count;
} playback_argument;

static inline const double *playback_optional_number(const playback_argument *at) {
  return isnan(at->number) ? NULL : &at->number;
}

static inline const lope_quat *playback_optional_rotation(const playback_argument *at) {
  const lope_quat *q = &at->rotation;
  return q->x == 0 && q->y == 0 && q->z == 0 && q->w == 0 ? NULL : q;
}

typedef struct playback_name {
  const char *name;
  char letters[PLAYBACK_MAX_ARGUMENTS + 1];
} playback_name;

// Starts with `arena.memory` set. The bytes must outlast it.
typedef struct playback {
  memory_arena arena; // holds the lists of the last call
  bytes_reader frames, frame;
  uint32_t checksum;
  bool checked; // the checksums have been found good on an earlier pass
  playback_name names[PLAYBACK_MAX_NAMES];
  int name_count;

  int call; // the last one read, as an index into `names`, or -1 at the end
  playback_argument at[PLAYBACK_MAX_ARGUMENTS];
} playback;

// Goes to the first call.
lope_status playback_open(playback *tape, const void *bytes, size_t size, lope_error *error);

// Reads the next call. A frame that was cut off counts as the end.
lope_status playback_next(playback *tape, lope_error *error);

#endif
