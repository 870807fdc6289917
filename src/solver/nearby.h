// Gathers the triangles and characters around the hull.
#ifndef LOPE_SOLVER_NEARBY_H
#define LOPE_SOLVER_NEARBY_H

#include "collide/shapes/mesh.h"
#include "solver/intruders.h"

// Fills it with all that meets its `covered`. With a `rounding` other than 0, that may leave out what lies off a bottom
// which is round by that radius, as a hull's is.
void solver_gather(solver_work *work, solver_nearby *into, double rounding);

// Makes the scratch's `nearby` hold at least what meets the bounds. Pointers into it go stale.
static inline const solver_nearby *solver_cover(solver_work *work, collide_bounds bounds) {
  solver_nearby *nearby = &work->scratch->nearby;
  if (bounds_hold(nearby->covered, bounds)) return nearby;
  nearby->covered = bounds_grow(bounds, 4 * SOLVER_TOUCH_METRES);
  solver_gather(work, nearby, 0);
  return nearby;
}

// The same, but what was covered stays covered.
static inline void solver_cover_more(solver_work *work, collide_bounds bounds) {
  solver_nearby *nearby = &work->scratch->nearby;
  if (bounds_hold(nearby->covered, bounds)) return;
  nearby->covered = bounds_join(bounds, nearby->covered);
  solver_gather(work, nearby, 0);
}

// The same for a ray, leaving `nearby` as it is.
const solver_nearby *solver_cover_aside(solver_work *work, collide_bounds bounds);

// Fills the scratch's `slots` with those of the index's colliders that come near bounds in the world, in order.
void solver_list_colliders(solver_work *work, const collide_index *index, collide_bounds bounds);

static inline const collide_collider *solver_collider_at(const solver_work *work, uint32_t slot) {
  return (const collide_collider *)(const void *)work->scene->colliders.items + slot;
}

static inline bool solver_is_in_place(const lope_pose *pose) {
  return pose->position.x == 0 && pose->position.y == 0 && pose->position.z == 0 && !collide_is_turned(pose->rotation);
}

// A mesh whose faces can be used as they are, or NULL.
static inline const collide_mesh *solver_plain_mesh(const collide_collider *collider) {
  bool is_mesh = collider->shape->type->faces == collide_mesh_faces && !collider->loose;
  return is_mesh && !collider->one_way && !collide_is_scaled(collider) ? (const collide_mesh *)collider->shape : NULL;
}

// Where a collider is at some share of the tick, in the body's frame.
static inline lope_pose solver_pose_at(const solver_work *work, const collide_collider *collider, double time) {
  return collide_pose_in(work->frame, collider->moving
                                          ? collide_blend_pose(collider->motion->previous, collider->pose, time)
                                          : collider->pose);
}

static inline lope_pose solver_pose(const solver_work *work, const collide_collider *collider) {
  const solver_intruder *intruder = solver_intruder_of(work, collider);
  return intruder ? intruder->pose : solver_pose_at(work, collider, work->time);
}

#endif
