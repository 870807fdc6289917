// A character's running timers: named ones, timed tags and speed modifiers.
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

void timers_multiply_speeds(actor *a) {
  const character_timer *timers = character_timers(a->c, a->shape);
  double product = 1;
  for (int i = 0; i < a->c->timer_count; i++) {
    if (timers[i].kind == CHARACTER_SPEED) product *= timers[i].factor;
    if (product > 1e30) product = 1e30; // stays finite, so that a later factor of 0 still gives 0
  }
  a->c->gait.speed_factor = (float)product;
}

bool timers_set_speed(actor *a, const char *name, float factor, uint32_t ticks) {
  uint32_t key = names_key(name);
  character_timer *timer =
      factor == 1 ? timers_find(a, CHARACTER_SPEED, key) : timers_find_or_add(a, CHARACTER_SPEED, key);
  if (!timer) return factor == 1;
  timer->factor = factor;
  timer->ticks = ticks;
  if (factor == 1) timers_remove(a, timer);
  timers_multiply_speeds(a);
  return true;
}

// Timed tags and speed modifiers go at once. Named timers stay, at 0, until they have fired.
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
      timers_multiply_speeds(a);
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

void timers_tick(actor *a) {
  if (a->c->timer_count == 0) return;
  for (bool due = count_down(a); due;) due = fire_one(a);
}
