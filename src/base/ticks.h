// Timers count whole ticks.
#ifndef LOPE_BASE_TICKS_H
#define LOPE_BASE_TICKS_H

#include <math.h>
#include <stdint.h>

// At the highest tick rate this still fits in 32 bits.
#define TICKS_MAX_SECONDS 1e7

// Rounds up, but not for the rounding error in a product such as 0.1 x 60. Any time above 0 is at least one tick.
static inline uint32_t ticks_from_seconds(double seconds, uint32_t tick_rate) {
  if (!(seconds > 0)) return 0;
  double ticks = ceil((seconds < TICKS_MAX_SECONDS ? seconds : TICKS_MAX_SECONDS) * tick_rate - 1e-6);
  return ticks < 1 ? 1 : (uint32_t)ticks;
}

#endif
