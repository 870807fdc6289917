// Characters at play in a yard, and the judge of their ticks.
#ifndef LOPE_BENCH_SOAK_H
#define LOPE_BENCH_SOAK_H

#include "collider_soak/yard.h"

#define CHARACTERS 40
#define FLAT_FOOT_SLOPE_RADIANS (VEC_PI / 4)

typedef struct soak_pack {
  const char *source;
  bool has_moves, flat_foot;
} soak_pack;

typedef struct runner {
  lope_character handle;
  lope_snapshot before, now;
  bool crushed;
  bool pinned, was_pinned;     // it got `stuck` or `crushed` in this tick, and in the one before
  int dropping;                // ticks
  uint64_t pushed, had_pushed; // a bit for each thing that a `pushed` event named, likewise
} runner;

typedef struct soak {
  yard yard;
  uint64_t seed;
  const soak_pack *pack;
  runner runners[CHARACTERS];
  bool turns;  // ups change, by volumes and by the host
  bool taller; // the hull is, and thinner, since the last reload
  bool threaded;
  bool edited; // since the last tick
} soak;

typedef struct soak_totals {
  long ticks, grounded[LOPE_SHAPE_GRID + 1], carried, swimming, climbing, scripted, turned, turning, pinned;
  long traversals, pushes, threaded, edits, reloads, rewinds, faults;
  double metres;
} soak_totals;

extern soak_totals total;
extern const char *const soak_shapes[];

// `t` may be NULL.
void soak_fault(const soak *s, const runner *r, const char *what, const yard_thing *t);
void soak_judge(const soak *s, const runner *r);
bool soak_judge_sees_faults(void);

// How far it reaches into a hull that has been widened by `margin`, or 0.
double soak_depth_in(const solid *s, lope_pose pose, const lope_snapshot *c, double margin);

#endif
