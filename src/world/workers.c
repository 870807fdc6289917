// Steps a world's characters in shares. Solid ones see each other move, so they are one share, stepped in turn. The
// others depend on nothing that a tick changes, so any thread may take any of their shares.
#include "world/workers.h"

#include <stdatomic.h>

#include "base/fetch.h"
#include "motor/motor.h"
#include "world/world.h"

#define SLOTS_A_SHARE 32u
#define SOLID_SHARE 0u
#define LARGE_CROWD 512u // a megabyte of records
#define CACHE_LINE_BYTES 128

typedef struct worker {
  actor_workspace workspace;
  size_t undo_capacity;
  events events;
  char apart[CACHE_LINE_BYTES]; // from the next one's, which another thread writes
} worker;

// Where a share's events wait to join the world's.
typedef struct workers_share {
  const events *queue;
  events_mark from, to;
} workers_share;

typedef struct round_of_shares {
  lope_world *world;
  uint32_t count;
  atomic_uint next;
} round_of_shares;

bool workers_create(lope_world *world, const lope_world_def *def) {
  workers *all = &world->workers;
  all->count = def->threads;
  all->jobs = def->jobs;
  all->workspace = (actor_workspace){.events = &world->events, .scratch = solver_scratch_create(&world->memory)};
  if (!all->workspace.scratch || all->count == 1) return all->workspace.scratch != NULL;
  all->list = memory_new(&world->memory, all->count, sizeof *all->list);
  if (!all->list) return false;
  for (worker *w = all->list; w < all->list + all->count; w++) {
    w->events.aside = true;
    w->workspace = (actor_workspace){.events = &w->events, .scratch = solver_scratch_create(&world->memory)};
    if (!w->workspace.scratch) return false;
  }
  if (all->jobs.run) return true;
  all->pool = pool_create(&world->memory, all->count - 1);
  all->jobs = (lope_job_system){pool_run, all->pool};
  return all->pool != NULL;
}

void workers_destroy(lope_world *world) {
  workers *all = &world->workers;
  pool_destroy(all->pool, &world->memory);
  for (uint32_t i = 0; all->list && i < all->count; i++) {
    solver_scratch_destroy(all->list[i].workspace.scratch);
    memory_free(&world->memory, all->list[i].workspace.undo);
    events_free(&all->list[i].events, &world->memory);
  }
  memory_free(&world->memory, all->list);
  memory_free(&world->memory, all->shares);
  memory_free(&world->memory, all->workspace.undo);
  if (all->workspace.scratch) solver_scratch_destroy(all->workspace.scratch);
}

bool workers_admit_records(lope_world *world, size_t record_size) {
  workers *all = &world->workers;
  return memory_reserve(&world->memory, &all->workspace.undo, &all->undo_capacity, ACTOR_MAX_DEPTH * record_size, 1);
}

static void fetch_character(const lope_world *world, const world_character *entry) {
  const uint32_t *at = world->packs.list[entry->pack].rules->shape.at;
  fetch_ahead(entry->record, offsetof(character, volumes) + sizeof(uint32_t));
  fetch_ahead((const char *)entry->record + at[RULESET_AT_TAGS], at[RULESET_AT_ADDED_TAGS] - at[RULESET_AT_TAGS]);
  fetch_ahead(entry->cache, sizeof *entry->cache);
}

// A crowd does not fit in the processor's cache. Records are fetched two slots ahead, and then the triangles that they
// name. Both stay within the share, since another thread may be writing what lies beyond.
static void fetch_after(const lope_world *world, uint32_t slot, uint32_t end, bool solid) {
  const world_character *later = slot + 2 < end ? slots_at(&world->characters.table, slot + 2) : NULL;
  if (later && later->solid == solid) fetch_character(world, later);
  if (world->characters.table.count < LARGE_CROWD) return;
  const world_character *next = slot + 1 < end ? slots_at(&world->characters.table, slot + 1) : NULL;
  if (next && next->solid == solid) solver_fetch_ahead(world->stage.scene, next->cache);
}

static void step_share(lope_world *world, uint32_t share, uint32_t size, actor_workspace *workspace, uint32_t thread) {
  bool solid = share == SOLID_SHARE;
  uint32_t first = solid ? 0 : (share - 1) * size, end = world->characters.table.end;
  if (solid && !world->characters.any_solid) return;
  if (!solid && end > first + size) end = first + size;
  for (uint32_t i = first; i < end; i++) {
    world_character *entry = slots_at(&world->characters.table, i);
    if (!entry || entry->solid != solid || !entry->record->enabled || !entry->record->has_hull) continue;
    fetch_after(world, i, end, solid);
    actor a;
    world_actor(world, entry, &a);
    a.workspace = workspace;
    a.solver.scratch = workspace->scratch;
    if (thread > 0) {
      a.script = world->packs.list[entry->pack].thread_scripts[thread - 1];
      a.noticed = script_rules(a.script)->noticed;
    }
    if (entry->steered) a.wish = entry->wish;
    entry->steered = false;
    if (entry->looked_on) a.canvas = world_fresh_canvas(world, entry);
    motor_tick(&a);
    if (solid) world_place_in_crowd(world, entry);
  }
}

// Each thread takes shares in rising order, so the first error or overflow in its queue is its first in the world's.
static void take_shares(void *context, uint32_t thread) {
  round_of_shares *round = context;
  workers *all = &round->world->workers;
  worker *w = &all->list[thread];
  for (uint32_t share; (share = round->next++) < round->count;) {
    events_mark from = w->events.mark;
    step_share(round->world, share, SLOTS_A_SHARE, &w->workspace, thread);
    all->shares[share] = (workers_share){&w->events, from, w->events.mark};
  }
}

static bool make_room(lope_world *world, uint32_t shares) {
  workers *all = &world->workers;
  for (worker *w = all->list; w < all->list + all->count; w++)
    if (!events_mirror(&w->events, &world->events, &world->memory) ||
        !memory_reserve(&world->memory, &w->workspace.undo, &w->undo_capacity, world->workers.undo_capacity, 1))
      return false;
  return memory_reserve(&world->memory, &all->shares, &all->share_capacity, shares, sizeof *all->shares);
}

static bool step_in_parallel(lope_world *world, uint32_t shares) {
  workers *all = &world->workers;
  round_of_shares round = {world, shares, 0};
  all->jobs.run(all->jobs.user, take_shares, &round, all->count);
  for (const workers_share *share = all->shares; share < all->shares + shares; share++)
    events_join(&world->events, share->queue, share->from, share->to);
  bool failed = false;
  for (worker *w = all->list; w < all->list + all->count; w++) {
    world->workers.workspace.rule_calls += w->workspace.rule_calls;
    w->workspace.rule_calls = 0;
    failed |= solver_scratch_take_failure(w->workspace.scratch);
  }
  return !failed;
}

bool workers_step(lope_world *world) {
  uint32_t shares = 1 + (world->characters.table.end + SLOTS_A_SHARE - 1) / SLOTS_A_SHARE;
  for (uint32_t i = 0; world->characters.any_solid && i < world->characters.table.end; i++) {
    world_character *entry = slots_at(&world->characters.table, i);
    if (entry) entry->solid = entry->record->solid;
  }
  // One thread gives the same result, so it also serves when there is no memory for more.
  if (world->workers.count > 1 && shares > 2 && make_room(world, shares)) return step_in_parallel(world, shares);
  for (uint32_t share = SOLID_SHARE; share <= 1; share++)
    step_share(world, share, SLOTS_MAX, &world->workers.workspace, 0);
  return !solver_scratch_take_failure(world->workers.workspace.scratch);
}
