// Where the moving colliders were in each recent tick, so that a replay rides and meets them as the first run did.
#ifndef LOPE_NET_PLATFORMS_H
#define LOPE_NET_PLATFORMS_H

#include "collide/scene.h"

typedef struct platforms_pose {
  uint32_t id;
  lope_pose previous, pose, target;
} platforms_pose;

typedef struct platforms_tick {
  uint64_t tick;
  platforms_pose *list;
  size_t count, capacity;
} platforms_tick;

typedef struct platforms {
  platforms_tick *ticks;
  size_t length;
  platforms_tick present; // during a replay: what to put back
} platforms;

bool platforms_create(platforms *past, const lope_allocator *memory, size_t length);
void platforms_free(platforms *past, const lope_allocator *memory);

// After the colliders have begun this tick. Without memory, a replay takes them as still, and is corrected again.
void platforms_note(platforms *past, const collide_scene *scene, uint64_t tick);

// Puts every collider that is about to move at its target, carrying nobody: for a clock that has jumped.
void platforms_settle(collide_scene *scene);

// A replay goes back to the end of tick `to`, shows each later tick in turn, and returns.
void platforms_rewind(platforms *past, collide_scene *scene, uint64_t from, uint64_t to);
void platforms_show(const platforms *past, collide_scene *scene, uint64_t tick);
void platforms_return(platforms *past, collide_scene *scene);

#endif
