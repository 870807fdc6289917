// Gathers every sighting of a hazard, and reports those that lie together once.
#ifndef LOPE_EXPLORE_HAZARDS_H
#define LOPE_EXPLORE_HAZARDS_H

#include "explore/regions.h"

#define HAZARDS_CUBE_METRES 1.0f

// The point's kind is a `lope_hazard_kind`. An exit's point is the last ground that the body passed over, which is the
// same however far back it took off.
typedef struct hazards_sighting {
  grid_point point;
  vec3s shown_at;
  float cost; // of those that lie together, the least is reported
  survey_moment moment;
  bool is_grouped;
} hazards_sighting;

// Adds the traps to the sightings, and gives the survey its hazards. False when memory runs out.
bool hazards_report(grid *sightings, regions *all);

#endif
