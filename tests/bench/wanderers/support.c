// What every part of the benchmark needs: worlds, memory, clocks, reports, and a way to give up.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

static int by_value(const void *a, const void *b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

double bench_percentile(double *values, size_t count, size_t percent) {
  qsort(values, count, sizeof *values, by_value);
  return values[(count - 1) * percent / 100];
}

int bench_report_parts(const char *benchmark, const bench_part *parts, size_t count, int argc, char **argv) {
  int reported = 0;
  for (size_t i = 0; i < count; i++) {
    if (argc > 2 || (argc == 2 && strcmp(argv[1], parts[i].name) != 0)) continue;
    if (reported++) puts("");
    parts[i].report();
  }
  if (reported) return EXIT_SUCCESS;
  fprintf(stderr, "Usage: ./run bench %s [PART], where PART is one of:", benchmark);
  for (size_t i = 0; i < count; i++) fprintf(stderr, " %s", parts[i].name);
  fputs("\n", stderr);
  return EXIT_FAILURE;
}
