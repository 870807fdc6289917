// A seeded yard with every kind of collider in it, kept both in a world and as plain geometry.
#ifndef LOPE_BENCH_YARD_H
#define LOPE_BENCH_YARD_H

#include "collider_soak/solids.h"

#define YARD_THINGS 64
#define YARD_METRES 13.0 // from its middle to its edge

// It swings to and fro about its home, and spins.
typedef struct yard_thing {
  solid solid;
  lope_collider collider;
  const struct yard_thing *parent;
  lope_pose home;
  lope_vec3 swing, axis;
  double rate, spin; // radians a second
  double mass;       // or 0
  bool rocks;        // it turns to and fro by `spin` radians, rather than on and on
  bool carries;      // it moves, with a parent or by itself, or is a conveyor
} yard_thing;

typedef struct yard {
  lope_world *world;
  uint64_t random;
  lope_pose frame; // of the whole yard, in the world
  yard_thing things[YARD_THINGS];
  int count;
} yard;

// The world, the seed and the frame are set. These end the program on failure.
void yard_build(yard *y);
void yard_add_masses(yard *y);
void yard_add_splines(yard *y);
void yard_add_up_volumes(yard *y);
void yard_move(yard *y, double seconds);
void yard_edit(yard *y);
void yard_check(const yard *y, lope_status status);

double yard_random(yard *y, double low, double high);
static inline bool yard_chance(yard *y, double share) { return yard_random(y, 0, 1) < share; }

#endif
