// Repeatable random numbers.
#ifndef LOPE_BASE_RANDOM_H
#define LOPE_BASE_RANDOM_H

#include <stdint.h>

// Advances the stream. Any value is a good first state.
uint64_t random_next(uint64_t *state);

#endif
