// Where the solid characters stand, so that each can find its neighbours.
#ifndef LOPE_SOLVER_CROWD_H
#define LOPE_SOLVER_CROWD_H

#include "collide/bounds.h"

typedef struct solver_crowd solver_crowd;

typedef struct solver_member {
  lope_vec3 position;
  float radius, height;
  uint32_t id;
  vec3s up; // all 0 for +Y; like the position, it is in the world
} solver_member;

static inline bool solver_member_leans(const solver_member *member) { return glms_vec3_norm2(member->up) > 0; }

static inline lope_vec3 solver_member_up(const solver_member *member) {
  return solver_member_leans(member) ? vec_widen(member->up) : (lope_vec3){0, 1, 0};
}

static inline collide_bounds solver_member_bounds(const solver_member *member) {
  double radius = member->radius;
  collide_bounds own = bounds_around(member->position, (lope_vec3){radius, 0, radius});
  if (solver_member_leans(member)) {
    lope_vec3 head = point_along(member->position, vec_widen(member->up), member->height);
    return bounds_grow(bounds_join(bounds_at(member->position), bounds_at(head)), radius + 0.05);
  }
  own.max.y += (double)member->height + 0.05;
  return own;
}

// The allocator must outlast the crowd.
solver_crowd *solver_crowd_create(const lope_allocator *memory);
void solver_crowd_destroy(solver_crowd *crowd);

// Inserts or updates the character by its slots id. Only an insert allocates, and so can fail.
bool solver_crowd_put(solver_crowd *crowd, const solver_member *member);

uint32_t solver_crowd_count(const solver_crowd *crowd);

// NULL for an id that is not there.
const solver_member *solver_crowd_member(const solver_crowd *crowd, uint32_t id);

// Makes room for members in so many slots.
bool solver_crowd_reserve(solver_crowd *crowd, uint32_t slot_count);

// Does nothing for an id that is not there.
void solver_crowd_remove(solver_crowd *crowd, uint32_t id);

// Visits the members whose bounds meet these, in no particular order.
typedef void solver_member_visitor(void *user, const solver_member *member);
void solver_crowd_query(const solver_crowd *crowd, collide_bounds bounds, solver_member_visitor *visit, void *user);

// Whether one character passes through another; with `is_inside`, given that the two already overlap.
typedef bool solver_crowd_judge(const void *user, uint32_t who, uint32_t whom, bool is_inside);
bool solver_crowd_passes(const solver_crowd *crowd, uint32_t who, uint32_t whom, bool is_inside);

// A crowd that is a view of another has no members of its own, and a `finder` to answer its queries.
typedef void solver_crowd_finder(const void *user, collide_bounds bounds, solver_member_visitor *visit,
                                 void *visit_user);
void solver_crowd_set_judge(solver_crowd *crowd, solver_crowd_judge *judge, solver_crowd_finder *finder,
                            const void *user);

#endif
