// The one gate that every request for a state goes through, and what entering and ending a state do.
#include <string.h>

#include "character/character.h"
#include "character/motion.h"

static const char *state_name(const actor *a, int state) { return ruleset_name(a->rules, RULESET_STATE, state); }

// ---- Deciding

// A verdict in the making. Without `why` the first failed clause settles it; with it, every clause is asked.
typedef struct verdict {
  text *why;
  size_t start;
  bool allowed;
} verdict;

static bool worth_asking(const verdict *v) { return v->allowed || v->why; }

static text *fail(verdict *v) {
  v->allowed = false;
  explain_clause(v->why, v->start);
  return v->why;
}

static void explain_exhausted(const actor *a, int stat, text *why) {
  text_add(why, "%s ran out and is at %.3g", ruleset_name(a->rules, RULESET_STAT, stat),
           character_stats(a->c, a->shape)[stat].value);
  if (a->rules->stats[stat].recover_at > 0) text_add(why, ", not yet back at %.3g", a->rules->stats[stat].recover_at);
}

static void ask_check(actor *a, const ruleset_check *check, verdict *v) {
  if (check->server_only && a->stage->predicting) return;
  char buffer[256];
  text reason = text_in(buffer, sizeof buffer);
  if (check->function) {
    // A check may count on the clauses before it, so it is no fault when it breaks without them.
    bool quiet = a->quiet;
    a->quiet |= !v->allowed;
    ruleset_result result = actor_call(a, check->function, v->why ? &reason : NULL);
    a->quiet = quiet;
    if (result == RULESET_TRUE) return;
    if (result == RULESET_ERROR && reason.length == 0) text_add(&reason, "it raised an error");
  } else {
    if (!character_stats(a->c, a->shape)[check->stat].exhausted) return;
    if (v->why) explain_exhausted(a, check->stat, &reason);
  }
  text_add(fail(v), "%s failed", check->name);
  if (reason.length > 0) text_add(v->why, " (%s)", buffer);
}

static void ask_motion(actor *a, const ruleset_motion *motion, verdict *v) {
  char buffer[1024];
  text reason = text_in(buffer, sizeof buffer);
  if (!motion->type->allows(a, motion, v->why ? &reason : NULL)) text_add(fail(v), "%s", buffer);
}

static void ask_clauses(actor *a, int index, verdict *v) {
  const ruleset_state *state = &a->rules->states[index];
  // One that restarts is not kept out by its own tags.
  if (!actor_matches(a, &state->when) && !(actor_in_state(a, index) && tags_match_without(a, &state->when, index))) {
    v->allowed = false;
    explain_condition(a, &state->when, v->why, v->start);
  }
  if (bits_has(character_cooling(a->c, a->shape), index))
    text_add(fail(v), "cooldown (%.3g s left)",
             (double)character_states(a->c, a->shape)[index].ticks / a->rules->tick_rate);
  for (int i = 0; i < state->check_count && worth_asking(v); i++) ask_check(a, &state->checks[i], v);
  if (state->ends_when_empty != NAMES_NONE && character_stats(a->c, a->shape)[state->ends_when_empty].exhausted) {
    text_add(fail(v), "ends_when_empty (");
    explain_exhausted(a, state->ends_when_empty, v->why);
    text_add(v->why, ")");
  }
  if (worth_asking(v) && state->motion.type && state->motion.type->allows) ask_motion(a, &state->motion, v);
}

static bool runs_lua(const ruleset_state *state) {
  for (int i = 0; i < state->check_count; i++)
    if (state->checks[i].function) return true;
  return false;
}

// A check may write to the character. What it wrote is undone unless the state then starts.
static void ask_and_undo(actor *a, int state, bool acting, verdict *v) {
  unsigned char *copy = a->workspace->undo + (size_t)a->depth * a->shape->record_size;
  memcpy(copy, a->c, a->shape->record_size);
  actor before = *a;
  events_mark mark = a->workspace->events->mark;
  if (!acting) a->canvas = NULL;
  a->depth++;
  ask_clauses(a, state, v);
  a->depth--;
  if (acting && v->allowed) return;
  memcpy(a->c, copy, a->shape->record_size);
  *a = before;
  events_take_back(a->workspace->events, mark, acting);
  if (a->rules->passable.count) passing_refresh(a);
}

static bool decide(actor *a, int state, bool acting, text *why) {
  size_t length = why ? why->length : 0;
  text_add(why, "%s refused: ", a->shape->names[RULESET_STATE].list[state]);
  verdict v = {why, why ? why->length : 0, true};
  if (actor_in_state(a, state) && !a->rules->states[state].restarts) {
    text_add(fail(&v), "it is already active");
  } else if (bits_has(a->changing, state)) {
    text_add(fail(&v), "it is in the middle of starting or ending");
  } else if (a->depth >= ACTOR_MAX_DEPTH) {
    text_add(fail(&v), "requests from rule functions nest more than %d deep", ACTOR_MAX_DEPTH);
  } else if (runs_lua(&a->rules->states[state])) {
    bits_put(a->changing, state, true);
    ask_and_undo(a, state, acting, &v);
    bits_put(a->changing, state, false);
  } else {
    ask_clauses(a, state, &v);
  }
  if (v.allowed && why) {
    why->length = length;
    why->bytes[length] = '\0';
  }
  return v.allowed;
}

bool gate_would_allow(actor *a, int state, text *why) { return decide(a, state, false, why); }

// ---- What the active states ask for

static int best_state(const actor *a, int best, int state) {
  return best == NAMES_NONE || a->rules->states[state].priority > a->rules->states[best].priority ? state : best;
}

float gate_wanted_height(const actor *a, int except) {
  float lowest = 0;
  BITS_EACH(index, character_active(a->c, a->shape), a->shape->state_words) {
    const ruleset_state *state = &a->rules->states[index];
    float height = state->height > 0 ? state->height : state->crouch ? body_crouch_height(a) : 0;
    if (index != except && height > 0 && (lowest == 0 || height < lowest)) lowest = height;
  }
  return lowest > 0 ? lowest : body_standing_height(a);
}

static void stop_motion(actor *a) {
  character *c = a->c;
  const ruleset_motion *motion = c->mover == NAMES_NONE ? NULL : &a->rules->states[c->mover].motion;
  // A reload may have given the state another motion, which cannot read this one's record.
  if (motion && motion->type && motion->type->end && names_key(motion->type->name) == c->motion_key)
    motion->type->end(a, motion);
  bool gave_footing = motion && a->rules->states[c->mover].grounded;
  c->mover = NAMES_NONE;
  c->motion_key = 0;
  memset(&c->motion, 0, sizeof c->motion);
  if (gave_footing) body_sense(a);
}

static uint32_t motion_key(const actor *a, int mover) {
  return mover == NAMES_NONE ? 0 : names_key(a->rules->states[mover].motion.type->name);
}

static bool has_body(const actor *a, int mover) {
  return mover == a->c->mover && motion_key(a, mover) == a->c->motion_key;
}

static void hand_body_to(actor *a, int mover) {
  if (has_body(a, mover)) return;
  stop_motion(a);
  if (mover == NAMES_NONE) return;
  const ruleset_motion *motion = &a->rules->states[mover].motion;
  a->c->mover = (int16_t)mover;
  a->c->motion_key = motion_key(a, mover);
  if (a->rules->states[mover].grounded) body_sense(a);
  if (motion->type->begin && !motion->type->begin(a, motion)) gate_end(a, mover, "its motion could not begin");
}

static int wanted_mover(const actor *a) {
  int mover = NAMES_NONE;
  BITS_EACH(state, character_active(a->c, a->shape), a->shape->state_words) {
    if (a->rules->states[state].motion.type) mover = best_state(a, mover, state);
  }
  return mover;
}

static uint8_t wanted_facing(const actor *a) {
  int facer = NAMES_NONE;
  BITS_EACH(state, character_active(a->c, a->shape), a->shape->state_words) {
    if (a->rules->states[state].facing) facer = best_state(a, facer, state);
  }
  return (uint8_t)(facer == NAMES_NONE ? RULESET_FACING_UNSET : a->rules->states[facer].facing);
}

void gate_apply_states(actor *a) {
  a->c->state_facing = wanted_facing(a);
  a->c->wanted_height = gate_wanted_height(a, NAMES_NONE);
  if (a->rules->has_scales) scales_refresh(a);
  body_fit_hull(a);
  hand_body_to(a, wanted_mover(a));
}

bool gate_is_applied(const actor *a) {
  return has_body(a, wanted_mover(a)) && a->c->state_facing == wanted_facing(a) &&
         a->c->wanted_height == gate_wanted_height(a, NAMES_NONE) && !body_hull_is_stale(a);
}

void gate_adopt_states(actor *a) {
  if (gate_is_applied(a)) return;
  int mover = wanted_mover(a);
  for (; mover != NAMES_NONE && !has_body(a, mover) && a->rules->states[mover].motion.type->begin;
       mover = wanted_mover(a))
    bits_put(character_active(a->c, a->shape), mover, false);
  if (mover != a->c->mover) a->c->mover = NAMES_NONE; // so that the last motion's end is not run
  tags_refresh(a);
  gate_apply_states(a);
}

// ---- Entering and ending

static void leave(actor *a, int index, const char *cause) {
  const ruleset_state *state = &a->rules->states[index];
  character *c = a->c;
  bool changing = bits_has(a->changing, index);
  bits_put(a->changing, index, true);
  a->changes++;
  if (c->mover == index) stop_motion(a);
  bits_put(character_active(c, a->shape), index, false);
  bits_put(character_cooling(c, a->shape), index, state->cooldown > 0);
  character_states(c, a->shape)[index].ticks = state->cooldown;
  character_states(c, a->shape)[index].button = 0;
  tags_refresh(a);
  actor_emit(a, (lope_event){.type = LOPE_EVENT_STATE_EXITED, .name = state_name(a, index), .message = cause});
  if (state->exit) actor_call(a, state->exit, NULL);
  bits_put(a->changing, index, changing);
}

static void follow_up(actor *a, int state, int after) {
  if (state != NAMES_NONE && a->follow_up_count < ACTOR_MAX_FOLLOW_UPS)
    a->workspace->follow_ups[a->follow_up_count++] = (actor_follow_up){(int16_t)state, (int16_t)after};
}

static void leave_and_follow_up(actor *a, int state, const char *cause) {
  leave(a, state, cause);
  follow_up(a, a->rules->states[state].next, state);
}

static void cancel_all(actor *a, const uint64_t *states, int by) {
  BITS_EACH(state, states, states ? a->shape->state_words : 0) {
    if (state == by || !actor_in_state(a, state)) continue;
    char buffer[256];
    text cause = text_in(buffer, sizeof buffer);
    text_put(&cause, "cancelled by another state: ");
    text_put(&cause, state_name(a, by));
    leave_and_follow_up(a, state, buffer);
  }
}

// How a state is asked for.
typedef struct plea {
  int button; // that asks, or NAMES_NONE
  int holder; // the button that will hold it, or NAMES_NONE
  vars_batch *values;
} plea;

static void enter(actor *a, int index, plea asked) {
  const ruleset_state *state = &a->rules->states[index];
  bits_put(a->changing, index, true);
  a->changes++;
  if (actor_in_state(a, index)) {
    asked.holder = character_states(a->c, a->shape)[index].button;
    leave(a, index, "restarted");
    bits_put(character_cooling(a->c, a->shape), index, false);
  }
  cancel_all(a, state->cancels, index);
  vars_swap_all(a, asked.values);
  for (int i = 0; i < state->cost.count; i++) stats_spend(a, state->cost.list[i].stat, state->cost.list[i].amount);
  actor_emit(a, (lope_event){.type = LOPE_EVENT_STATE_ENTERED, .name = state_name(a, index)});

  int outer_button = a->button, outer_entering = a->entering;
  bool outer_abandoned = a->abandoned;
  a->button = asked.button;
  a->entering = index;
  a->abandoned = false;
  if (state->launch) body_jump(a, scales_jump_speed(a), asked.button);
  bool failed = state->enter && actor_call(a, state->enter, NULL) == RULESET_ERROR;
  bool abandoned = a->abandoned;
  a->button = outer_button;
  a->entering = outer_entering;
  a->abandoned = outer_abandoned;

  bits_put(character_active(a->c, a->shape), index, true);
  character_states(a->c, a->shape)[index].ticks = 0;
  character_states(a->c, a->shape)[index].button = (int16_t)asked.holder;
  bits_put(a->changing, index, false);
  if (failed || abandoned) {
    leave_and_follow_up(a, index, failed ? "its enter function raised an error" : "cancelled");
    return;
  }
  tags_refresh(a);
  cancel_all(a, state->cancels_after, index);
}

static void report_refusal(actor *a, actor_follow_up refused) {
  if (actor_in_state(a, refused.state)) return;
  char buffer[2048];
  text why = text_in(buffer, sizeof buffer);
  if (gate_would_allow(a, refused.state, &why)) return;
  text_add(&why, "; it was to follow %s", state_name(a, refused.after));
  actor_emit(a, (lope_event){.type = LOPE_EVENT_REFUSED, .name = state_name(a, refused.state), .message = buffer});
}

// Follow-ups wait for the outermost change to finish, so that each meets the gate with the tags as they ended up.
static void finish_change(actor *a) {
  gate_apply_states(a);
  for (int i = 0; a->depth == 1 && i < a->follow_up_count; i++) {
    actor_follow_up next = a->workspace->follow_ups[i];
    if (decide(a, next.state, true, NULL)) {
      enter(a, next.state, (plea){NAMES_NONE, NAMES_NONE, NULL});
      gate_apply_states(a);
    } else if (a->report_refusals) {
      report_refusal(a, next);
    }
  }
  if (--a->depth == 0) a->follow_up_count = 0;
}

// The values are in place for the checks, and then again from `enter` on: the states that this ends see the old ones.
static bool request(actor *a, int state, plea asked, text *why) {
  vars_swap_all(a, asked.values);
  bool allowed = decide(a, state, true, why);
  vars_swap_all(a, asked.values);
  if (!allowed) return false;
  a->depth++;
  enter(a, state, asked);
  finish_change(a);
  return true;
}

bool gate_request(actor *a, int state, int button, text *why) {
  return request(a, state, (plea){button, NAMES_NONE, NULL}, why);
}

bool gate_request_with(actor *a, int state, vars_batch *values, text *why) {
  return request(a, state, (plea){NAMES_NONE, NAMES_NONE, values}, why);
}

bool gate_hold(actor *a, int state, int button, text *why) {
  return request(a, state, (plea){button, button, NULL}, why);
}

bool gate_end(actor *a, int state, const char *cause) {
  if (state == a->entering) return a->abandoned = true;
  if (!actor_in_state(a, state)) return false;
  a->depth++;
  leave_and_follow_up(a, state, cause);
  finish_change(a);
  return true;
}

bool gate_finish(actor *a, int state, const char *cause) {
  if (state == a->entering || actor_in_state(a, state)) follow_up(a, a->rules->states[state].next_when_done, state);
  return gate_end(a, state, cause);
}

void gate_drop(actor *a, int state, const char *cause) {
  a->depth++;
  leave(a, state, cause);
  finish_change(a);
}
