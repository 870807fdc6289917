// Keeps only the nearest few, so that a walker's cost does not grow with the crowd.
#include "nav/neighbours.h"

#include "character/up.h"
#include "nav/steering.h"

#define TOUCHING_METRES 0.03f

typedef struct search {
  const actor *a;
  float gap;
  neighbours *near;
} search;

static void add(void *user, const solver_member *member) {
  const search *s = user;
  const character *c = s->a->c;
  neighbours *near = s->near;
  vec3s offset = point_between(c->body.position, member->position);
  float distance = vec_flat_length(offset), gap = distance - c->radius - member->radius;
  if (member->id == s->a->id || gap > s->gap || offset.y > c->height + c->radius ||
      -offset.y > member->height + c->radius)
    return;
  int at = near->count;
  for (; at > 0; at--) {
    const neighbour *before = &near->items[at - 1];
    if (before->gap < gap || (before->gap == gap && before->id < member->id)) break;
    near->items[at] = *before;
  }
  near->items[at] = (neighbour){.id = member->id, .toward = vec_flat(offset), .distance = distance, .gap = gap};
  near->count += near->count < NEIGHBOURS_MOST;
}

// One who is on the same level and going the same way is seldom behind a wall, and does no harm if it is.
static bool is_behind_wall(const actor *a, const neighbour *other, vec3s heading) {
  const character *c = a->c;
  vec3s way = point_between(c->body.position, up_position(other->c));
  if (other->gap < TOUCHING_METRES || (fabsf(way.y) < c->radius && glms_vec3_dot(other->heading, heading) > 0))
    return false;
  way.y += (other->c->height - c->height) / 2;
  lope_hit hit;
  return solver_raycast(&a->solver, point_offset(c->body.position, vec_new(0, c->height / 2, 0)), vec_widen(way), &hit);
}

void neighbours_find(const actor *a, const nav_roll *roll, float gap, neighbours *near) {
  const character *c = a->c;
  near->count = 0;
  if (!a->solver.crowd) return;
  double reach = c->radius + gap;
  collide_bounds bounds = bounds_around(c->body.position, (lope_vec3){reach, c->radius, reach});
  bounds.max.y += (double)c->height;
  solver_crowd_query(a->solver.crowd, bounds, add, &(search){a, gap, near});
  vec3s heading = steering_heading(c);
  int found = near->count;
  near->count = 0;
  for (int i = 0; i < found; i++) {
    neighbour other = near->items[i];
    other.c = roll->find(roll->world, other.id);
    other.toward = glms_vec3_normalize(other.toward);
    if (neighbour_is_walking(other.c)) other.heading = steering_heading(other.c);
    if (!is_behind_wall(a, &other, heading)) near->items[near->count++] = other;
  }
}

const neighbour *neighbours_in_the_way(const neighbours *near, vec3s direction, float distance) {
  for (const neighbour *other = near->items; other < near->items + near->count && other->gap < distance; other++) {
    float aside = fabsf(glms_vec3_dot(other->toward, steering_right_of(direction))) * other->distance;
    if (glms_vec3_dot(other->toward, direction) > 0 && aside < other->distance - other->gap) return other;
  }
  return NULL;
}
