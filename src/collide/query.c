// Questions about a scene's triangles: listing them, and casting a ray at them.
#include <string.h>

#include "collide/scene.h"
#include "collide/shapes/box.h"
#include "collide/shapes/mesh.h"

void collide_triangle(const collide_collider *collider, size_t index, lope_vec3 corners[3]) {
  const collide_mesh *mesh = collider->mesh;
  collide_face face = mesh ? mesh->faces[mesh->places[index]] : collide_box_face(collider->size, (int)index);
  memcpy(corners, face.corners, sizeof face.corners);
}

typedef struct listing {
  const collide_collider *collider;
  collide_bounds bounds;
  collide_triangle_visitor *visit;
  void *user;
} listing;

static void list_face(const listing *list, const collide_face *local) {
  collide_face face = collide_face_to_world(list->collider->pose, local);
  if (bounds_meet(bounds_of_triangle(face.corners), list->bounds))
    list->visit(list->user, list->collider, face.corners);
}

static void list_mesh(const listing *list, collide_bounds local) {
  const collide_mesh *mesh = list->collider->mesh;
  collide_mesh_walk walk;
  collide_mesh_begin(&walk, mesh, local);
  uint32_t faces[COLLIDE_MESH_BATCH];
  for (size_t count; (count = collide_mesh_next(&walk, faces));)
    for (size_t i = 0; i < count; i++) list_face(list, &mesh->faces[faces[i]]);
}

static void list_collider(listing *list) {
  const collide_collider *collider = list->collider;
  if (collider->mesh) {
    // Only the part that the collider reaches is turned into its frame, since the rest may be infinite.
    collide_bounds shared = bounds_overlap(list->bounds, bounds_grow(collider->bounds, 1));
    list_mesh(list, collide_bounds_to_local(collider->pose, shared));
    return;
  }
  for (int i = 0; i < COLLIDE_BOX_FACES; i++) {
    collide_face face = collide_box_face(collider->size, i);
    list_face(list, &face);
  }
}

void collide_each_triangle(const collide_scene *scene, lope_vec3 min, lope_vec3 max, collide_triangle_visitor *visit,
                           void *user) {
  listing list = {.bounds = {min, max}, .visit = visit, .user = user};
  collide_bounds loose = bounds_grow(list.bounds, 1e-4);
  for (uint32_t i = 0; i < scene->colliders.end; i++) {
    list.collider = slots_at(&scene->colliders, i);
    if (list.collider && bounds_meet(list.collider->bounds, loose)) list_collider(&list);
  }
}

typedef struct ray {
  const collide_scene *scene;
  lope_vec3 from, delta;
  double t;
  uint32_t collider;
  lope_vec3 normal;
} ray;

static void cast_collider(void *user, uint32_t id) {
  ray *r = user;
  const collide_collider *collider = collide_find(r->scene, id);
  lope_vec3 from = collide_to_local(collider->pose, r->from);
  lope_vec3 delta = collide_unrotate(collider->pose.rotation, r->delta), normal;
  double t = r->t;
  if (collider->mesh) {
    const collide_face *face = collide_mesh_cast(collider->mesh, from, delta, &t);
    if (!face) return;
    normal = face->normal;
  } else if (!collide_box_cast(collider->local_bounds, from, delta, &t, &normal)) {
    return;
  }
  if (t == r->t && r->collider && r->collider < id) return;
  r->t = t;
  r->collider = id;
  r->normal = collide_rotate(collider->pose.rotation, normal);
}

bool collide_raycast(const collide_scene *scene, lope_vec3 from, lope_vec3 delta, lope_hit *hit) {
  ray r = {.scene = scene, .from = from, .delta = delta, .t = 1};
  collide_index_cast(&scene->still_index, from, delta, &r.t, cast_collider, &r);
  collide_index_cast(&scene->moving_index, from, delta, &r.t, cast_collider, &r);
  *hit = (lope_hit){0};
  if (!r.collider) return false;
  lope_vec3 zero = {0, 0, 0}; // adding to it leaves no negative zero for a host to print
  hit->collider.id = r.collider;
  hit->distance = r.t * point_length(delta);
  hit->position = point_add(from, point_scale(delta, r.t));
  hit->normal = point_dot(r.normal, delta) > 0 ? point_sub(zero, r.normal) : point_add(zero, r.normal);
  return true;
}
