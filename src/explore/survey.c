// A survey's life, and the questions that its places answer.
#include "explore/survey.h"

lope_survey *survey_create(const lope_allocator *memory) {
  lope_survey *survey = memory_new(memory, 1, sizeof *survey);
  if (!survey) return NULL;
  survey->memory = *memory;
  survey->places = (grid){&survey->memory, sizeof(survey_place), SURVEY_PLACE_METRES};
  return survey;
}

void survey_free(lope_survey *survey) {
  if (!survey) return;
  lope_allocator memory = survey->memory;
  rig_free(&survey->player);
  grid_free(&survey->places);
  void *blocks[] = {survey->fresh, survey->legs, survey->hazards, survey->hazard_moments, survey->route, survey};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(&memory, blocks[i]);
}

text survey_note(lope_survey *survey) {
  char *line = survey->note_text[survey->note_count];
  survey->notes[survey->note_count++] = line;
  return text_in(line, SURVEY_NOTE_BYTES);
}

typedef struct nearest {
  uint32_t index;
  float distance;
} nearest;

static void keep_nearer(void *user, uint32_t index, float distance) {
  nearest *best = user;
  if (distance < best->distance) *best = (nearest){index, distance};
}

uint32_t survey_nearest(const lope_survey *survey, lope_vec3 position) {
  nearest best = {GRID_NONE, HUGE_VALF};
  grid_point point = {point_between(survey->player.origin, position), SURVEY_STOOD};
  grid_each_near(&survey->places, point, SURVEY_REACH_METRES, keep_nearer, &best);
  return best.index;
}

// A slope or a stair passes through several cubes of one column, of which the lowest counts.
double survey_measure_area(const lope_survey *survey) {
  double squares = 0;
  for (size_t i = 0; i < survey->places.count; i++) {
    const survey_place *place = survey_place_at(survey, i);
    grid_cube under = grid_cube_of(&survey->places, place->point);
    under.at[place->axis]--;
    if (place->point.kind == SURVEY_STOOD && grid_find(&survey->places, under) == GRID_NONE)
      squares += 31.0 / place->nearness;
  }
  return squares * SURVEY_PLACE_METRES * SURVEY_PLACE_METRES;
}

bool survey_list_places(const lope_survey *survey, float spacing, lope_vec3 *places, size_t capacity, size_t *count) {
  grid taken = {&survey->memory, sizeof(grid_point), spacing};
  bool whole = true;
  *count = 0;
  for (size_t i = 0; i < survey->places.count && whole; i++) {
    grid_point point = survey_place_at(survey, i)->point;
    bool is_wanted = point.kind == SURVEY_STOOD;
    if (is_wanted && spacing > SURVEY_PLACE_METRES) whole = grid_take(&taken, point, &is_wanted) != GRID_NONE;
    if (is_wanted && *count < capacity) places[*count] = survey_position(survey, point.at);
    *count += is_wanted;
  }
  grid_free(&taken);
  return whole;
}
