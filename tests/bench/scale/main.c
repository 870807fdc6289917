// How cost grows with the crowd, the level and the threads. The two sides of each ratio take turns in the same run.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scale/terrain.h"
#include "support/meter.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define REPEATS 3
#define CROWD 1000
#define LARGE_CROWD 10000
#define CROWD_CELLS 71        // 5 square metres each, and 10,082 triangles
#define LARGE_CROWD_CELLS 224 // the same density
#define LARGE_LEVEL_CELLS 708 // 1,002,528 triangles
#define TICKS 180
#define LARGE_CROWD_TICKS 45
#define LONG_RUN_TICKS 1000

static bench_job job_on(const bench_arena *arena, uint32_t characters) {
  uint32_t ticks = characters > CROWD ? LARGE_CROWD_TICKS : TICKS;
  return (bench_job){.arena = arena, .rules = "action_rpg", .characters = characters, .ticks = ticks, .seed = 1};
}

static bench_arena terrain_for(uint32_t characters, uint32_t cells, double cell_metres) {
  bench_arena arena = terrain_make(cells, cell_metres);
  arena_find_places(&arena, characters, 1);
  return arena;
}

static bench_arena real_level(const char *name) {
  char path[BENCH_PATH_BYTES];
  bench_arena arena = {0};
  arena_load(&arena, bench_find_level(name, path) ? path : EXAMPLE_LEVEL, 1);
  return arena;
}

// A `most` of 0 is no target.
static void compare(const char *what, bench_job small, bench_job large, double most) {
  double smalls[REPEATS], larges[REPEATS];
  for (int i = 0; i < REPEATS; i++) {
    smalls[i] = wander(&lope_controller, &small).microseconds;
    larges[i] = wander(&lope_controller, &large).microseconds;
  }
  double first = bench_percentile(smalls, REPEATS, 50), second = bench_percentile(larges, REPEATS, 50);
  printf("  %-34s %.3f us, then %.3f us: %.2f times", what, first, second, second / first);
  if (most > 0) printf(" (at most %g: %s)", most, bench_verdict(second / first <= most));
  puts("");
}

static void report_crowds(void) {
  puts("A character's tick among 1,000 and among 10,000, at 5 square metres each");
  bench_arena small = terrain_for(CROWD, CROWD_CELLS, 1), large = terrain_for(LARGE_CROWD, LARGE_CROWD_CELLS, 1);
  bench_job few = job_on(&small, CROWD), many = job_on(&large, LARGE_CROWD);
  compare("plain", few, many, 1.5);
  few.solid = many.solid = true;
  compare("solid", few, many, 1.5);
  terrain_free(&small);
  terrain_free(&large);
}

static void report_levels(void) {
  puts("A character's tick on 10,000 triangles and on 1,000,000, with 1,000 characters all over the level");
  bench_arena small = terrain_for(CROWD, CROWD_CELLS, 1), large = terrain_for(CROWD, LARGE_LEVEL_CELLS, 1);
  compare("a hundred times the area", job_on(&small, CROWD), job_on(&large, CROWD), 2);
  terrain_free(&large);
  large = terrain_for(CROWD, LARGE_LEVEL_CELLS, 0.25);
  compare("triangles of 25 cm in place of 1 m", job_on(&small, CROWD), job_on(&large, CROWD), 2.5);
  terrain_free(&large);
  terrain_free(&small);
}

static void report_idle(void) {
  puts("The step of a character that wanders, and of one that stands idle, among 1,000");
  bench_arena arena = terrain_for(CROWD, CROWD_CELLS, 1);
  bench_job job = job_on(&arena, CROWD);
  double steps[2][REPEATS];
  for (int i = 0; i < 2 * REPEATS; i++) {
    job.idle = i % 2;
    steps[i % 2][i / 2] = wander(&lope_controller, &job).step_microseconds;
  }
  double moving = bench_percentile(steps[0], REPEATS, 50), idle = bench_percentile(steps[1], REPEATS, 50);
  printf("  %.3f us, then %.3f us: %.2f times (at most 0.2: %s)\n", moving, idle, idle / moving,
         bench_verdict(idle <= 0.2 * moving));
  terrain_free(&arena);
}

// Returns the seconds that adding the level took.
static double load(const bench_arena *arena, meter *used) {
  meter count = {0};
  lope_world *world = meter_world(&count);
  if (!world) bench_fail("out of memory");
  size_t empty = count.peak = count.bytes;
  double start = bench_seconds(CLOCK_PROCESS_CPUTIME_ID);
  bench_check(world, lope_collider_add_mesh(world, &arena->mesh, NULL));
  double seconds = bench_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
  *used = (meter){count.bytes - empty, count.peak - empty};
  lope_world_destroy(world);
  return seconds;
}

static void report_loading(void) {
  puts("Adding a mesh: the whole, then for each triangle its time, the bytes kept and the bytes at the peak");
  const uint32_t sizes[] = {CROWD_CELLS, LARGE_CROWD_CELLS, LARGE_LEVEL_CELLS};
  double first_time = 0, first_bytes = 0;
  for (size_t i = 0; i < COUNT(sizes); i++) {
    bench_arena arena = terrain_make(sizes[i], 1);
    meter used;
    double runs[REPEATS], triangles = (double)arena.mesh.triangle_count;
    for (int run = 0; run < REPEATS; run++) runs[run] = load(&arena, &used);
    double seconds = bench_percentile(runs, REPEATS, 50), time = seconds / triangles,
           bytes = (double)used.bytes / triangles;
    if (i == 0) first_time = time, first_bytes = bytes;
    printf("  %7.0f triangles %6.1f ms: %3.0f ns (%.2f times), %3.0f bytes (%.2f times), %3.0f bytes\n", triangles,
           seconds * 1e3, time * 1e9, time / first_time, bytes, bytes / first_bytes, (double)used.peak / triangles);
    terrain_free(&arena);
  }
}

static void report_memory(void) {
  puts("Bytes a character, by the allocator: the most for any crowd of 100 to 20,000");
  for (int solid = 0; solid < 2; solid++) {
    double bytes = meter_character_bytes(solid, 100, 20000);
    printf("  %s %.0f (under 2,048: %s)\n", solid ? "solid" : "plain", bytes, bench_verdict(bytes > 0 && bytes < 2048));
  }
}

// The caller frees the times, of which those from WARM_UP_TICKS on count.
static double *time_steps(bench_job job, clockid_t clock) {
  job.step_seconds = bench_allocate(WARM_UP_TICKS + job.ticks, sizeof(double));
  job.step_clock = clock;
  wander(&lope_controller, &job);
  return job.step_seconds;
}

static double median_step(bench_job job, uint32_t threads) {
  job.threads = threads;
  double *times = time_steps(job, CLOCK_MONOTONIC), median = bench_percentile(times + WARM_UP_TICKS, job.ticks, 50);
  free(times);
  return median;
}

static void compare_threads(const char *what, bench_job job, bool solid, double least) {
  job.solid = solid;
  double ones[REPEATS], twos[REPEATS];
  for (int i = 0; i < REPEATS; i++) {
    ones[i] = median_step(job, 1);
    twos[i] = median_step(job, 2);
  }
  double one = bench_percentile(ones, REPEATS, 50), two = bench_percentile(twos, REPEATS, 50);
  printf("  %5u %-34s %.3f ms, then %.3f ms: %.2f times as fast (at least %g: %s)\n", job.characters, what, one * 1e3,
         two * 1e3, one / two, least, bench_verdict(one / two >= least));
}

static void report_threads(void) {
  puts("The median step with one thread and with two, by the wall clock");
  bench_arena dungeon = real_level("recast_dungeon"), open = terrain_for(LARGE_CROWD, LARGE_CROWD_CELLS, 1);
  compare_threads("plain, on the dungeon", job_on(&dungeon, CROWD), false, 1.8);
  compare_threads("plain, on the dungeon", job_on(&dungeon, LARGE_CROWD), false, 1.8);
  compare_threads("solid, on the dungeon", job_on(&dungeon, CROWD), true, 1.6);
  compare_threads("solid, at 5 square metres each", job_on(&open, LARGE_CROWD), true, 1.6);
  arena_free(&dungeon);
  terrain_free(&open);
}

static void report_steps(const char *what, bench_job job) {
  job.ticks = LONG_RUN_TICKS;
  double *all = time_steps(job, CLOCK_PROCESS_CPUTIME_ID), *times = all + WARM_UP_TICKS;
  double median = bench_percentile(times, job.ticks, 50), high = bench_percentile(times, job.ticks, 99);
  printf("  %-22s median %.3f ms, 99th percentile %.3f ms (%.2f times), longest %.3f ms\n", what, median * 1e3,
         high * 1e3, high / median, bench_percentile(times, job.ticks, 100) * 1e3);
  free(all);
}

static void report_scripts(void) {
  puts("A step of 1,000 characters on the dungeon, over 1,000 ticks, garbage collection included");
  bench_arena dungeon = real_level("recast_dungeon");
  bench_job job = job_on(&dungeon, CROWD);
  report_steps("action_rpg", job);
  job.rules = "tests/bench/scale/scripted.lua";
  report_steps("a Lua motion each tick", job);
  arena_free(&dungeon);
}

static void run_host(const char *program, const char *version) {
  char command[512];
  snprintf(command, sizeof command,
           "command -v %s >/dev/null || { echo '  %s is not installed'; exit; }; "
           "LUA_CPATH=\"${LOPE_BUILD_DIR:-build}/lib/lua/%s/?.so\" %s tests/bench/scale/host_frame.lua",
           program, program, version, program);
  // NOLINTNEXTLINE(cert-env33-c): the command is made of constants
  if (system(command) != 0) bench_fail("%s failed", program);
}

static void report_hosts(void) {
  puts("A Lua host's frame: a command for each of 1,000 characters, then its position and facing");
  run_host("lua5.4", "5.4");
  run_host("luajit", "5.1");
}

static const bench_part parts[] = {{"crowds", report_crowds}, {"levels", report_levels},   {"loading", report_loading},
                                   {"memory", report_memory}, {"threads", report_threads}, {"scripts", report_scripts},
                                   {"hosts", report_hosts},   {"idle", report_idle}};

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  char path[BENCH_PATH_BYTES];
  if (!bench_find_level("recast_dungeon", path)) puts("The example level stands in for the dungeon, which is absent.");
  return bench_report_parts("scale", parts, COUNT(parts), argc, argv);
}
