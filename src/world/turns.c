// The world's crowd does not change during a round. A character that asks for its neighbours looks there, a little
// further than it needs, and waits for those whose turn comes first. That finds everybody, unless one has leapt further
// than the leeway. The round then stops after that one, and later turns are taken back, to be taken again.
#include "world/turns.h"

#include "base/os.h"
#include "world/world.h"

#define LEAST_LEEWAY_METRES 0.25
#define MOST_LEEWAY_METRES 3.0 // what goes further is a teleport, and will hardly do so again in the next tick
#define LEEWAY_DECAY 0.995
#define EXTRA_HEIGHT_METRES 2.0 // for falling and standing up; few characters are above each other, so it costs little

enum { TURN_AHEAD, TURN_BEING_KEPT, TURN_KEPT, TURN_DONE };

typedef struct turn {
  atomic_uint stage;
  solver_member after;
  world_character before;
} turn;

static turns_round *round_of(const turns_seat *seat) { return &seat->world->workers.turns; }

static turn *turn_at(const turns_round *round, uint32_t slot) {
  return slot >= round->first && slot < round->end ? &round->list[slot - round->first] : NULL;
}

static character *kept_record(const turns_round *round, uint32_t slot) {
  return (character *)(round->records + (slot - round->first) * round->record_size);
}

static const ruleset *rules_of(const lope_world *world, const world_character *entry) {
  return world->packs.list[entry->pack].rules;
}

// The record as it was before its turn. Whoever needs it first makes the copy.
static const character *keep(const turns_seat *seat, uint32_t slot) {
  turn *t = turn_at(round_of(seat), slot);
  character *kept = kept_record(round_of(seat), slot);
  unsigned stage = TURN_AHEAD;
  if (atomic_compare_exchange_strong(&t->stage, &stage, TURN_BEING_KEPT)) {
    t->before = *(const world_character *)slots_at(&seat->world->characters.table, slot);
    memcpy(kept, t->before.record, rules_of(seat->world, &t->before)->shape.record_size);
    atomic_store_explicit(&t->stage, TURN_KEPT, memory_order_release);
  }
  while (t->stage == TURN_BEING_KEPT) os_thread_yield();
  return kept;
}

// Waits for a turn that comes before the seat's. False for a later one, and once the seat's own will not stand.
static bool comes_first(const turns_seat *seat, uint32_t slot) {
  const turns_round *round = round_of(seat);
  if (slot >= seat->slot) return false;
  for (const turn *t = turn_at(round, slot); t->stage != TURN_DONE; os_thread_yield())
    if (seat->slot >= round->stop) return false;
  return true;
}

static collide_bounds widened(collide_bounds bounds, double leeway) {
  lope_vec3 by = {leeway, leeway + EXTRA_HEIGHT_METRES, leeway};
  return (collide_bounds){point_sub(bounds.min, by), point_add(bounds.max, by)};
}

// ---- What a seat sees

typedef struct search {
  const turns_seat *seat;
  collide_bounds bounds;
  solver_member_visitor *visit;
  void *user;
} search;

static void offer(void *user, const solver_member *member) {
  const search *s = user;
  uint32_t slot = slots_index(member->id);
  const turn *t = turn_at(round_of(s->seat), slot);
  if (t && comes_first(s->seat, slot)) member = &t->after;
  if (bounds_meet(solver_member_bounds(member), s->bounds)) s->visit(s->user, member);
}

static void find(const void *user, collide_bounds bounds, solver_member_visitor *visit, void *visit_user) {
  const turns_seat *seat = user;
  collide_bounds wide = widened(bounds, round_of(seat)->leeway + 1e-3);
  solver_crowd_query(seat->world->characters.crowd, wide, offer, &(search){seat, bounds, visit, visit_user});
}

static const character *record_seen(const turns_seat *seat, const world_character *entry) {
  uint32_t slot = slots_index(entry->id);
  bool steady = slot == seat->slot || !turn_at(round_of(seat), slot) || comes_first(seat, slot);
  return steady ? entry->record : keep(seat, slot);
}

static bool passes_through(const void *user, uint32_t who, uint32_t whom, bool is_inside) {
  const turns_seat *seat = user;
  const lope_world *world = seat->world;
  const world_character *first = slots_find(&world->characters.table, who),
                        *second = slots_find(&world->characters.table, whom);
  return first && second && rules_of(world, first)->passable.count &&
         passing_ignores(rules_of(world, first), record_seen(seat, first), rules_of(world, second),
                         record_seen(seat, second), is_inside);
}

bool turns_seat_init(turns_seat *seat, lope_world *world) {
  *seat = (turns_seat){world, solver_crowd_create(&world->memory)};
  if (seat->crowd) solver_crowd_set_judge(seat->crowd, passes_through, find, seat);
  return seat->crowd != NULL;
}

void turns_free(lope_world *world) {
  memory_free(&world->memory, world->workers.turns.list);
  memory_free(&world->memory, world->workers.turns.records);
}

// ---- A round

bool turns_begin(lope_world *world, uint32_t first, uint32_t end) {
  turns_round *round = &world->workers.turns;
  size_t count = end - first, ready = round->capacity;
  round->record_size = world->workers.record_size;
  if (!memory_reserve(&world->memory, &round->records, &round->record_capacity, count * round->record_size, 1) ||
      !memory_reserve(&world->memory, &round->list, &round->capacity, count, sizeof *round->list))
    return false;
  while (ready < round->capacity) atomic_init(&round->list[ready++].stage, TURN_AHEAD);
  round->first = first;
  round->stop = round->end = end;
  round->leeway = bounds_greater(round->leeway * LEEWAY_DECAY, LEAST_LEEWAY_METRES);
  return true;
}

bool turns_take(turns_seat *seat, uint32_t slot) {
  if (slot >= round_of(seat)->stop) return false;
  keep(seat, seat->slot = slot);
  return true;
}

static bool stays_within(const lope_world *world, const solver_member *after, double leeway) {
  const solver_member *before = solver_crowd_member(world->characters.crowd, after->id);
  return before && bounds_hold(widened(solver_member_bounds(before), leeway), solver_member_bounds(after));
}

void turns_finish(turns_seat *seat, const world_character *entry) {
  turns_round *round = round_of(seat);
  turn *t = turn_at(round, seat->slot);
  t->after = world_member_of(entry);
  if (!stays_within(seat->world, &t->after, round->leeway))
    for (unsigned stop = round->stop; stop > seat->slot + 1;)
      atomic_compare_exchange_weak(&round->stop, &stop, seat->slot + 1);
  atomic_store_explicit(&t->stage, TURN_DONE, memory_order_release);
}

// Makes room for what is merely fast, so that it does not stop every round.
static void learn_from(lope_world *world, const solver_member *after) {
  double *leeway = &world->workers.turns.leeway;
  if (!stays_within(world, after, MOST_LEEWAY_METRES)) return;
  while (!stays_within(world, after, *leeway)) *leeway *= 1.5;
}

uint32_t turns_end(lope_world *world) {
  turns_round *round = &world->workers.turns;
  uint32_t stop = round->stop;
  for (uint32_t slot = round->first; slot < round->end; slot++) {
    turn *t = turn_at(round, slot);
    bool done = t->stage == TURN_DONE;
    atomic_store_explicit(&t->stage, TURN_AHEAD, memory_order_relaxed);
    if (done && slot + 1 == stop) learn_from(world, &t->after);
    if (done && slot < stop) {
      solver_crowd_put(world->characters.crowd, &t->after);
    } else if (done) {
      *(world_character *)slots_at(&world->characters.table, slot) = t->before;
      memcpy(t->before.record, kept_record(round, slot), rules_of(world, &t->before)->shape.record_size);
    }
  }
  return stop;
}
