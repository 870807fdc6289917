// A character together with all that acting on it needs: its rules, its surroundings, and a thread's scratch space.
#ifndef LOPE_CHARACTER_ACTOR_H
#define LOPE_CHARACTER_ACTOR_H

#include "base/hints.h"
#include "character/events.h"
#include "character/lookup.h"
#include "character/record.h"

// How deep rule functions may nest through `c:request` and `c:cancel`, and how many follow-ups one end may set off.
#define ACTOR_MAX_DEPTH 8
#define ACTOR_MAX_FOLLOW_UPS RULESET_MAX_STATES

// What every character of a world shares. No tick of a character writes to it.
typedef struct actor_stage {
  collide_scene *scene;
  struct nav *nav; // has a lock of its own
  lookup_source lookup;
  uint64_t tick; // the one that is running, or the last
  uint32_t tick_rate;
  float dt;
  bool predicting; // a client's world, where server-only checks pass
} actor_stage;

// A state to request, because another has ended.
typedef struct actor_follow_up {
  int16_t state, after;
} actor_follow_up;

// What one thread needs to step characters.
typedef struct actor_workspace {
  events *events;
  solver_scratch *scratch;
  unsigned char *undo; // room for ACTOR_MAX_DEPTH of the largest record
  actor_follow_up follow_ups[ACTOR_MAX_FOLLOW_UPS];
  uint64_t rule_calls;
} actor_workspace;

// Lives for one tick of one character, or for one call from the host.
typedef struct actor {
  character *c;
  const ruleset *rules;
  const ruleset_shape *shape;
  const actor_stage *stage;
  actor_workspace *workspace;
  void *script;  // this thread's Lua state for the rules
  bool *noticed; // that state's `ruleset.noticed`
  solver_context solver;
  collide_filter filter; // what `solver.filter` points to, if anything
  uint32_t id;
  vec3s wish; // where the stick points, level and at most 1 long; a task or a modifier may replace it
  float rise; // the stick's second axis, which in a side view means up; a task may replace it
  bool report_refusals;
  struct canvas *canvas; // for what rules draw; NULL while nobody looks
  int button;            // the one that asked for the state which is being entered, or NAMES_NONE

  vec3s inherited;    // velocity from a platform that has already carried the body in this tick
  vec3s turn_to_come; // what is left of a turn of its frame that has gone on in this tick, as an axis times an angle
  bool jumped;        // in this tick
  bool steered;       // a rule has asked for the walking step in this tick, and so builds on the carried velocity
  bool phased;        // a rule has set the phase in this tick
  bool quiet;         // errors are not reported: a check is being run out of turn, only to explain
  int entering;       // the state whose enter function is running, or NAMES_NONE
  bool abandoned;     // that function has cancelled its own state
  int depth;
  unsigned changes;                           // states entered and ended
  uint64_t changing[RULESET_MAX_STATES / 64]; // states in the middle of starting or ending
  int follow_up_count;
} actor;

// Fills in the event's tick and character, turns its vectors into the world, and queues it.
void actor_emit(const actor *a, lope_event event);

// An event with one number.
void actor_emit_number(const actor *a, lope_event event, const char *name, double number);

// Queues a script error, unless this function has had one since the pack was loaded.
void actor_report_error(const actor *a, ruleset_function function, const char *message);

static inline ruleset_result actor_call(actor *a, ruleset_function function, text *reason) {
  a->workspace->rule_calls++;
  return a->rules->call(a, function, reason);
}

static inline bool actor_matches(const actor *a, const ruleset_condition *when) {
  return ruleset_condition_holds(when, character_tags(a->c, a->shape), a->shape->tag_words);
}

static inline uint64_t actor_first_tags(const actor *a) { return *character_tags(a->c, a->shape); }

static inline bool actor_has_any(const actor *a, const uint64_t *tags) {
  return bits_any(character_tags(a->c, a->shape), tags, a->shape->tag_words);
}

static inline bool actor_has_tag(const actor *a, int tag) { return bits_has(character_tags(a->c, a->shape), tag); }
static inline bool actor_in_state(const actor *a, int state) {
  return bits_has(character_active(a->c, a->shape), state);
}
static inline const ruleset_gait *actor_gait(const actor *a) { return &a->rules->gaits[a->c->gait.current]; }

// False when the thing is gone. Rules that never name a way to see are shown only what a tick does not move.
static inline bool actor_look(const actor *a, lope_thing thing, lookup_view *view) {
  if (!a->rules->sees && (thing.kind == LOPE_HANDLE_CHARACTER || thing.kind == LOPE_HANDLE_OBJECT)) return false;
  return a->stage->lookup.look(a->stage->lookup.world, thing, view);
}

static inline solver_hull actor_hull(const actor *a) {
  const ruleset_motor *motor = &a->rules->motor;
  return (solver_hull){.radius = a->c->radius,
                       .height = a->c->height,
                       .step_height = motor->step_height,
                       .snap_distance = motor->snap_distance,
                       .min_ground_y = motor->min_ground_y,
                       .flat_foot = motor->foot == RULESET_FOOT_FLAT,
                       .axis = "\0xz"[motor->side_view * motor->plane]};
}

// The number of the surface that it stands on, or 0.
static inline uint32_t actor_ground_surface(const actor *a) {
  solver_hull hull = actor_hull(a);
  return solver_ground_surface(&a->solver, &hull, &a->c->body);
}

#endif
