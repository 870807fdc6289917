// The colliders that moved, jumped or changed their belts in each recent tick, so that a replay rides and meets them as
// the first run did.
#ifndef LOPE_NET_PLATFORM_HISTORY_H
#define LOPE_NET_PLATFORM_HISTORY_H

#include "collide/scene.h"

typedef struct platform_pose {
  uint32_t id;
  collide_poses own;
  lope_vec3 belt;
  collide_rest before; // as the tick before left it, unless that tick kept it too
} platform_pose;

typedef struct platform_tick {
  uint64_t tick;
  platform_pose *list;
  size_t count, capacity;
} platform_tick;

typedef struct platform_history {
  platform_tick *ticks;
  size_t length;
  platform_tick present; // during a replay: what to put back
  bool is_rewound;       // there was memory for that
} platform_history;

bool platform_history_create(platform_history *past, const lope_allocator *memory, size_t length);
void platform_history_free(platform_history *past, const lope_allocator *memory);

// Just before the colliders begin this tick. Without memory, a replay takes them as still, and is corrected again.
void platform_history_note(platform_history *past, const collide_scene *scene, uint64_t tick);

// Puts every collider that is about to move at its target, carrying nobody: for a clock that has jumped.
void platform_history_settle(collide_scene *scene);

// A replay goes back to the end of tick `to`, shows each later tick in turn, and returns.
void platform_history_rewind(platform_history *past, collide_scene *scene, uint64_t from, uint64_t to);
void platform_history_show(const platform_history *past, collide_scene *scene, uint64_t tick);
void platform_history_return(platform_history *past, collide_scene *scene);

#endif
