// What every part of the benchmark needs: worlds, memory, clocks, and a way to give up.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench.h"

void bench_fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("benchmark: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\n", stderr);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

void bench_check(lope_world *world, lope_status status) {
  if (status) bench_fail("%s", lope_world_error(world)->message);
}

void *bench_allocate(size_t count, size_t size) {
  void *block = calloc(count, size);
  if (!block) bench_fail("out of memory");
  return block;
}

lope_world *bench_world(const char *rules, uint32_t threads) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = rules;
  def.tick_rate = TICK_RATE;
  if (threads) def.threads = threads;
  lope_world *world;
  lope_error error;
  if (lope_world_create(&def, &world, &error)) bench_fail("%s", error.message);
  return world;
}

bool bench_find_level(const char *name, char path[BENCH_PATH_BYTES]) {
  const char *shared = getenv("LOPE_SHARED");
  snprintf(path, BENCH_PATH_BYTES, "%s/levels/%s.obj", shared ? shared : "../shared", name);
  return access(path, R_OK) == 0;
}

double bench_seconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
