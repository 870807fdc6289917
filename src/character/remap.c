// Carries a record from one shape to another by name.
#include "character/remap.h"

#include <string.h>

#include "character/character.h"

bool remap_create(remap *map, const lope_allocator *memory, const ruleset_shape *from, const ruleset *to) {
  *map = (remap){.from = from, .to = to};
  size_t total = 0;
  for (int kind = 0; kind < RULESET_KIND_COUNT; kind++) total += (size_t)from->names[kind].count;
  int16_t *index = memory_new(memory, total, sizeof *index);
  if (!index) return false;
  for (int kind = 0; kind < RULESET_KIND_COUNT; kind++) {
    map->index[kind] = index;
    for (int i = 0; i < from->names[kind].count; i++)
      *index++ = (int16_t)ruleset_find(to, kind, from->names[kind].list[i]);
  }
  return true;
}

void remap_destroy(remap *map, const lope_allocator *memory) {
  memory_free(memory, map->index[0]);
  *map = (remap){0};
}

static int16_t mapped(const remap *map, ruleset_kind kind, int index) {
  return index < 0 || index >= map->from->names[kind].count ? NAMES_NONE : map->index[kind][index];
}

static uint64_t mapped_buttons(const remap *map, uint64_t buttons) {
  uint64_t result = 0;
  BITS_EACH(old, &buttons, 1) {
    int button = mapped(map, RULESET_BUTTON, old);
    if (button != NAMES_NONE) result |= bits_one(button);
  }
  return result;
}

static void carry_buttons(const remap *map, const character *old, actor *a) {
  character_input *input = &a->c->input;
  input->held = mapped_buttons(map, input->held);
  input->tapped = mapped_buttons(map, input->tapped);
  input->down = mapped_buttons(map, input->down);
  input->buffered = mapped_buttons(map, input->buffered);
  a->c->cut_button = mapped(map, RULESET_BUTTON, old->cut_button);
  BITS_EACH(index, &old->input.buffered, 1) {
    int button = mapped(map, RULESET_BUTTON, index);
    if (button != NAMES_NONE) character_buffers(a->c, a->shape)[button] = character_buffers(old, map->from)[index];
  }
}

static void carry_states(const remap *map, const character *old, actor *a) {
  character_state *states = character_states(a->c, a->shape);
  const character_state *old_states = character_states(old, map->from);
  BITS_EACH(index, character_active(old, map->from), map->from->state_words) {
    int state = mapped(map, RULESET_STATE, index);
    if (state == NAMES_NONE) continue;
    bits_put(character_active(a->c, a->shape), state, true);
    states[state].ticks = old_states[index].ticks;
    // One whose button has gone stays marked as held, by the first, so that the next tick finds it released.
    int16_t button = mapped(map, RULESET_BUTTON, old_states[index].button);
    states[state].button = button == NAMES_NONE && old_states[index].button != NAMES_NONE ? 0 : button;
  }
  BITS_EACH(index, character_cooling(old, map->from), map->from->state_words) {
    int state = mapped(map, RULESET_STATE, index);
    if (state == NAMES_NONE || actor_in_state(a, state)) continue;
    // A cooldown that was shortened in an edit should not have to be sat out at its old length.
    uint32_t most = a->rules->states[state].cooldown;
    states[state].ticks = old_states[index].ticks < most ? old_states[index].ticks : most;
    bits_put(character_cooling(a->c, a->shape), state, states[state].ticks > 0);
  }
  int16_t mover = mapped(map, RULESET_STATE, old->mover);
  bool moves = mover != NAMES_NONE && actor_in_state(a, mover) && a->rules->states[mover].motion.type;
  a->c->mover = moves ? mover : NAMES_NONE;
}

static ruleset_var_type kind_of(ruleset_var_type type) {
  return type == RULESET_VAR_INTEGER ? RULESET_VAR_NUMBER : type;
}

static void carry_values(const remap *map, const character *old, actor *a) {
  const ruleset_shape *from = map->from;
  for (int i = 0; i < from->names[RULESET_STAT].count; i++) {
    int stat = mapped(map, RULESET_STAT, i);
    if (stat == NAMES_NONE) continue;
    memcpy(&character_stats(a->c, a->shape)[stat], &character_stats(old, from)[i], sizeof(character_stat));
    stats_clamp(a, stat);
  }
  for (int i = 0; i < from->names[RULESET_VAR].count; i++) {
    int var = mapped(map, RULESET_VAR, i);
    if (var == NAMES_NONE || kind_of(a->shape->vars[var].type) != kind_of(from->vars[i].type)) continue;
    memcpy(character_vars(a->c, a->shape) + a->shape->vars[var].word, character_vars(old, from) + from->vars[i].word,
           (size_t)ruleset_var_words(from->vars[i].type) * sizeof(double));
  }
  for (int i = 0; i < from->names[RULESET_SENSOR].count; i++) {
    int sensor = mapped(map, RULESET_SENSOR, i);
    if (sensor != NAMES_NONE)
      memcpy(&character_sensors(a->c, a->shape)[sensor], &character_sensors(old, from)[i], sizeof(character_sensor));
  }
}

static void carry_tags_and_timers(const remap *map, const character *old, actor *a) {
  uint64_t *added = character_added_tags(a->c, a->shape);
  BITS_EACH(index, character_added_tags(old, map->from), map->from->tag_words) {
    int tag = mapped(map, RULESET_TAG, index);
    if (tag == NAMES_NONE) continue;
    character_tag_counts(a->c, a->shape)[tag] = character_tag_counts(old, map->from)[index];
    bits_put(added, tag, character_tag_counts(old, map->from)[index] != 0);
  }
  // A volume that has just been removed still gives its tags until the next tick.
  BITS_EACH(index, character_volume_tags(old, map->from), map->from->tag_words) {
    int tag = mapped(map, RULESET_TAG, index);
    if (tag != NAMES_NONE) bits_put(character_volume_tags(a->c, a->shape), tag, true);
  }
  a->c->timer_count = 0;
  for (int i = 0; i < old->timer_count && a->c->timer_count < a->shape->timer_capacity; i++) {
    const character_timer *timer = &character_timers(old, map->from)[i];
    int tag = timer->kind == CHARACTER_TIMED_TAG ? mapped(map, RULESET_TAG, (int)timer->key) : 0;
    if (tag == NAMES_NONE) continue;
    character_timer *copy = memcpy(&character_timers(a->c, a->shape)[a->c->timer_count++], timer, sizeof *timer);
    if (timer->kind != CHARACTER_TIMED_TAG) continue;
    copy->key = (uint32_t)tag;
    bits_put(added, tag, true);
  }
  scales_refresh(a);
}

// Whether the record's list tells all that its volumes give it.
static bool volumes_are_known(const actor *a) {
  if (a->c->volume_count == CHARACTER_MAX_VOLUMES) return false;
  for (int i = 0; i < a->c->volume_count; i++)
    if (!slots_find(&a->stage->scene->volumes, a->c->volumes[i])) return false;
  return true;
}

void remap_record(const remap *map, const character *old, actor *a) {
  character *c = a->c;
  memset(c, 0, a->shape->record_size);
  character_init(c, a->rules);
  int16_t last_resort = c->gait.current, gait = mapped(map, RULESET_GAIT, old->gait.current);
  memcpy(c, old, sizeof *c);
  up_turn_defaults(c, a->shape);
  a->solver.frame = up_frame(c);
  c->gait.current = gait == NAMES_NONE ? last_resort : gait;
  c->gait.queued = mapped(map, RULESET_GAIT, old->gait.queued);
  c->gait.forced = mapped(map, RULESET_GAIT, old->gait.forced);
  c->gait.forced_by_volume = mapped(map, RULESET_GAIT, old->gait.forced_by_volume);
  carry_buttons(map, old, a);
  carry_states(map, old, a);
  carry_values(map, old, a);
  carry_tags_and_timers(map, old, a);
  c->passing &= a->rules->passable.count > 0;
  a->solver.filter = NULL;
  if (a->rules->passable.count) passing_refresh(a);
  // What the ground gave was settled in the last tick, and is again in the next.
  if (volumes_are_known(a) && !a->rules->surfaces) tags_apply_surroundings(a, c->body.position);
  tags_refresh(a);
  if (gait == NAMES_NONE) gaits_start(a);
}
