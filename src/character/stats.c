// Stats: costs, drains and regeneration.
#include "character/character.h"

// Six hundred drains of a sixth must come to exactly a hundred.
#define ROUNDING 1e-9

static void store(character_stat *stat, const ruleset_stat *rule, double value) {
  double slack = ROUNDING * (rule->max < 1 ? rule->max : 1);
  stat->value = value < slack ? 0 : value > rule->max - slack ? rule->max : value;
  if (stat->value == 0)
    stat->exhausted = true;
  else if (stat->value >= rule->recover_at - slack || stat->value == rule->max)
    stat->exhausted = false;
}

void stats_set(actor *a, int index, double value) {
  character_stat *stat = &character_stats(a->c, a->shape)[index];
  if (value < stat->value) stat->delay = a->rules->stats[index].regen_delay;
  store(stat, &a->rules->stats[index], value);
  a->c->calm &= (uint8_t)~CHARACTER_CALM_STATS;
}

void stats_spend(actor *a, int index, double amount) {
  stats_set(a, index, character_stats(a->c, a->shape)[index].value - amount);
}

void stats_clamp(actor *a, int index) {
  character_stat *stat = &character_stats(a->c, a->shape)[index];
  store(stat, &a->rules->stats[index], stat->value);
}

// What a rate comes to in this tick.
static double due(const actor *a, character_stat *stat, const ruleset_stat *rule, double rate) {
  if (rule->period == 0) return rate / a->rules->tick_rate;
  if (++stat->phase < rule->period) return 0;
  stat->phase = 0;
  return rate;
}

static void run(actor *a, int index, double drain, double share) {
  character_stat *stat = &character_stats(a->c, a->shape)[index];
  const ruleset_stat *rule = &a->rules->stats[index];
  bool draining = drain != 0 || share != 0;
  if (draining != stat->draining) stat->phase = 0;
  stat->draining = draining;
  if (draining) {
    if (drain + share > 0) stat->delay = rule->regen_delay;
    store(stat, rule, stat->value - due(a, stat, rule, drain) - share);
  } else if (stat->delay > 0) {
    stat->delay--;
    stat->phase = 0;
  } else if (stat->value < rule->max) {
    store(stat, rule, stat->value + due(a, stat, rule, rule->regen));
  }
}

// The ticks over which a state's spread cost is paid, or 0 when it has no set end.
static uint32_t length_of(const actor *a, int state) {
  uint32_t duration = a->rules->states[state].duration, motion = a->c->mover == state ? a->c->motion.length : 0;
  return motion > 0 && (duration == 0 || motion < duration) ? motion : duration;
}

OUT_OF_LINE static void drain_all(actor *a, int count) {
  struct {
    double drain, share;
  } owed[RULESET_MAX_OTHERS];
  for (int i = 0; i < count; i++) owed[i].drain = owed[i].share = 0;
  BITS_EACH(index, character_active(a->c, a->shape), a->shape->state_words) {
    const ruleset_state *state = &a->rules->states[index];
    for (int i = 0; i < state->drain.count; i++) owed[state->drain.list[i].stat].drain += state->drain.list[i].amount;
    uint32_t length = state->spread_cost.count > 0 ? length_of(a, index) : 0;
    for (int i = 0; length > 0 && i < state->spread_cost.count; i++)
      owed[state->spread_cost.list[i].stat].share += state->spread_cost.list[i].amount / length;
  }
  for (int i = 0; i < count; i++) run(a, i, owed[i].drain, owed[i].share);
}

OUT_OF_LINE static void run_all(actor *a) {
  int count = ruleset_count(a->rules, RULESET_STAT);
  if (bits_any(character_active(a->c, a->shape), a->rules->draining_states, a->shape->state_words)) {
    drain_all(a, count);
    return;
  }
  const character_stat *stats = character_stats(a->c, a->shape);
  bool resting = true;
  for (int i = 0; i < count; i++) {
    if (!stats[i].draining && stats[i].delay == 0 && stats[i].value >= a->rules->stats[i].max) continue;
    run(a, i, 0, 0);
    resting = false;
  }
  if (resting) a->c->calm |= CHARACTER_CALM_STATS;
}

void stats_tick(actor *a) {
  if (!(a->c->calm & CHARACTER_CALM_STATS)) run_all(a);
}
