// Splines: lines through points, which rules follow. Nothing collides with them.
#ifndef LOPE_COLLIDE_SPLINES_H
#define LOPE_COLLIDE_SPLINES_H

#include "collide/curve.h"
#include "collide/scene.h"

typedef struct collide_spline {
  uint32_t id, leaf, parent;
  bool smooth;
  lope_pose pose;      // of its frame in the world
  collide_curve curve; // in that frame
  lope_tags tags;
  lope_vec3 *points; // as they were given
  size_t point_count;
  uint64_t identity; // a digest of its shape
} collide_spline;

// Checks the def. `*id` is 0, or the id that the spline must have.
lope_status collide_add_spline(collide_scene *scene, const lope_spline_def *def, uint32_t *id, lope_error *error);

extern const collide_kind_of_thing collide_spline_kind;

// The def that would make the same again. The id must be one that the scene has.
lope_spline_def collide_spline_def(const collide_scene *scene, uint32_t id);

// These two are in the world's frame.
static inline lope_spline_place collide_spline_at(const collide_spline *spline, double distance) {
  lope_spline_place at = collide_curve_at(&spline->curve, distance);
  at.position = collide_to_world(spline->pose, at.position);
  at.direction = collide_rotate(spline->pose.rotation, at.direction);
  return at;
}

static inline double collide_spline_along(const collide_spline *spline, lope_vec3 place) {
  return collide_curve_along(&spline->curve, collide_to_local(spline->pose, place));
}

#endif
