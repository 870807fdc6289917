// Crossing a gap with the buttons that a pack's `navigation.moves` lists. A crossing follows from the body's record and
// a clock alone, so one that a stand-in has made is made in just the same way by the character that it copied.
#ifndef LOPE_NAV_MOVES_H
#define LOPE_NAV_MOVES_H

#include "motor/leap.h"

// In radii of the hull: how far a crossing may go behind its start, past its end, and to the side.
#define MOVES_ROOM_RADII 8.0f
#define MOVES_ASIDE_RADII 3.0f

typedef struct nav_moves {
  stand_in stand_in;
  leap_repertoire learnt;
  uint64_t digest;   // of all the pack's sources, since any of them may bear on a leap
  float reach, rise; // the most, in metres
  float depth;       // that it can come down with no harder a landing than from `max_drop`
} nav_moves;

// `script` is a Lua state for the rules, of its own. NULL when memory runs out.
nav_moves *moves_create(const lope_allocator *memory, const ruleset *rules, void *script, uint64_t digest);
void moves_destroy(nav_moves *moves);

typedef struct moves_crossing {
  lope_vec3 from, to;
  vec3s heading;
  int leap;       // of those that were learnt
  uint32_t clock; // it stands still during the run-up
} moves_crossing;

bool moves_has_landed(const actor *a, const moves_crossing *crossing);

// Sets the actor's wish for a tick and advances the clock. Returns the buttons to hold.
uint64_t moves_steer(actor *a, moves_crossing *crossing);

// Finds the plainest leap and run-up by which the stand-in gets over, each time that `ready` has put it at the start.
// `*ticks` grows by those that were played.
typedef void moves_readier(void *user, stand_in *s);
bool moves_find(nav_moves *moves, moves_crossing *crossing, moves_readier *ready, void *user, int64_t *ticks);

#endif
