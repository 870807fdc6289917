// The main benchmark's options and report.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MAX_LEVELS 16
#define MAX_REPEATS 99

#ifdef LOPE_WITH_JOLT
static const bench_controller *const peer = &jolt_controller;
#else
static const bench_controller *const peer = NULL;
#endif

static const char usage[] = "Usage: ./run bench [wanderers] [OPTION...]\n"
                            "  --rules PACK     one pack, in place of base and action_rpg\n"
                            "  --level FILE     in place of the usual levels; may be repeated\n"
                            "  --characters N   500\n"
                            "  --ticks N        timed ticks of each run; 300\n"
                            "  --repeats N      runs of each side, in turn; the median counts; 3\n"
                            "  --seed N         1\n"
                            "  --alone          leave Jolt out, for profiling\n";

typedef struct settings {
  const char *rules;
  const char *levels[MAX_LEVELS];
  size_t level_count;
  uint32_t characters, ticks, repeats, seed;
  const bench_controller *peer;
} settings;

static uint32_t number(const char *option, const char *text, long most) {
  char *end;
  long value = strtol(text, &end, 10);
  if (*end || value < 1 || value > most) bench_fail("%s takes a number from 1 to %ld, not \"%s\"", option, most, text);
  return (uint32_t)value;
}

static void set_option(settings *options, const char *name, const char *value) {
  if (!value) bench_fail("%s is unknown, or lacks its value\n%s", name, usage);
  if (strcmp(name, "--rules") == 0) {
    options->rules = value;
  } else if (strcmp(name, "--level") == 0) {
    if (options->level_count == MAX_LEVELS) bench_fail("at most %d levels", MAX_LEVELS);
    options->levels[options->level_count++] = value;
  } else if (strcmp(name, "--characters") == 0) {
    options->characters = number(name, value, 1000000);
  } else if (strcmp(name, "--ticks") == 0) {
    options->ticks = number(name, value, 1000000);
  } else if (strcmp(name, "--repeats") == 0) {
    options->repeats = number(name, value, MAX_REPEATS);
  } else if (strcmp(name, "--seed") == 0) {
    options->seed = number(name, value, INT32_MAX);
  } else {
    bench_fail("there is no option %s\n%s", name, usage);
  }
}

static void use_usual_levels(settings *options) {
  static const char *const names[] = {"recast_dungeon", "recast_nav_test", "recast_undulating", "box3d_test_map01"};
  static char paths[COUNT(names)][BENCH_PATH_BYTES];
  for (size_t i = 0; i < COUNT(names); i++)
    if (bench_find_level(names[i], paths[i])) options->levels[options->level_count++] = paths[i];
  if (options->level_count > 0) return;
  puts("The sample levels are not in ../shared/levels, so this uses the example level.");
  options->levels[options->level_count++] = EXAMPLE_LEVEL;
}

static int by_time(const void *a, const void *b) {
  double first = ((const bench_result *)a)->microseconds, second = ((const bench_result *)b)->microseconds;
  return (first > second) - (first < second);
}

static bench_result median(bench_result *results, uint32_t count) {
  qsort(results, count, sizeof *results, by_time);
  return results[count / 2];
}

// The sides take turns, so that a change in the machine's speed falls on both.
static void measure(const settings *options, const bench_job *job, bench_result *ours, bench_result *theirs) {
  bench_result our_runs[MAX_REPEATS], their_runs[MAX_REPEATS] = {{0}};
  for (uint32_t i = 0; i < options->repeats; i++) {
    our_runs[i] = wander(&lope_controller, job);
    if (options->peer) their_runs[i] = wander(options->peer, job);
  }
  *ours = median(our_runs, options->repeats);
  *theirs = median(their_runs, options->repeats);
}

static void print_side(bench_result side) {
  printf(" | %8.3f %7.3f %6.2f %7.0f%%", side.microseconds, side.step_microseconds, side.mean_speed,
         100 * side.grounded_share);
}

static void print_heading(const settings *options, const bench_job *job) {
  printf("\n%s: %.3g m/s, jumping at %.3g m/s under a gravity of %.3g\n", job->rules, job->pace.speed,
         job->pace.jump_speed, job->pace.gravity);
  printf("%-24s |  lope us    step    m/s grounded%s\n", "level",
         options->peer ? " |  Jolt us    step    m/s grounded | ratio  step" : "");
}

// Returns whether the two sides did the same job on every level.
static bool report_pack(const settings *options, const char *rules) {
  static bench_arena level;
  bench_job job = {&level, rules, pace_measure(rules), options->characters, options->ticks, options->seed};
  print_heading(options, &job);
  double our_logs = 0, their_logs = 0, step_ratio_logs = 0;
  bool comparable = true;
  for (size_t i = 0; i < options->level_count; i++) {
    bench_result ours, theirs;
    arena_load(&level, options->levels[i], options->seed);
    measure(options, &job, &ours, &theirs);
    arena_free(&level);

    const char *slash = strrchr(options->levels[i], '/');
    printf("%-24s", slash ? slash + 1 : options->levels[i]);
    print_side(ours);
    our_logs += log(ours.microseconds);
    if (options->peer) {
      bool same = wander_did_same_job(ours, theirs);
      comparable &= same;
      print_side(theirs);
      double step_ratio = theirs.step_microseconds / ours.step_microseconds;
      printf(" | %5.2f %5.2f%s", theirs.microseconds / ours.microseconds, step_ratio, same ? "" : "  NOT THE SAME JOB");
      step_ratio_logs += log(step_ratio);
      their_logs += log(theirs.microseconds);
    }
    puts("");
  }
  double our_mean = exp(our_logs / (double)options->level_count);
  double their_mean = exp(their_logs / (double)options->level_count);
  printf("%-24s | %8.3f", "geometric mean", our_mean);
  if (options->peer)
    printf("%24s | %8.3f%24s | %5.2f %5.2f", "", their_mean, "", their_mean / our_mean,
           exp(step_ratio_logs / (double)options->level_count));
  puts("");
  return comparable;
}

int main(int argc, char **argv) {
  settings options = {.characters = 500, .ticks = 300, .repeats = 3, .seed = 1, .peer = peer};
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], "--help") == 0) return fputs(usage, stdout) == EOF;
    if (strcmp(argv[i], "--alone") == 0) {
      options.peer = NULL;
    } else {
      set_option(&options, argv[i], argv[i + 1]);
      i++;
    }
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (options.level_count == 0) use_usual_levels(&options);
  if (!peer) puts("This build has no Jolt, so lope is measured alone.");
  printf("%u wanderers, %u ticks at %d Hz, median of %u. us: microseconds of CPU time for one character's tick; step: "
         "those of the step alone.\n",
         options.characters, options.ticks, TICK_RATE, options.repeats);

  bool comparable = report_pack(&options, options.rules ? options.rules : "base");
  if (!options.rules) comparable &= report_pack(&options, "action_rpg");
  if (!comparable) bench_fail("where the two sides' speed or footing differs this much, their times do not compare");
  return EXIT_SUCCESS;
}
