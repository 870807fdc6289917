// Orders things whatever their ids.
#include "collide/order.h"

#include "base/digest.h"
#include "collide/ladders.h"

static uint64_t digest_tags(uint64_t digest, lope_tags tags) {
  for (size_t i = 0; i < tags.count; i++) digest += digest_seal(0, digest_string(0, tags.names[i]));
  return digest;
}

uint64_t collide_digest_gifts(const collide_scene *scene, lope_thing thing) {
  if (thing.kind == LOPE_HANDLE_COLLIDER) return digest_tags(0, collide_find(scene, thing.id)->tags);
  if (thing.kind != LOPE_HANDLE_VOLUME) return 0;
  const collide_volume *volume = slots_find(&scene->volumes, thing.id);
  return digest_tags(volume->gait ? digest_string(0, volume->gait) : 0, volume->tags);
}

bool collide_breaks_tie(const collide_scene *scene, lope_thing a, lope_thing b) {
  uint64_t of_a = collide_key(scene, a) + collide_digest_gifts(scene, a);
  uint64_t of_b = collide_key(scene, b) + collide_digest_gifts(scene, b);
  return of_a != of_b ? of_a < of_b : a.id < b.id;
}

static bool precedes(const collide_scene *scene, lope_thing a, lope_vec3 at_a, lope_thing b, lope_vec3 at_b) {
  return point_equal(at_a, at_b) ? collide_breaks_tie(scene, a, b) : collide_place_precedes(&at_a, &at_b);
}

bool collide_volume_precedes(const collide_scene *scene, uint32_t a, uint32_t b) {
  const collide_volume *first = slots_find(&scene->volumes, a), *second = slots_find(&scene->volumes, b);
  return precedes(scene, (lope_thing){LOPE_HANDLE_VOLUME, a}, first->pose.position, (lope_thing){LOPE_HANDLE_VOLUME, b},
                  second->pose.position);
}

bool collide_ladder_precedes(const collide_scene *scene, uint32_t a, uint32_t b) {
  const collide_ladder_slot *first = slots_find(&scene->ladders, a), *second = slots_find(&scene->ladders, b);
  return precedes(scene, (lope_thing){LOPE_HANDLE_LADDER, a}, first->own.position, (lope_thing){LOPE_HANDLE_LADDER, b},
                  second->own.position);
}
