// Seeds and mutations, for libFuzzer and for the driver of the tests alike.
#include <ctype.h>
#include <math.h>

#include "support/fuzz.h"

#define MOST_SEEDS 256

static bytes_reader seeds[MOST_SEEDS];
static size_t seed_count;

static uint8_t *copy_with_nul(const void *bytes, size_t size) {
  uint8_t *copy = calloc(size + 1, 1);
  if (!copy) abort();
  return size > 0 ? memcpy(copy, bytes, size) : copy;
}

void fuzz_add_seed(const void *bytes, size_t size) {
  FUZZ_EXPECT(seed_count < MOST_SEEDS && size <= FUZZ_MAX_BYTES);
  seeds[seed_count++] = bytes_from(copy_with_nul(bytes, size), size);
}

size_t fuzz_seed_count(void) { return seed_count; }
bytes_reader fuzz_seed(size_t index) { return seeds[index]; }

void fuzz_add_noise(int count, size_t size) {
  static uint8_t bytes[FUZZ_MAX_BYTES];
  for (uint64_t random = seed_count; count > 0; count--) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)fuzz_random(&random, 256);
    fuzz_add_seed(bytes, size);
  }
}

void fuzz_run(const uint8_t *bytes, size_t size) {
  uint8_t *copy = copy_with_nul(bytes, size);
  fuzz.run(copy, size);
  free(copy);
}

uint32_t fuzz_random(uint64_t *random, size_t count) {
  *random = *random * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)((*random >> 32) * count >> 32);
}

typedef struct edit {
  size_t at, removed;
  bytes_reader added;
  uint8_t own[sizeof(double)];
} edit;

static bool in_word(uint8_t byte) { return isalnum(byte) || byte == '_' || byte == '.' || byte == '"'; }

// The word at or after an offset.
static bytes_reader word_at(const uint8_t *bytes, size_t size, size_t at) {
  while (at < size && !in_word(bytes[at])) at++;
  size_t end = at;
  while (at > 0 && in_word(bytes[at - 1])) at--;
  while (end < size && in_word(bytes[end])) end++;
  return bytes_from(bytes + at, end - at);
}

// A number gives way to one of the target's words, and so sometimes does a name. Otherwise one from a seed stands in.
static void swap_word(edit *change, const uint8_t *bytes, size_t size, uint64_t *random) {
  bytes_reader old = word_at(bytes, size, change->at), seed = seeds[fuzz_random(random, seed_count)];
  change->at = (size_t)(old.data - bytes);
  change->removed = old.left;
  size_t count = 0;
  while (fuzz.words[count]) count++;
  const char *word = fuzz.words[fuzz_random(random, count)];
  bool listed = (old.left > 0 && isdigit(*old.data)) || fuzz_random(random, 2);
  change->added =
      listed ? bytes_from(word, strlen(word)) : word_at(seed.data, seed.left, fuzz_random(random, seed.left));
}

static void overwrite(edit *change, uint8_t old, uint64_t *random) {
  static const double numbers[] = {0, -0.0, 1, -1, 1e-30, 0.01, 50, 999, 1e4, -1e5, 1e9, 3e38, INFINITY, NAN};
  static const uint8_t edges[] = {0, 1, 2, 0x3f, 0x40, 0x7f, 0x80, 0xff};
  double wide = numbers[fuzz_random(random, FUZZ_COUNT(numbers))];
  float narrow = (float)wide;
  change->removed = 1;
  switch (fuzz_random(random, 6)) {
  case 0: memcpy(change->own, &wide, change->removed = sizeof wide); break;
  case 1: memcpy(change->own, &narrow, change->removed = sizeof narrow); break;
  case 2: change->own[0] = edges[fuzz_random(random, sizeof edges)]; break;
  case 3: change->own[0] = (uint8_t)(old ^ 1u << fuzz_random(random, 8)); break;
  case 4: change->own[0] = (uint8_t)(old + fuzz_random(random, 5) - 2); break;
  default: change->own[0] = (uint8_t)fuzz_random(random, 256); break;
  }
  change->added = bytes_from(change->own, change->removed);
}

static void splice(edit *change, uint64_t *random) {
  bytes_reader seed = seeds[fuzz_random(random, seed_count)];
  bytes_take(&seed, fuzz_random(random, seed.left));
  change->added = bytes_take(&seed, fuzz_random(random, seed.left < 64 ? seed.left : 64));
  change->removed = fuzz_random(random, 64);
}

size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t capacity, uint64_t *random) {
  edit change = {.at = fuzz_random(random, size)};
  uint32_t kind = fuzz_random(random, 8);
  if (kind == 0 || size == 0)
    splice(&change, random);
  else if (fuzz.words && kind > 1)
    swap_word(&change, bytes, size, random);
  else
    overwrite(&change, bytes[change.at], random);
  if (change.removed > size - change.at) change.removed = size - change.at;
  if (size - change.removed + change.added.left > capacity) return size;
  memmove(bytes + change.at + change.added.left, bytes + change.at + change.removed, size - change.at - change.removed);
  if (change.added.left > 0) memcpy(bytes + change.at, change.added.data, change.added.left);
  return size - change.removed + change.added.left;
}
