// Tracks: the keys of an animation, by which a collider's pose follows from the tick's number alone. A track is part of
// its collider, as its shape is, so saves, copies and clients need to know nothing of it.
#ifndef LOPE_COLLIDE_TRACKS_H
#define LOPE_COLLIDE_TRACKS_H

#include "collide/scene.h"

typedef enum collide_blend { COLLIDE_STEP, COLLIDE_LINEAR, COLLIDE_CUBIC } collide_blend;

typedef struct collide_channel {
  collide_blend blend;
  double seconds; // after which it starts again
  size_t count, width;
  const double *times,
      *values; // a cubic key has three values: the slope that arrives, its own, and the one that leaves
} collide_channel;

typedef struct collide_track {
  collide_channel position, rotation; // in the parent's frame; one with no keys leaves that as it was added
  size_t place;                       // among the scene's `animated`
  size_t count;
  double numbers[];
} collide_track;

// For a collider that has just been added. The numbers are the position's channel and then the rotation's, each as its
// blend, seconds, count of keys, times and values.
lope_status collide_set_track(collide_scene *scene, uint32_t id, const double *numbers, size_t count,
                              lope_error *error);

// As a collider enters and leaves the scene. They do nothing for one that has no track.
void collide_list_track(collide_scene *scene, const collide_collider *collider);
void collide_unlist_track(collide_scene *scene, const collide_collider *collider);

// Its own poses as that tick leaves them.
collide_poses collide_track_poses(const collide_scene *scene, const collide_collider *collider, uint64_t tick);

// Before a tick begins, sends each animated collider on its way. One that is not where the last tick would have left
// it is first put there, carrying nobody.
void collide_follow_tracks(collide_scene *scene, uint64_t tick);

// Puts each of them as that tick leaves it.
void collide_pose_tracks(collide_scene *scene, uint64_t tick);

#endif
