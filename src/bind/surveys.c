// `world:explore`, and its survey.
#include <math.h>
#include <string.h>

#include "bind/bind.h"

#define BIND_SURVEY BIND_PREFIX "survey"
#define ANY_KIND (-1)

// Lua cannot see a survey's memory. This much is allocated with it, so that it is collected in time.
#define BALLAST_BYTES ((size_t)4 << 20)

// A handle, so that it keeps its world alive, which its routes need.
typedef struct held_survey {
  bind_handle handle;
  lope_survey *survey;
} held_survey;

static lope_survey *check_survey(lua_State *L) {
  lope_survey *survey = ((held_survey *)(void *)bind_self(L))->survey;
  if (!survey) bind_raise(L, "the survey was freed");
  return survey;
}

static int free_survey(lua_State *L) {
  held_survey *held = (held_survey *)(void *)bind_self(L);
  lope_survey_free(held->survey);
  held->survey = NULL;
  return 0;
}

static held_survey *push_survey(lua_State *L) {
  held_survey *held = lua_newuserdata(L, sizeof *held + BALLAST_BYTES);
  *held = (held_survey){{bind_self(L)->world, 1}, NULL};
  luaL_getmetatable(L, BIND_SURVEY);
  lua_setmetatable(L, -2);
  lua_getuservalue(L, 1);
  lua_setuservalue(L, -2);
  return held;
}

typedef struct explore_options {
  lope_explore_def def;
  int progress; // a stack index
} explore_options;

int bind_world_explore(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_explore_def, from, vec3),
      BIND_OPTION(lope_explore_def, yaw, double),
      BIND_OPTION(lope_explore_def, up, direction),
      BIND_OPTION(lope_explore_def, rules, string),
      BIND_OPTION(lope_explore_def, ticks, whole),
      BIND_OPTION(lope_explore_def, seed, whole),
      BIND_OPTION(lope_explore_def, without, strings),
      BIND_OPTION(lope_explore_def, threads, count),
      BIND_OPTION(lope_explore_def, megabytes, count),
      BIND_OPTION(explore_options, progress, index),
      {0},
  };
  explore_options options = {0};
  lope_explore_def_init(&options.def, sizeof options.def);
  options.def.progress =
      bind_on_progress; // even with no function, so that a hook, such as one for Ctrl-C, gets its turn
  options.def.user = bind_self(L)->world;
  bind_options(L, 2, fields, &options);
  bind_keep_callback(L, options.progress, "progress", BIND_SLOT_PROGRESS);
  held_survey *held = push_survey(L);
  if (bind_failed(L, lope_world_explore(bind_core(L), &options.def, &held->survey))) return 2;
  return 1;
}

static lope_survey_info info_of(lua_State *L) {
  lope_survey_info info;
  lope_survey_get(check_survey(L), &info, sizeof info);
  return info;
}

int bind_survey_reaches(lua_State *L) {
  const lope_survey *survey = check_survey(L);
  lua_pushboolean(L, lope_survey_reaches(survey, bind_vec3_arguments(L, &(int){2}, "place")));
  return 1;
}

// The number of the hazard that is the argument, or 0 if that is no hazard.
static uint32_t hazard_argument(lua_State *L) {
  if (!lua_istable(L, 2)) return 0;
  lua_getfield(L, 2, "number");
  uint32_t number = lua_isnil(L, -1) ? 0 : bind_count(L, lua_gettop(L), "number");
  lua_pop(L, 1);
  return number;
}

int bind_survey_route(lua_State *L) {
  lope_survey *survey = check_survey(L);
  uint32_t hazard = hazard_argument(L);
  lope_vec3 place = hazard ? (lope_vec3){0, 0, 0} : bind_vec3_arguments(L, &(int){2}, "place");
  lope_route route = {0};
  if (bind_failed(L, hazard ? lope_survey_hazard_route(survey, bind_core(L), hazard - 1, &route, sizeof route)
                            : lope_survey_route(survey, bind_core(L), place, &route, sizeof route)))
    return 2;
  if (route.count == 0) return lua_pushnil(L), 1;
  // A copy, since a finalizer could ask for another route.
  lope_command *commands =
      memcpy(bind_scratch(L, route.count, sizeof *commands), route.commands, route.count * sizeof *commands);
  lua_createtable(L, (int)route.count, 0);
  for (size_t i = 0; i < route.count; i++) {
    bind_push_command_of(L, &commands[i], route.buttons, route.button_count);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

static int push_hazards(lua_State *L, int kind) {
  static const char *const kinds[] = {"exit", "trap", "stuck", "crushed"};
  lope_survey_info info = info_of(L);
  lua_newtable(L);
  for (size_t i = 0; i < info.hazard_count; i++) {
    if (kind != ANY_KIND && (int)info.hazards[i].kind != kind) continue;
    lua_createtable(L, 0, 3);
    bind_set_string(L, "kind", kinds[info.hazards[i].kind]);
    bind_set_vector(L, "position", info.hazards[i].position);
    bind_set_integer(L, "number", i + 1);
    lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

int bind_survey_exits(lua_State *L) { return push_hazards(L, LOPE_HAZARD_EXIT); }
int bind_survey_traps(lua_State *L) { return push_hazards(L, LOPE_HAZARD_TRAP); }
int bind_survey_hazards(lua_State *L) { return push_hazards(L, ANY_KIND); }

int bind_survey_area(lua_State *L) {
  lua_pushnumber(L, info_of(L).area);
  return 1;
}

int bind_survey_places(lua_State *L) {
  const lope_survey *survey = check_survey(L);
  double spacing = bind_optional_number(L, 2, "spacing", 0);
  size_t count;
  lope_status status = lope_survey_places(survey, spacing, NULL, 0, &count);
  if (status == LOPE_BAD_ARGUMENT)
    bind_raise(L, "\"spacing\" must be from 0 to %g (got %g)", LOPE_MAX_COORDINATE, spacing);
  lope_vec3 *places = status ? NULL : bind_scratch(L, count, sizeof *places);
  if (status || lope_survey_places(survey, spacing, places, count, &count)) bind_raise(L, "out of memory");
  bind_push_points(L, places, count);
  return 1;
}

int bind_survey_notes(lua_State *L) {
  bind_push_notes(L, info_of(L).notes);
  return 1;
}

int bind_survey_info(lua_State *L) {
  static const char *const ends[] = {"finished", "stopped", "full"};
  lope_survey_info info = info_of(L);
  lua_createtable(L, 0, 2);
  bind_set_integer(L, "ticks", info.ticks);
  bind_set_string(L, "ended", ends[info.ended]);
  return 1;
}

void bind_open_surveys(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", free_survey}, {"__close", free_survey}, {0}};
  bind_methods(L, BIND_SURVEY, metamethods);
}
