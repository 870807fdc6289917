// A ladder as a climber finds it: the whole run of its sections, the way up past the rims of hatches, and the floors
// that it can be left for. The ladder motion and the navmesh's links both go by this.
#ifndef LOPE_MOTOR_LADDER_RUN_H
#define LOPE_MOTOR_LADDER_RUN_H

#include "collide/ladders.h"
#include "motor/route.h"

// Between the hull and the rungs.
#define MOTOR_HANG_GAP_METRES 0.05f

// How far ahead of the hull a ladder is taken hold of.
#define LADDER_GRAB_METRES 0.25f

// The widest gap between a climber's hull and the rim of a floor that is still stepped across.
#define MOTOR_LADDER_STEP_METRES 1.0f

// The sections that stand end to end with `section`, as one ladder from the lowest foot to the highest top. Its id,
// line, yaw and width are those of the section at height `y`, so with -HUGE_VAL every section of a run gives the same
// answer.
collide_ladder motor_ladder_run(const solver_context *context, const collide_ladder *section, double y);

// Where the feet hang, `up` above the ladder's foot.
lope_vec3 motor_ladder_hang(const collide_ladder *run, float radius, double up);

// Floors from `lowest` to `highest` above the ladder's foot are its deck: the rails may overshoot it or stop short.
// Floors under `first` are the ground that it stands on.
typedef struct motor_ladder_levels {
  double first, lowest, highest;
} motor_ladder_levels;

motor_ladder_levels motor_ladder_levels_of(const collide_ladder *run, const solver_hull *hull);

// Moves `feet` up or down by `rise`, giving way to the rim of a hatch by up to half the radius. False when it is
// barred.
bool motor_ladder_thread(const solver_context *context, const solver_hull *hull, lope_vec3 *feet, double rise);

// As the climber sees them. Ahead is beyond the rungs.
typedef enum motor_side { MOTOR_AHEAD, MOTOR_LEFT, MOTOR_BEHIND, MOTOR_RIGHT, MOTOR_SIDE_COUNT } motor_side;

vec3s motor_ladder_heading(const collide_ladder *run, motor_side side);

// The route from a climber's feet onto a floor that lies that way, between two heights.
bool motor_ladder_step_off(const solver_context *context, const solver_hull *hull, lope_vec3 feet, vec3s heading,
                           double low_y, double high_y, motor_route *route);

typedef struct motor_ladder_exit {
  lope_vec3 floor; // where the feet come to stand
  vec3s heading;   // from the ladder to there
  bool leads_back; // walking from there against `heading` takes hold again
  double lowest_y; // of the one-way floor that ends the climb down from there, or -HUGE_VAL
} motor_ladder_exit;

// Climbs the whole run of `section` from its foot, for as far as the hull fits, and visits each floor that it can step
// off onto: at the top and on the way, on every side, lowest first. `motor_ladder_wish` steers a climber to any of
// them.
typedef void motor_ladder_visitor(void *user, motor_ladder_exit exit);
void motor_ladder_each_exit(const solver_context *context, const solver_hull *hull, const collide_ladder *section,
                            motor_ladder_visitor *visit, void *user);

#endif
