// Volumes: boxes and spheres that act on a body which touches them.
#ifndef LOPE_COLLIDE_VOLUMES_H
#define LOPE_COLLIDE_VOLUMES_H

#include "collide/scene.h"

typedef struct collide_volume {
  uint32_t id, leaf, parent;
  bool water;
  bool upright; // a box along the world's axes that stands still, so that its bounds are all there is to it
  bool moving;
  lope_pose own;            // in its parent's frame, or the world's
  lope_vec3 size;           // of a box
  double radius;            // of a sphere; 0 for a box
  lope_pose previous, pose; // in the world
  collide_bounds bounds;
  lope_vec3 drift;   // in its own frame
  lope_volume_up up; // as it was given
  lope_tags tags;
  const char *gait; // or NULL
} collide_volume;

// Checks the def. `*id` is 0, or the id that the volume must have.
lope_status collide_add_volume(collide_scene *scene, const lope_volume_def *def, uint32_t *id, lope_error *error);

// The def that would make the same again. The id must be one that the scene has.
lope_volume_def collide_volume_def(const collide_scene *scene, uint32_t id);

// A digest of its shape and its own pose.
uint64_t collide_volume_identity(const collide_volume *volume);

// The place in it that is nearest to another.
lope_vec3 collide_volume_closest(const collide_volume *volume, lope_vec3 place);

static inline bool collide_volume_drifts(const collide_volume *volume) {
  return !point_equal(volume->drift, (lope_vec3){0, 0, 0});
}

// Its poses and bounds as a frame sees them. The result may be in `room`.
const collide_volume *collide_volume_in(const lope_quat *frame, const collide_volume *volume, collide_volume *room);

// In cubic metres.
double collide_volume_capacity(const collide_volume *volume);

// An upright capsule's way between two places of its feet, in a frame.
typedef struct collide_passage {
  lope_vec3 from, to;
  double radius, height;
  bool during_tick; // it starts where the volumes were before the tick, and not where they are now
  const lope_quat *frame;
  const uint32_t *held_by; // the volumes that it was in, which count only if it is still in them where the way ends
  size_t held_count;
} collide_passage;

// Visits the volumes that the capsule touches anywhere on its way, in no fixed order.
typedef void collide_volume_visitor(void *user, const collide_volume *volume);
void collide_each_volume(const collide_scene *scene, collide_passage way, collide_volume_visitor *visit, void *user);

// Stores the ids of the first `capacity`, in the order of collide/order.h, and returns how many it stored.
size_t collide_volumes_touched(const collide_scene *scene, collide_passage way, uint32_t *ids, size_t capacity);

// Narrows [*enter, *leave] to the values of t for which from + t delta is inside.
bool collide_volume_clip(const collide_volume *volume, lope_vec3 from, lope_vec3 delta, double *enter, double *leave);

#endif
