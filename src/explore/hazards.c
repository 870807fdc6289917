// Turns sightings into hazards.
#include "explore/hazards.h"

// Two sightings this near are of one hazard, and so is a chain of them.
#define TOGETHER_METRES 3.0f

// A trap is shown where the body first stood in it, or if it only swam there, where it first did that.
static bool add_traps(grid *sightings, regions *all) {
  lope_survey *survey = all->survey;
  size_t untried = 0;
  regions_judge(all);
  for (uint32_t i = 0; i < survey->places.count; i++) {
    uint32_t region = regions_find(survey, i);
    regions_verdict verdict = regions_verdict_on(survey, region);
    untried += verdict == REGIONS_UNTRIED && region == i && survey_place_at(survey, i)->can_stay;
    if (verdict != REGIONS_TRAP) continue;
    const survey_place *place = survey_place_at(survey, i);
    grid_point point = {survey_place_at(survey, region)->point.at, LOPE_HAZARD_TRAP};
    bool is_new;
    uint32_t index = grid_take(sightings, point, &is_new);
    if (index == GRID_NONE) return false;
    hazards_sighting *trap = grid_at(sightings, index);
    if (is_new || (float)place->point.kind < trap->cost)
      *trap = (hazards_sighting){point, place->point.at, (float)place->point.kind, place->reached};
  }
  if (untried == 0) return true;
  text note = survey_note(survey);
  text_add(&note, "%zu %s tried too little to tell whether there is a way back", untried,
           untried == 1 ? "place was" : "places were");
  return true;
}

typedef struct group {
  grid *sightings;
  uint32_t *members;
  size_t count;
} group;

static void add_member(void *user, uint32_t index, float distance) {
  (void)distance;
  group *g = user;
  hazards_sighting *sighting = grid_at(g->sightings, index);
  if (!sighting->is_grouped) g->members[g->count++] = index;
  sighting->is_grouped = true;
}

static const hazards_sighting *best_of_group(group *g, uint32_t first) {
  const hazards_sighting *best = grid_at(g->sightings, first);
  g->count = 0;
  add_member(g, first, 0);
  for (size_t i = 0; i < g->count; i++) {
    const hazards_sighting *member = grid_at(g->sightings, g->members[i]);
    if (member->cost < best->cost) best = member;
    grid_each_near(g->sightings, member->point, TOGETHER_METRES, add_member, g);
  }
  return best;
}

bool hazards_report(grid *sightings, regions *all) {
  lope_survey *survey = all->survey;
  if (!regions_settle(all) || !add_traps(sightings, all)) return false;
  group g = {sightings, memory_new(&survey->memory, sightings->count, sizeof *g.members)};
  survey->hazards = memory_new(&survey->memory, sightings->count, sizeof *survey->hazards);
  survey->hazard_moments = memory_new(&survey->memory, sightings->count, sizeof *survey->hazard_moments);
  bool whole = g.members && survey->hazards && survey->hazard_moments;
  for (uint32_t i = 0; i < sightings->count && whole; i++) {
    if (((const hazards_sighting *)grid_at(sightings, i))->is_grouped) continue;
    const hazards_sighting *best = best_of_group(&g, i);
    survey->hazards[survey->hazard_count] =
        (lope_hazard){(lope_hazard_kind)best->point.kind, survey_position(survey, best->shown_at)};
    survey->hazard_moments[survey->hazard_count++] = best->moment;
  }
  memory_free(&survey->memory, g.members);
  return whole;
}
