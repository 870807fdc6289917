// Asks the processor for memory that is about to be read, so that the waits overlap. It changes no result.
#ifndef LOPE_BASE_FETCH_H
#define LOPE_BASE_FETCH_H

#include <stddef.h>

#define FETCH_LINE_BYTES 64

static inline void fetch_ahead(const void *block, size_t size) {
#if defined(__GNUC__)
  for (size_t at = 0; at < size; at += FETCH_LINE_BYTES) __builtin_prefetch((const char *)block + at);
  __builtin_prefetch((const char *)block + size - 1);
  __asm__ volatile(""); // or GCC finds that a function which only fetches has no effect, and drops it
#else
  (void)block, (void)size;
#endif
}

#endif
