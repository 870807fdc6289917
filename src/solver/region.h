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
// `met` then gets a word for each page, with a bit for each entry that may meet them.
bool solver_region_select(solver_work *work, const collide_bounds *bounds, bool may_move,
                          uint64_t met[SOLVER_CACHE_PAGES]);

#endif
