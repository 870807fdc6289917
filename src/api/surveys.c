// lope.h: exploring a level, and what a survey tells.
#include "api/api.h"
#include "base/os.h"
#include "explore/survey.h"

#define MOST_TICKS 1e12
#define MOST_MEGABYTES 65536 // which keeps the counts of places and legs within 32 bits

static const lope_explore_def explore_defaults = {.ticks = 2000000, .megabytes = 1536};

void lope_explore_def_init(lope_explore_def *def, size_t size) {
  api_init_def(def, size, &explore_defaults, sizeof explore_defaults);
}

// The host's allocator may not expect threads that the host has not asked for.
static uint32_t usual_threads(const lope_world *world) {
  bool is_hosted = world->memory.reallocate != memory_allocator((lope_allocator){0}).reallocate ||
                   (world->workers.jobs.run && !world->workers.pool);
  uint32_t count = is_hosted ? world->workers.count : os_processor_count();
  return count < API_MOST_THREADS ? count : API_MOST_THREADS;
}

static lope_status check_def(lope_world *world, const lope_explore_def *def) {
  API_TRY(collide_check_point(def->from, "from", &world->error));
  API_TRY(api_check_angle(&world->error, def->yaw, "yaw"));
  if (!point_finite(def->up)) return collide_check_up((lope_vec3[]){def->up}, &world->error);
  API_TRY(api_check_number(&world->error, (double)def->ticks, 1, MOST_TICKS, "ticks"));
  API_TRY(api_check_number(&world->error, def->threads, 0, API_MOST_THREADS, "threads"));
  API_TRY(api_check_number(&world->error, def->megabytes, 1, MOST_MEGABYTES, "megabytes"));
  for (size_t i = 0; i < def->without_count; i++)
    API_TRY(api_need(world, def->without ? def->without[i] : NULL, "a button of `without`"));
  return LOPE_OK;
}

lope_status lope_world_explore(lope_world *world, const lope_explore_def *def, lope_survey **survey) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, (const void *)survey, "the result"));
  *survey = NULL;
  lope_explore_def own = explore_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  API_TRY(check_def(world, &own));
  if (own.threads == 0) own.threads = usual_threads(world);
  lope_survey *made = survey_create(&world->memory);
  if (!made) return error_no_memory(&world->error);
  world->host.loading = true; // so that no callback can change the level that is on loan
  lope_status status = survey_explore(world, &own, made);
  world->host.loading = false;
  if (status)
    survey_free(made);
  else
    *survey = made;
  return api_leave(world, status);
}

void lope_survey_free(lope_survey *survey) { survey_free(survey); }

lope_status lope_survey_get(const lope_survey *survey, lope_survey_info *info, size_t size) {
  if (!survey || !info) return LOPE_BAD_ARGUMENT;
  lope_survey_info own = {survey->area,    survey->ticks,        survey->end,
                          survey->hazards, survey->hazard_count, {survey->notes, survey->note_count}};
  return api_give(survey->player.world, info, size, &own, sizeof own);
}

bool lope_survey_reaches(const lope_survey *survey, lope_vec3 place) {
  return survey && !collide_check_point(place, "place", NULL) && survey_nearest(survey, place) != GRID_NONE;
}

lope_status lope_survey_places(const lope_survey *survey, double spacing, lope_vec3 *places, size_t capacity,
                               size_t *count) {
  if (!survey || !count || (capacity && !places) || !(spacing >= 0 && spacing <= LOPE_MAX_COORDINATE))
    return LOPE_BAD_ARGUMENT;
  return survey_list_places(survey, (float)spacing, places, capacity, count) ? LOPE_OK : LOPE_OUT_OF_MEMORY;
}

// The world's bits for the buttons of the survey's pack, which it has once it has loaded that.
static lope_status map_buttons(lope_world *world, const lope_survey *survey, int8_t *bits) {
  const world_pack *pack = survey->player.world->packs.list;
  uint16_t index;
  API_TRY(world_use_pack(world, pack->name, &index));
  for (int i = 0; i < ruleset_count(pack->rules, RULESET_BUTTON); i++) {
    uint64_t bit;
    API_TRY(world_button(world, ruleset_name(pack->rules, RULESET_BUTTON, i), &bit));
    bits[i] = (int8_t)bits_lowest(bit);
  }
  return LOPE_OK;
}

static lope_status give_route(lope_survey *survey, lope_world *world, survey_goal goal, lope_route *route,
                              size_t size) {
  int8_t bits[RULESET_MAX_BUTTONS];
  size_t count;
  API_TRY(map_buttons(world, survey, bits));
  if (!survey_find_route(survey, world, goal, &count)) return error_no_memory(&world->error);
  for (size_t i = 0; i < count; i++) survey->route[i].buttons = world_translate_buttons(bits, survey->route[i].buttons);
  names buttons = survey->player.rules->shape.names[RULESET_BUTTON];
  lope_route own = {survey->route, count, buttons.list, (size_t)buttons.count};
  return api_give(world, route, size, &own, sizeof own);
}

lope_status lope_survey_route(lope_survey *survey, lope_world *world, lope_vec3 place, lope_route *route, size_t size) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, survey, "the survey"));
  API_TRY(collide_check_point(place, "place", &world->error));
  uint32_t index = survey_nearest(survey, place);
  if (index == GRID_NONE) return api_give(world, route, size, &(lope_route){0}, sizeof(lope_route));
  survey_goal goal = {survey_place_at(survey, index)->reached, place};
  return api_leave(world, give_route(survey, world, goal, route, size));
}

lope_status lope_survey_hazard_route(lope_survey *survey, lope_world *world, size_t hazard, lope_route *route,
                                     size_t size) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, survey, "the survey"));
  if (hazard >= survey->hazard_count)
    return error_set(&world->error, LOPE_BAD_ARGUMENT, "the survey has only %zu hazards", survey->hazard_count);
  survey_goal goal = {survey->hazard_moments[hazard], survey->hazards[hazard].position, &survey->hazards[hazard]};
  return api_leave(world, give_route(survey, world, goal, route, size));
}
