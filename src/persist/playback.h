// Reads a recording as a list of calls, trusting none of its bytes.
#ifndef LOPE_PERSIST_PLAYBACK_H
#define LOPE_PERSIST_PLAYBACK_H

#include <math.h>

#include "base/bytes.h"
#include "base/file.h"
#include "script/script.h"

#define PLAYBACK_MAX_ARGUMENTS 32
#define PLAYBACK_MAX_NAMES 256
#define PLAYBACK_NAME_BYTES 81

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

static inline lope_volume_up playback_up(const playback_argument *at) {
  lope_quat q = at->rotation;
  return (lope_volume_up){q.w >= 0 && q.w <= LOPE_VOLUME_UP_IN ? (lope_volume_up_kind)(int)q.w : LOPE_VOLUME_UP_NONE,
                          {q.x, q.y, q.z}};
}

static inline const lope_quat *playback_optional_rotation(const playback_argument *at) {
  const lope_quat *q = &at->rotation;
  return q->x == 0 && q->y == 0 && q->z == 0 && q->w == 0 ? NULL : q;
}

typedef struct playback_name {
  char name[PLAYBACK_NAME_BYTES];
  char letters[PLAYBACK_MAX_ARGUMENTS + 1];
} playback_name;

// How far a recording has been read.
typedef struct playback_place {
  uint64_t offset;   // of the frame in hand
  size_t used;       // of its calls' bytes
  uint32_t checksum; // of the frames before it
  int name_count;
} playback_place;

// Starts with `arena.memory` set, and `file` open.
typedef struct playback {
  memory_arena arena; // holds the lists of the last call
  file_window file;
  playback_place place;
  bytes_reader frame;  // what is left of the one in hand
  size_t frame_length; // of all its calls
  uint32_t checksum;   // with them
  bool has_frame;
  bool has_tail;  // at the end: a part of a frame follows
  bool was_sound; // on an earlier pass, so that any damage is new
  playback_name names[PLAYBACK_MAX_NAMES];

  int call; // the last one read, as an index into `names`, or -1 at the end
  playback_argument at[PLAYBACK_MAX_ARGUMENTS];
} playback;

// These go to the first call, and to a place where it has been.
lope_status playback_rewind(playback *tape, lope_error *error);
void playback_return(playback *tape, playback_place place);

// Reads the next call, whose arguments last until the next. A frame that was cut off counts as the end.
lope_status playback_next(playback *tape, lope_error *error);

#endif
