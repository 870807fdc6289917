// What can be done to a character. The motor, the rules' `c` and the host all come through these calls, with indices
// that they have looked up and numbers that they have checked. Each leaves the character's tags current.
// Every `why` may be NULL.
#ifndef LOPE_CHARACTER_CHARACTER_H
#define LOPE_CHARACTER_CHARACTER_H

#include "character/actor.h"
#include "character/up.h"
#include "character/vars.h"

// ---- tags.c

// Rebuilds the tag sets from their sources.
void tags_refresh(actor *a);

// Whether the condition would hold without the tags that `state` gives.
bool tags_match_without(const actor *a, const ruleset_condition *when, int state);

// For `ticks`, or with 0 until removed. False when the count or the timers are full.
bool tags_add(actor *a, int tag, uint32_t ticks, character_source source);
void tags_remove(actor *a, int tag);
void tags_set_senses(actor *a, uint16_t senses);

// Follows a change to the count or the timer of an added tag.
void tags_recount(actor *a, int tag);

// Derives the tags and gait that the character's volumes give it, and the tags of its ground. When its list of volumes
// is full, so does every other that it has touched on its way from `from`. `tags_refresh` must follow.
void tags_apply_surroundings(actor *a, lope_vec3 from);

// ---- passing.c. Only `passing_ignores` may be called under rules that have no `passable` tags.

// Brings the actor's filter up to date. Returns whether a state lets it pass, or it is still inside what one did.
bool passing_refresh(actor *a);

// Whether one solid character passes through another; with `is_inside`, given that the two overlap.
bool passing_ignores(const ruleset *rules, const character *c, const ruleset *other_rules, const character *other,
                     bool is_inside);

// ---- explain.c

// Starts a further clause of a list that began when `why` was `start` long.
void explain_clause(text *why, size_t start);

// Adds each failed clause of the condition, with the source of a blocking tag.
void explain_condition(const actor *a, const ruleset_condition *when, text *why, size_t start);

// These say which tag ends a state: one of its `ends_on`, or one for which its conditions fail.
void explain_ending(const actor *a, int state, text *cause);
void explain_lapse(const actor *a, int state, text *cause);
void explain_value(text *why, const lope_value *value);

// ---- timers.c

// False when the timers are full. A timer that the pack declares calls its function when it runs out.
bool timers_start(actor *a, const char *name, uint32_t ticks, bool repeats);
void timers_stop(actor *a, const char *name);

// The ticks left, or 0 when it is not running.
uint32_t timers_left(const actor *a, const char *name);

// Sets a name's scales or its drift: `count` numbers, of the kinds from `first` on. They last for `ticks`, or with 0
// until they are set again. Each that has any effect takes a timer. False, with nothing changed, when those are full.
bool timers_set_numbers(actor *a, const char *name, character_timer_kind first, const float *numbers, int count,
                        uint32_t ticks);
void timers_explain_full(const actor *a, const char *name, text *why);

// The sum of the named drifts, in the world.
vec3s timers_drift(const character *c, const ruleset_shape *shape);

character_timer *timers_find(const actor *a, character_timer_kind kind, uint32_t key);
character_timer *timers_find_or_add(actor *a, character_timer_kind kind, uint32_t key);
void timers_remove(actor *a, character_timer *timer);
void timers_tick(actor *a);

// ---- scales.c

// Follows a change to the scales in force.
void scales_refresh(actor *a);
float scales_jump_speed(const actor *a);
const lope_movement_def *scales_apply(const actor *a, lope_movement_def *room);

// The gait's figures, scaled, but for its speeds: `character_gait.speed` has that. The result may be in `room`.
static inline const lope_movement_def *scales_movement(const actor *a, lope_movement_def *room) {
  return RARELY(a->rules->has_scales || a->c->timer_count) ? scales_apply(a, room) : &actor_gait(a)->movement;
}

// ---- gate.c and states.c

// Starts the state if the gate allows. `button` is the one that asks, or NAMES_NONE.
bool gate_request(actor *a, int state, int button, text *why);

// The same with values for vars. Its checks see them, and they are kept only if it starts.
bool gate_request_with(actor *a, int state, vars_batch *values, text *why);

// The same for a state that lasts while the button is held.
bool gate_hold(actor *a, int state, int button, text *why);

// The gate's answer, without acting.
bool gate_would_allow(actor *a, int state, text *why);

// Ends the state, then requests its `next`. False when it is not active. `cause` is the event's message.
bool gate_end(actor *a, int state, const char *cause);

// The same for one that has run its course, whose `next_when_done` is requested too.
bool gate_finish(actor *a, int state, const char *cause);

// Ends the state with no follow-up, as when a reload removes it.
void gate_drop(actor *a, int state, const char *cause);

// Derives the mover, hull and facing that the active states ask for.
void gate_apply_states(actor *a);

// Whether the record already has all that `gate_apply_states` would derive, but for a hull that waits for room.
bool gate_is_applied(const actor *a);

// Derives it for a record that was restored, with no rule and no event. A state whose motion would have to begin ends.
void gate_adopt_states(actor *a);

// The height that the active states, but for `except`, ask for.
float gate_wanted_height(const actor *a, int except);

// Requests the motor's initial state. One that needs the ground, say, is asked for on each tick until it starts.
void states_start_initial(actor *a);

// The select phase: ends states that no longer hold, tries the pressed buttons, and starts held and automatic states.
void states_select(actor *a, uint64_t pressed);

// After the move: counts the tick against active states and cooldowns.
void states_count(actor *a);

// Ends the states whose time, tag or stat says so.
void states_resolve(actor *a);

// Ends the held and automatic states that needed a motion which has just ended, so that no snapshot shows them without
// it.
void states_end_dependents(actor *a);

// ---- stats.c

void stats_set(actor *a, int index, double value);
void stats_spend(actor *a, int index, double amount);
void stats_clamp(actor *a, int index);
void stats_tick(actor *a);

// ---- gaits.c

// Chooses a gait, queues it, and switches when the current one has blended in.
void gaits_select(actor *a);

// After the move: counts the tick, and gives or takes the gait's tags.
void gaits_resolve(actor *a);

// Puts the gait that the tags choose in force, with no queue and no event.
void gaits_start(actor *a);

// Forces a gait, or with NAMES_NONE clears that.
void gaits_force(actor *a, int gait);
void gaits_explain(const actor *a, text *why);

// The speed that a full stick asks for in this direction: forward, strafe and back, blended.
float gaits_directional_speed(const lope_movement_def *movement, vec3s wish, float facing);

// ---- body.c

float body_standing_height(const actor *a);
float body_crouch_height(const actor *a);

// Takes the standing hull and its eye height at once, room or not.
void body_reset_hull(actor *a);

// Takes the hull that the states ask for: at once when it is smaller, and when there is room otherwise.
void body_fit_hull(actor *a);
bool body_hull_waits(const actor *a);

// Whether the hull should be smaller, or the eye bound elsewhere, as after an edit to the rules.
bool body_hull_is_stale(const actor *a);
bool body_has_room(const actor *a, float height);

void body_set_facing(actor *a, double yaw);
void body_teleport(actor *a, lope_vec3 position);

// What is drawn between this tick and the last: the body just as it is now, or coming from that facing and eye height.
void body_stop_blending(character *c);
void body_blend_from(character *c, float facing, float eye_height);

// Keeps how fast its own velocity has changed in this tick.
void body_note_acceleration(character *c, vec3s before, float dt);

// Of a body with this facing, which is at most a whole turn. Every snapshot needs one, so in place of a sine and a
// cosine it takes the continued fraction for the tangent of a quarter of the angle, which is finer than a facing is
// kept.
static inline lope_quat body_rotation(double yaw) {
  double x = yaw / 4, square = x * x;
  double rise = x * (135135 + square * (-17325 + square * (378 - square)));
  double run = 135135 + square * (-62370 + square * (3150 - 28 * square));
  double whole = run * run + rise * rise;
  return (lope_quat){.y = 2 * rise * run / whole, .w = (run * run - rise * rise) / whole};
}

// Brings the tags that describe the body up to date.
void body_sense(actor *a);

// The level direction of a yaw, and the direction of the view.
vec3s body_forward(float yaw);
vec3s body_look(float yaw, float pitch);
static inline vec3s body_aim(const character *c) { return body_look(c->input.yaw, c->input.pitch); }

static inline vec3s body_right_of(vec3s forward) { return vec_new(0 - forward.z, 0, forward.x); }

// The yaw of a direction that is not straight up or down.
float body_yaw_of(vec3s direction);

// Whether it stands on the ground, or counts as doing so under the state that moves it.
static inline bool body_has_footing(const character *c, const ruleset *rules) {
  return c->body.grounded | (RARELY(c->mover != NAMES_NONE) && rules->states[c->mover].grounded);
}

static inline float body_eye_height(const character *c) { return c->eye.height + c->eye.offset; }

// The velocity without what a platform has given an airborne body.
static inline vec3s body_own_velocity(const character *c) {
  return vec_new(c->body.velocity.x - c->carried.x, c->body.velocity.y, c->body.velocity.z - c->carried.z);
}

// ---- takeoff.c

// An upward velocity leaves the ground. In the air, a new level velocity replaces the one taken from a platform too.
void body_set_velocity(actor *a, vec3s velocity);

// Adds the velocity of the ground that the body has just left. Steering in the air then works on top of it.
void body_take_along(actor *a, vec3s velocity);

// Lets go of the ground, taking its velocity along.
void body_leave_ground(actor *a);

// Takes off at `speed`, or faster uphill. Releasing `button`, unless it is NAMES_NONE, cuts the rise.
void body_jump(actor *a, float speed, int button);

// ---- input.c

// Takes a command whose buttons are the pack's own bits.
void input_set(character *c, const lope_command *command);

// For a task: in this tick, holds those of the buttons in `mask` that are in `held`, whatever the command says.
void input_hold(character *c, uint64_t mask, uint64_t held);

// Whether taking it would change anything.
bool input_differs(const character *c, const lope_command *command);

// The yaw of the actor's wish, which is not zero.
float input_wish_yaw(const actor *a);

// The wish in a side view, which the stick's forward has no part in.
vec3s input_sideways(const character_input *input);

static inline bool input_wishes_as_stick(const actor *a) {
  return fabsf(a->wish.x - a->c->input.stick_x) + fabsf(a->wish.z - a->c->input.stick_z) <= 0;
}

static inline bool input_wishes(const actor *a) { return fabsf(a->wish.x) + fabsf(a->wish.z) > 0; }

// ---- choose.c

typedef struct choice {
  const char *row; // the innermost that matched
  lope_field outputs[RULESET_MAX_OUTPUTS];
  int output_count;
} choice;

// False when no row matches. `why` gets each failing row's first failing column.
bool choose_row(const actor *a, int chooser, const lope_field *inputs, int input_count, choice *result, text *why);

// The named value, or NULL.
const lope_value *choose_field(const lope_field *fields, int count, const char *name);

// The named output, or NULL unless it is a string.
const char *choose_output_name(const choice *chosen, const char *output);

#endif
