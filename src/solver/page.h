// A page of a character's cache: the bounds of some triangles and colliders, in 255ths of a region.
#ifndef LOPE_SOLVER_PAGE_H
#define LOPE_SOLVER_PAGE_H

#include <stdint.h>

#define SOLVER_PAGE_ENTRIES 36

typedef struct solver_page {
  uint64_t met; // a bit for each entry that the last move gathered
  // A row of least X, Y and Z, then of greatest. A vector may read past a row's end, and so a little way into the
  // entries.
  uint8_t rows[6 * SOLVER_PAGE_ENTRIES];
  uint32_t entries[SOLVER_PAGE_ENTRIES];
} solver_page;

// A box in steps, rounded down: its least X, Y and Z, and then its greatest.
typedef struct solver_steps {
  int ends[6];
} solver_steps;

// Takes a box of six floats, in that order, to steps: (end - low) * scale.
typedef struct solver_ruler {
  float low[6], scale[6];
} solver_ruler;

void solver_page_put(solver_page *page, int at, uint32_t entry, const float ends[6], const solver_ruler *ruler);

// A bit for each of the first `count` entries that may meet the box.
uint64_t solver_page_select(const solver_page *page, int count, const solver_steps *box);

// Drops from `met` those that lie off the round bottom of a hull: where the steps by which one is below `axis`, and
// half those by which it is beside it, come to more than `most`.
uint64_t solver_page_round_off(const solver_page *page, uint64_t met, const solver_steps *axis, int most);

#endif
