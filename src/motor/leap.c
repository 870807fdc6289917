// Draws leaps, and plays them.
#include "motor/leap.h"

#include "base/random.h"
#include "character/character.h"

#define LONGEST_WAIT_SECONDS 0.7 // from one press to the next
#define LONGEST_TAP_SECONDS 0.5
#define NUDGE_SECONDS 0.12
#define AIMED_METRES 0.15f

static uint16_t ticks_up_to(const ruleset *rules, double seconds, uint64_t *random) {
  return (uint16_t)(1 + random_below(random, (uint32_t)(seconds * rules->tick_rate)));
}

// Picks a button at random. For a press it favours those that start a state, and for a hold the others.
static int draw_button(const ruleset *rules, uint64_t buttons, bool to_press, uint64_t *random) {
  int drawn = 0;
  double total = 0;
  BITS_EACH(button, &buttons, 1) {
    double weight = (rules->buttons[button].press_count > 0) == to_press ? 8 : 1;
    total += weight;
    if (random_chance(random, weight / total)) drawn = button;
  }
  return drawn;
}

uint64_t leap_draw_held(const ruleset *rules, uint64_t buttons, uint64_t *random) {
  return buttons ? bits_one(draw_button(rules, buttons, false, random)) : 0;
}

static void add_press(leap *l, const ruleset *rules, uint64_t buttons, uint64_t *random) {
  leap_press *press = &l->presses[l->count];
  press->button = (uint16_t)draw_button(rules, buttons, true, random);
  press->at = l->count ? (uint16_t)(press[-1].at + ticks_up_to(rules, LONGEST_WAIT_SECONDS, random)) : 0;
  press->length = random_chance(random, 0.7) ? UINT16_MAX : ticks_up_to(rules, LONGEST_TAP_SECONDS, random);
  l->count++;
}

leap leap_draw(const ruleset *rules, uint64_t buttons, uint64_t *random) {
  leap l = {0};
  if (!buttons) return l;
  for (int i = 0; i < 3 && random_chance(random, 0.5); i++) l.held |= leap_draw_held(rules, buttons, random);
  do add_press(&l, rules, buttons, random);
  while (l.count < LEAP_PRESSES && random_chance(random, 0.55));
  return l;
}

// The later presses move with it.
static void nudge(leap *l, const ruleset *rules, uint64_t *random) {
  int first = (int)random_below(random, (uint32_t)l->count), by = ticks_up_to(rules, NUDGE_SECONDS, random);
  int room = l->presses[first].at - (first ? l->presses[first - 1].at : 0);
  if (random_chance(random, 0.5)) by = by < room ? -by : -room;
  for (int i = first; i < l->count; i++) l->presses[i].at = (uint16_t)(l->presses[i].at + by);
}

leap leap_vary(leap from, const ruleset *rules, uint64_t buttons, uint64_t *random) {
  if (from.count == 0) return leap_draw(rules, buttons, random);
  double share = random_share(random);
  if (share < 0.25)
    from.held ^= leap_draw_held(rules, buttons, random);
  else if (share < 0.55 && from.count < LEAP_PRESSES)
    add_press(&from, rules, buttons, random);
  else if (share < 0.65 && from.count > 1)
    from.count--;
  else
    nudge(&from, rules, random);
  return from;
}

uint64_t leap_buttons(const leap *l, uint32_t tick) {
  uint64_t down = l->held;
  for (const leap_press *press = l->presses; press < l->presses + l->count; press++) {
    if (tick + 1 == press->at) down &= ~bits_one(press->button); // so that it can be pressed again
    if (tick >= press->at && tick - press->at < press->length) down |= bits_one(press->button);
  }
  return down;
}

uint32_t leap_length(const leap *l) { return l->count ? l->presses[l->count - 1].at + 1u : 0; }

bool leap_is_due(const actor *a, vec3s heading, int ticks) {
  const character *c = a->c;
  if (!c->body.grounded) return c->mover == NAMES_NONE;
  if (character_senses(c, RULESET_BLOCKED) && glms_vec3_dot(c->wall_normal, heading) < -0.5f) return true;
  float ahead = vec_flat_length(c->body.velocity) * a->stage->dt * (float)ticks,
        slack = a->rules->motor.step_height + c->radius;
  lope_vec3 above = point_offset(c->body.position, vec_along(vec_new(0, slack, 0), heading, ahead));
  lope_hit ground;
  return !solver_raycast(&a->solver, above, (lope_vec3){0, -2 * (double)slack, 0}, &ground);
}

vec3s leap_aim(const actor *a, vec3s gap, float foresight) {
  vec3s miss = vec_flat(vec_along(gap, a->c->body.velocity, -foresight));
  return vec_flat_length(miss) < AIMED_METRES ? glms_vec3_zero() : glms_vec3_normalize(miss);
}
