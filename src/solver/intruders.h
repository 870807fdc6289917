// A collider with a mass does not shove a body aside, so it may come to overlap it. For the rest of that tick the
// solver takes it to be where it only touches the hull, and every other part of the solver still works on a free body.
#ifndef LOPE_SOLVER_INTRUDERS_H
#define LOPE_SOLVER_INTRUDERS_H

#include "solver/work.h"

// Fills the work's intruders, for a body that has been carried from `from` to where it is.
void solver_find_intruders(solver_work *work, lope_vec3 from, const solver_body *body);

static inline solver_intruder *solver_intruder_of(const solver_work *work, const collide_collider *collider) {
  for (int i = 0; collider->loose && work->intruders && i < work->intruders->count; i++)
    if (work->intruders->list[i].contact.collider == collider->id) return &work->intruders->list[i];
  return NULL;
}

// Whether the solver takes it not to be there at all.
static inline bool solver_overlooks(const solver_work *work, const collide_collider *collider) {
  if (!collider->loose || !work->intruders) return false;
  const solver_intruder *intruder = solver_intruder_of(work, collider);
  if (intruder) return intruder->overlooked;
  bool is_ground = collide_rigid_body(work->scene, collider->id) == work->intruders->ridden;
  // A one-way top has to lift the body, since it would let go of one that it overlapped.
  return !is_ground && ((work->riding && !collider->one_way) || work->intruders->overflowed);
}

#endif
