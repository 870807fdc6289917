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
