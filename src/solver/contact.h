// Where the upright hull meets a triangle or another character, in closed form.
#ifndef LOPE_SOLVER_CONTACT_H
#define LOPE_SOLVER_CONTACT_H

#include "solver/work.h"

typedef struct solver_overlap {
  lope_vec3 normal;        // from the shape toward the hull
  double depth;            // negative for a gap
  const solver_face *face; // one of these two is set
  const solver_pillar *pillar;
  bool flat;    // against the inside of a face, so the plane is the same wherever the hull slides
  bool pierced; // the axis itself meets the shape, so there is no telling which side the hull belongs on
  bool sole;    // it is a flat foot that meets the face, and not the capsule
} solver_overlap;

lope_vec3 solver_from_leaning_pillar(const solver_work *work, lope_vec3 feet, const solver_pillar *pillar);

// The shortest line from a pillar's axis to the hull's.
static inline lope_vec3 solver_from_pillar(const solver_work *work, lope_vec3 feet, const solver_pillar *pillar) {
  if (pillar->lean_x != 0 || pillar->lean_z != 0) return solver_from_leaning_pillar(work, feet, pillar);
  double low = feet.y + work->radius, high = low + work->axis_length;
  double y = low > pillar->high ? low - pillar->high : high < pillar->low ? high - pillar->low : 0;
  return (lope_vec3){feet.x - pillar->x, y, feet.z - pillar->z};
}

// Shapes are numbered through the faces and on through the pillars.
static inline size_t solver_shape_count(const solver_nearby *nearby) {
  return nearby->face_count + nearby->pillar_count;
}

// Whether a shape reaches deeper into the hull than `least`, which may be negative.
bool solver_overlap_of(const solver_work *work, lope_vec3 feet, size_t shape, double least, solver_overlap *overlap);

// Measures the same shape from another place, however far.
void solver_remeasure(const solver_work *work, lope_vec3 feet, solver_overlap *overlap);

// The shape that reaches deepest into the hull, if any is deeper than `least`. Gathers what it needs.
bool solver_deepest(solver_work *work, lope_vec3 feet, double least, solver_overlap *overlap);

static inline bool solver_is_free(solver_work *work, lope_vec3 feet) {
  solver_overlap overlap;
  return !solver_deepest(work, feet, SOLVER_TOLERANCE_METRES, &overlap);
}

// Whether nothing that has been gathered reaches deeper than `least`. What lies under the plane that the foot rests on,
// whose normal is `floor`, need not be measured.
bool solver_is_clear(solver_work *work, lope_vec3 feet, double least, lope_vec3 floor);

// Whether a segment meets any of the faces.
bool solver_crosses(const solver_nearby *nearby, lope_vec3 from, lope_vec3 delta);

solver_contact solver_contact_of(const solver_work *work, lope_vec3 feet, const solver_overlap *overlap);

// Whether the point is inside this solid collider, or any, whose faces alone would not tell.
bool solver_holds(const solver_work *work, const collide_collider *collider, lope_vec3 point);
bool solver_inside_solid(solver_work *work, lope_vec3 point);

#endif
