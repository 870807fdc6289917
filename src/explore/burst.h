// One burst of play from a cell. While it is played it only reads the archive, and keeps a log that is added to that
// afterwards, so that many can be played at once.
#ifndef LOPE_EXPLORE_BURST_H
#define LOPE_EXPLORE_BURST_H

#include "base/bytes.h"
#include "explore/archive.h"
#include "motor/leap.h"

typedef struct burst {
  archive_turn turn;
  survey_moment start; // these two are the cell's, which an earlier burst of the round may change
  uint32_t place;
  uint64_t random;
  uint32_t most_ticks, ticks;
  archive_outcome outcome;
  bytes_writer log; // failed, if memory ran out
  const lope_error *failure;
} burst;

// A burst while it is being played.
typedef struct burst_play {
  burst *burst;
  rig *rig;
  const archive *archive;
  bool is_over;
  uint32_t last_find; // the tick of the burst in which it last came to a new place

  // The log's own.
  lope_command command;
  uint32_t leg_ticks;
  grid_cube place, cell; // that it was last in
  bool has_walked;       // all the way from that place, so that it could walk back
  bool has_walked_from_offer, is_in_the_open;
  vec3s brink, sounded_at;
} burst_play;

// ---- log.c

void burst_begin(burst_play *play);

// Plays a tick and logs what came of it. False, with nothing played, once the burst is over.
bool burst_tick(burst_play *play, lope_command command);

// Offers the body as it is now to its cell.
void burst_offer(burst_play *play);
void burst_claim_prize(burst_play *play);

// Starts an empty archive with a body that has only idled since its spawn. Both are false when memory runs out.
bool burst_found_archive(archive *a, const rig *r, lope_command idle);
bool burst_add_to_archive(const burst *b, archive *a);

// ---- tactics.c

// What a search may press, and what it has learnt to do with that.
typedef struct burst_means {
  uint64_t buttons;
  leap_repertoire learnt;
} burst_means;

void burst_run(burst *b, rig *r, const archive *a, const burst_means *means);

#endif
