// Finds whether a mesh encloses a point by its winding number, which overlapping blocks in one mesh do not upset.
#include "explore/walled.h"

#include "base/maths.h"
#include "collide/collider.h"

#define LEAK_SHARE 1e-4 // of the view all round; a mesh with more of an opening is not closed
#define THICKEST_METRES 1000

typedef struct view {
  lope_vec3 from;
  double turns; // 1 inside a closed mesh that faces outward, and 0 outside it
} view;

// The solid angle of a triangle, by the formula of Van Oosterom and Strackee.
static void add_face(void *user, const collide_face *face, uint32_t surface) {
  (void)surface;
  view *v = user;
  lope_vec3 a = point_sub(face->corners[0], v->from), b = point_sub(face->corners[1], v->from),
            c = point_sub(face->corners[2], v->from);
  double la = point_length(a), lb = point_length(b), lc = point_length(c);
  double across = la * lb * lc + point_dot(a, b) * lc + point_dot(b, c) * la + point_dot(c, a) * lb;
  v->turns += maths_atan2(point_dot(a, point_cross(b, c)), across) / (2 * VEC_PI);
}

static bool encloses(const collide_collider *mesh, lope_vec3 point) {
  view v = {point, 0};
  collide_each_face(mesh, &mesh->pose, &mesh->bounds, NULL, add_face, &v);
  return v.turns > 0.5 && fabs(v.turns - floor(v.turns + 0.5)) < LEAK_SHARE;
}

typedef struct inquiry {
  const rig *r;
  lope_vec3 middle; // of the body, in the world
  bool is_walled;
} inquiry;

static bool has_ground_beside(const inquiry *q, const collide_collider *mesh, lope_vec3 level_way) {
  const rig *r = q->r;
  lope_vec3 way = up_to_world(r->c, level_way);
  lope_hit hit;
  if (!collide_raycast_through(r->world->stage.scene, NULL, q->middle, point_scale(way, THICKEST_METRES), &hit))
    return false;
  lope_vec3 beyond = point_add(hit.position, point_scale(way, r->c->radius));
  return rig_look_down(r, point_between(r->origin, beyond), 2 * r->c->height, &(vec3s){0}) && !encloses(mesh, beyond);
}

static void try_collider(void *user, uint32_t id) {
  static const lope_vec3 WAYS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
  inquiry *q = user;
  const collide_collider *mesh = collide_find(q->r->world->stage.scene, id);
  if (mesh->shape->type->kind != LOPE_SHAPE_MESH || !encloses(mesh, q->middle)) return;
  for (int i = 0; i < 4 && !q->is_walled; i++) q->is_walled = has_ground_beside(q, mesh, WAYS[i]);
}

bool walled_in(const rig *r) {
  inquiry q = {r, point_add(up_position(r->c), up_to_world(r->c, (lope_vec3){0, r->c->height / 2, 0})), false};
  collide_each_near(r->world->stage.scene, bounds_at(q.middle), try_collider, &q);
  return q.is_walled;
}
