// Routes over an edge: up, across and down, with rounded corners. Ledges and the tops of ladders use them.
#ifndef LOPE_MOTOR_ROUTE_H
#define LOPE_MOTOR_ROUTE_H

#include "character/motion.h"

// How far a route keeps the hull from the faces that it climbs and descends.
#define MOTOR_ROUTE_GAP_METRES 0.03f

#define MOTOR_CORNER_POINTS 5
#define MOTOR_PATH_POINTS (2 + 2 * MOTOR_CORNER_POINTS)

// Places of the feet. The body walks from `start` to `takeoff`, and crosses from there to `end`.
typedef struct motor_route {
  lope_vec3 start, takeoff, over_front, over_back, end;
} motor_route;

// The crossing as the feet follow it.
typedef struct motor_path {
  lope_vec3 points[MOTOR_PATH_POINTS];
  double lengths[MOTOR_PATH_POINTS]; // along the path to each point
} motor_path;

void motor_route_path(const motor_route *route, float radius, motor_path *path);

// Whether the hull can make the whole crossing.
bool motor_route_is_clear(const solver_context *context, const solver_hull *hull, const motor_route *route);

// The hull that the character has when no state lowers it.
solver_hull motor_standing_hull(const actor *a);

// Where the hull comes to rest when it is lowered by at most `drop`. False when it has no room or meets nothing.
bool motor_lower_hull(const solver_context *context, const solver_hull *hull, lope_vec3 from, float drop,
                      solver_hit *hit);

// Keeps the route in the character's record, in the frame of a collider, or with 0 of the world.
void motor_route_begin(actor *a, const motor_route *route, uint32_t collider, uint32_t approach_ticks,
                       uint32_t crossing_ticks);

// The route where its collider now is. False when that has gone.
bool motor_route_now(const actor *a, motor_route *route);

// Asks for the next tick's move. False when the collider has gone, or the body has been taken off the route.
bool motor_route_follow(actor *a, motion_request *request);

// After the move: false when something kept the body from where it should be.
bool motor_route_kept(const actor *a);

static inline bool motor_route_is_done(const character_route *route) {
  return route->tick >= route->approach_ticks + route->crossing_ticks;
}

// Turns the body toward a yaw, at the motor's rate.
void motor_turn_toward(actor *a, float yaw);

#endif
