// Hands a target to libFuzzer.
#include <stdio.h>

#include "support/fuzz.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// When the last argument is a folder, it is the corpus, and gets the seeds.
int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  fuzz.seed();
  for (size_t i = 0; i < fuzz_seed_count(); i++) {
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%zu", (*arguments)[*count - 1], i);
    FILE *file = fopen(path, "wb");
    if (!file) break;
    fwrite(fuzz_seed(i).data, 1, fuzz_seed(i).left, file);
    fclose(file);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  fuzz_run(bytes, size);
  return 0;
}

// Ours know of floats and words, and mostly keep a binary format's lengths true.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  uint64_t random = seed;
  return fuzz_random(&random, 3) ? fuzz_mutate(bytes, size, capacity, &random)
                                 : LLVMFuzzerMutate(bytes, size, capacity);
}
