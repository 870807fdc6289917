// A character: one record with no pointers, which holds everything about it that a tick can change or depend on.
#ifndef LOPE_CHARACTER_RECORD_H
#define LOPE_CHARACTER_RECORD_H

#include "character/motion_record.h"
#include "character/task_record.h"
#include "ruleset/ruleset.h"
#include "solver/solver.h"

#define CHARACTER_MAX_VOLUMES 16
#define CHARACTER_MAX_SCALE 1000.0
#define CHARACTER_ACCELERATION_STEPS 32.0f // in a metre a second, each second
#define CHARACTER_JUMP_STEPS 4.0f          // in a metre a second
#define CHARACTER_TILT_STEPS 10000.0       // in a radian

typedef struct character_input {
  float right, forward, yaw, pitch;
  float stick_x, stick_z, stick_yaw; // the stick, turned by the yaw into the world
  // Sets of the pack's buttons.
  uint64_t held;     // in the command
  uint64_t tapped;   // went down since the last tick
  uint64_t down;     // as the last tick saw them
  uint64_t buffered; // presses that are still being tried
} character_input;

typedef struct character_gait {
  int16_t current, queued;
  int16_t forced, forced_by_volume;
  uint32_t waited, cooldown; // ticks
  float speed;               // what a full stick asks for now, with direction and modifiers
  float speed_factor;        // the product of the scales of speed
  bool granting;             // its tags are given
} character_gait;

typedef struct character_eye {
  float height, target, rate; // follows the hull, at metres a second
  float offset, offset_rate;  // what is left of the steps that it smooths
} character_eye;

// The body, and every other place and direction in the record, is in this frame. Vars and drifts are the world's.
typedef struct character_up {
  lope_quat frame; // as collide/frame.h has it; all 0 for the world's
  vec3s own;       // the up that it was given, in the world; all 0 for +Y
  int16_t tilt[2]; // the last tick's turn about the frame's X and Z, for drawing, in CHARACTER_TILT_STEPS
} character_up;

// Work that a tick may skip, since it found nothing to do under the tags that the character still has.
enum {
  CHARACTER_CALM_STATES = 1,
  CHARACTER_CALM_GAIT = 2,
  CHARACTER_CALM_SENSORS = 4,
  CHARACTER_CALM_STATS = 8,
  CHARACTER_CALM_CHOICES = 16, // of senses, hull, facing and speed; see `character_stir`
};

typedef struct character {
  solver_body body;
  lope_vec3 previous_position; // before the last tick
  float turned, eye_rise;      // in the last tick, for drawing
  character_input input;
  character_gait gait;
  character_eye eye;
  vec3s carried; // in the air: the velocity of the ground that it left, with the lift of a slope or a stair
  vec3s impact;  // how fast, and which way, its last move came against what it hit
  float sinking; // how fast ground with a mass feels it coming down
  float facing;
  float radius, height; // the hull in force
  float wanted_height;  // what the active states ask for
  float immersion;
  float stride_phase; // 0 to 1 over two footsteps
  uint32_t coyote;    // ticks of footing left
  uint16_t senses;    // a bit for each `ruleset_sense`
  uint16_t timer_count;
  int16_t mover;        // the state that moves the body
  int16_t cut_button;   // whose release cuts this jump
  uint8_t state_facing; // the `ruleset_facing` that the active states ask for
  uint8_t volume_count;
  uint8_t calm; // clearing it changes no result, so it is neither saved nor hashed
  bool enabled, solid, has_hull;
  bool starting; // the gate has not let the initial state in yet
  bool mirrored; // upside down in a side-scroller, where the stick still follows the screen

  character_up up;

  // Seldom touched.
  float own_radius, own_height; // from the host; 0 for the pack's
  vec3s wall_normal;            // while Body.AtWall
  vec3s host_motion;            // root motion for the next tick
  uint32_t carrier;             // the collider that takes it along while it swims or climbs, or 0
  uint32_t motion_key;          // names the type of motion that `motion` belongs to
  uint64_t random;
  uint32_t volumes[CHARACTER_MAX_VOLUMES]; // in order of id; the rest are 0
  character_motion motion;
  character_task task;
  int16_t acceleration[3]; // in the last tick, for drawing, in CHARACTER_ACCELERATION_STEPS
  uint8_t jump_speed;      // of the last jump, for drawing, in CHARACTER_JUMP_STEPS; or 0
  bool passing;            // a state has let it pass through things, and it may still be inside one
} character;

typedef struct character_stat {
  double value;
  uint32_t delay; // ticks until it regenerates
  uint32_t phase; // ticks into the period
  bool draining;
  bool exhausted; // it ran out, and is not yet back at `recover_at`
} character_stat;

// A record has dozens of the next three, so they go without padding. Never point to a member of one.
#pragma pack(push, 2)
typedef struct character_state {
  uint32_t ticks; // moved under it so far while active; of cooldown left while cooling
  int16_t button; // that holds it, or NAMES_NONE
} character_state;

typedef struct character_sensor {
  uint32_t wait; // ticks
  bool on;
} character_sensor;

// Saves hold these numbers.
typedef enum character_timer_kind {
  CHARACTER_TIMER,
  CHARACTER_TIMED_TAG,
  CHARACTER_SCALE,                                         // the first of a kind for each `ruleset_scale`
  CHARACTER_DRIFT = CHARACTER_SCALE + RULESET_SCALE_COUNT, // and of one for each axis
  CHARACTER_TIMER_KINDS = CHARACTER_DRIFT + 3
} character_timer_kind;

typedef enum character_source { CHARACTER_FROM_HOST, CHARACTER_FROM_RULE } character_source;

typedef struct character_timer {
  uint32_t key;   // of the name; for a timed tag, the tag's index
  uint32_t ticks; // left; 0 for a scale or a drift with no end
  union {
    uint32_t period; // of a repeating timer
    float factor;    // of a scale; of a drift, the speed along its axis
  };
  uint8_t kind, source;
} character_timer;
#pragma pack(pop)

// The same as hashes and saves have it, with both members of the union.
typedef struct character_wide_timer {
  uint32_t key, ticks, period;
  float factor;
  uint8_t kind, source;
} character_wide_timer;

static inline character_wide_timer character_widen_timer(character_timer t) {
  bool is_number = t.kind >= CHARACTER_SCALE;
  return (character_wide_timer){t.key, t.ticks, is_number ? 0 : t.period, is_number ? t.factor : 0, t.kind, t.source};
}

// How often the host and the rules have added a tag; the top bit says that the last to do so was a rule.
typedef uint16_t character_tag_count;
#define CHARACTER_BY_RULE 0x8000u

// Sets the shape's offsets and record size.
void character_lay_out(ruleset_shape *shape);

// The arrays after the fixed part. Unused entries are all zero.
#define CHARACTER_SECTION(type, name, section)                                                                         \
  static inline type *name(const character *c, const ruleset_shape *shape) {                                           \
    return (type *)((uintptr_t)c + shape->at[section]);                                                                \
  }
CHARACTER_SECTION(uint64_t, character_tags, RULESET_AT_TAGS)               // with parents; derived from their sources
CHARACTER_SECTION(uint64_t, character_exact_tags, RULESET_AT_EXACT_TAGS)   // the same without parents
CHARACTER_SECTION(uint64_t, character_added_tags, RULESET_AT_ADDED_TAGS)   // those with a count or a timer
CHARACTER_SECTION(uint64_t, character_volume_tags, RULESET_AT_VOLUME_TAGS) // those of its volumes and its ground
CHARACTER_SECTION(uint64_t, character_active, RULESET_AT_ACTIVE)           // a set of states
CHARACTER_SECTION(uint64_t, character_cooling, RULESET_AT_COOLING)         // a set of states
CHARACTER_SECTION(character_state, character_states, RULESET_AT_STATES)
CHARACTER_SECTION(character_stat, character_stats, RULESET_AT_STATS)
CHARACTER_SECTION(character_sensor, character_sensors, RULESET_AT_SENSORS)
CHARACTER_SECTION(uint32_t, character_buffers, RULESET_AT_BUFFERS) // ticks left, for each button
CHARACTER_SECTION(double, character_vars, RULESET_AT_VARS)
CHARACTER_SECTION(character_timer, character_timers, RULESET_AT_TIMERS) // the first `timer_count`, oldest first
CHARACTER_SECTION(character_tag_count, character_tag_counts, RULESET_AT_TAG_COUNTS)

// Fills a zeroed record with a character at rest at the origin, in no state.
void character_init(character *c, const ruleset *rules);

// For a timer that comes from outside.
bool character_timer_is_sound(const character_timer *timer, const ruleset_shape *shape);

// Follows any change to the command or the record from outside a tick, and any to the body before the rules have run.
static inline void character_stir(character *c) { c->calm &= (uint8_t)~CHARACTER_CALM_CHOICES; }

static inline bool character_senses(const character *c, ruleset_sense sense) { return c->senses >> sense & 1; }

#endif
