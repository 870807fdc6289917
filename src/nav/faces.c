// The faces that a navmesh is made from.
#include "base/digest.h"
#include "nav/mesh.h"

typedef struct listing {
  const nav_mesh *mesh;
  collide_bounds bounds;
  nav_face_visitor *visit;
  void *user;
  const collide_collider *collider;
  bool enough;
} listing;

static void list_face(void *user, const collide_face *face, uint32_t surface) {
  listing *list = user;
  if (!list->enough && bounds_meet(bounds_of_triangle(face->corners), list->bounds))
    list->enough = !list->visit(list->user, &(nav_face){list->collider, face->corners, surface});
}

static bool list_collider(void *user, uint32_t id) {
  listing *list = user;
  const collide_collider *collider = list->collider = collide_find(&list->mesh->still, id);
  collide_bounds bounds = bounds_grow(list->bounds, 1e-4);
  if (!collider || !bounds_meet(collider->bounds, bounds)) return false;
  // Only the part that the collider reaches is turned into its frame, since the rest is vast.
  bounds = bounds_overlap(bounds, bounds_grow(collider->bounds, 1));
  collide_each_face_until(collider, &collider->pose, &bounds, list->mesh->still.filter, list_face, list, &list->enough);
  return list->enough;
}

void nav_each_face(const nav_mesh *mesh, collide_bounds bounds, nav_face_visitor *visit, void *user) {
  collide_index_any(&mesh->still.still_index, bounds_grow(bounds, 1e-4), list_collider,
                    &(listing){mesh, bounds, visit, user});
}

uint64_t nav_digest_face(const nav_face *face) {
  unsigned kind = 1u | (face->collider->shape->type->contains ? 2u : 0u) |
                  (collide_is_one_way(face->collider, face->surface) ? 4u : 0u);
  uint64_t digest = digest_add(0, kind);
  for (int i = 0; i < 3; i++) digest = digest_point(digest, face->corners[i]);
  return digest_seal(0, digest);
}
