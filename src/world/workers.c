// Steps a world's characters in shares: first the solid ones, which see each other move and so take turns, and then the
// others, which depend on nothing that a tick changes.
#include "world/workers.h"

#include <stdatomic.h>

#include "base/fetch.h"
#include "motor/motor.h"
#include "world/world.h"

#define SLOTS_A_SHARE 32u // among few characters half as many, so that the threads finish closer together
#define FEW_SLOTS 2048u
#define SLOTS_A_SOLID_SHARE 8u    // the fewer that are in hand at once, the less often one waits for another
#define SLOTS_A_SOLID_ROUND 2048u // bounds the copies that are kept of their records
#define LEAST_SOLID_ROUND 32u     // fewer are not worth waking the threads for
#define LARGE_CROWD 512u          // a megabyte of records
#define CACHE_LINE_BYTES 128
#define CACHE_CHECK_TICKS 32u

typedef struct worker {
  actor_workspace workspace;
  size_t undo_capacity;
  events events;
  turns_seat seat;
  char apart[CACHE_LINE_BYTES]; // from the next one's, which another thread writes
} worker;

// The solid characters in some slots, or the others.
typedef struct span {
  uint32_t first, end;
  bool solid;
} span;

// What a share leaves for the world.
typedef struct workers_share {
  const events *queue;
  events_mark from, to;
  uint64_t rule_calls;
} workers_share;

// Share 0 is `undivided`, and the rest are cut from `divided`.
typedef struct round_of_shares {
  lope_world *world;
  span undivided, divided;
  uint32_t size, count;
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
    if (!w->workspace.scratch || !turns_seat_init(&w->seat, world)) return false;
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
    solver_crowd_destroy(all->list[i].seat.crowd);
  }
  turns_free(world);
  memory_free(&world->memory, all->list);
  memory_free(&world->memory, all->shares);
  memory_free(&world->memory, all->workspace.undo);
  if (all->workspace.scratch) solver_scratch_destroy(all->workspace.scratch);
}

bool workers_admit_records(lope_world *world, size_t record_size) {
  workers *all = &world->workers;
  if (record_size > all->record_size) all->record_size = record_size;
  return memory_reserve(&world->memory, &all->workspace.undo, &all->undo_capacity, ACTOR_MAX_DEPTH * record_size, 1);
}

static uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

static void fetch_character(const lope_world *world, uint32_t slot, bool solid) {
  const world_character *entry = slots_at(&world->characters.table, slot);
  if (!entry || entry->solid != solid) return;
  const uint32_t *at = world->packs.list[entry->pack].rules->shape.at;
  fetch_ahead(entry->record, offsetof(character, volumes) + sizeof(uint32_t));
  fetch_ahead((const char *)entry->record + at[RULESET_AT_TAGS], at[RULESET_AT_ADDED_TAGS] - at[RULESET_AT_TAGS]);
  fetch_ahead(entry->cache, sizeof *entry->cache);
}

// A crowd does not fit in the processor's cache. Records are fetched two slots ahead, and then the triangles that they
// name. Both stay within the share, since another thread may be writing what lies beyond.
static void fetch_after(const lope_world *world, uint32_t slot, uint32_t end, bool solid) {
  if (slot + 2 < end) fetch_character(world, slot + 2, solid);
  const world_character *next = slot + 1 < end ? slots_at(&world->characters.table, slot + 1) : NULL;
  if (next && next->solid == solid) solver_fetch_ahead(world->stage.scene, next->cache);
}

// Without a seat, solid characters are stepped by this thread alone.
static void step_span(lope_world *world, span some, actor_workspace *workspace, uint32_t thread, turns_seat *seat) {
  bool is_large = world->characters.table.count >= LARGE_CROWD;
  for (uint32_t i = some.first; is_large && i < lesser(some.first + 2, some.end); i++)
    fetch_character(world, i, some.solid);
  for (uint32_t i = some.first; i < some.end; i++) {
    world_character *entry = slots_at(&world->characters.table, i);
    if (RARELY(!entry || entry->solid != some.solid || !entry->record->enabled || !entry->record->has_hull)) continue;
    if (RARELY(is_large)) fetch_after(world, i, some.end, some.solid);
    if (RARELY(seat) && !turns_take(seat, i)) return;
    actor a;
    world_actor_in(world, entry, workspace, seat ? seat->crowd : world->characters.crowd, &a);
    if (RARELY(thread > 0)) {
      a.script = world->packs.list[entry->pack].thread_scripts[thread - 1];
      a.noticed = script_rules(a.script)->noticed;
    }
    if (RARELY(entry->steered)) { // every thread reads the table, so it is written only when it must be
      a.wish = entry->wish;
      a.rise = entry->rise;
      entry->steered = false;
    }
    if (RARELY(entry->looked_on)) a.canvas = world_fresh_canvas(world, entry);
    motor_tick(&a);
    if (!RARELY(some.solid)) continue;
    if (seat)
      turns_finish(seat, entry);
    else
      world_place_in_crowd(world, entry);
  }
}

static span span_of(const round_of_shares *round, uint32_t share) {
  if (share == 0) return round->undivided;
  uint32_t first = round->divided.first + (share - 1) * round->size;
  return (span){first, lesser(first + round->size, round->divided.end), round->divided.solid};
}

// Each thread takes shares in rising order, so the first error or overflow in its queue is its first in the world's.
static void take_shares(void *context, uint32_t thread) {
  round_of_shares *round = context;
  workers *all = &round->world->workers;
  worker *w = &all->list[thread];
  for (uint32_t share; (share = round->next++) < round->count;) {
    events_mark from = w->events.mark;
    w->workspace.rule_calls = 0;
    step_span(round->world, span_of(round, share), &w->workspace, thread, round->divided.solid ? &w->seat : NULL);
    all->shares[share] = (workers_share){&w->events, from, w->events.mark, w->workspace.rule_calls};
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

// Steps all of `undivided`, and returns the slot up to which it has stepped `divided`. When memory runs out it steps
// nobody, and returns 0.
static uint32_t step_round(lope_world *world, span undivided, span divided) {
  workers *all = &world->workers;
  uint32_t size = divided.solid ? SLOTS_A_SOLID_SHARE : divided.end < FEW_SLOTS ? SLOTS_A_SHARE / 2 : SLOTS_A_SHARE;
  round_of_shares round = {world, undivided, divided, size, 1 + (divided.end - divided.first + size - 1) / size, 0};
  if (!make_room(world, round.count) || (divided.solid && !turns_begin(world, divided.first, divided.end))) return 0;
  all->jobs.run(all->jobs.user, take_shares, &round, all->count);
  uint32_t stop = divided.solid ? turns_end(world) : divided.end;
  for (uint32_t i = 0; i < round.count && (i == 0 || span_of(&round, i).first < stop); i++) {
    events_join(&world->events, all->shares[i].queue, all->shares[i].from, all->shares[i].to);
    all->workspace.rule_calls += all->shares[i].rule_calls;
  }
  return stop;
}

static void forget_failures(lope_world *world) {
  for (const world_pack *pack = world->packs.list; pack < world->packs.list + world->packs.count; pack++) {
    script_forget_failures(pack->script);
    for (uint32_t i = 0; i + 1 < world->workers.count; i++) script_forget_failures(pack->thread_scripts[i]);
  }
}

// Returns the slot from which they are left to one thread: at once if it can step them while the others step the rest,
// and otherwise when rounds keep stopping early.
static uint32_t step_solids_in_rounds(lope_world *world) {
  uint32_t solids = solver_crowd_count(world->characters.crowd), first = 0, end = world->characters.table.end;
  if (solids < LEAST_SOLID_ROUND || solids * world->workers.count <= world->characters.table.count) return 0;
  for (int short_rounds = 0; first < end && short_rounds < 2;) {
    span some = {first, lesser(first + SLOTS_A_SOLID_ROUND, end), true};
    uint32_t stop = step_round(world, (span){0}, some);
    if (!stop) break;
    if (stop < some.end) forget_failures(world);
    short_rounds = stop - first < LEAST_SOLID_ROUND ? short_rounds + 1 : 0;
    first = stop;
  }
  return first;
}

// Returns whether any is not.
static bool note_who_is_solid(lope_world *world) {
  bool any_plain = false;
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    world_character *entry = slots_at(&world->characters.table, i);
    if (entry) entry->solid = entry->record->solid;
    any_plain |= entry && !entry->solid;
  }
  return any_plain;
}

// Each is looked at in one tick of several, and before any thread runs.
static void enlarge_cramped_caches(lope_world *world) {
  slots *table = &world->characters.table;
  for (uint32_t i = (uint32_t)(world->stage.tick % CACHE_CHECK_TICKS); i < table->end; i += CACHE_CHECK_TICKS) {
    world_character *entry = slots_at(table, i);
    if (entry && solver_cache_is_cramped(entry->cache)) solver_cache_enlarge(&world->memory, &entry->cache);
  }
}

bool workers_step(lope_world *world) {
  enlarge_cramped_caches(world);
  workers *all = &world->workers;
  uint32_t end = world->characters.table.end;
  span solids = {0, world->characters.any_solid ? end : 0, true}, others = {0, end, false};
  if (solids.end && !note_who_is_solid(world)) others.end = 0;
  if (all->count > 1) solids.first = step_solids_in_rounds(world);
  // One thread gives the same result, so it also serves when there is no memory for more.
  if (all->count == 1 || others.end <= SLOTS_A_SHARE || !step_round(world, solids, others)) {
    step_span(world, solids, &all->workspace, 0, NULL);
    step_span(world, others, &all->workspace, 0, NULL);
  }
  bool failed = solver_scratch_take_failure(all->workspace.scratch);
  for (uint32_t i = 0; all->list && i < all->count; i++)
    failed |= solver_scratch_take_failure(all->list[i].workspace.scratch);
  return !failed;
}
