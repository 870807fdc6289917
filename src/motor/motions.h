// The built-in motions that a state may name, and the settings of each. motor/traversal.h has one more.
#ifndef LOPE_MOTOR_MOTIONS_H
#define LOPE_MOTOR_MOTIONS_H

#include "character/motion.h"
#include "collide/ladders.h"

// ---- fly.c

// Follows the look pitch at the gait's speed, through any landing. It has no settings.
extern const motion_type motor_fly_motion;

// Where the stick points once the view's pitch has tilted its forward part. As long as the wish.
vec3s motor_tilt(vec3s wish, float yaw, float pitch);

// That for a character. In a side view the stick's forward is up instead.
vec3s motor_pitched_wish(const actor *a);

// The velocity after one step of flight along such a wish.
vec3s motor_fly_step(const lope_movement_def *movement, float speed, vec3s wish, float dt, vec3s velocity);

// ---- swim.c

// The depths are those of the feet, as shares of the standing hull's height.
typedef struct motor_swim_settings {
  float start_depth, end_depth, float_depth;
  float rise_speed; // of an idle swimmer
  float drag;       // the share of any speed above the gait's that a second takes away
  float stroke;     // metres
} motor_swim_settings;

extern const motion_type motor_swim_motion;

// ---- root_motion.c

typedef enum motor_ease { MOTOR_EASE_LINEAR, MOTOR_EASE_IN, MOTOR_EASE_OUT, MOTOR_EASE_IN_OUT } motor_ease;

// From a share of the time to a share of the way. Exact at 0 and 1.
static inline double motor_eased(motor_ease ease, double t) {
  switch (ease) {
  case MOTOR_EASE_IN: return t * t;
  case MOTOR_EASE_OUT: return t * (2 - t);
  case MOTOR_EASE_IN_OUT: return t * t * (3 - 2 * t);
  default: return t;
  }
}

typedef struct motor_root_settings {
  const vec3s *curve; // where the feet are at even steps of time, with forward along -Z; NULL for the host's deltas
  int curve_count;    // at least 2
  uint32_t ticks;     // 0 when the host's deltas last as long as the state
  motor_ease ease;
  bool follows_stick; // otherwise, and with no stick, forward is the facing
  bool turns;         // to face the way it goes
  bool gravity;

  // These are at even steps of time too.
  const float *yaws;   // how far a clip has turned the body; NULL when it never does
  const float *shares; // of a warped curve's length that lie behind
  int yaw_count, share_count;

  int warp_to; // the var that holds a place or a thing to end at, or NAMES_NONE
  float stop_short, max_distance;
} motor_root_settings;

extern const motion_type motor_root_motion;

// Adds to the next tick's turn, if the host's animation is moving the body.
void motor_add_root_turn(actor *a, double yaw);

// A root motion that is under way turns with the deck that it is on.
void motor_turn_root_with_ground(actor *a, float yaw);

// A smaller rise is a rounding error, and must not take the body off the ground.
#define MOTOR_LEVEL_METRES 1e-4f

vec3s motor_root_turned(vec3s local, float yaw);

// Where the curve has the feet after a tick, turned to the motion's heading; and one of its other lists at that tick.
vec3s motor_root_place(const character *c, const motor_root_settings *settings, uint32_t tick);
double motor_root_sample(const character *c, const motor_root_settings *settings, const float *list, int count,
                         uint32_t tick);

// ---- warp.c

void motor_warp_begin(character *c, const motor_root_settings *settings);
void motor_warp_turn(character *c, float yaw);

// Aims the motion's heading at its target, and gives this tick's move.
vec3s motor_warp_step(actor *a, const motor_root_settings *settings);

// ---- ladder.c

// Each set of tags is NULL when empty.
typedef struct motor_ladder_settings {
  float speed, fast_speed, slide_speed;
  const uint64_t *fast_with, *slide_with;
  const uint64_t *no_mount_with; // these keep a body on the floor from taking hold
  float rung;                    // metres from one change of hands to the next
  float push_off_speed;          // away from the ladder, when the state is ended in mid-climb
  uint32_t transition_ticks;     // onto and off the deck
} motor_ladder_settings;

extern const motion_type motor_ladder_motion;

// "climb", "hold", "slide", "enter_top" or "exit_top", while that motion moves the body.
const char *motor_ladder_stage(const character *c);

// Whether a ladder is near enough that the body might take hold: the tag Body.AtLadder.
bool motor_ladder_is_near(const actor *a);

// The ladder that a climber is on, as one run. False when it has gone.
bool motor_ladder_in_hand(const actor *a, collide_ladder *run);

// The stick that takes a climber to a floor: the ground at the ladder's foot, or one of `motor_ladder_each_exit`.
vec3s motor_ladder_wish(const actor *a, lope_vec3 floor);

#endif
