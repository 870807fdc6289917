// The recent past of the moving colliders.
#include "net/platform_history.h"

bool platform_history_create(platform_history *past, const lope_allocator *memory, size_t length) {
  past->ticks = memory_new(memory, length, sizeof *past->ticks);
  past->length = past->ticks ? length : 0;
  return past->ticks != NULL;
}

void platform_history_free(platform_history *past, const lope_allocator *memory) {
  for (size_t i = 0; i < past->length; i++) memory_free(memory, past->ticks[i].list);
  memory_free(memory, past->ticks);
  memory_free(memory, past->present.list);
}

static bool make_room(platform_tick *kept, const collide_scene *scene, size_t count) {
  kept->count = 0;
  return memory_reserve(scene->memory, &kept->list, &kept->capacity, count, sizeof *kept->list);
}

// NULL for a collider that has since been removed, or replaced by one that never moved.
static const collide_motion *motion_of(const collide_scene *scene, uint32_t id) {
  const collide_collider *collider = collide_find(scene, id);
  return collider ? collider->motion : NULL;
}

static platform_pose *keep(platform_tick *kept, const collide_scene *scene, uint32_t id) {
  const collide_motion *motion = motion_of(scene, id);
  kept->list[kept->count] = (platform_pose){id, motion->own, motion->surface_velocity, motion->before};
  return &kept->list[kept->count++];
}

void platform_history_note(platform_history *past, const collide_scene *scene, uint64_t tick) {
  platform_tick *kept = &past->ticks[tick % past->length];
  kept->tick = tick;
  if (!make_room(kept, scene, scene->mover_count)) return;
  for (size_t i = 0; i < scene->mover_count; i++) {
    collide_poses *own = &keep(kept, scene, scene->movers[i])->own;
    *own = (collide_poses){own->pose, own->target, own->target};
  }
}

void platform_history_settle(collide_scene *scene) {
  for (size_t i = 0; i < scene->mover_count; i++)
    collide_teleport(scene, scene->movers[i], collide_find(scene, scene->movers[i])->motion->own.target);
}

static platform_tick moved_in(const platform_history *past, uint64_t tick) {
  const platform_tick *kept = &past->ticks[tick % past->length];
  return kept->tick == tick ? *kept : (platform_tick){0};
}

static void put(collide_scene *scene, uint32_t id, collide_poses own, lope_vec3 belt) {
  collide_restore(scene, id, own);
  collide_set_belt(scene, id, belt);
}

static void undo(collide_scene *scene, const platform_pose *at) {
  put(scene, at->id, (collide_poses){at->before.pose, at->before.pose, at->before.pose}, at->before.belt);
}

// Whatever a replay moves is among the scene's movers from then on, so those are the ones that have been kept.
void platform_history_rewind(platform_history *past, collide_scene *scene, uint64_t from, uint64_t to) {
  past->is_rewound = make_room(&past->present, scene, scene->motion_count);
  if (!past->is_rewound) return;
  for (size_t i = 0; i < scene->mover_count; i++) undo(scene, keep(&past->present, scene, scene->movers[i]));
  for (uint64_t tick = from + 1; tick-- > to;) {
    platform_tick moved = moved_in(past, tick);
    for (size_t i = 0; i < moved.count; i++) {
      const collide_motion *motion = motion_of(scene, moved.list[i].id);
      if (!motion) continue;
      if (!motion->listed) keep(&past->present, scene, moved.list[i].id);
      undo(scene, &moved.list[i]);
    }
  }
  platform_history_show(past, scene, to);
}

// A collider that stops is kept for one tick more, in which it stands still.
void platform_history_show(const platform_history *past, collide_scene *scene, uint64_t tick) {
  platform_tick moved = moved_in(past, tick);
  for (size_t i = 0; past->is_rewound && i < moved.count; i++)
    if (motion_of(scene, moved.list[i].id)) put(scene, moved.list[i].id, moved.list[i].own, moved.list[i].belt);
}

void platform_history_return(platform_history *past, collide_scene *scene) {
  for (size_t i = 0; i < past->present.count; i++) {
    const platform_pose *at = &past->present.list[i];
    put(scene, at->id, at->own, at->belt);
  }
}
