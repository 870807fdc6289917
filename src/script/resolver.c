// Hands a destination to the pack's resolver as tables, and reads its answer back.
#include "script/resolver.h"

#include <stdio.h>

#include "script/loader.h"
#include "script/view.h"

#define RESOLVER_KEY "lope.resolver"

static script *script_of(const actor *a) { return a->script; }

// ---- The destination

static void set_boolean(lua_State *L, const char *field, bool boolean) {
  lua_pushboolean(L, boolean);
  lua_setfield(L, -2, field);
}

static void set_integer(lua_State *L, const char *field, lua_Integer integer) {
  lua_pushinteger(L, integer);
  lua_setfield(L, -2, field);
}

static void push_points(lua_State *L, const nav_destination *to) {
  const lope_object_def *def = &to->object->def;
  lua_createtable(L, (int)def->point_count, 0);
  for (size_t i = 0; i < def->point_count; i++) {
    lua_createtable(L, 0, 4);
    set_integer(L, "index", (lua_Integer)i + 1);
    set_boolean(L, "enabled", def->points[i].enabled);
    view_set_vector(L, "position", object_to_world(to, def->points[i].position));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static void set_part(lua_State *L, const nav_destination *to) {
  static const lope_component own = {.name = ""};
  if (to->part == TASK_WHOLE_OBJECT) return;
  bool named = to->part >= TASK_FIRST_COMPONENT;
  const lope_component *part = named ? &to->object->def.components[to->part - TASK_FIRST_COMPONENT] : &own;
  lope_vec3 place = named ? to->object->places[to->part - TASK_FIRST_COMPONENT] : own.position;
  view_set_vector(L, "location", object_to_world(to, place));
  lua_pushstring(L, part->name);
  lua_setfield(L, -2, "component");
  lua_pushstring(L, part->socket);
  lua_setfield(L, -2, "socket");
}

static void push_destination(lua_State *L, const nav_destination *to, int points) {
  lua_createtable(L, 0, 8);
  set_integer(L, "id", to->id);
  view_set_vector(L, "position", to->position);
  view_set_number(L, "yaw", to->yaw);
  view_set_vector(L, "size", to->object->def.size);
  view_set_number(L, "acceptance_radius", to->radius);
  set_boolean(L, "fallback_to_object", to->object->def.fallback_to_object);
  lua_pushvalue(L, points);
  lua_setfield(L, -2, "points");
  set_part(L, to);
  if (!to->escortee) return;
  lua_createtable(L, 0, 2);
  view_set_vector(L, "position", up_position(to->escortee));
  view_set_number(L, "height", to->escortee->height);
  lua_setfield(L, -2, "escortee");
}

// ---- The answer

// The error lies in no running line, so it is given that of the function's start.
static int refuse_answer(lua_State *L, const char *cause) {
  lua_Debug place;
  lua_getfield(L, LUA_REGISTRYINDEX, RESOLVER_KEY);
  lua_getfield(L, -1, "resolve");
  lua_getinfo(L, ">S", &place);
  return luaL_error(L, "%s:%d: the resolver's answer %s", place.short_src, place.linedefined, cause);
}

static void read_answer(lua_State *L, resolver_job *job) {
  lope_resolution *result = &job->resolution;
  int answer = lua_gettop(L);
  *result = (lope_resolution){.acceptance_radius = job->destination->radius, .point = -1};
  if (!lua_istable(L, answer)) refuse_answer(L, "must be a table");
  lua_getfield(L, answer, "position");
  if (!vector_read(L, -1, &result->position) || collide_check_point(result->position, "", NULL))
    refuse_answer(L, "must have a `position` that is a vector within the world");
  if (lua_getfield(L, answer, "point") != LUA_TNIL) {
    lua_Integer point = lua_tointeger(L, -1);
    if (point < 1 || point > (lua_Integer)job->destination->object->def.point_count)
      refuse_answer(L, "has a `point` that is not the index of one of the object's points");
    result->point = (int32_t)point - 1;
  }
  result->reachable = lua_getfield(L, answer, "path_length") == LUA_TNUMBER;
  result->path_length = lua_tonumber(L, -1);
  lua_getfield(L, answer, "already_there");
  result->already_there = lua_toboolean(L, -1);
  lua_settop(L, answer);
}

static void read_costs(lua_State *L, resolver_job *job, int points) {
  const lope_object_def *def = &job->destination->object->def;
  for (size_t i = 0; i < def->point_count; i++) {
    int top = lua_gettop(L);
    bool kept = lua_rawgeti(L, points, (lua_Integer)i + 1) == LUA_TTABLE;
    if (kept && lua_getfield(L, top + 1, "cost") == LUA_TNUMBER) {
      job->costs[i] = (lope_point_cost){lua_tonumber(L, -1), NULL};
    } else {
      const char *reason = def->points[i].enabled ? "not a candidate" : "disabled";
      if (kept && lua_getfield(L, top + 1, "rejected") == LUA_TSTRING) reason = lua_tostring(L, -1);
      (void)snprintf(job->reasons[i], sizeof job->reasons[i], "%s", reason);
      job->costs[i] = (lope_point_cost){0, job->reasons[i]};
    }
    lua_settop(L, top);
  }
}

// It is registered as a rule function, and so is called with `c` under a rule's budget.
static int resolve(lua_State *L) {
  resolver_job *job = script_of(view_actor(L, 0))->resolving;
  push_points(L, job->destination);
  int points = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, RESOLVER_KEY);
  lua_getfield(L, -1, "resolve");
  lua_pushvalue(L, 1);
  push_destination(L, job->destination, points);
  lua_pushvalue(L, points + 1);
  lua_call(L, 3, 1);
  read_answer(L, job);
  if (job->costs) read_costs(L, job, points);
  return 0;
}

void resolver_read(lua_State *L, loader *load) {
  int top = lua_gettop(L);
  lua_getfield(L, top, "declared");
  lua_getfield(L, -1, "resolver");
  if (lua_getfield(L, -1, "resolver") == LUA_TTABLE) {
    lua_getfield(L, -1, "values");
    sandbox_freeze_table(L, lua_gettop(L), "resolver");
    lua_setfield(L, LUA_REGISTRYINDEX, RESOLVER_KEY);
    lua_pushcfunction(L, resolve);
    load->script->resolver = sandbox_register(L, -1, "resolver");
  }
  lua_settop(L, top);
}

lope_status resolver_run(actor *a, resolver_job *job, lope_error *error) {
  script *pack = script_of(a);
  if (!pack->resolver)
    return error_set(error, LOPE_BAD_RULES, "the pack has no rules.resolver; it gets one with rules.extends \"base\"");
  pack->resolving = job;
  ruleset_result result = actor_call(a, pack->resolver, NULL);
  pack->resolving = NULL;
  return result == RULESET_ERROR ? error_set(error, LOPE_BAD_RULES, "%s", sandbox_message(pack->box)) : LOPE_OK;
}
