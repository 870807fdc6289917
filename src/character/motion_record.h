// What the built-in motion in force remembers from tick to tick. It is all zero when a motion begins.
#ifndef LOPE_CHARACTER_MOTION_RECORD_H
#define LOPE_CHARACTER_MOTION_RECORD_H

#include "base/vec.h"

typedef struct character_motion {
  uint32_t tick;   // ticks run so far; the motor counts them
  uint32_t length; // in ticks, or 0 for a motion with no set end
} character_motion;

#endif
