// Repeatable random numbers.
#ifndef LOPE_BASE_RANDOM_H
#define LOPE_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

// Advances the stream. Any value is a good first state.
uint64_t random_next(uint64_t *state);

// From 0 up to 1.
static inline double random_share(uint64_t *state) { return (double)(random_next(state) >> 11) * 0x1p-53; }

static inline bool random_chance(uint64_t *state, double chance) { return random_share(state) < chance; }
static inline uint32_t random_below(uint64_t *state, uint32_t count) { return (uint32_t)(random_share(state) * count); }

static inline double random_between(uint64_t *state, double low, double high) {
  return low + (high - low) * random_share(state);
}

#endif
