// Runs a target without libFuzzer: on the files that are named, or else on its seeds and a fixed series of mutations.
#include <stdio.h>

#include "support/fuzz.h"

static void run_mutations(unsigned runs) {
  static uint8_t bytes[FUZZ_MAX_BYTES];
  uint64_t random = 1;
  for (unsigned run = 0; run < runs; run++) {
    bytes_reader seed = fuzz_seed(fuzz_random(&random, fuzz_seed_count()));
    size_t size = seed.left;
    memcpy(bytes, seed.data, size);
    for (uint32_t edits = 1u << fuzz_random(&random, 3); edits > 0; edits--)
      size = fuzz_mutate(bytes, size, sizeof bytes, &random);
    fuzz_run(bytes, size);
  }
}

int main(int count, char **arguments) {
  fuzz.seed();
  for (int i = 1; i < count; i++) {
    bytes_writer file = fuzz_read_file(arguments[i]);
    fuzz_run(file.data, file.size);
    bytes_free(&file);
  }
  if (count > 1) return 0;
  for (size_t i = 0; i < fuzz_seed_count(); i++) fuzz_run(fuzz_seed(i).data, fuzz_seed(i).left);
  run_mutations(fuzz.test_runs);
  printf("%zu seeds and %u mutations passed\n", fuzz_seed_count(), fuzz.test_runs);
  return 0;
}
