// Finds what holds a body up, by lowering its foot sphere onto faces, edges and corners.
#ifndef LOPE_SOLVER_GROUND_H
#define LOPE_SOLVER_GROUND_H

#include "solver/planes.h"
#include "solver/work.h"

// How far past an edge the ground is looked at, to tell a step from the foot of a wall.
#define SOLVER_TREAD_METRES 0.02

typedef struct solver_footing {
  double feet_y, contact_y;
  lope_vec3 touch;  // the direction from the contact to the sphere's centre
  lope_vec3 normal; // of the ground itself
  uint32_t collider;
  bool firm;   // the contact is on a walkable face or its rim
  bool smooth; // it carries on the slope that the walker was on, as opposed to a step
} solver_footing;

static inline double solver_height_on_plane(const collide_face *face, double x, double z) {
  lope_vec3 corner = face->corners[0], n = face->normal;
  return corner.y + (n.x * (corner.x - x) + n.z * (corner.z - z)) / n.y;
}

// Whether a point is within the face as seen from above. The rim counts.
static inline bool solver_lies_over(const collide_face *face, double x, double z) {
  const lope_vec3 *c = face->corners;
  double ax = c[0].x - x, az = c[0].z - z, bx = c[1].x - x, bz = c[1].z - z, cx = c[2].x - x, cz = c[2].z - z;
  return collide_shares_agree(ax * bz - az * bx, bx * cz - bz * cx, cx * az - cz * ax);
}

// The highest face over a point, between two heights.
const solver_face *solver_highest_under(const solver_nearby *nearby, lope_vec3 top, double bottom, double *height);

// The next three look straight down at x and z, among faces that the caller has gathered.

// The highest ground that a walker can reach from a stance, of those on the inside of a walkable face. Where the hull
// is free at that height it is the answer.
bool solver_find_floor(solver_work *work, const solver_stance *from, double x, double z, solver_footing *footing);

// Goes on from there to edges, corners and steep faces. Returns whether one of them is higher.
bool solver_find_step(solver_work *work, const solver_stance *from, double x, double z, solver_footing *footing);

// Lowers a free hull onto the first thing under it, ground or not, if that is above the footing.
void solver_find_perch(solver_work *work, lope_vec3 feet, solver_footing *footing);

// The highest ground that puts the feet between `feet.y - below` and `feet.y + above`.
// A body that is rising passes edges by, and lands only on the inside of a face.
bool solver_find_landing(solver_work *work, lope_vec3 feet, double below, double above, bool rising,
                         solver_footing *footing);

static inline void solver_stand(solver_stance *stance, const solver_footing *footing) {
  stance->feet.y = footing->feet_y;
  stance->normal = footing->normal;
  stance->contact_y = footing->contact_y;
  stance->ground = footing->collider;
  stance->grounded = true;
  stance->creased = false;
}

// Whether the planes together allow no faster slide than a walkable slope does. `slide` is that slide.
bool solver_planes_support(const solver_work *work, const solver_planes *planes, lope_vec3 *slide);

// Grounds a stance whose hull is held by the shapes that touch it, although it may have no ground.
bool solver_find_crease(solver_work *work, solver_stance *stance);

// Grounds a free stance whose hull touches ground.
bool solver_find_ground(solver_work *work, solver_stance *stance, bool rising);

#endif
