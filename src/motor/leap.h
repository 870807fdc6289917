// Ways to use a pack's buttons at the end of a run. They are drawn at random and tried, so no move is known by name.
#ifndef LOPE_MOTOR_LEAP_H
#define LOPE_MOTOR_LEAP_H

#include "motor/stand_in.h"

#define LEAP_PRESSES 4

typedef struct leap_press {
  uint16_t button, at, length; // in ticks from the leap's start
} leap_press;

typedef struct leap {
  uint64_t held; // in the run, and all through
  leap_press presses[LEAP_PRESSES];
  int count;
} leap;

// Of a set of the pack's buttons. With none, it presses nothing.
leap leap_draw(const ruleset *rules, uint64_t buttons, uint64_t *random);
uint64_t leap_draw_held(const ruleset *rules, uint64_t buttons, uint64_t *random); // one of them
leap leap_vary(leap from, const ruleset *rules, uint64_t buttons, uint64_t *random);

// The buttons that are down in one of its ticks, which count from 0.
uint64_t leap_buttons(const leap *l, uint32_t tick);

// How many ticks it takes to make all its presses.
uint32_t leap_length(const leap *l);

// Whether a body that is running this way is at a wall, or will be over an edge in so many ticks.
bool leap_is_due(const actor *a, vec3s heading, int ticks);

// The wish that brings a body in the air down on a place that is `gap` away: a level direction, or none.
// It allows for so many seconds of its own speed.
vec3s leap_aim(const actor *a, vec3s gap, float foresight);

// A leap from an edge, with what it achieves there in metres.
typedef struct leap_feat {
  leap how;
  float across, rise;
  float across_below; // before it has dropped by the pack's `max_drop`, or a storey
  float sinking;      // its speed downward by then, or 0 if that was not measured
} leap_feat;

typedef struct leap_repertoire {
  leap_feat feats[TASK_MOST_LEAPS]; // the plainest first
  int count;
  uint32_t ticks; // that it took to learn
} leap_repertoire;

// Practises on a bare ledge, for at most so many ticks, and keeps the leaps that go farthest and highest for their
// number of buttons. It stops at a rule's error. False when memory runs out.
bool leap_practise(stand_in *pupil, uint64_t buttons, uint32_t most_ticks, leap_repertoire *learnt);

#endif
