// The main benchmark: the same seeded wanderers on lope and on Jolt. One loop drives either through a `controller`.
#ifndef LOPE_BENCH_WANDERERS_H
#define LOPE_BENCH_WANDERERS_H

#include <time.h>

#include "lope.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TICK_RATE 60
#define RADIUS_METRES 0.3f
#define HEIGHT_METRES 1.8f
#define STEP_METRES 0.35f
#define SNAP_METRES 0.4f
#define MAX_SLOPE_DEGREES 45.0f
#define WARM_UP_TICKS 60
#define BENCH_PATH_BYTES 4096

// A level, moved to the origin: Jolt's positions are floats, and 5 km out they would put it at a disadvantage.
typedef struct bench_arena {
  lope_level *level;
  lope_mesh_def mesh;
  double *vertices;
  double lowest;
  lope_vec3 *places; // where there is room to stand
  uint32_t place_count;

  // With one of these, each side uses its own such shape in place of the mesh. Both are square, and at the origin.
  const lope_heightfield_def *terrain;
  const lope_grid_def *grid; // of cells that are 1 m each way, and either empty or solid
  const uint8_t *cells;
} bench_arena;

// How a pack moves on open ground. It is measured, so that Jolt can be driven to move in the same way.
typedef struct bench_pace {
  float speed, acceleration, air_acceleration, jump_speed, gravity;
} bench_pace;

typedef struct bench_job {
  const bench_arena *arena;
  const char *rules;
  bench_pace pace;
  uint32_t characters, ticks;
  uint64_t seed;

  // For lope's side alone.
  bool solid;
  bool idle; // they are given no input
  uint32_t threads;
  double *step_seconds; // gets how long each step took by `step_clock`, the warm-up's first; or NULL
  clockid_t step_clock;
} bench_job;

typedef struct bench_wanderer {
  float yaw, heading_x, heading_z; // these four go to the controller
  bool jump;
  bool grounded; // and these two come back
  lope_vec3 position;
} bench_wanderer;

typedef struct bench_controller {
  void *(*create)(const bench_job *job, const bench_wanderer *wanderers);
  double (*tick)(void *self, bench_wanderer *wanderers); // returns the seconds of its step alone
  void (*respawn)(void *self, uint32_t index, lope_vec3 place);
  void (*destroy)(void *self);
} bench_controller;

typedef struct bench_result {
  double microseconds;      // of CPU time, for each character and tick
  double step_microseconds; // the part of that which the controller's own step took
  double mean_speed;
  double grounded_share;
} bench_result;

extern const bench_controller lope_controller, jolt_controller;

void arena_load(bench_arena *arena, const char *path, uint64_t seed);
void arena_find_places(bench_arena *arena, uint32_t count, uint64_t seed);
lope_collider arena_add(const bench_arena *arena, lope_world *world);
void arena_free(bench_arena *arena);
bench_pace pace_measure(const char *rules);
bench_result wander(const bench_controller *controller, const bench_job *job);

// When the two sides' speed or footing differs much, their times say nothing.
bool wander_did_same_job(bench_result ours, bench_result theirs);

// Whether the sample level of this name is there.
bool bench_find_level(const char *name, char path[BENCH_PATH_BYTES]);
double bench_seconds(clockid_t clock);

// Sorts the values.
double bench_percentile(double *values, size_t count, size_t percent);

static inline const char *bench_verdict(bool met) { return met ? "met" : "MISSED"; }

typedef struct bench_part {
  const char *name;
  void (*report)(void);
} bench_part;

// Reports the part that the command line names, or all of them. Returns the program's status.
int bench_report_parts(const char *benchmark, const bench_part *parts, size_t count, int argc, char **argv);

// These end the program on failure.
lope_world *bench_world(const char *rules, uint32_t threads);
void bench_check(lope_world *world, lope_status status);
void *bench_allocate(size_t count, size_t size);
__attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);

// From 0 up to 1.
static inline double bench_random(uint64_t *state) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (double)(*state >> 11) / (double)(UINT64_C(1) << 53);
}

#ifdef __cplusplus
}
#endif

#endif
