// A character's running timers: named ones, timed tags, and the numbers of named scales and drifts.
#include <string.h>

#include "character/character.h"

character_timer *timers_find(const actor *a, character_timer_kind kind, uint32_t key) {
  character_timer *timers = character_timers(a->c, a->shape);
  for (int i = 0; i < a->c->timer_count; i++)
    if (timers[i].kind == kind && timers[i].key == key) return &timers[i];
  return NULL;
}

character_timer *timers_find_or_add(actor *a, character_timer_kind kind, uint32_t key) {
  character_timer *timer = timers_find(a, kind, key);
  if (timer || a->c->timer_count >= a->shape->timer_capacity) return timer;
  timer = &character_timers(a->c, a->shape)[a->c->timer_count++];
  timer->kind = (uint8_t)kind;
  timer->key = key;
  return timer;
}

void timers_remove(actor *a, character_timer *timer) {
  character_timer *last = &character_timers(a->c, a->shape)[--a->c->timer_count];
  memmove(timer, timer + 1, (size_t)(last - timer) * sizeof *timer);
  memset(last, 0, sizeof *last);
}

static const ruleset_timer *declared(const ruleset *rules, uint32_t key) {
  for (int i = 0; i < ruleset_count(rules, RULESET_TIMER); i++)
    if (rules->timer_keys[i] == key) return &rules->timers[i];
  return NULL;
}

bool timers_start(actor *a, const char *name, uint32_t ticks, bool repeats) {
  character_timer *timer = timers_find_or_add(a, CHARACTER_TIMER, names_key(name));
  if (!timer) return false;
  const ruleset_timer *rule = declared(a->rules, timer->key);
  timer->ticks = ticks > 0 ? ticks : 1;
  timer->period = repeats || (rule && rule->repeats) ? timer->ticks : 0;
  return true;
}

void timers_stop(actor *a, const char *name) {
  character_timer *timer = timers_find(a, CHARACTER_TIMER, names_key(name));
  if (timer) timers_remove(a, timer);
}

uint32_t timers_left(const actor *a, const char *name) {
  const character_timer *timer = timers_find(a, CHARACTER_TIMER, names_key(name));
  return timer ? timer->ticks : 0;
}

// Timed tags, scales and drifts go at once. Named timers stay, at 0, until they have fired.
static bool count_down(actor *a) {
  character_timer *timers = character_timers(a->c, a->shape);
  bool due = false;
  for (int i = a->c->timer_count - 1; i >= 0; i--) {
    if (timers[i].ticks == 0 || --timers[i].ticks > 0) continue;
    character_timer timer = timers[i];
    if (timer.kind == CHARACTER_TIMER) {
      due = true;
      continue;
    }
    timers_remove(a, &timers[i]);
    if (timer.kind == CHARACTER_TIMED_TAG)
      tags_recount(a, (int)timer.key);
    else
      scales_refresh(a);
  }
  return due;
}

// Its function may start and stop timers, so each is looked for afresh.
static bool fire_one(actor *a) {
  character_timer *timers = character_timers(a->c, a->shape);
  for (int i = 0; i < a->c->timer_count; i++) {
    if (timers[i].kind != CHARACTER_TIMER || timers[i].ticks > 0) continue;
    const ruleset_timer *rule = declared(a->rules, timers[i].key);
    timers[i].ticks = timers[i].period;
    if (timers[i].period == 0) timers_remove(a, &timers[i]);
    if (rule && rule->fire) actor_call(a, rule->fire, NULL);
    return true;
  }
  return false;
}

OUT_OF_LINE static void run_timers(actor *a) {
  for (bool due = count_down(a); due;) due = fire_one(a);
}

void timers_tick(actor *a) {
  if (RARELY(a->c->timer_count > 0)) run_timers(a);
}

// What a number of this kind is while it has no timer.
static float neutral(int kind) { return kind < CHARACTER_DRIFT ? 1 : 0; }

bool timers_set_numbers(actor *a, const char *name, character_timer_kind first, const float *numbers, int count,
                        uint32_t ticks) {
  uint32_t key = names_key(name);
  int needed = a->c->timer_count;
  for (int i = 0, kind = (int)first; i < count; i++, kind++)
    needed += (numbers[i] != neutral(kind)) - (timers_find(a, kind, key) != NULL);
  if (needed > a->shape->timer_capacity) return false;
  for (int i = 0, kind = (int)first; i < count; i++, kind++) {
    character_timer *spent = numbers[i] == neutral(kind) ? timers_find(a, kind, key) : NULL;
    if (spent) timers_remove(a, spent);
  }
  for (int i = 0, kind = (int)first; i < count; i++, kind++) {
    character_timer *timer = numbers[i] == neutral(kind) ? NULL : timers_find_or_add(a, kind, key);
    if (!timer) continue;
    timer->factor = numbers[i];
    timer->ticks = ticks;
  }
  scales_refresh(a);
  return true;
}

vec3s timers_drift(const character *c, const ruleset_shape *shape) {
  const character_timer *timers = character_timers(c, shape);
  vec3s sum = glms_vec3_zero();
  for (int i = 0; i < c->timer_count; i++)
    if (timers[i].kind >= CHARACTER_DRIFT) sum.raw[timers[i].kind - CHARACTER_DRIFT] += timers[i].factor;
  return sum;
}

void timers_explain_full(const actor *a, const char *name, text *why) {
  text_add(why,
           "no room for \"%.200s\": under these rules a character runs at most %d timers, timed tags and numbers of "
           "named scales and drifts at once; raise the motor's spare_timers",
           name, a->shape->timer_capacity);
}
