// How one character stands to a ladder, for the ladder motion.
#ifndef LOPE_MOTOR_LADDER_VIEW_H
#define LOPE_MOTOR_LADDER_VIEW_H

#include "motor/ladder_run.h"
#include "motor/motions.h"

#define LADDER_WAIST_SHARE 0.55f // of the hull's height: a floor up to here can be stepped off onto

// The stick must point at least this squarely at the ladder, or away from it.
#define LADDER_MIN_SQUARE_COSINE 0.5f

// What went before decides what a stick means that could mean two things.
typedef enum ladder_trend {
  TREND_NONE,
  TREND_ROSE,    // the last move was upward, so away from the rungs is off onto a floor there, and not down
  TREND_BOARDED, // it came on at the top along `heading`, which means down for as long as it is held
} ladder_trend;

// A ladder, and where the feet are against it.
typedef struct ladder_view {
  collide_ladder run;
  motor_ladder_levels levels;
  vec3s inward;        // the way a climber faces
  float behind, aside; // of the middle of its face
  double up;           // from its foot
} ladder_view;

// False when the scene has no such ladder.
bool ladder_view_of(const actor *a, uint32_t id, ladder_view *view);

// The ladder that the body is walking into, or onto. `route` is filled for an entry from a floor.
bool ladder_find_hold(const actor *a, const motor_ladder_settings *settings, ladder_view *view, bool *from_top,
                      motor_route *route);

// The route onto the floor that the stick points at, or, for a climber who is `rising`, onto the ladder's deck.
bool ladder_find_exit(const actor *a, const ladder_view *view, bool rising, motor_route *route);

static inline lope_vec3 ladder_place(const ladder_view *view, float behind, double up) {
  lope_vec3 place = point_offset(view->run.position, glms_vec3_scale(view->inward, behind));
  place.y += up;
  return place;
}

static inline float ladder_hang_distance(const character *c) { return c->radius + MOTOR_HANG_GAP_METRES; }

// The range of the feet while the hands hold rungs.
static inline double ladder_highest_hold(const actor *a, const ladder_view *view) {
  return view->run.height - (double)a->c->radius;
}

static inline double ladder_lowest_hold(const actor *a) { return -0.8 * (double)a->c->height; }

static inline bool ladder_stick_points(const actor *a, vec3s heading) {
  float push = glms_vec3_norm(a->wish);
  return push > 0 && glms_vec3_dot(a->wish, heading) >= LADDER_MIN_SQUARE_COSINE * push;
}

static inline motor_side ladder_side_toward(const ladder_view *view, vec3s way) {
  return glms_vec3_dot(way, motor_ladder_heading(&view->run, MOTOR_LEFT)) > 0 ? MOTOR_LEFT : MOTOR_RIGHT;
}

#endif
