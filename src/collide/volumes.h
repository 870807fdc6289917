// Volumes and ladders: the parts of a scene that a body meets but does not collide with.
#ifndef LOPE_COLLIDE_VOLUMES_H
#define LOPE_COLLIDE_VOLUMES_H

#include "collide/scene.h"

typedef struct collide_volume {
  uint32_t id;
  lope_vec3 min, max;
  lope_vec3 center, size; // as they were given
  bool water;
  const char *const *tags;
  size_t tag_count;
  const char *gait; // or NULL
  uint32_t leaf;
} collide_volume;

typedef struct collide_ladder {
  uint32_t id;
  lope_vec3 position;
  double height, yaw, width;
  uint32_t leaf;
} collide_ladder;

// These check the def. `*id` is 0, or the id that the item must have.
lope_status collide_add_volume(collide_scene *scene, const lope_volume_def *def, uint32_t *id, lope_error *error);
lope_status collide_add_ladder(collide_scene *scene, const lope_ladder_def *def, uint32_t *id, lope_error *error);

// A stale id does nothing.
void collide_remove_volume(collide_scene *scene, uint32_t id);
void collide_remove_ladder(collide_scene *scene, uint32_t id);

// The two calls below store the lowest `capacity` ids, in order, and return how many they stored.

// The volumes that an upright capsule touches anywhere on its way between two places of its feet.
size_t collide_volumes_touched(const collide_scene *scene, lope_vec3 from, lope_vec3 to, double radius, double height,
                               uint32_t *ids, size_t capacity);

// The ladders whose face, from foot to deck, comes within `reach` of the point, and whose id is above `after`.
size_t collide_ladders_near(const collide_scene *scene, lope_vec3 point, double reach, uint32_t after, uint32_t *ids,
                            size_t capacity);

// All of the volumes that `collide_volumes_touched` would list, however many, in no fixed order.
typedef void collide_volume_visitor(void *user, const collide_volume *volume);
void collide_each_volume(const collide_scene *scene, lope_vec3 from, lope_vec3 to, double radius, double height,
                         collide_volume_visitor *visit, void *user);

// The surface of the water that the hull's axis is in. Volumes that are stacked count as one.
bool collide_water_surface(const collide_scene *scene, lope_vec3 feet, double height, double *surface_y);

// Where a segment first meets water. One that starts in water meets it at `from`.
bool collide_trace_water(const collide_scene *scene, lope_vec3 from, lope_vec3 to, lope_vec3 *at, bool *started_inside);

// The def that would make the same again. False for a stale id.
bool collide_volume_def(const collide_scene *scene, uint32_t id, lope_volume_def *def);
bool collide_ladder_def(const collide_scene *scene, uint32_t id, lope_ladder_def *def);

#endif
