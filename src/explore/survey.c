// A survey's life, and the questions that its places answer.
#include "explore/survey.h"

// For the area: how far in from its edge ground is measured by rays, and how.
#define RIM_SQUARES 2
#define RAYS_A_SIDE 4
#define RAY_METRES 0.7f // above and below the feet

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

// Whether bodies stood all round a place, so that no open edge is near it.
static bool is_inland(const lope_survey *survey, const survey_place *place) {
  for (int side = 0; side < 4; side++) {
    grid_cube cube = grid_cube_of(&survey->places, place->point);
    cube.at[(place->axis + 1 + side / 2) % 3] += side % 2 ? RIM_SQUARES : -RIM_SQUARES;
    for (int tries = 1; grid_find(&survey->places, cube) == GRID_NONE; tries++) {
      if (tries > 2 * RIM_SQUARES) return false;
      cube.at[place->axis] += tries % 2 ? tries : -tries; // above and below in turn
    }
  }
  return true;
}

// A body can stand with its centre beyond an edge, so rays tell how much of a square at the rim has ground.
static double share_with_ground(const lope_survey *survey, const survey_place *place) {
  grid_cube cube = grid_cube_of(&survey->places, place->point);
  vec3s corner, way = glms_vec3_zero();
  for (int i = 0; i < 3; i++) corner.raw[i] = ((float)cube.at[i] - GRID_OFFSET) * SURVEY_PLACE_METRES;
  way.raw[place->axis] = -2 * RAY_METRES;
  corner.raw[place->axis] = place->point.at.raw[place->axis] + RAY_METRES;
  int hits = 0;
  for (int row = 0; row < RAYS_A_SIDE; row++)
    for (int column = 0; column < RAYS_A_SIDE; column++) {
      vec3s from = corner;
      from.raw[(place->axis + 1) % 3] += ((float)row + 0.5f) * SURVEY_PLACE_METRES / RAYS_A_SIDE;
      from.raw[(place->axis + 2) % 3] += ((float)column + 0.5f) * SURVEY_PLACE_METRES / RAYS_A_SIDE;
      hits += collide_raycast(survey->player.world->stage.scene, survey_position(survey, from), vec_widen(way),
                              &(lope_hit){0});
    }
  return (double)hits / (RAYS_A_SIDE * RAYS_A_SIDE);
}

// A slope or a stair passes through several cubes of one column, of which the lowest counts.
double survey_measure_area(const lope_survey *survey) {
  double squares = 0;
  for (size_t i = 0; i < survey->places.count; i++) {
    const survey_place *place = survey_place_at(survey, i);
    grid_cube under = grid_cube_of(&survey->places, place->point);
    under.at[place->axis]--;
    if (place->point.kind == SURVEY_STOOD && grid_find(&survey->places, under) == GRID_NONE)
      squares += 31.0 / place->nearness * (is_inland(survey, place) ? 1 : share_with_ground(survey, place));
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
