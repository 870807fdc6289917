// lope's side, through lope.h alone. Each tick does all that a game would: commands, the step, events and snapshots.
#include <math.h>
#include <stdlib.h>

#include "bench.h"

typedef struct side {
  lope_world *world;
  double *step_seconds;
  clockid_t step_clock;
  uint64_t jump_bit;
  uint32_t count;
  bool idle;
  lope_character characters[];
} side;

static void *create(const bench_job *job, const bench_wanderer *wanderers) {
  side *self = bench_allocate(1, sizeof *self + job->characters * sizeof(lope_character));
  lope_world *world = self->world = bench_world(job->rules, job->threads);
  self->count = job->characters;
  self->step_seconds = job->step_seconds;
  self->step_clock = job->step_seconds ? job->step_clock : CLOCK_PROCESS_CPUTIME_ID;
  self->idle = job->idle;
  bench_check(world, lope_world_button(world, "jump", &self->jump_bit));
  arena_add(job->arena, world);
  for (uint32_t i = 0; i < self->count; i++) {
    lope_character_def def;
    lope_character_def_init(&def, sizeof def);
    def.position = wanderers[i].position;
    def.yaw = wanderers[i].yaw;
    def.solid = job->solid;
    bench_check(world, lope_character_spawn(world, &def, &self->characters[i]));
  }
  return self;
}

static double tick(void *user, bench_wanderer *wanderers) {
  side *self = user;
  lope_world *world = self->world;
  for (uint32_t i = 0; i < self->count; i++) {
    lope_command command = {.forward = 1, .yaw = wanderers[i].yaw, .buttons = wanderers[i].jump ? self->jump_bit : 0};
    bench_check(world, lope_character_command(world, self->characters[i], self->idle ? &(lope_command){0} : &command));
  }
  double start = bench_seconds(self->step_clock);
  bench_check(world, lope_world_step(world, 1));
  double seconds = bench_seconds(self->step_clock) - start;
  if (self->step_seconds) *self->step_seconds++ = seconds;
  for (const lope_event *event; (event = lope_world_next_event(world));)
    if (event->type == LOPE_EVENT_SCRIPT_ERROR) bench_fail("%s", event->message);
  for (uint32_t i = 0; i < self->count; i++) {
    lope_snapshot snapshot;
    bench_check(world, lope_character_snapshot(world, self->characters[i], &snapshot, sizeof snapshot));
    wanderers[i].position = snapshot.position;
    wanderers[i].grounded = snapshot.grounded;
  }
  return seconds;
}

static void respawn(void *user, uint32_t index, lope_vec3 place) {
  side *self = user;
  bench_check(self->world, lope_character_teleport(self->world, self->characters[index], place));
  bench_check(self->world, lope_character_set_velocity(self->world, self->characters[index], (lope_vec3){0, 0, 0}));
}

static void destroy(void *user) {
  lope_world_destroy(((side *)user)->world);
  free(user);
}

const bench_controller lope_controller = {create, tick, respawn, destroy};

static lope_snapshot hold(lope_world *world, lope_character character, lope_command command, uint32_t ticks) {
  lope_snapshot snapshot;
  bench_check(world, lope_character_command(world, character, &command));
  bench_check(world, lope_world_step(world, ticks));
  bench_check(world, lope_character_snapshot(world, character, &snapshot, sizeof snapshot));
  return snapshot;
}

bench_pace pace_measure(const char *rules) {
  lope_world *world = bench_world(rules, 1);
  lope_box_def ground;
  lope_box_def_init(&ground, sizeof ground);
  ground.center = (lope_vec3){0, -0.5, 0};
  ground.size = (lope_vec3){400, 1, 400};
  bench_check(world, lope_collider_add_box(world, &ground, NULL));
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  lope_character runner;
  bench_check(world, lope_character_spawn(world, &def, &runner));
  uint64_t jump;
  bench_check(world, lope_world_button(world, "jump", &jump));

  lope_snapshot rest = hold(world, runner, (lope_command){0}, TICK_RATE);
  if (fabs(rest.radius - RADIUS_METRES) > 1e-6 || fabs(rest.height - HEIGHT_METRES) > 1e-6)
    bench_fail("the benchmark's capsule is %g by %g m, but that of %s is not", RADIUS_METRES, HEIGHT_METRES, rules);
  lope_snapshot leaving = hold(world, runner, (lope_command){.buttons = jump}, 1);
  lope_snapshot steering = hold(world, runner, (lope_command){.forward = 1, .buttons = jump}, 1);
  hold(world, runner, (lope_command){0}, 3 * TICK_RATE);
  lope_snapshot starting = hold(world, runner, (lope_command){.forward = 1}, 1);
  lope_snapshot running = hold(world, runner, (lope_command){.forward = 1}, 3 * TICK_RATE);
  lope_world_destroy(world);

  double lost_in_a_tick = leaving.velocity.y - steering.velocity.y;
  return (bench_pace){.speed = (float)running.planar_speed,
                      .acceleration = (float)(starting.planar_speed * TICK_RATE),
                      .air_acceleration = (float)(steering.planar_speed * TICK_RATE),
                      .jump_speed = (float)(leaving.velocity.y + lost_in_a_tick),
                      .gravity = (float)(lost_in_a_tick * TICK_RATE)};
}
