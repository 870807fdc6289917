// Questions about a whole scene: listing its triangles, and casting a ray at them.
#include "collide/order.h"

#define SLOTS_A_BATCH 64

void collide_each_near(const collide_scene *scene, collide_bounds bounds, collide_index_visitor *visit, void *user) {
  collide_index_query(&scene->still_index, bounds, visit, user);
  if (!scene->only_still) collide_index_query(&scene->moving_index, bounds, visit, user);
}

typedef struct listing {
  const lope_quat *frame;
  const collide_collider *collider;
  collide_bounds bounds;
  collide_triangle_visitor *visit;
  void *user;
} listing;

static void list_face(void *user, const collide_face *face, uint32_t surface) {
  (void)surface;
  const listing *list = user;
  if (bounds_meet(bounds_of_triangle(face->corners), list->bounds))
    list->visit(list->user, list->collider, face->corners);
}

static void list_collider(const collide_scene *scene, listing *list, uint32_t slot) {
  collide_collider room;
  list->collider = slots_at(&scene->colliders, slot);
  const collide_collider *collider = collide_collider_in(list->frame, list->collider, &room);
  if (!collider || (collider->moving && scene->only_still) ||
      !bounds_meet(collider->bounds, bounds_grow(list->bounds, 1e-4)))
    return;
  // Only the part that the collider reaches is turned into its frame, since the rest may be infinite.
  collide_bounds shared = bounds_overlap(bounds_grow(list->bounds, 1e-4), bounds_grow(collider->bounds, 1));
  collide_each_face(collider, &collider->pose, &shared, scene->filter, list_face, list);
}

// The slots of a few colliders, in order. `count` includes those that did not fit.
typedef struct batch {
  uint32_t slots[SLOTS_A_BATCH];
  size_t count;
} batch;

static void add_slot(void *user, uint32_t id) {
  batch *near = user;
  size_t at = near->count++;
  if (at >= SLOTS_A_BATCH) return;
  for (; at > 0 && near->slots[at - 1] > slots_index(id); at--) near->slots[at] = near->slots[at - 1];
  near->slots[at] = slots_index(id);
}

void collide_each_triangle(const collide_scene *scene, const lope_quat *frame, collide_bounds box,
                           collide_triangle_visitor *visit, void *user) {
  listing list = {.frame = frame, .bounds = box, .visit = visit, .user = user};
  batch near;
  near.count = 0;
  collide_each_near(scene, collide_bounds_from_frame(frame, bounds_grow(box, 1e-4)), add_slot, &near);
  bool fits = near.count <= SLOTS_A_BATCH;
  for (uint32_t i = 0; i < (fits ? near.count : scene->colliders.end); i++)
    list_collider(scene, &list, fits ? near.slots[i] : i);
}

typedef struct shot {
  const collide_scene *scene;
  const lope_quat *frame;
  const collide_filter *filter;
  collide_ray ray;
  uint32_t collider;
} shot;

static void cast_collider(void *user, uint32_t id) {
  shot *s = user;
  collide_ray ray = {.from = s->ray.from, .delta = s->ray.delta, .t = s->ray.t};
  const collide_collider *collider = collide_find(s->scene, id);
  collide_collider room;
  if (!collide_cast(collide_collider_in(s->frame, collider, &room), s->filter, &ray) ||
      (ray.t == s->ray.t && s->collider && collide_precedes(s->scene, collide_find(s->scene, s->collider), collider)))
    return;
  s->ray = ray;
  s->collider = id;
}

bool collide_raycast_in(const collide_scene *scene, const lope_quat *frame, const collide_filter *filter,
                        lope_vec3 from, lope_vec3 delta, lope_hit *hit) {
  shot s = {scene, frame, filter, {.from = from, .delta = delta, .t = 1}};
  lope_vec3 start = collide_from_frame(frame, from), way = collide_from_frame(frame, delta);
  collide_index_cast(&scene->still_index, start, way, &s.ray.t, cast_collider, &s);
  if (!scene->only_still) collide_index_cast(&scene->moving_index, start, way, &s.ray.t, cast_collider, &s);
  *hit = (lope_hit){0};
  if (!s.collider) return false;
  lope_vec3 zero = {0, 0, 0}, normal = s.ray.normal; // adding to zero leaves no negative zero for a host to print
  hit->collider.id = s.collider;
  hit->surface = s.ray.surface;
  hit->distance = s.ray.t * point_length(delta);
  hit->position = point_along(from, delta, s.ray.t);
  hit->normal = point_dot(normal, delta) > 0 ? point_sub(zero, normal) : point_add(zero, normal);
  return true;
}
