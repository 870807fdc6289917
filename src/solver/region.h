// A character's cache of the still triangles around it, which spares most ticks a walk through the trees.
#ifndef LOPE_SOLVER_REGION_H
#define LOPE_SOLVER_REGION_H

#include "solver/work.h"

// An entry is a face with the number of its mesh above it, or else this mark and a collider's slot.
#define SOLVER_WHOLE_COLLIDER 0x80000000u

static inline solver_page *solver_page_at(const solver_cache *cache, size_t page) {
  return (solver_page *)((uintptr_t)cache + offsetof(solver_cache, first) + page * sizeof(solver_page));
}

static inline size_t solver_page_count(const solver_cache *cache) {
  return (cache->count + SOLVER_PAGE_ENTRIES - 1u) / SOLVER_PAGE_ENTRIES;
}

// Whether the work's cache holds all that meets the bounds. With `may_move`, it is refilled around them if need be.
bool solver_region_holds(solver_work *work, const collide_bounds *bounds, bool may_move, solver_steps *box);

// For `solver_page_round_off`: the axis of a hull with these bounds and this radius, which the cache holds. Returns the
// `most`.
int solver_region_round(const solver_cache *cache, const collide_bounds *bounds, double radius, solver_steps *axis);

#endif
