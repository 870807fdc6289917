// Water: that of volumes, and of grids' cells.
#ifndef LOPE_COLLIDE_WATER_H
#define LOPE_COLLIDE_WATER_H

#include "collide/scene.h"

static inline bool collide_has_water(const collide_scene *scene) {
  return scene->water_count || scene->water_grid_count;
}

// The surface of the water that the hull's axis is in, all in a frame. Waters that are stacked count as one.
bool collide_water_surface(const collide_scene *scene, const lope_quat *frame, lope_vec3 feet, double height,
                           double *surface_y);

// The collider with which the top of that water moves, or 0.
uint32_t collide_water_carrier(const collide_scene *scene, const lope_quat *frame, lope_vec3 feet, double height);

// Where a segment first meets water. One that starts in water meets it at `from`.
bool collide_trace_water(const collide_scene *scene, lope_vec3 from, lope_vec3 to, lope_vec3 *at, bool *started_inside);

#endif
