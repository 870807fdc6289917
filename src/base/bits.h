// Sets of small numbers, as words of bits: tag sets, and sets of states. The caller knows how many words there are.
#ifndef LOPE_BASE_BITS_H
#define LOPE_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

static inline int bits_words(int count) { return (count + 63) / 64; }
static inline uint64_t bits_one(int index) { return (uint64_t)1 << (index & 63); }
static inline bool bits_has(const uint64_t *set, int index) { return (set[index >> 6] & bits_one(index)) != 0; }

static inline void bits_put(uint64_t *set, int index, bool on) {
  set[index >> 6] = on ? set[index >> 6] | bits_one(index) : set[index >> 6] & ~bits_one(index);
}

// The lowest member of a word that has one.
static inline int bits_lowest(uint64_t word) {
#if defined(__GNUC__)
  return __builtin_ctzll(word);
#else
  int index = 0;
  while (!(word >> index & 1)) index++;
  return index;
#endif
}

// The lowest member that is at least `from`, or -1.
static inline int bits_next(const uint64_t *set, int words, int from) {
  int w = from >> 6;
  if (w >= words) return -1;
  uint64_t rest = set[w] & ~(uint64_t)0 << (from & 63);
  while (!rest) {
    if (++w == words) return -1;
    rest = set[w];
  }
  return w * 64 + bits_lowest(rest);
}

// Visits the members in order. The set may change meanwhile.
#define BITS_EACH(index, set, words)                                                                                   \
  for (int index = bits_next(set, words, 0); (index) >= 0; (index) = bits_next(set, words, (index) + 1))

// In the calls below, a NULL `other` is the empty set.
static inline bool bits_all(const uint64_t *set, const uint64_t *other, int words) {
  for (int w = 0; other && w < words; w++)
    if (other[w] & ~set[w]) return false;
  return true;
}

static inline bool bits_any(const uint64_t *set, const uint64_t *other, int words) {
  for (int w = 0; other && w < words; w++)
    if (other[w] & set[w]) return true;
  return false;
}

static inline void bits_add(uint64_t *set, const uint64_t *other, int words) {
  for (int w = 0; other && w < words; w++) set[w] |= other[w];
}

#endif
