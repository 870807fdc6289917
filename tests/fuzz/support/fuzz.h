// What a fuzz target defines, and what it is given.
#ifndef LOPE_FUZZ_H
#define LOPE_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "support/image.h"
#include "support/playground.h"

#define FUZZ_MAX_BYTES 65536u
#define FUZZ_COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct fuzz_target {
  void (*seed)(void);                       // calls fuzz_add_seed with valid inputs
  void (*run)(uint8_t *bytes, size_t size); // it may change the bytes, which a NUL follows
  unsigned test_runs;                       // mutations that take a few seconds under sanitizers
  const char *const *words;                 // for a text format: what is worth trying in place of a word; NULL ends it
} fuzz_target;

extern const fuzz_target fuzz;

// ---- engine.c

void fuzz_add_seed(const void *bytes, size_t size);
size_t fuzz_seed_count(void);
bytes_reader fuzz_seed(size_t index);

void fuzz_run(const uint8_t *bytes, size_t size);

// Changes bytes that have room for `capacity`, and gives their new size.
size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t capacity, uint64_t *random);

// Below `count`.
uint32_t fuzz_random(uint64_t *random, size_t count);

// Seeds for a target that takes any bytes.
void fuzz_add_noise(int count, size_t size);

// ---- checks.c

// Each ends the program on failure. A fault is NULL, or says what is wrong.
#define FUZZ_EXPECT(condition) fuzz_no_fault((condition) ? NULL : "expected " #condition, __FILE__, __LINE__)
#define FUZZ_NO_FAULT(fault) fuzz_no_fault(fault, __FILE__, __LINE__)
#define FUZZ_OK(world, call) FUZZ_NO_FAULT((call) ? lope_world_error(world)->message : NULL)
void fuzz_no_fault(const char *fault, const char *file, int line);

// The world plays on for some ticks with finite values. In the second, its own save then restores; a world from a
// forged save is spared that, as it may start at the very end of a value's range.
void fuzz_check_ticks(lope_world *world, int ticks);
void fuzz_check_play(lope_world *world, int ticks);

// A playground that is made once. It is static, and starts as zeros.
typedef struct fuzz_stage {
  playground ground;
  image memory;
} fuzz_stage;

// Gives the stage's playground as it was when it was new, with its scenery and without characters. The last one must
// have been destroyed. A stage's arguments are the same each time. Two `threads` take their shares in turn.
playground *fuzz_open(fuzz_stage *stage, playground_edition edition, uint32_t tick_rate, uint32_t threads);

// True for one input in `count`, whatever it holds: so the corpus cannot fill with those that do something slow.
bool fuzz_one_in(unsigned count, const uint8_t *bytes, size_t size);

// Puts right the checksum of every save within the bytes.
void fuzz_seal_saves(uint8_t *bytes, size_t size);

// A writer on the C library's allocator.
bytes_writer fuzz_writer(void);
bytes_writer fuzz_read_file(const char *path);

// A file of this process's own, which is removed when it exits.
const char *fuzz_scratch_path(void);

// ---- calls.c

// Makes the calls of lope.h that the bytes spell, and checks the world as it goes. With `vast`, some of the numbers
// are huge; without, a navmesh may be baked. At most `loads` of them load rules or bake.
void fuzz_make_calls(playground *ground, bytes_reader in, bool vast, int loads);

#endif
