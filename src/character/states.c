// What starts and ends states by itself: buttons, conditions, time and empty stats.
#include "character/character.h"

typedef uint64_t state_set[RULESET_MAX_STATES / 64];

// Something other than a change of tags may start or end a state, so the next tick must look again.
static void stay_alert(actor *a) { a->c->calm &= (uint8_t)~CHARACTER_CALM_STATES; }

static bool is_down(const actor *a, int button) { return bits_has(&a->c->input.down, button); }

// The button that is down and holds this state, if any.
static int holder(const actor *a, int state) {
  BITS_EACH(index, &a->c->input.down, 1) {
    const ruleset_button *button = &a->rules->buttons[index];
    for (int i = 0; i < button->hold_count; i++)
      if (button->hold[i] == state) return index;
  }
  return NAMES_NONE;
}

// A state that lowers the hull outlasts its button for as long as the body could not rise.
static bool is_released(actor *a, int state, character_state *slot) {
  int button = holder(a, state);
  if (button != NAMES_NONE) slot->button = (int16_t)button;
  if (button != NAMES_NONE || a->rules->states[state].automatic) return false;
  stay_alert(a);
  float height = gate_wanted_height(a, state);
  return height <= a->c->height || body_has_room(a, height);
}

static void end_by_tag(actor *a, int state, void (*explain)(const actor *a, int state, text *cause)) {
  char buffer[512];
  text cause = text_in(buffer, sizeof buffer);
  explain(a, state, &cause);
  gate_end(a, state, buffer);
}

static inline void end_if_spent(actor *a, int index) {
  const ruleset_state *state = &a->rules->states[index];
  uint32_t ticks = character_states(a->c, a->shape)[index].ticks;
  if (ticks == 0 || state->duration || state->ends_when_empty != NAMES_NONE) stay_alert(a);
  if (ticks == 0) return; // every state gets one move, in which it may leave what would end it
  if (state->duration && ticks >= state->duration)
    gate_finish(a, index, "its duration is over");
  else if (actor_has_any(a, state->ends_on))
    end_by_tag(a, index, explain_ending);
  else if (state->ends_when_empty != NAMES_NONE && character_stats(a->c, a->shape)[state->ends_when_empty].value <= 0)
    gate_end(a, index, "its stat ran out");
}

static void end_if_lapsed(actor *a, int index) {
  const ruleset_state *state = &a->rules->states[index];
  character_state *slot = &character_states(a->c, a->shape)[index];
  bool held = slot->button != NAMES_NONE;
  if (held && is_released(a, index, slot)) gate_end(a, index, "its button was released");
  // A state is not put out by its own tags, as one under "Skills" that forbids "Skills" would be.
  else if ((held || state->automatic) && !actor_matches(a, &state->when) && !tags_match_without(a, &state->when, index))
    end_by_tag(a, index, explain_lapse);
  else
    end_if_spent(a, index);
}

static void end_lapsed(actor *a) {
  BITS_EACH(state, character_active(a->c, a->shape), a->shape->state_words) { end_if_lapsed(a, state); }
}

// Whether its first move may take it out of its `ends_on`, as a hop's does, or it could never start outside it.
static bool starts_in_its_end(const actor *a, const ruleset_state *state) {
  return state->launch || (state->when.all && bits_any(state->when.all, state->ends_on, a->shape->tag_words));
}

// A state that would end after one move is not started over and over.
static inline bool may_start(const actor *a, int index, const state_set tried) {
  const ruleset_state *state = &a->rules->states[index];
  return actor_matches(a, &state->when) && !bits_has(tried, index) &&
         (!actor_has_any(a, state->ends_on) || starts_in_its_end(a, state));
}

static inline uint64_t idle_automatic(const actor *a, int word) {
  return a->rules->automatic_states[word] & ~character_active(a->c, a->shape)[word];
}

// Drops the lowest states of a word for as long as the tags rule them out, which on most ticks is all of them.
static inline uint64_t skip_hopeless(const actor *a, int word, uint64_t rest) {
  const ruleset_state *states = a->rules->states + (size_t)word * 64;
  uint64_t tags = actor_first_tags(a);
  while (rest && !ruleset_condition_may_hold(&states[bits_lowest(rest)].when, tags)) rest &= rest - 1;
  return rest;
}

static void start_automatic(actor *a, state_set tried) {
  for (int w = 0; w < a->shape->state_words; w++) {
    for (uint64_t rest = idle_automatic(a, w); (rest = skip_hopeless(a, w, rest)); rest &= rest - 1) {
      int state = w * 64 + bits_lowest(rest);
      if (!may_start(a, state, tried)) continue;
      bits_put(tried, state, true);
      stay_alert(a);
      gate_request(a, state, NAMES_NONE, NULL);
    }
  }
}

static void start_held(actor *a, state_set tried) {
  BITS_EACH(index, &a->c->input.down, 1) {
    const ruleset_button *button = &a->rules->buttons[index];
    for (int i = 0; i < button->hold_count; i++) {
      int state = button->hold[i];
      if (actor_in_state(a, state)) {
        character_state *slot = &character_states(a->c, a->shape)[state];
        if (slot->button != index) stay_alert(a);
        slot->button = (int16_t)index;
      } else if (may_start(a, state, tried)) {
        bits_put(tried, state, true);
        stay_alert(a);
        gate_hold(a, state, index, NULL);
      }
    }
  }
}

// One state's tags may let in or put out another, so this repeats until nothing changes. Each is tried only once.
static void settle(actor *a, state_set tried) {
  unsigned changes;
  int rounds = RULESET_MAX_STATES;
  do {
    changes = a->changes;
    end_lapsed(a);
    start_automatic(a, tried);
    start_held(a, tried);
  } while (changes != a->changes && --rounds > 0);
}

static void report_refusal(actor *a, int button, const int *states, int count) {
  char buffer[2048];
  text why = text_in(buffer, sizeof buffer);
  for (int i = 0; i < count; i++) {
    if (actor_in_state(a, states[i]) && states == a->rules->buttons[button].hold) return;
    if (why.length > 0) text_add(&why, "\n");
    gate_would_allow(a, states[i], &why);
  }
  if (why.length == 0) return;
  actor_emit(a, (lope_event){.type = LOPE_EVENT_REFUSED,
                             .name = ruleset_name(a->rules, RULESET_BUTTON, button),
                             .message = buffer});
}

static void try_press(actor *a, int index, bool fresh) {
  const ruleset_button *button = &a->rules->buttons[index];
  uint32_t *left = &character_buffers(a->c, a->shape)[index];
  *left = fresh ? (button->buffered ? actor_gait(a)->jump_buffer : 0) : *left > 0 ? *left - 1 : 0;
  bool started = false;
  for (int i = 0; i < button->press_count && !started; i++) started = gate_request(a, button->press[i], index, NULL);
  if (started) *left = 0;
  bits_put(&a->c->input.buffered, index, *left > 0);
  if (!a->report_refusals || started) return;
  if (*left == 0) report_refusal(a, index, button->press, button->press_count);
  if (fresh && is_down(a, index)) report_refusal(a, index, button->hold, button->hold_count);
}

void states_start_initial(actor *a) {
  int state = a->rules->motor.initial_state;
  if (state == NAMES_NONE || actor_in_state(a, state) || gate_request(a, state, NAMES_NONE, NULL))
    a->c->starting = false;
}

OUT_OF_LINE static void select_all(actor *a, uint64_t pressed) {
  if (a->c->starting) states_start_initial(a);
  state_set tried = {0};
  if (!(a->c->calm & CHARACTER_CALM_STATES)) {
    a->c->calm |= CHARACTER_CALM_STATES;
    settle(a, tried);
  }
  uint64_t presses = pressed | a->c->input.buffered;
  if (!presses) return;
  unsigned changes = a->changes;
  BITS_EACH(button, &presses, 1) { try_press(a, button, bits_has(&pressed, button)); }
  if (changes != a->changes) settle(a, tried);
}

void states_select(actor *a, uint64_t pressed) {
  if (RARELY(!(a->c->calm & CHARACTER_CALM_STATES) || a->c->starting || pressed || a->c->input.buffered))
    select_all(a, pressed);
}

// One that is due at once comes with the state's first move.
OUT_OF_LINE static void give_notifies(const actor *a, int index) {
  const ruleset_state *state = &a->rules->states[index];
  uint32_t ticks = character_states(a->c, a->shape)[index].ticks;
  for (int i = 0; i < state->notify_count; i++) {
    const ruleset_notify *notify = &state->notifies[i];
    if (ticks != (notify->at ? notify->at : 1)) continue;
    lope_field from = {"state", {LOPE_STRING, .string = ruleset_name(a->rules, RULESET_STATE, index)}};
    actor_emit(a, (lope_event){.type = LOPE_EVENT_NOTIFY, .name = notify->name, .values = &from, .value_count = 1});
  }
}

void states_count(actor *a) {
  character_state *states = character_states(a->c, a->shape);
  uint64_t *cooling = character_cooling(a->c, a->shape);
  const uint64_t *active = character_active(a->c, a->shape);
  for (int w = 0; w < a->shape->state_words; w++) {
    for (uint64_t rest = cooling[w]; RARELY(rest); rest &= rest - 1) {
      int state = w * 64 + bits_lowest(rest);
      if (states[state].ticks <= 1) bits_put(cooling, state, false);
      states[state].ticks -= states[state].ticks > 0;
    }
    for (uint64_t rest = active[w]; rest; rest &= rest - 1) {
      int state = w * 64 + bits_lowest(rest);
      states[state].ticks += states[state].ticks < UINT32_MAX;
      if (RARELY(a->rules->has_notifies)) give_notifies(a, state);
    }
  }
}

OUT_OF_LINE void states_end_dependents(actor *a) {
  unsigned changes;
  int rounds = RULESET_MAX_STATES;
  do {
    changes = a->changes;
    end_lapsed(a);
  } while (changes != a->changes && --rounds > 0);
}

OUT_OF_LINE static void end_spent(actor *a) {
  BITS_EACH(state, character_active(a->c, a->shape), a->shape->state_words) { end_if_spent(a, state); }
}

void states_resolve(actor *a) {
  if (RARELY(!(a->c->calm & CHARACTER_CALM_STATES))) end_spent(a);
}
