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

static bool keep(platform_tick *kept, const collide_scene *scene, uint32_t id) {
  const collide_collider *collider = collide_find(scene, id);
  if (!collider || !memory_reserve(scene->memory, &kept->list, &kept->capacity, kept->count + 1, sizeof *kept->list))
    return false;
  kept->list[kept->count++] = (platform_pose){id, collide_own_poses(collider)};
  return true;
}

void platform_history_note(platform_history *past, const collide_scene *scene, uint64_t tick) {
  platform_tick *kept = &past->ticks[tick % past->length];
  kept->tick = tick;
  kept->count = 0;
  for (size_t i = 0; i < scene->mover_count; i++) keep(kept, scene, scene->movers[i]);
}

void platform_history_settle(collide_scene *scene) {
  for (size_t i = 0; i < scene->mover_count; i++)
    collide_teleport(scene, scene->movers[i], collide_find(scene, scene->movers[i])->motion->own.target);
}

static platform_tick moved_in(const platform_history *past, uint64_t tick) {
  const platform_tick *kept = &past->ticks[tick % past->length];
  return kept->tick == tick ? *kept : (platform_tick){0};
}

static bool is_kept(const platform_tick *kept, uint32_t id) {
  for (size_t i = 0; i < kept->count; i++)
    if (kept->list[i].id == id) return true;
  return false;
}

static void show_moves(const platform_history *past, collide_scene *scene, uint64_t tick, bool finished) {
  platform_tick moved = moved_in(past, tick);
  for (size_t i = 0; i < moved.count; i++) {
    const platform_pose *at = &moved.list[i];
    if (is_kept(&past->present, at->id))
      collide_restore(scene, at->id,
                      (collide_poses){finished ? at->own.pose : at->own.previous, at->own.pose, at->own.pose});
  }
}

void platform_history_rewind(platform_history *past, collide_scene *scene, uint64_t from, uint64_t to) {
  past->present.count = 0;
  for (uint64_t tick = from + 1; tick-- > to;) {
    platform_tick moved = moved_in(past, tick);
    for (size_t i = 0; i < moved.count; i++) {
      uint32_t id = moved.list[i].id;
      if (is_kept(&past->present, id) || keep(&past->present, scene, id))
        collide_teleport(scene, id, moved.list[i].own.previous);
    }
  }
  show_moves(past, scene, to, false);
}

void platform_history_show(const platform_history *past, collide_scene *scene, uint64_t tick) {
  show_moves(past, scene, tick - 1, true);
  show_moves(past, scene, tick, false);
}

void platform_history_return(platform_history *past, collide_scene *scene) {
  for (size_t i = 0; i < past->present.count; i++) {
    const platform_pose *at = &past->present.list[i];
    collide_restore(scene, at->id, at->own);
  }
}
