// The order in which things are taken wherever it could reach a result. It does not follow from their ids, so two
// worlds that came by the same things in different ways move a body alike.
#ifndef LOPE_COLLIDE_ORDER_H
#define LOPE_COLLIDE_ORDER_H

#include "collide/volumes.h"

// A digest of the tags and the gait of a thing that is there.
uint64_t collide_digest_gifts(const collide_scene *scene, lope_thing thing);

// For two of one kind in one place: by name or shape, then by tags, and only for true twins by id.
bool collide_breaks_tie(const collide_scene *scene, lope_thing a, lope_thing b);

static inline bool collide_place_precedes(const lope_vec3 *a, const lope_vec3 *b) {
  return a->x != b->x ? a->x < b->x : a->z != b->z ? a->z < b->z : a->y < b->y;
}

static inline bool collide_precedes(const collide_scene *scene, const collide_collider *a, const collide_collider *b) {
  if (!point_equal(a->pose.position, b->pose.position))
    return collide_place_precedes(&a->pose.position, &b->pose.position);
  if (a->added != b->added) return a->added < b->added;
  return collide_breaks_tie(scene, (lope_thing){LOPE_HANDLE_COLLIDER, a->id},
                            (lope_thing){LOPE_HANDLE_COLLIDER, b->id});
}

bool collide_volume_precedes(const collide_scene *scene, uint32_t a, uint32_t b);
bool collide_ladder_precedes(const collide_scene *scene, uint32_t a, uint32_t b);

#endif
