// Reads a route back from the tree of legs, and shortens it. The new route walks straight wherever it can, and where it
// cannot, it repeats what the old one did. Every command that it keeps has been played, so it is as exact as the old.
#include <string.h>

#include "base/bytes.h"
#include "base/random.h"
#include "explore/survey.h"

#define STOP_SECONDS 0.25 // between two stops of the old route
#define ARRIVED_METRES 0.15f
#define SAME_HAZARD_METRES 2.0f
#define LONGEST_WALK_METRES 80.0f
#define STRAIGHT_COSINE 0.995f
#define RETRACINGS 60
#define LONGEST_REST_SECONDS 8
#define PASSES 3

// A moment of the old route at which the body was held up. Its record follows it.
typedef struct stop {
  size_t tick;
  vec3s at;
} stop;

typedef struct route {
  lope_command *commands;
  size_t count, capacity;
} route;

// A moment of the new route.
typedef struct mark {
  size_t tick;
  character *record;
} mark;

typedef struct shortening {
  lope_survey *survey;
  rig *rig;
  survey_goal goal;
  route old, new;
  bytes_writer stops;
  size_t stop_count;
  vec3s last_held_at;
  mark here, before; // `before` is where the walk to `here` began, or the same
  uint64_t random;
  bool is_short_of_memory;
} shortening;

static bool reserve(shortening *s, route *r, size_t count) {
  s->is_short_of_memory |= !memory_reserve(&s->survey->memory, &r->commands, &r->capacity, count, sizeof *r->commands);
  return !s->is_short_of_memory;
}

static void read_legs(shortening *s) {
  const survey_leg *legs = s->survey->legs;
  size_t count = 0;
  for (survey_moment m = s->goal.moment; m.ticks > 0; m = legs[m.leg].after) count += m.ticks;
  if (!reserve(s, &s->old, count)) return;
  s->old.count = count;
  for (survey_moment m = s->goal.moment; m.ticks > 0; m = legs[m.leg].after)
    for (uint32_t i = 0; i < m.ticks; i++) s->old.commands[--count] = legs[m.leg].command;
}

// ---- Playing

static const stop *stop_at(const shortening *s, size_t index) {
  return (const stop *)(const void *)(s->stops.data + index * (sizeof(stop) + rig_record_size(s->rig)));
}

static bool is_in_trouble(const shortening *s) {
  return s->rig->stuck || s->rig->crushed || rig_has_fallen_out(s->rig);
}

// False if the body comes to harm.
static bool play(shortening *s, lope_command command) {
  if (!reserve(s, &s->new, s->new.count + 1) || !rig_tick(s->rig, &command)) return false;
  s->new.commands[s->new.count++] = command;
  if (rig_is_held_up(s->rig)) s->last_held_at = rig_point(s->rig);
  return !is_in_trouble(s);
}

static void set_mark(shortening *s, mark *m) {
  m->tick = s->new.count;
  memcpy(m->record, s->rig->c, rig_record_size(s->rig));
}

static void go_to(shortening *s, mark m) {
  s->new.count = m.tick;
  rig_go(s->rig, m.record, (uint32_t)m.tick);
  s->last_held_at = rig_point(s->rig);
}

static bool ends_in_harm(const shortening *s) { return s->goal.hazard && s->goal.hazard->kind != LOPE_HAZARD_TRAP; }

static bool is_at_goal(const shortening *s) {
  const rig *r = s->rig;
  vec3s goal = point_between(r->origin, s->goal.position);
  if (!ends_in_harm(s))
    return (s->goal.hazard ? rig_is_held_up(r) : rig_stands(r)) &&
           glms_vec3_distance(rig_point(r), goal) <= SURVEY_REACH_METRES;
  lope_hazard_kind kind = s->goal.hazard->kind;
  return (kind == LOPE_HAZARD_EXIT    ? rig_has_fallen_out(r)
          : kind == LOPE_HAZARD_STUCK ? r->stuck
                                      : r->crushed) &&
         glms_vec3_distance(kind == LOPE_HAZARD_EXIT ? s->last_held_at : rig_point(r), goal) <= SAME_HAZARD_METRES;
}

// Plays the old route, and notes its stops. False if it no longer ends where it did.
static bool list_stops(shortening *s) {
  rig *r = s->rig;
  size_t last = 0, size = sizeof(stop) + rig_record_size(r);
  s->stops.size = s->stop_count = 0;
  go_to(s, (mark){0, s->survey->fresh});
  for (size_t t = 1; t <= s->old.count; t++) {
    if (!play(s, s->old.commands[t - 1]) && t < s->old.count) return false;
    if (t < survey_place_at(s->survey, 0)->reached.ticks || !rig_is_held_up(r) || is_in_trouble(s)) continue;
    // The newest stop follows the body until it is far enough from the one before.
    if (s->stop_count > 1 && t - last <= rig_ticks_in(s->rig, STOP_SECONDS)) s->stop_count--;
    if (s->stop_count > 0) last = stop_at(s, s->stop_count - 1)->tick;
    s->stops.size = s->stop_count++ * size;
    bytes_put(&s->stops, &(stop){t, rig_point(r)}, sizeof(stop));
    bytes_put(&s->stops, r->c, rig_record_size(r));
    if (s->stops.failed) return !(s->is_short_of_memory = true);
  }
  return s->stop_count > 0 && is_at_goal(s);
}

// ---- Shortcuts

static bool has_arrived(const shortening *s, size_t index, vec3s gap) {
  const rig *r = s->rig;
  float a_tick = vec_flat_length(rig_velocity(r)) * r->world->stage.dt;
  bool is_last = index == s->stop_count - 1 && !ends_in_harm(s);
  return rig_is_held_up(r) && vec_flat_length(gap) <= glm_max(ARRIVED_METRES, 0.6f * a_tick) &&
         fabsf(gap.y) <= r->c->radius && (!is_last || is_at_goal(s));
}

// It gives up as soon as it stops getting nearer.
static bool walk(shortening *s, size_t index, uint64_t buttons) {
  const rig *r = s->rig;
  vec3s way = glms_vec3_zero();
  float nearest = HUGE_VALF;
  for (size_t idle = 0; idle < rig_ticks_in(s->rig, rig_is_held_up(r) ? 0.5 : 1.5); idle++) {
    vec3s gap = rig_way_to(r, stop_at(s, index)->at), toward = glms_vec3_normalize(vec_flat(gap));
    if (has_arrived(s, index, gap)) return true;
    if (glms_vec3_norm(gap) < nearest - ARRIVED_METRES) {
      nearest = glms_vec3_norm(gap);
      idle = 0;
    }
    if (glms_vec3_dot(toward, way) < STRAIGHT_COSINE) way = toward;
    if (!play(s, rig_steer(r, way, buttons))) return false;
  }
  return false;
}

// Returns the farthest of a few later stops that it can walk to, or `from`.
static size_t walk_on(shortening *s, size_t from) {
  for (size_t to = s->stop_count - 1; to > from; to -= 1 + (to - from) / 12) {
    if (glms_vec3_distance(stop_at(s, to)->at, stop_at(s, from)->at) > LONGEST_WALK_METRES) continue;
    go_to(s, s->here);
    if (walk(s, to, 0)) return to;
  }
  return from;
}

// Rests for its stats or, where things move, until the old route's time.
static bool rest(shortening *s, size_t until) {
  const rig *r = s->rig;
  size_t most = s->new.count + rig_ticks_in(s->rig, LONGEST_REST_SECONDS);
  bool safe = true;
  while (safe && (s->new.count < until || (s->new.count < most &&rig_weariness(r) > 0)))
    safe = play(s, rig_steer(r, glms_vec3_zero(), 0));
  return safe;
}

// Plays the old commands from one stop on, starting a few ticks early or late, and holds the last while in the air.
static bool repeat(shortening *s, size_t first, size_t end, int shift) {
  const lope_command *old = s->old.commands;
  for (int early = shift; early < 0; early++)
    if (!play(s, old[first - 1])) return false;
  for (size_t t = first + (size_t)(shift > 0 ? shift : 0); t < end; t++)
    if (!play(s, old[t])) return false;
  for (size_t t = 0; t < rig_ticks_in(s->rig, 3) && !rig_is_held_up(s->rig); t++)
    if (!play(s, old[end - 1])) return false;
  return true;
}

// Gets from a stop to the next, or after the last into the hazard, as the old route did. Each try has another run-up.
static bool retrace(shortening *s, size_t from) {
  bool is_last = from == s->stop_count - 1;
  size_t end = is_last ? s->old.count : stop_at(s, from + 1)->tick;
  for (int tries = 0; tries < RETRACINGS; tries++) {
    size_t back = tries ? random_below(&s->random, (uint32_t)(from < 4 ? from + 1 : 5)) : 0;
    const stop *start = stop_at(s, from - back);
    int most_shift = (int)rig_ticks_in(s->rig, 0.1),
        shift = tries < 4 ? 0 : (int)random_below(&s->random, 2u * (uint32_t)most_shift + 1) - most_shift;
    bool rests = tries >= RETRACINGS / 3 && tries % 2, keeps_time = rests && rig_is_animated(s->rig);
    go_to(s, back ? s->before : s->here);
    if ((rests && !keeps_time && !rest(s, 0)) ||
        !walk(s, from - back, tries % 3 ? s->old.commands[start->tick - 1].buttons : 0) ||
        (keeps_time && !rest(s, start->tick)))
      continue;
    bool is_unharmed = repeat(s, start->tick, end, shift);
    if (is_last ? is_at_goal(s) : is_unharmed && walk(s, from + 1, 0)) return true;
  }
  return false;
}

// Gives up what has been gained, and takes the old route as far as a stop.
static void fall_back(shortening *s, size_t index) {
  const stop *to = stop_at(s, index);
  if (!reserve(s, &s->new, to->tick)) return;
  memcpy(s->new.commands, s->old.commands, to->tick * sizeof *s->new.commands);
  s->new.count = to->tick;
  rig_go(s->rig, to + 1, (uint32_t)to->tick);
}

static bool shorten(shortening *s) {
  if (!list_stops(s)) return false;
  fall_back(s, 0);
  set_mark(s, &s->before);
  set_mark(s, &s->here);
  for (size_t at = 0; at < s->stop_count - 1;) {
    size_t to = walk_on(s, at);
    if (to > at) {
      mark began = s->here;
      s->here = s->before;
      s->before = began;
    } else {
      if (!retrace(s, to++)) fall_back(s, to);
      set_mark(s, &s->before);
    }
    set_mark(s, &s->here);
    at = to;
  }
  return (!ends_in_harm(s) || retrace(s, s->stop_count - 1)) && !s->is_short_of_memory && !s->rig->failure.status;
}

// What a route asks of a player: its time, and a third of a second for each change of command.
static size_t difficulty(const shortening *s, const route *r) {
  size_t changes = 0;
  for (size_t t = 1; t < r->count; t++) changes += !rig_is_same_command(&r->commands[t], &r->commands[t - 1]);
  return r->count + changes * rig_ticks_in(s->rig, 1.0 / 3);
}

bool survey_find_route(lope_survey *survey, const lope_world *world, survey_goal goal, size_t *count) {
  const lope_allocator *memory = &survey->memory;
  rig *r = &survey->player;
  shortening s = {survey,
                  r,
                  goal,
                  .stops = {memory},
                  .here.record = memory_new(memory, 1, rig_record_size(r)),
                  .before.record = memory_new(memory, 1, rig_record_size(r))};
  r->failure.status = LOPE_OK;
  s.is_short_of_memory = !rig_borrow(r, world) || !s.here.record || !s.before.record;
  read_legs(&s);
  for (int pass = 0; pass < PASSES && !s.is_short_of_memory; pass++) {
    if (!shorten(&s) || difficulty(&s, &s.new) >= difficulty(&s, &s.old)) continue;
    route longer = s.old;
    s.old = s.new;
    s.new = longer;
  }
  rig_give_back(r);
  void *blocks[] = {survey->route, s.new.commands, s.stops.data, s.here.record, s.before.record};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(memory, blocks[i]);
  survey->route = s.old.commands;
  *count = s.old.count;
  return !s.is_short_of_memory;
}
