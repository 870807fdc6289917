// A page of a character's cache, whose entries are compared sixteen at a time where the processor can.
#include "solver/page.h"

#include "base/bits.h"
#include "base/vec.h"

#define ROW SOLVER_PAGE_ENTRIES
#define LANES 16

enum { MIN_X, MIN_Y, MIN_Z, MAX_X, MAX_Y, MAX_Z };

#if defined(__SSE2__)
#include <emmintrin.h>

static inline __m128i four_in_steps(const float *ends, const solver_ruler *ruler, int first) {
  __m128 from_low = _mm_sub_ps(_mm_loadu_ps(ends + first), _mm_loadu_ps(ruler->low + first));
  return _mm_cvttps_epi32(_mm_min_ps(_mm_mul_ps(from_low, _mm_loadu_ps(ruler->scale + first)), _mm_set1_ps(255)));
}

void solver_page_put(solver_page *page, int at, uint32_t entry, const float ends[6], const solver_ruler *ruler) {
  __m128i words = _mm_packs_epi32(four_in_steps(ends, ruler, MIN_X), four_in_steps(ends, ruler, MIN_Z));
  uint8_t bytes[LANES]; // the middle two come twice
  _mm_storeu_si128((void *)bytes, _mm_packus_epi16(words, words));
  for (int row = MIN_X; row <= MAX_Z; row++) page->rows[row * ROW + at] = bytes[row < MAX_X ? row : row + 2];
  page->entries[at] = entry;
}

static inline __m128i in_every_lane(int steps) { return _mm_set1_epi32((int)((uint32_t)steps * 0x01010101u)); }

static inline __m128i row_of(const uint8_t *rows, size_t row) {
  return _mm_loadu_si128((const void *)(rows + row * ROW));
}

static inline __m128i short_of(const uint8_t *rows, const solver_steps *box, size_t axis) {
  return _mm_subs_epu8(in_every_lane(box->ends[axis]), row_of(rows, MAX_X + axis));
}

static inline __m128i apart_along(const uint8_t *rows, const solver_steps *box, size_t axis) {
  return _mm_or_si128(_mm_subs_epu8(row_of(rows, axis), in_every_lane(box->ends[MAX_X + axis])),
                      short_of(rows, box, axis));
}

static inline uint64_t zero_lanes(__m128i lanes) {
  return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(lanes, _mm_setzero_si128()));
}

static inline uint64_t lanes_met(const uint8_t *rows, const solver_steps *box) {
  return zero_lanes(_mm_or_si128(_mm_or_si128(apart_along(rows, box, MIN_X), apart_along(rows, box, MIN_Y)),
                                 apart_along(rows, box, MIN_Z)));
}

static inline uint64_t lanes_near(const uint8_t *rows, const solver_steps *axis, int most) {
  __m128i beside = _mm_max_epu8(apart_along(rows, axis, MIN_X), apart_along(rows, axis, MIN_Z));
  __m128i sum = _mm_adds_epu8(short_of(rows, axis, MIN_Y), _mm_avg_epu8(beside, _mm_setzero_si128()));
  return zero_lanes(_mm_subs_epu8(sum, in_every_lane(most)));
}
#else
void solver_page_put(solver_page *page, int at, uint32_t entry, const float ends[6], const solver_ruler *ruler) {
  for (int row = MIN_X; row <= MAX_Z; row++)
    page->rows[row * ROW + at] = (uint8_t)glm_clamp((ends[row] - ruler->low[row]) * ruler->scale[row], 0, 255);
  page->entries[at] = entry;
}

static inline int greater(int a, int b) { return a > b ? a : b; }

static inline int short_of(const uint8_t *rows, const solver_steps *box, int axis) {
  return greater(box->ends[axis] - rows[(MAX_X + axis) * ROW], 0);
}

static inline int apart_along(const uint8_t *rows, const solver_steps *box, int axis) {
  return greater(rows[axis * ROW] - box->ends[MAX_X + axis], short_of(rows, box, axis));
}

static inline uint64_t lanes_met(const uint8_t *rows, const solver_steps *box) {
  uint64_t met = 0;
  for (int lane = 0; lane < LANES; lane++, rows++)
    met |= (uint64_t) !(apart_along(rows, box, MIN_X) | apart_along(rows, box, MIN_Y) | apart_along(rows, box, MIN_Z))
           << lane;
  return met;
}

static inline uint64_t lanes_near(const uint8_t *rows, const solver_steps *axis, int most) {
  uint64_t near = 0;
  for (int lane = 0; lane < LANES; lane++, rows++) {
    int beside = greater(apart_along(rows, axis, MIN_X), apart_along(rows, axis, MIN_Z));
    near |= (uint64_t)(short_of(rows, axis, MIN_Y) + (beside + 1) / 2 <= most) << lane;
  }
  return near;
}
#endif

uint64_t solver_page_select(const solver_page *page, int count, const solver_steps *box) {
  uint64_t met = lanes_met(page->rows, box);
  for (int first = LANES; first < count; first += LANES) met |= lanes_met(page->rows + first, box) << first;
  return met & (bits_one(count) - 1);
}

uint64_t solver_page_round_off(const solver_page *page, uint64_t met, const solver_steps *axis, int most) {
  uint64_t near = 0;
  for (int first = 0; met >> first; first += LANES) near |= lanes_near(page->rows + first, axis, most) << first;
  return met & near;
}
