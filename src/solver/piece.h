// One piece of a move, short enough that nothing can be passed through, on foot or through the air.
#ifndef LOPE_SOLVER_PIECE_H
#define LOPE_SOLVER_PIECE_H

#include "solver/contact.h"
#include "solver/ground.h"

// The longest piece, as a share of the radius.
#define SOLVER_PIECE_SHARE 0.5

// Where a piece ends. The hull is free there.
typedef struct solver_piece {
  solver_stance stance;
  solver_planes planes; // those that it rests against; level ones for a walker
  lope_vec3 head;       // the normal of another character that it came down on, or zero
  bool stepped;         // its ground did not carry on the slope that it started on
} solver_piece;

// How far from its start a piece of this length may end.
static inline double solver_piece_limit(double length) { return 1.02 * length + 4 * SOLVER_TOLERANCE_METRES; }

static inline bool solver_makes_headway(lope_vec3 moved, lope_vec3 travel, double length) {
  return point_dot(moved, travel) > 1e-9 * length * length;
}

// The depth from which a faller meets something. A fall that ends exactly on the floor lands now, not a tick later.
static inline double solver_least_for_fall(lope_vec3 travel) {
  return travel.y > 0 ? SOLVER_TOLERANCE_METRES : -SOLVER_TOLERANCE_METRES;
}

#define SOLVER_WALK_MARGIN_METRES (1.5 * SOLVER_TREAD_METRES)

// Sets the heights between which a piece of a walk may put the feet, and stretches bounds around the hull to all that
// it may stand on. Returns how far a slope may take it up or down.
static inline double solver_ready_walk(solver_work *work, const solver_stance *from, double limit,
                                       collide_bounds *bounds) {
  double climb = limit * work->max_gradient + SOLVER_TOUCH_METRES;
  double highest = from->contact_y + work->step_height, lowest = from->contact_y - work->snap_distance;
  work->highest_feet = bounds_greater(highest, from->feet.y + climb);
  work->lowest_feet = bounds_lesser(lowest - work->radius, from->feet.y - climb);
  bounds->min.y = bounds_lesser(from->feet.y - climb, lowest) - SOLVER_WALK_MARGIN_METRES;
  bounds->max.y = bounds_greater(bounds->max.y + climb, highest + SOLVER_WALK_MARGIN_METRES);
  return climb;
}

// Each of these fails when it finds no free place within `limit` metres of where the piece starts.

// Moves level, takes its height from the ground, and is pushed level out of whatever it then overlaps.
bool solver_walk_piece(solver_work *work, const solver_stance *from, lope_vec3 travel, double limit,
                       solver_piece *piece);

// Moves along the bottom of a crease, whose sides are walls.
bool solver_crease_piece(solver_work *work, const solver_stance *from, lope_vec3 travel, solver_piece *piece);

// Moves freely, and is pushed the shortest way out of whatever it then overlaps. It ends with no ground.
bool solver_slide_piece(solver_work *work, lope_vec3 from, lope_vec3 travel, double limit, solver_piece *piece);

// The same, but it lands where it can.
bool solver_fall_piece(solver_work *work, lope_vec3 from, lope_vec3 travel, double limit, solver_piece *piece);

#endif
