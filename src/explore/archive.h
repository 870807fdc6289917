// The cells that a search goes back to, and the order in which it does. A cell is open while it has a copy of a body.
#ifndef LOPE_EXPLORE_ARCHIVE_H
#define LOPE_EXPLORE_ARCHIVE_H

#include "explore/hazards.h"

#define ARCHIVE_CELL_METRES 1.0f

typedef struct archive_copy {
  survey_moment moment;
  uint32_t age;
  vec3s brink;  // the last ground that it was over
  vec3s target; // that a scout from here has seen
  bool has_target;
  uint64_t record[];
} archive_copy;

typedef struct archive_cell {
  grid_point point;
  archive_copy *copy;
  float cost;     // of that copy: its age in seconds, and more for being tired
  uint32_t place; // where it is, or was last held up
  uint16_t tries;
  bool is_in_the_open; // with no wall or edge near it
  bool is_prize;       // it was new ground that a leap was aimed at
} archive_cell;

// Cells by how much they have been tried, the least first.
typedef struct archive_queue {
  uint64_t *heap; // that measure above the cell's index
  size_t count, capacity;
} archive_queue;

typedef struct archive {
  lope_survey *survey;
  grid cells, sightings;
  regions regions;
  archive_queue held_up, aloft;
  uint32_t *strays; // open cells with no way back yet
  size_t stray_count, stray_capacity;
  size_t copy_size, copy_count;
  uint64_t aloft_ticks; // played from such cells
  int coarseness;       // one in so many cells each way is kept open once it has been tried; 1 at first
  uint64_t random;
} archive;

// A body in the air passes through many cells, and in the open one is much like the next, so those are wider.
static inline grid_point archive_point(vec3s at, uint32_t kind) {
  return (grid_point){glms_vec3_divs(at, kind >= SURVEY_ALOFT ? 2 : kind == SURVEY_OPEN ? 4 : 1), kind};
}

static inline archive_cell *archive_cell_at(const archive *a, uint32_t index) { return grid_at(&a->cells, index); }

void archive_init(archive *a, lope_survey *survey, uint64_t seed);
void archive_free(archive *a);
size_t archive_bytes(const archive *a);

// Whether a copy of that cost would be worth having in place of the cell's.
bool archive_is_bettered(const archive_cell *cell, float cost);

// Sets `*copy` to the room for the body's copy, to be filled in, or to NULL if the cell has as good a one. Here and
// below, false means that memory ran out.
bool archive_offer(archive *a, grid_point point, float cost, uint32_t place, archive_copy **copy);

void archive_note_prize(archive *a, grid_point point);
bool archive_note_open(archive *a, grid_point point);

// A cell to play from.
typedef struct archive_turn {
  uint32_t cell, due;
  bool is_extra; // it has kept its place in the queue
} archive_turn;

typedef enum archive_view {
  ARCHIVE_SAW_NOTHING_NEW,
  ARCHIVE_SAW_BORDER,
  ARCHIVE_SAW_LEVEL_TARGET, // near, and about as high as the body
  ARCHIVE_SAW_TARGET,
} archive_view;

// What a turn's scout saw, and how the turn ended.
typedef struct archive_outcome {
  archive_view view;
  vec3s target;
  bool ended_held_up;
} archive_outcome;

// False when every open cell is being played from.
bool archive_pick(archive *a, archive_turn *turn);
bool archive_hand_back(archive *a, archive_turn turn, uint32_t ticks, archive_outcome outcome);

// Brings the regions and the strays up to date. It takes as long as the archive is large.
bool archive_take_stock(archive *a);

// Closes cells to save memory. False when that is no more use.
bool archive_coarsen(archive *a);

#endif
