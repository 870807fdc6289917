// Turns the host's steps and updates into ticks.
#include "world/world.h"

#define MOST_SECONDS_AN_UPDATE 0.25

// Sixty updates of a sixtieth must make sixty ticks, even when the host's sixtieth is a float.
#define TICK_ROUNDING 1e-6

static bool host_allows_tick(lope_world *world) {
  world_poll(world);
  if (!world->host.before_tick || world->host.doomed) return !world->host.doomed;
  world->host.stepping = true;
  bool allowed = world->host.before_tick(world->host.before_tick_user, world, world->stage.tick + 1);
  world->host.stepping = false;
  return allowed && !world->host.doomed;
}

static lope_status run_ticks(lope_world *world, uint32_t ticks, uint32_t *ticks_run) {
  lope_status status = LOPE_OK;
  if (ticks == 0) world_poll(world); // a paused game still takes edits
  for (*ticks_run = 0; *ticks_run < ticks && !status && host_allows_tick(world); ++*ticks_run)
    status = world->role ? world->role->tick(world) : world_tick(world);
  return status;
}

static double pace(lope_world *world, double ticks, bool whole) {
  return world->role && world->role->pace ? world->role->pace(world, ticks, whole) : ticks;
}

lope_status world_step(lope_world *world, uint32_t ticks) {
  uint32_t ticks_run;
  if (ticks > 0) world->clock.blending = false;
  double paced = pace(world, ticks, true);
  return run_ticks(world, paced < UINT32_MAX ? (uint32_t)paced : UINT32_MAX, &ticks_run);
}

lope_status world_update(lope_world *world, double seconds, uint32_t *ticks_run) {
  double rate = world->stage.tick_rate, most = ceil(MOST_SECONDS_AN_UPDATE * rate);
  double owed = world->clock.lag + pace(world, seconds * rate, false), ticks = floor(owed + TICK_ROUNDING);
  world->clock.lag = ticks > most || owed < ticks ? 0 : owed - ticks;
  // A paused update after a step must not draw the body back at the start of that tick.
  if (ticks > 0) world->clock.blending = true;
  return run_ticks(world, (uint32_t)(ticks > most ? most : ticks), ticks_run);
}

double world_blend(const lope_world *world) {
  return world->clock.interpolate && world->clock.blending ? world->clock.lag : 1;
}
