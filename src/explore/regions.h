// Which places lead to which. A region is a set of places that all lead to each other, named by the first of them, so
// region 0 is all from which the start can be got back to.
#ifndef LOPE_EXPLORE_REGIONS_H
#define LOPE_EXPLORE_REGIONS_H

#include "explore/survey.h"

// A region's effort counts the bursts that have set out from it, less what its size calls for. It can be called a trap
// once that is fair, and gets extra bursts until it is ample.
#define REGIONS_EFFORT_A_PLACE (-1)
#define REGIONS_EFFORT_A_BURST 2
#define REGIONS_FAIR_EFFORT 80
#define REGIONS_AMPLE_EFFORT 500

typedef struct regions_way {
  uint32_t from, to;
} regions_way;

// The ways between places that are not known to go back. Starts as `{.survey}`.
typedef struct regions {
  lope_survey *survey;
  regions_way *ways;
  size_t count, capacity;
} regions;

// The first only reads, so any thread may call it.
uint32_t regions_peek(const lope_survey *survey, uint32_t place);
uint32_t regions_find(lope_survey *survey, uint32_t place);
void regions_join(lope_survey *survey, uint32_t a, uint32_t b);

// `can_stay`: one of the bursts ended with the body held up, after a while. A brink from which it always falls is no
// trap.
void regions_add_effort(lope_survey *survey, uint32_t place, int effort, bool can_stay);

// These two are false when memory runs out. The second joins the regions that its ways lead round.
bool regions_add_way(regions *all, uint32_t from, uint32_t to);
bool regions_settle(regions *all);

typedef enum regions_verdict { REGIONS_LEADS_ON, REGIONS_UNTRIED, REGIONS_BRINK, REGIONS_TRAP } regions_verdict;

// The first must follow a settling, and then the second tells of any region.
void regions_judge(regions *all);
regions_verdict regions_verdict_on(const lope_survey *survey, uint32_t region);

#endif
