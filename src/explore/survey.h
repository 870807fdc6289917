// What a search leaves: the places where bodies stood, the commands that took them there, and the hazards.
#ifndef LOPE_EXPLORE_SURVEY_H
#define LOPE_EXPLORE_SURVEY_H

#include "explore/grid.h"
#include "explore/rig.h"

#define SURVEY_PLACE_METRES 0.5f
#define SURVEY_REACH_METRES 0.999f // a metre, less what a float may be out by
#define SURVEY_MOST_NOTES 6
#define SURVEY_NOTE_BYTES 200

// All that was ever played is one tree of legs, in each of which a command is held. Leg 0 starts at the spawn.
typedef struct survey_moment {
  uint32_t leg, ticks; // into it
} survey_moment;

typedef struct survey_leg {
  survey_moment after;
  lope_command command;
} survey_leg;

// The kinds of grid point. Places have only the first two. SURVEY_OPEN is either, far from any wall or edge.
// SURVEY_ALOFT is the first of one for each state that can move a body, after none.
enum { SURVEY_STOOD, SURVEY_AFLOAT, SURVEY_OPEN, SURVEY_ALOFT };

// Place 0 is where the body came to rest after its spawn.
typedef struct survey_place {
  grid_point point;
  survey_moment reached;
  uint32_t region; // see regions.h, as for the next three
  int16_t effort;
  uint8_t mark;
  uint8_t can_stay : 1;
  uint8_t axis : 2;     // of the world, that is nearest to the body's up
  uint8_t nearness : 5; // the cosine between them, in 31sts
} survey_place;

struct lope_survey {
  lope_allocator memory;
  rig player;       // shortens routes
  character *fresh; // its record just after the spawn
  grid places;
  survey_leg *legs;
  size_t leg_count, leg_capacity;

  lope_hazard *hazards;
  survey_moment *hazard_moments;
  size_t hazard_count;

  double area;
  uint64_t ticks;
  lope_survey_end end;
  char note_text[SURVEY_MOST_NOTES][SURVEY_NOTE_BYTES];
  const char *notes[SURVEY_MOST_NOTES];
  size_t note_count;

  lope_command *route; // the last that was asked for
};

static inline survey_place *survey_place_at(const lope_survey *survey, size_t index) {
  return grid_at(&survey->places, index);
}

static inline lope_vec3 survey_position(const lope_survey *survey, vec3s point) {
  return point_offset(survey->player.origin, point);
}

// ---- survey.c

// NULL when memory runs out.
lope_survey *survey_create(const lope_allocator *memory);
void survey_free(lope_survey *survey);

// Returns a further note, to be written.
text survey_note(lope_survey *survey);

// The nearest place within reach where a body stood, or GRID_NONE.
uint32_t survey_nearest(const lope_survey *survey, lope_vec3 position);

// While the player has the level.
double survey_measure_area(const lope_survey *survey);
bool survey_list_places(const lope_survey *survey, float spacing, lope_vec3 *places, size_t capacity, size_t *count);

// ---- search.c

// The def has been checked, and its `threads` is not 0. Errors go to the world's.
lope_status survey_explore(lope_world *world, const lope_explore_def *def, lope_survey *survey);

// ---- routes.c

typedef struct survey_goal {
  survey_moment moment;
  lope_vec3 position;
  const lope_hazard *hazard; // or NULL, to stand within reach of the position
} survey_goal;

// Fills `survey->route`, with the pack's own buttons. False when memory runs out.
bool survey_find_route(lope_survey *survey, const lope_world *world, survey_goal goal, size_t *count);

#endif
