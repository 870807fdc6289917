// Copies what moving a collider writes to.
#include "collide/borrow.h"

#include <string.h>

static bool detach_table(slots *table, memory_arena *arena) {
  return memory_arena_detach(arena, &table->items, table->end * table->item_size);
}

static bool detach_motions(collide_scene *view, memory_arena *arena) {
  for (uint32_t i = 0; i < view->colliders.end; i++) {
    collide_collider *collider = slots_at(&view->colliders, i);
    if (collider && collider->motion && !memory_arena_detach(arena, &collider->motion, sizeof *collider->motion))
      return false;
  }
  return memory_arena_detach(arena, &view->movers, view->mover_capacity * sizeof *view->movers);
}

bool collide_borrow(collide_scene *view, const collide_scene *scene, memory_arena *arena) {
  collide_scene before = *view;
  *view = *scene;
  memcpy(view->tables, before.tables, sizeof view->tables);
  view->history = (collide_history){0};
  view->on_change = NULL;
  if (view->motion_count == 0) return true;
  return detach_table(&view->colliders, arena) && detach_table(&view->volumes, arena) &&
         detach_table(&view->ladders, arena) && detach_table(&view->splines, arena) && detach_motions(view, arena) &&
         collide_index_detach(&view->still_index, arena) && collide_index_detach(&view->moving_index, arena) &&
         collide_index_detach(&view->volume_index, arena) && collide_index_detach(&view->ladder_index, arena) &&
         collide_index_detach(&view->spline_index, arena);
}
