// Lists a pack's traversal states as a walker sees them, and picks among them at a ledge.
#include "nav/traversals.h"

#include "character/character.h"

// ---- Listing

// Such a tag comes and goes as the character moves, so its absence says nothing of how things will be at the ledge.
static bool is_given_by_pack(const ruleset *rules, int tag, int button) {
  bool given = button != NAMES_NONE && rules->buttons[button].tag == tag;
  for (int i = 0; i < RULESET_SENSE_COUNT; i++) given |= rules->sense_tags[i] == tag;
  for (int i = 0; i < ruleset_count(rules, RULESET_STATE); i++) given |= bits_has(rules->states[i].gives, tag);
  for (int i = 0; i < ruleset_count(rules, RULESET_GAIT); i++)
    given |= rules->gaits[i].grants && bits_has(rules->gaits[i].grants, tag);
  for (int i = 0; i < ruleset_count(rules, RULESET_SENSOR); i++)
    given |= rules->sensors[i].grants && bits_has(rules->sensors[i].grants, tag);
  return given;
}

static bool is_open(const actor *a, const nav_traversal *traversal) {
  const uint64_t *required = a->rules->states[traversal->state].when.all;
  if (!required) return true;
  BITS_EACH(tag, required, a->shape->tag_words) {
    if (!actor_has_tag(a, tag) && !is_given_by_pack(a->rules, tag, traversal->button)) return false;
  }
  return true;
}

static bool requires_sense(const ruleset *rules, int state, ruleset_sense sense) {
  const uint64_t *required = rules->states[state].when.all;
  return required && bits_has(required, rules->sense_tags[sense]);
}

static void add(const ruleset *rules, int state, int button, nav_traversals *found) {
  const ruleset_motion *motion = &rules->states[state].motion;
  if (motion->type != &motor_traversal_motion || found->count == NAV_MAX_TRAVERSALS ||
      requires_sense(rules, state, RULESET_AIRBORNE) || requires_sense(rules, state, RULESET_FALLING))
    return;
  found->list[found->count++] = (nav_traversal){motion->settings, state, button};
}

void nav_list_traversals(const ruleset *rules, nav_traversals *found) {
  found->count = 0;
  for (int button = 0; button < ruleset_count(rules, RULESET_BUTTON); button++)
    for (int i = 0; i < rules->buttons[button].press_count; i++)
      add(rules, rules->buttons[button].press[i], button, found);
  BITS_EACH(state, rules->automatic_states, rules->shape.state_words) { add(rules, state, NAMES_NONE, found); }
}

uint32_t nav_open_traversals(const actor *a) {
  nav_traversals all;
  nav_list_traversals(a->rules, &all);
  uint32_t open = 0;
  for (int i = 0; i < all.count; i++) open |= (uint32_t)is_open(a, &all.list[i]) << i;
  return open;
}

// ---- At the ledge

// A press starts the first of its states that the gate allows.
static bool would_start(actor *a, const nav_traversal *traversal) {
  if (traversal->button != NAMES_NONE)
    for (const int *state = a->rules->buttons[traversal->button].press; *state != traversal->state; state++)
      if (gate_would_allow(a, *state, NULL)) return false;
  return gate_would_allow(a, traversal->state, NULL);
}

nav_attempt nav_try_traversal(actor *a, lope_vec3 end) {
  nav_traversals all;
  nav_list_traversals(a->rules, &all);
  motor_stance stance = motor_stance_of(a);
  double misses[NAV_MAX_TRAVERSALS], least = HUGE_VAL;
  for (int i = 0; i < all.count; i++) {
    motor_traversal plan;
    bool planned = is_open(a, &all.list[i]) && motor_plan_traversal(a, all.list[i].settings, &stance, &plan, NULL);
    misses[i] = planned ? point_length(point_sub(plan.route.end, end)) : HUGE_VAL;
    least = bounds_lesser(least, misses[i]);
  }
  if (least == HUGE_VAL) return NAV_NO_LEDGE;
  for (int i = 0; i < all.count; i++) {
    if (misses[i] > least + a->c->radius || !would_start(a, &all.list[i])) continue;
    if (all.list[i].button != NAMES_NONE) a->c->input.tapped |= bits_one(all.list[i].button);
    return NAV_PRESSED;
  }
  return NAV_REFUSED;
}
