// A compiled pack: plain data that never changes after loading. Each array is in the order of its kind's names, and
// an index is NAMES_NONE where it refers to nothing. A set of bits is NULL where it is empty.
#ifndef LOPE_RULESET_RULESET_H
#define LOPE_RULESET_RULESET_H

#include "base/bits.h"
#include "base/names.h"
#include "base/vec.h"
#include "ruleset/chooser.h"
#include "ruleset/shape.h"

struct actor;
struct motion_type;

// One of the pack's Lua functions, numbered from 1 alike in every load of the same sources. 0 is none.
typedef int ruleset_function;

typedef enum ruleset_result { RULESET_FALSE, RULESET_TRUE, RULESET_ERROR } ruleset_result;

// The tags that the core keeps current; every rule set has them.
typedef enum ruleset_sense {
  RULESET_GROUNDED,   // Body.Grounded
  RULESET_AIRBORNE,   // Body.Airborne
  RULESET_FALLING,    // Body.Falling: airborne and not rising
  RULESET_FOOTING,    // Body.Footing: grounded, or within coyote time of it
  RULESET_MOVING,     // Body.Moving
  RULESET_IN_WATER,   // Body.InWater
  RULESET_CROUCHED,   // Body.Crouched: the hull is lowered
  RULESET_BLOCKED,    // Body.AtWall: the last move met a wall
  RULESET_AT_LADDER,  // Body.AtLadder: a ladder is within reach
  RULESET_INPUT_MOVE, // Input.Move
  RULESET_SENSE_COUNT
} ruleset_sense;

// Their names, in that order.
extern const char *const ruleset_sense_names[RULESET_SENSE_COUNT];

typedef enum ruleset_facing {
  RULESET_FACING_UNSET,
  RULESET_FACING_VIEW,
  RULESET_FACING_MOVEMENT,
  RULESET_FACING_STATE
} ruleset_facing;

typedef enum ruleset_plane { RULESET_PLANE_NONE, RULESET_PLANE_XY, RULESET_PLANE_ZY } ruleset_plane;
typedef enum ruleset_foot { RULESET_FOOT_ROUND, RULESET_FOOT_FLAT } ruleset_foot;

// The figures of a gait that can be scaled.
typedef enum ruleset_scale {
  RULESET_SPEED,
  RULESET_ACCELERATION,
  RULESET_BRAKING,
  RULESET_FRICTION,
  RULESET_AIR_ACCELERATION,
  RULESET_JUMP_SPEED,
  RULESET_GRAVITY,
  RULESET_SCALE_COUNT
} ruleset_scale;

// Their names, in that order.
extern const char *const ruleset_scale_names[RULESET_SCALE_COUNT];

typedef struct ruleset_motor {
  float radius, height, crouch_height, step_height, snap_distance;
  float min_ground_y; // the cosine of the slope limit
  float eye_height, eye_transition;
  float turn_rate;    // radians a second
  float up_turn_rate; // the same
  float moving_speed; // Body.Moving holds above it
  float stride;       // metres from one footstep to the next; 0 for none
  float mass, push_force;
  ruleset_facing facing;
  ruleset_plane plane;
  ruleset_foot foot;
  bool side_view;         // the stick's forward means up; there is then a plane
  uint32_t gait_cooldown; // ticks
  int initial_state;
  int spare_timers;
  const uint64_t *rotation_ban, *speed_ban;
  uint64_t passes_through; // a set of the rule set's `passable` names, as a state's is
} ruleset_motor;

typedef struct ruleset_navigation {
  double acceptance_radius;
  float max_drop, link_cost, wait_distance, resume_distance;
  int retries;
  uint32_t resolve_every, stuck_time, link_wait, wait_delay, escort_patience; // ticks
  uint64_t moves;                                                             // a set of buttons
} ruleset_navigation;

typedef struct ruleset_tag {
  const uint64_t *implies; // itself and its parents
} ruleset_tag;

// A Lua function, or with none, the test that `stat` is not exhausted.
typedef struct ruleset_check {
  const char *name;
  ruleset_function function;
  int stat;
  bool server_only; // a predicting client takes it as passed
} ruleset_check;

typedef struct ruleset_amount {
  int stat;
  double amount;
} ruleset_amount;

typedef struct ruleset_amounts {
  const ruleset_amount *list;
  int count;
} ruleset_amounts;

typedef struct ruleset_motion {
  const struct motion_type *type; // NULL when the state does not move the body
  const void *settings;           // of a built-in motion
  ruleset_function function;      // of a scripted one
} ruleset_motion;

typedef struct ruleset_notify {
  uint32_t at; // ticks from the state's start
  const char *name;
} ruleset_notify;

typedef struct ruleset_state {
  ruleset_condition when;
  const ruleset_check *checks; // in order of name
  int check_count;
  const uint64_t *gives; // tags: its own name, and what it grants
  const uint64_t *suspended_by, *ends_on;
  const uint64_t *cancels, *cancels_after; // sets of states
  ruleset_amounts cost;                    // on entering
  ruleset_amounts drain;                   // a second, or a period of the stat
  ruleset_amounts spread_cost;             // in all, over the duration or the motion's length
  int ends_when_empty;                     // a stat
  int next, next_when_done;                // states
  uint32_t duration, cooldown;             // ticks; the cooldown starts when the state ends
  double priority;
  const float *scales; // a factor for each `ruleset_scale`, or NULL
  bool automatic, restarts;
  bool grounded; // the body counts as on the ground while this moves it
  bool launch;   // entering jumps, at the gait's jump speed
  bool crouch;   // lowers the hull to the motor's crouch height
  float height;  // or to this, when above 0
  ruleset_facing facing;
  uint64_t passes_through;
  ruleset_function enter, exit;
  ruleset_motion motion;
  const ruleset_notify *notifies;
  int notify_count;
  int hands;      // the var that holds their place
  vec3s hands_at; // or else that place in the body's frame, unless it is 0
} ruleset_state;

// The motor's gravity and jump fields are filled in wherever the gait has none of its own.
typedef struct ruleset_gait {
  ruleset_condition when;
  const uint64_t *grants;
  lope_movement_def movement;
  float jump_speed;
  float jump_cut_speed;                        // below 0: no cut
  uint32_t coyote_time, jump_buffer, max_wait; // ticks
  bool switch_now;
  double priority;
} ruleset_gait;

typedef struct ruleset_stat {
  double max, regen, recover_at;
  uint32_t regen_delay, period; // ticks; with a period, regeneration and drain are amounts for each
} ruleset_stat;

typedef struct ruleset_button {
  int tag;
  const int *hold, *press; // states, in the author's order
  int hold_count, press_count;
  bool buffered; // a press that starts nothing is tried again for the gait's jump buffer
} ruleset_button;

typedef struct ruleset_sensor {
  ruleset_condition when;
  const uint64_t *grants; // while `sense` last returned true
  uint32_t every;         // ticks; 0 is every tick
  ruleset_function sense;
  bool after_move; // as well as before it
} ruleset_sensor;

typedef struct ruleset_modifier {
  ruleset_condition when;
  ruleset_function before_select, after_move;
} ruleset_modifier;

typedef struct ruleset_timer {
  ruleset_function fire;
  bool repeats;
} ruleset_timer;

typedef struct ruleset {
  ruleset_shape shape;
  uint32_t tick_rate;
  ruleset_motor motor;
  ruleset_navigation navigation;
  const ruleset_tag *tags;
  const ruleset_state *states;
  const ruleset_gait *gaits; // at least one
  const ruleset_stat *stats;
  const ruleset_button *buttons;
  const ruleset_sensor *sensors;
  const ruleset_modifier *modifiers;
  const ruleset_timer *timers;
  const ruleset_chooser *choosers;
  names passable;             // the tags that its motor or any state passes through
  const uint64_t *surfaces;   // tags that a character takes from its ground
  const double *var_defaults; // `shape.var_words` of them

  // Calls the function with `c` and the tick's length, in the actor's own Lua state. It reports an error itself,
  // through `actor_report_error`. When `reason` is not NULL, a string that follows a false result is added to it.
  ruleset_result (*call)(struct actor *actor, ruleset_function function, text *reason);
  int function_count;
  bool sees; // those functions may look at other characters, so each tick must note how they began it

  // Derived by `ruleset_finish`.
  int sense_tags[RULESET_SENSE_COUNT];
  const uint64_t *automatic_states, *suspendable_states, *draining_states;
  bool has_scales, has_notifies; // some state does
  const int *gait_order;         // highest priority first, then by name
  const uint32_t *timer_keys;
  uint32_t passable_key;

  // The exception, on which no result depends: for each function, whether it has had an error in this Lua state, and
  // whether one from any thread has reached the host.
  bool *noticed, *reported;

  struct nav_moves *moves; // what walkers can do with `navigation.moves`, or NULL; the world fills it in
} ruleset;

// Derives the rest of a rule set whose declarations are filled in. `tags` is derived too: the tag names must already
// include every parent, `ruleset_sense_names`, the states' names and "Button.NAME". `shape.timer_capacity` and each
// var's type must be set; the rest of the shape is derived. False when memory runs out.
bool ruleset_finish(ruleset *rules, memory_arena *arena);

static inline int ruleset_count(const ruleset *rules, ruleset_kind kind) { return rules->shape.names[kind].count; }

static inline const char *ruleset_name(const ruleset *rules, ruleset_kind kind, int index) {
  return index == NAMES_NONE ? NULL : rules->shape.names[kind].list[index];
}

static inline int ruleset_find(const ruleset *rules, ruleset_kind kind, const char *name) {
  return names_find(rules->shape.names[kind], name);
}

#endif
