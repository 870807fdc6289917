// The timed loop. What it asks of a wanderer depends on the seed alone, so both sides get the same commands.
#include <math.h>
#include <stdlib.h>

#include "base/vec.h"
#include "bench.h"

#define MEAN_HEADING_TICKS 75 // 1.25 s
#define MEAN_JUMP_TICKS 210   // 3.5 s
#define JUMP_HELD_TICKS 25    // past the top of the jump, so that no pack cuts it short
#define FALLEN_METRES 2.0     // below the level's lowest point
#define SPEED_TOLERANCE 0.15
#define GROUNDED_TOLERANCE 0.10

typedef struct schedule {
  uint32_t next_heading, next_jump; // ticks
  uint32_t place;
  lope_vec3 last;
} schedule;

typedef struct trial {
  const bench_controller *controller;
  const bench_job *job;
  void *self;
  bench_wanderer *wanderers;
  schedule *plans;
  uint64_t random;
  double metres, grounded_ticks, step_seconds;
} trial;

// From a half to one and a half times the mean.
static uint32_t about(trial *run, uint32_t mean) { return (uint32_t)((0.5 + bench_random(&run->random)) * mean); }

static void turn(trial *run, bench_wanderer *wanderer) {
  wanderer->yaw = (float)((2 * bench_random(&run->random) - 1) * VEC_PI);
  wanderer->heading_x = -sinf(wanderer->yaw);
  wanderer->heading_z = -cosf(wanderer->yaw);
}

static void decide(trial *run, uint32_t index, uint32_t tick) {
  schedule *plan = &run->plans[index];
  if (tick == plan->next_heading) {
    turn(run, &run->wanderers[index]);
    plan->next_heading += about(run, MEAN_HEADING_TICKS);
  }
  if (tick == plan->next_jump + JUMP_HELD_TICKS) plan->next_jump += about(run, MEAN_JUMP_TICKS);
  run->wanderers[index].jump = tick >= plan->next_jump;
}

static void observe(trial *run, uint32_t index) {
  const bench_wanderer *wanderer = &run->wanderers[index];
  schedule *plan = &run->plans[index];
  run->metres += vec_flat_length(point_between(plan->last, wanderer->position));
  run->grounded_ticks += wanderer->grounded;
  plan->last = wanderer->position;
  if (wanderer->position.y > run->job->arena->lowest - FALLEN_METRES) return;
  plan->place = (plan->place + 1021) % run->job->arena->place_count; // a prime stride visits every place
  plan->last = run->job->arena->places[plan->place];
  run->controller->respawn(run->self, index, plan->last);
}

static void run_ticks(trial *run, uint32_t first, uint32_t count) {
  for (uint32_t tick = first; tick < first + count; tick++) {
    for (uint32_t i = 0; i < run->job->characters; i++) decide(run, i, tick);
    run->step_seconds += run->controller->tick(run->self, run->wanderers);
    for (uint32_t i = 0; i < run->job->characters; i++) observe(run, i);
  }
}

bench_result wander(const bench_controller *controller, const bench_job *job) {
  trial run = {.controller = controller, .job = job, .random = job->seed};
  run.wanderers = bench_allocate(job->characters, sizeof *run.wanderers);
  run.plans = bench_allocate(job->characters, sizeof *run.plans);
  for (uint32_t i = 0; i < job->characters; i++) {
    schedule *plan = &run.plans[i];
    plan->place = i % job->arena->place_count;
    plan->last = run.wanderers[i].position = job->arena->places[plan->place];
    plan->next_heading = (uint32_t)(bench_random(&run.random) * MEAN_HEADING_TICKS);
    plan->next_jump = (uint32_t)(bench_random(&run.random) * MEAN_JUMP_TICKS);
    turn(&run, &run.wanderers[i]);
  }
  run.self = controller->create(job, run.wanderers);

  run_ticks(&run, 0, WARM_UP_TICKS);
  run.metres = run.grounded_ticks = run.step_seconds = 0;
  double start = bench_seconds(CLOCK_PROCESS_CPUTIME_ID);
  run_ticks(&run, WARM_UP_TICKS, job->ticks);
  double seconds = bench_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;

  controller->destroy(run.self);
  free(run.plans);
  free(run.wanderers);
  double count = (double)job->characters * job->ticks;
  return (bench_result){seconds * 1e6 / count, run.step_seconds * 1e6 / count, run.metres * TICK_RATE / count,
                        run.grounded_ticks / count};
}

bool wander_did_same_job(bench_result ours, bench_result theirs) {
  return fabs(ours.mean_speed / theirs.mean_speed - 1) <= SPEED_TOLERANCE &&
         fabs(ours.grounded_share - theirs.grounded_share) <= GROUNDED_TOLERANCE;
}
