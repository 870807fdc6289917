// One collider: a shape with a pose and a scale, and the questions that can be asked of it in the world's frame.
#ifndef LOPE_COLLIDE_COLLIDER_H
#define LOPE_COLLIDE_COLLIDER_H

#include "collide/shapes/box.h"

// How far the faces that stand for a round surface may lie inside it.
#define COLLIDE_ROUND_METRES 0.004

// Before the last tick, now, and after the next.
typedef struct collide_poses {
  lope_pose previous, pose, target;
} collide_poses;

// A collider between two ticks, in its parent's frame.
typedef struct collide_rest {
  lope_pose pose;
  lope_vec3 belt;
} collide_rest;

// What only a collider needs that moves or has moved, carries, or has a mass, cells, a parent or children.
typedef struct collide_motion {
  collide_poses own;    // in its parent's frame, or the world's
  lope_pose first;      // the pose that it was added with
  lope_pose previous;   // in the world
  collide_bounds swept; // all that it passed through in this tick
  lope_vec3 surface_velocity;
  lope_vec3 first_belt; // the surface velocity that it was added with
  collide_rest before;  // as it was when it joined the movers
  double mass;          // or 0
  uint32_t parent;
  uint32_t place;       // among the scene's `movers`
  bool listed;          // it is one of those
  bool is_new;          // it has cells, and has not had its first tick
  uint64_t logged;      // the history's `openings` when its poses were last logged
  lope_thing *children; // in no particular order
  size_t child_count, child_capacity;
  struct collide_track *track; // or NULL
} collide_motion;

typedef struct collide_collider {
  uint32_t id, leaf;
  bool moving; // its pose in the world changed in this tick
  bool one_way;
  bool loose;            // it has a mass, or an ancestor with one
  lope_pose pose;        // in the world
  collide_bounds bounds; // at that pose
  collide_shape *shape;
  lope_vec3 scale;
  lope_tags tags;
  uint64_t added;         // a digest of its shape, and of its pose when it was added
  collide_motion *motion; // or NULL
} collide_collider;

static inline bool collide_is_box(const collide_collider *c) { return c->shape->type == &collide_box_type; }
static inline bool collide_is_solid(const collide_collider *c) { return c->shape->type->contains && !c->one_way; }
static inline bool collide_is_scaled(const collide_collider *c) { return !point_equal(c->scale, (lope_vec3){1, 1, 1}); }
static inline lope_pose collide_previous(const collide_collider *c) {
  return c->motion ? c->motion->previous : c->pose;
}
static inline collide_bounds collide_swept(const collide_collider *c) {
  return c->moving && c->motion ? c->motion->swept : c->bounds;
}
static inline uint32_t collide_parent(const collide_collider *c) { return c->motion ? c->motion->parent : 0; }
static inline double collide_mass(const collide_collider *c) { return c->motion ? c->motion->mass : 0; }

static inline collide_poses collide_own_poses(const collide_collider *c) {
  return c->motion ? c->motion->own : (collide_poses){c->pose, c->pose, c->pose};
}

static inline lope_pose collide_first_pose(const collide_collider *c) { return c->motion ? c->motion->first : c->pose; }

static inline bool collide_is_conveyor(const collide_collider *c) {
  return c->motion && !point_equal(c->motion->surface_velocity, (lope_vec3){0, 0, 0});
}

static inline lope_vec3 collide_first_belt(const collide_collider *c) {
  return c->motion ? c->motion->first_belt : (lope_vec3){0, 0, 0};
}

static inline bool collide_has_new_belt(const collide_collider *c) {
  return c->motion && !point_equal(c->motion->surface_velocity, c->motion->first_belt);
}

// In its own frame, scaled.
static inline collide_bounds collide_local_bounds(const collide_collider *c) {
  return (collide_bounds){point_times(c->shape->bounds.min, c->scale), point_times(c->shape->bounds.max, c->scale)};
}

static inline bool collide_is_one_way(const collide_collider *c, uint32_t surface) {
  return c->one_way || (surface && c->shape->surfaces[surface].one_way);
}

static inline lope_tags collide_surface_tags(const collide_collider *c, uint32_t surface) {
  return surface && surface <= c->shape->surface_count ? c->shape->surfaces[surface].tags : (lope_tags){0};
}

// Among its own tags or the surface's.
static inline bool collide_has_tag(const collide_collider *c, uint32_t surface, const char *name) {
  return collide_tags_have(c->tags, name) || collide_tags_have(collide_surface_tags(c, surface), name);
}

// Whether the filter passes through all of it.
static inline bool collide_is_passed(const collide_collider *c, const collide_filter *filter) {
  return filter && collide_filter_passes(filter, (collide_part){c->id, 0}, c->tags);
}

static inline collide_sieve collide_sieve_of(const collide_collider *c, const collide_filter *filter) {
  return (collide_sieve){c->shape->surfaces ? filter : NULL, c->shape->surfaces, {c->id, 0}, false};
}

// A digest of all about it that cannot change, apart from its tags and its parent.
uint64_t collide_identity(const collide_collider *collider);

// The face is in the world's frame, and its normal does not point down.
typedef void collide_face_visitor(void *user, const collide_face *face, uint32_t surface);

// Visits the faces that would meet the bounds if the collider had this pose, and perhaps some that are near. Of what is
// one-way it visits only the tops, unless the filter meets all sides. It stops soon after the visitor sets `*enough`.
void collide_each_face_until(const collide_collider *collider, const lope_pose *pose, const collide_bounds *bounds,
                             const collide_filter *filter, collide_face_visitor *visit, void *user, const bool *enough);

static inline void collide_each_face(const collide_collider *collider, const lope_pose *pose,
                                     const collide_bounds *bounds, const collide_filter *filter,
                                     collide_face_visitor *visit, void *user) {
  collide_each_face_until(collider, pose, bounds, filter, visit, user, NULL);
}

// Casts a ray that is in the world's frame, of which it reads `from`, `delta` and `t`. On a hit it sets `t`, `normal`
// and `surface`.
bool collide_cast(const collide_collider *collider, const collide_filter *filter, collide_ray *ray);

// Whether the point would be inside it, and it is solid.
bool collide_contains(const collide_collider *collider, lope_pose pose, const collide_filter *filter, lope_vec3 point);

// The first stretch of from + t way that is inside it, of those that begin between `*enter` and `*leave`. `way` is a
// unit vector. The stretch is given to its end.
bool collide_span(const collide_collider *collider, const collide_filter *filter, lope_vec3 from, lope_vec3 way,
                  double *enter, double *leave);

// The surface that holds up a ball of this centre and radius, or 0.
uint32_t collide_surface_under(const collide_collider *collider, const collide_filter *filter, lope_vec3 center,
                               double radius);

// The kind of the cell that holds a point, or 0.
uint32_t collide_surface_around(const collide_collider *collider, lope_vec3 point);

#endif
