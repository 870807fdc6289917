// The layout of a character's record, and its first contents.
#include "character/record.h"

#include <string.h>

void character_lay_out(ruleset_shape *shape) {
  size_t tag_set = (size_t)shape->tag_words * sizeof(uint64_t);
  size_t state_set = (size_t)shape->state_words * sizeof(uint64_t);
  const size_t sizes[RULESET_SECTION_COUNT] = {
      [RULESET_AT_TAGS] = tag_set,
      [RULESET_AT_ACTIVE] = state_set,
      [RULESET_AT_COOLING] = state_set,
      [RULESET_AT_STATS] = (size_t)shape->names[RULESET_STAT].count * sizeof(character_stat),
      [RULESET_AT_SENSORS] = (size_t)shape->names[RULESET_SENSOR].count * sizeof(character_sensor),
      [RULESET_AT_BUFFERS] = (size_t)shape->names[RULESET_BUTTON].count * sizeof(uint32_t),
      [RULESET_AT_STATES] = (size_t)shape->names[RULESET_STATE].count * sizeof(character_state),
      [RULESET_AT_EXACT_TAGS] = tag_set,
      [RULESET_AT_ADDED_TAGS] = tag_set,
      [RULESET_AT_VOLUME_TAGS] = tag_set,
      [RULESET_AT_VARS] = (size_t)shape->var_words * sizeof(double),
      [RULESET_AT_TIMERS] = (size_t)shape->timer_capacity * sizeof(character_timer),
      [RULESET_AT_TAG_COUNTS] = (size_t)shape->names[RULESET_TAG].count * sizeof(character_tag_count),
  };
  size_t end = sizeof(character);
  for (int section = 0; section < RULESET_SECTION_COUNT; section++) {
    shape->at[section] = (uint32_t)end;
    end += (sizes[section] + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
  }
  shape->record_size = (uint32_t)end;
}

void character_init(character *c, const ruleset *rules) {
  const ruleset_shape *shape = &rules->shape;
  c->enabled = c->has_hull = true;
  c->radius = rules->motor.radius;
  c->height = c->wanted_height = rules->motor.height;
  c->eye.height = c->eye.target = rules->motor.eye_height;
  c->mover = c->cut_button = NAMES_NONE;
  c->gait.current = (int16_t)rules->gait_order[ruleset_count(rules, RULESET_GAIT) - 1];
  c->gait.queued = c->gait.forced = c->gait.forced_by_volume = NAMES_NONE;
  c->gait.speed_factor = 1;
  for (int i = 0; i < ruleset_count(rules, RULESET_STAT); i++) character_stats(c, shape)[i].value = rules->stats[i].max;
  if (shape->var_words > 0)
    memcpy(character_vars(c, shape), rules->var_defaults, (size_t)shape->var_words * sizeof(double));
}

bool character_timer_is_sound(const character_timer *timer, const ruleset_shape *shape) {
  if (timer->kind >= CHARACTER_TIMER_KINDS || timer->source > CHARACTER_FROM_RULE) return false;
  if (timer->kind >= CHARACTER_DRIFT) return fabsf(timer->factor) <= LOPE_MAX_SPEED;
  if (timer->kind >= CHARACTER_SCALE) return timer->factor >= 0 && timer->factor <= CHARACTER_MAX_SCALE;
  if (timer->kind == CHARACTER_TIMED_TAG && timer->key >= (uint32_t)shape->names[RULESET_TAG].count) return false;
  return timer->ticks > 0;
}
