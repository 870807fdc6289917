// The tick of one character, and walking.
#ifndef LOPE_MOTOR_MOTOR_H
#define LOPE_MOTOR_MOTOR_H

#include "character/motion.h"

void motor_tick(actor *a);

// Brings a character that was spawned or teleported up to date with its surroundings, without moving it.
void motor_look_around(actor *a);

// Readies a record that has just been filled in and placed, as a spawn does.
void motor_wake(actor *a, double yaw);

// One step from intent to velocity. `speed` is what a full stick asks for. Returns the displacement.
vec3s motor_velocity_step(const lope_movement_def *movement, float speed, vec3s wish, bool grounded, float dt,
                          vec3s *velocity);

// That step for a character: by its gait, and in the air on top of the velocity that it took from a platform.
vec3s motor_walk_step(const actor *a, float dt, vec3s *velocity);

// In locomotion.c: that step with jumps, crouching and flight, for a host with no world. `wish` is the intent's, made
// level and at most 1 long.
vec3s motor_locomotion_step(const lope_locomotion_def *def, const lope_locomotion_intent *intent, vec3s wish,
                            double seconds, lope_locomotion *state);

// `from` moved toward `to` by at most `distance`.
vec3s motor_approach(vec3s from, vec3s to, float distance);

// Walking or falling: what the body does when no state moves it.
void motor_walk(actor *a, motion_request *request);

// The sum of the character's named drifts and those of its volumes, in its frame.
vec3s motor_drift(const actor *a);

// Sweeps and slides the body by `delta` now, apart from the tick's own move.
void motor_nudge(actor *a, vec3s delta);

// "walk", "fall", or the name of the motion in force.
const char *motor_motion_name(const character *c, const ruleset *rules);

// In animation.c: what the pack's chooser `animation` picks.
lope_animation motor_animation(const actor *a);

lope_blend_values motor_blend_values(const actor *a);

// From 0 to 1, through the move or the stride. Rules read this one.
double motor_phase(const character *c, const ruleset *rules);

// The host's, which runs by time wherever that one stands still. No result depends on it.
double motor_shown_phase(const character *c, const ruleset *rules, uint64_t tick);

// Sets it, unless a motion with a set length is running. Footsteps then leave it alone for this tick.
void motor_set_phase(actor *a, double phase);

// In limbs.c. `drawn` is where the body is shown, which is `lag` seconds behind the last tick.
lope_limb_targets motor_limb_targets(const actor *a, lope_limbs_def def, lope_vec3 drawn, double lag);

#endif
