// Which gait is in force, the queue in front of it, and the speed that it asks for.
#include "base/maths.h"
#include "character/character.h"
#include "character/motion.h"

#define BLENDED_SHARE 0.02f
#define AT_REST_METRES_A_SECOND 1e-3f

static const char *gait_name(const actor *a, int gait) { return ruleset_name(a->rules, RULESET_GAIT, gait); }
static int forced_gait(const character *c) {
  return c->gait.forced != NAMES_NONE ? c->gait.forced : c->gait.forced_by_volume;
}

static bool same_all_round(const lope_movement_def *movement) {
  return movement->strafe_speed == movement->speed && movement->back_speed == movement->speed;
}

OUT_OF_LINE static float speed_at_angle(const lope_movement_def *movement, float wish_yaw, float facing) {
  float quarters = (float)(fabs(maths_wrap_angle((double)wish_yaw - facing)) / (VEC_PI / 2));
  if (quarters <= 1) return movement->speed + (movement->strafe_speed - movement->speed) * quarters;
  return movement->strafe_speed + (movement->back_speed - movement->strafe_speed) * (quarters - 1);
}

float gaits_directional_speed(const lope_movement_def *movement, vec3s wish, float facing) {
  if (same_all_round(movement) || (wish.x == 0 && wish.z == 0)) return movement->speed;
  return speed_at_angle(movement, body_yaw_of(wish), facing);
}

static float wanted_speed(const actor *a) {
  const lope_movement_def *movement = &actor_gait(a)->movement;
  float speed = movement->speed;
  if (input_wishes(a) && !same_all_round(movement)) {
    float yaw = input_wish_yaw(a);
    if (RARELY(yaw != a->c->facing)) speed = speed_at_angle(movement, yaw, a->c->facing);
  }
  speed *= a->c->gait.speed_factor;
  return speed < (float)LOPE_MAX_SPEED ? speed : (float)LOPE_MAX_SPEED;
}

static void update_speed(actor *a) {
  if (!RARELY(actor_has_any(a, a->rules->motor.speed_ban))) a->c->gait.speed = wanted_speed(a);
}

static float asked_speed(const actor *a) { return a->c->gait.speed * vec_flat_length(a->wish); }

static float actual_speed(const actor *a) {
  const character *c = a->c;
  bool spatial = c->mover != NAMES_NONE && a->rules->states[c->mover].motion.type->spatial;
  return spatial ? glms_vec3_norm(c->body.velocity) : vec_flat_length(body_own_velocity(c));
}

static bool blended_in(const actor *a) {
  float asked = asked_speed(a);
  return fabsf(actual_speed(a) - asked) <= (asked > 0 ? BLENDED_SHARE * asked : AT_REST_METRES_A_SECOND);
}

static int chosen_by_tags(const actor *a) {
  const ruleset_gait *gaits = a->rules->gaits;
  const int *order = a->rules->gait_order, *end = order + ruleset_count(a->rules, RULESET_GAIT);
  for (uint64_t tags = actor_first_tags(a); order < end; order++)
    if (ruleset_condition_may_hold(&gaits[*order].when, tags) && actor_matches(a, &gaits[*order].when)) return *order;
  return a->c->gait.current;
}

static void set_granting(actor *a, bool granting) {
  if (a->c->gait.granting == granting) return;
  a->c->gait.granting = granting;
  if (actor_gait(a)->grants) tags_refresh(a);
}

OUT_OF_LINE static void switch_to(actor *a, int gait) {
  character_gait *state = &a->c->gait;
  state->queued = NAMES_NONE;
  state->waited = 0;
  a->c->calm &= (uint8_t)~CHARACTER_CALM_GAIT;
  if (gait == state->current) return;
  lope_field from = {"from", {.type = LOPE_STRING, .string = gait_name(a, state->current)}};
  set_granting(a, false);
  state->current = (int16_t)gait;
  update_speed(a);
  actor_emit(
      a, (lope_event){.type = LOPE_EVENT_GAIT_CHANGED, .name = gait_name(a, gait), .values = &from, .value_count = 1});
}

// A gait that replaces another in the queue inherits its wait, so that changing one's mind cannot block the queue.
static void queue(actor *a) {
  character_gait *state = &a->c->gait;
  int chosen = chosen_by_tags(a);
  if (chosen == state->current && state->queued == NAMES_NONE) a->c->calm |= CHARACTER_CALM_GAIT;
  if (chosen == (state->queued == NAMES_NONE ? state->current : state->queued)) return;
  state->cooldown = a->rules->motor.gait_cooldown;
  if (chosen == state->current)
    switch_to(a, chosen);
  else
    state->queued = (int16_t)chosen;
}

OUT_OF_LINE static void choose(actor *a) {
  character_gait *state = &a->c->gait;
  if (forced_gait(a->c) != NAMES_NONE) {
    switch_to(a, forced_gait(a->c));
    return;
  }
  if (state->cooldown == 0 && !(a->c->calm & CHARACTER_CALM_GAIT)) queue(a);
  if (state->queued == NAMES_NONE) return;
  const ruleset_gait *next = &a->rules->gaits[state->queued];
  if (next->switch_now || state->waited >= next->max_wait || blended_in(a)) switch_to(a, state->queued);
}

static bool is_unsettled(const character *c) {
  return (c->gait.queued != NAMES_NONE) | (c->gait.forced != NAMES_NONE) | (c->gait.forced_by_volume != NAMES_NONE);
}

void gaits_select(actor *a) {
  update_speed(a);
  if (RARELY(!(a->c->calm & CHARACTER_CALM_GAIT) || is_unsettled(a->c))) choose(a);
}

OUT_OF_LINE static void update_granting(actor *a) {
  if (asked_speed(a) > 0 && blended_in(a))
    set_granting(a, true);
  else if (actual_speed(a) <= a->rules->motor.moving_speed)
    set_granting(a, false);
}

void gaits_resolve(actor *a) {
  character_gait *state = &a->c->gait;
  if (RARELY((state->cooldown > 0) | is_unsettled(a->c))) {
    state->waited += state->queued != NAMES_NONE;
    state->cooldown -= state->cooldown > 0;
    if (forced_gait(a->c) != NAMES_NONE) switch_to(a, forced_gait(a->c));
  }
  if (RARELY(actor_gait(a)->grants)) update_granting(a);
}

void gaits_start(actor *a) {
  character_gait *state = &a->c->gait;
  state->current = (int16_t)(forced_gait(a->c) != NAMES_NONE ? forced_gait(a->c) : chosen_by_tags(a));
  state->queued = NAMES_NONE;
  state->waited = 0;
  state->granting = false;
  state->speed = wanted_speed(a);
  tags_refresh(a);
}

void gaits_force(actor *a, int gait) {
  if (a->c->gait.forced == gait) return;
  a->c->gait.forced = (int16_t)gait;
  gaits_select(a);
}

static void explain_current(const actor *a, text *why) {
  const character_gait *state = &a->c->gait;
  text_add(why, "%s is in force: ", gait_name(a, state->current));
  if (state->forced != NAMES_NONE)
    text_add(why, "an override from the host or a rule");
  else if (state->forced_by_volume != NAMES_NONE)
    text_add(why, "an override from a volume");
  else if (state->queued != NAMES_NONE)
    text_add(why, "it is still blending in (at %.3g m/s, asking for %.3g)", actual_speed(a), asked_speed(a));
  else if (chosen_by_tags(a) != state->current)
    text_add(why, "%s", state->cooldown ? "gait_cooldown holds off the choice" : "the next tick chooses again");
  else if (actor_matches(a, &actor_gait(a)->when))
    text_add(why, "the highest priority (%g) whose tags match", actor_gait(a)->priority);
  else
    text_add(why, "no gait's tags match, so the last one stays");
}

static void explain_other(const actor *a, int index, text *why) {
  const ruleset_gait *gait = &a->rules->gaits[index];
  const character_gait *state = &a->c->gait;
  int chosen = chosen_by_tags(a);
  text_add(why, "\n%s: ", gait_name(a, index));
  if (index == state->queued)
    text_add(why, "queued, for at most %.3g s more",
             gait->max_wait > state->waited ? (double)(gait->max_wait - state->waited) / a->rules->tick_rate : 0);
  else if (!actor_matches(a, &gait->when))
    explain_condition(a, &gait->when, why, why->length);
  else if (index == chosen)
    text_add(why, "its tags match, but it is held off");
  else
    text_add(why, "its priority (%g) loses to %s (%g)", gait->priority, gait_name(a, chosen),
             a->rules->gaits[chosen].priority);
}

void gaits_explain(const actor *a, text *why) {
  if (!why) return;
  explain_current(a, why);
  for (int i = 0; i < ruleset_count(a->rules, RULESET_GAIT); i++)
    if (a->rules->gait_order[i] != a->c->gait.current) explain_other(a, a->rules->gait_order[i], why);
}
