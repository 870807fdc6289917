// Frees a body that overlaps the scene.
#ifndef LOPE_SOLVER_ESCAPE_H
#define LOPE_SOLVER_ESCAPE_H

#include "solver/work.h"

// Whether the hull overlaps nothing and is inside no solid collider.
bool solver_has_room(solver_work *work, lope_vec3 feet);

// Pushes the hull out of shallow overlaps, keeping its axis on the side of each surface where it is.
bool solver_ease_out(solver_work *work, lope_vec3 *feet);

// Searches for the nearest free place that the hull's centre can reach without passing through anything.
bool solver_escape(solver_work *work, lope_vec3 *feet);

// Makes the work's hull as large as has room here, so that a pinned body can still crawl out. False when none has.
bool solver_shrink_to_fit(solver_work *work, lope_vec3 feet);

// A level direction that differs from one character to the next, for when the geometry suggests none.
lope_vec3 solver_own_direction(const solver_work *work);

#endif
