// Regions are a union-find over the places, and cycles among them are found by Gabow's path-based method.
#include "explore/regions.h"

#include <stdlib.h>

enum { UNSEEN, ON_PATH, LEFT, LEADS_ON };

uint32_t regions_peek(const lope_survey *survey, uint32_t place) {
  while (survey_place_at(survey, place)->region != place) place = survey_place_at(survey, place)->region;
  return place;
}

uint32_t regions_find(lope_survey *survey, uint32_t place) {
  uint32_t region = regions_peek(survey, place);
  while (place != region) {
    survey_place *passed = survey_place_at(survey, place);
    place = passed->region;
    passed->region = region;
  }
  return region;
}

void regions_add_effort(lope_survey *survey, uint32_t place, int effort, bool can_stay) {
  survey_place *first = survey_place_at(survey, regions_find(survey, place));
  first->can_stay |= can_stay;
  first->effort = (int16_t)bounds_clamp(first->effort + effort, INT16_MIN, INT16_MAX);
}

void regions_join(lope_survey *survey, uint32_t a, uint32_t b) {
  a = regions_find(survey, a);
  b = regions_find(survey, b);
  if (a == b) return;
  survey_place *later = survey_place_at(survey, a > b ? a : b);
  later->region = a > b ? b : a;
  regions_add_effort(survey, later->region, later->effort, later->can_stay);
}

bool regions_add_way(regions *all, uint32_t from, uint32_t to) {
  regions_way way = {regions_find(all->survey, from), regions_find(all->survey, to)};
  // Every place was reached from the start, so a way back there closes a cycle.
  if (way.to == 0) regions_join(all->survey, way.from, way.to);
  if (way.to == 0 || way.from == way.to) return true;
  if (!memory_reserve(&all->survey->memory, &all->ways, &all->capacity, all->count + 1, sizeof way)) return false;
  all->ways[all->count++] = way;
  return true;
}

static int compare_ways(const void *first, const void *second) {
  const regions_way *a = first, *b = second;
  return a->from != b->from ? (a->from > b->from) - (a->from < b->from) : (a->to > b->to) - (a->to < b->to);
}

static uint8_t *mark_of(const regions *all, uint32_t place) { return &survey_place_at(all->survey, place)->mark; }

// Leaves one way from each region to each other, in order, and their ends unseen.
static void tidy(regions *all) {
  size_t kept = 0;
  for (size_t i = 0; i < all->count; i++) {
    regions_way way = {regions_find(all->survey, all->ways[i].from), regions_find(all->survey, all->ways[i].to)};
    *mark_of(all, way.from) = *mark_of(all, way.to) = UNSEEN;
    if (way.from != way.to) all->ways[kept++] = way;
  }
  if (kept > 0) qsort(all->ways, kept, sizeof *all->ways, compare_ways);
  all->count = 0;
  for (size_t i = 0; i < kept; i++)
    if (i == 0 || compare_ways(&all->ways[i], &all->ways[all->count - 1]) != 0) all->ways[all->count++] = all->ways[i];
}

typedef struct visit {
  uint32_t region;
  size_t next; // of its ways
} visit;

static visit begin_visit(const regions *all, uint32_t region) {
  size_t low = 0, high = all->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (all->ways[middle].from < region)
      low = middle + 1;
    else
      high = middle;
  }
  *mark_of(all, region) = ON_PATH;
  return (visit){region, low};
}

static void join_cycles(regions *all, visit *visits, uint32_t *path) {
  lope_survey *survey = all->survey;
  size_t depth = 1, length = 1;
  visits[0] = begin_visit(all, path[0] = 0);
  while (depth > 0) {
    visit *top = &visits[depth - 1];
    if (top->next == all->count || all->ways[top->next].from != top->region) {
      if (path[length - 1] == top->region) *mark_of(all, regions_find(survey, path[--length])) = LEFT;
      depth--;
      continue;
    }
    uint32_t to = all->ways[top->next++].to;
    if (*mark_of(all, to) == UNSEEN) {
      visits[depth++] = begin_visit(all, path[length++] = to);
    } else if (*mark_of(all, regions_find(survey, to)) != LEFT) {
      for (; regions_find(survey, path[length - 1]) != regions_find(survey, to); length--)
        regions_join(survey, path[length - 1], path[length - 2]);
    }
  }
}

bool regions_settle(regions *all) {
  tidy(all);
  const lope_allocator *memory = &all->survey->memory;
  visit *visits = memory_new(memory, all->count + 1, sizeof *visits);
  uint32_t *path = memory_new(memory, all->count + 1, sizeof *path);
  bool whole = visits && path;
  if (whole) join_cycles(all, visits, path);
  tidy(all);
  memory_free(memory, visits);
  memory_free(memory, path);
  return whole;
}

// A way into a region that has hardly been tried is no way on: it may be a mere corner of the same pit.
void regions_judge(regions *all) {
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = all->count; i-- > 0;) {
      regions_way way = all->ways[i];
      regions_verdict beyond = regions_verdict_on(all->survey, way.to);
      if (*mark_of(all, way.from) == LEADS_ON || beyond == REGIONS_UNTRIED || beyond == REGIONS_BRINK) continue;
      *mark_of(all, way.from) = LEADS_ON;
      changed = true;
    }
  }
}

regions_verdict regions_verdict_on(const lope_survey *survey, uint32_t region) {
  const survey_place *first = survey_place_at(survey, region);
  if (region == 0 || first->mark == LEADS_ON) return REGIONS_LEADS_ON;
  return first->effort < REGIONS_FAIR_EFFORT ? REGIONS_UNTRIED : first->can_stay ? REGIONS_TRAP : REGIONS_BRINK;
}
