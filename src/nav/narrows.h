// Finds the cells of a square that lie in a passage which the hull only just fits. Lengths are in cells.
#ifndef LOPE_NAV_NARROWS_H
#define LOPE_NAV_NARROWS_H

#include "nav/recast.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct narrows_cell {
  uint32_t span;  // Recast's
  float y;        // of the floor
  uint16_t walls; // a bit for each sixteenth of the compass in which one is near
  bool blocked;   // one is within the hull's radius
} narrows_cell;

// Fills in `walls` and `blocked`. Column i, counted in rows and with the border, has the cells from firsts[i] up to
// firsts[i + 1].
void narrows_measure(const recast_input *input, const uint32_t *firsts, narrows_cell *cells);

// Whether the hull fits, between walls that face each other.
bool narrows_is_passage(const narrows_cell *cell);

#ifdef __cplusplus
}
#endif

#endif
