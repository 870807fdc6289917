// Which way is up for a character. Its record, the solver, the motor and its rules are all in its own frame, where up
// is +Y. What goes to the host, an event, a var or another character is turned into the world's, and back.
#ifndef LOPE_CHARACTER_UP_H
#define LOPE_CHARACTER_UP_H

#include "character/actor.h"
#include "collide/volumes.h"

// NULL for the world's own.
static inline const lope_quat *up_frame(const character *c) {
  return RARELY(collide_is_turned(c->up.frame)) ? &c->up.frame : NULL;
}

// These serve for places and directions alike, since a frame turns about the world's origin.
static inline lope_vec3 up_to_world(const character *c, lope_vec3 v) { return collide_rotate(c->up.frame, v); }
static inline lope_vec3 up_from_world(const character *c, lope_vec3 v) { return collide_unrotate(c->up.frame, v); }

static inline void up_value_to_world(const character *c, lope_value *value) {
  if (value->type == LOPE_VECTOR) value->vector = up_to_world(c, value->vector);
}

// What was level before it was turned rises by a rounding error, which must not take a body off the ground.
static inline vec3s up_kept_level(const character *c, vec3s v) {
  return up_frame(c) && fabsf(v.y) < 1e-6f * vec_flat_length(v) ? vec_flat(v) : v;
}

// In the world: its feet, its velocity, its up now, and the up that it was given.
static inline lope_vec3 up_position(const character *c) { return up_to_world(c, c->body.position); }
static inline lope_vec3 up_velocity(const character *c) { return up_to_world(c, vec_widen(c->body.velocity)); }
static inline lope_vec3 up_direction(const character *c) { return up_to_world(c, (lope_vec3){0, 1, 0}); }
lope_vec3 up_own(const character *c);

// Whether its up is +Y. Its frame may still be turned about that, after a trip round a planet.
static inline bool up_is_upright(const character *c) { return c->up.frame.x == 0 && c->up.frame.z == 0; }

// Its hull's way from a place to where it is.
static inline collide_passage up_passage(const character *c, lope_vec3 from, bool during_tick) {
  return (collide_passage){from, c->body.position, c->radius, c->height, during_tick, up_frame(c)};
}

// A rotation in the frame as one in the world, with the frame as it was `blend` of the way through the last tick.
lope_quat up_rotation(const character *c, lope_quat own, double blend);

// Whether the frame turned in the last tick, and what says by how much.
static inline bool up_has_tilted(const character *c) { return c->up.tilt[0] | c->up.tilt[1]; }
void up_note_tilt(character *c, lope_vec3 axis, double angle);

// The shortest arc from +Y to a unit vector, as a level axis and an angle. A reversal is about Z.
double up_arc(lope_vec3 to, lope_vec3 *axis);
lope_quat up_turn_about(lope_vec3 axis, double angle);

// These take a unit vector in the world. The first gives the frame of a spawn at once, and the second what to turn to.
void up_reset(character *c, const ruleset *rules, lope_vec3 up);
void up_give(character *c, lope_vec3 up);

// Declared vectors are meant in the frame, so this follows giving the vars their defaults.
void up_turn_defaults(character *c, const ruleset_shape *shape);

// Changes the frame, and leaves the body's place and motion as they are in the world. Its facing goes with the frame.
// Returns the rotation that it gave to all in the record.
lope_quat up_reframe(character *c, lope_quat frame);

// Gives an upright character the world's own frame, facing as it did.
void up_untwist(actor *a);

// In a side-scroller that is on its way to +Y or -Y, mirrors the stick and the facing if the frame's right has come to
// be the screen's left, or back.
void up_follow_screen(character *c, const ruleset *rules, lope_vec3 wanted);

#endif
