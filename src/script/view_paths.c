// The methods of `c` that ask about paths, and about a destination's points.
#include "nav/nav.h"
#include "script/loader.h"
#include "script/resolver.h"
#include "script/view.h"

// A search costs what it costs whatever was cached, since a budget decides results.
#define SEARCH_WORK 10000
#define TARGET_WORK 500
#define CLAIM_WORK 200

// A vector, or a table with a `position`.
static lope_vec3 check_target(lua_State *L, int index) {
  int top = lua_gettop(L);
  bool placed = lua_istable(L, index) && lua_getfield(L, index, "position") != LUA_TNIL;
  lope_vec3 position = view_check_place(L, placed ? top + 1 : index, "a path's end");
  lua_settop(L, top);
  return position;
}

static double check_within(lua_State *L) {
  return lua_isnoneornil(L, 3) ? 0 : view_check_number(L, 3, "within", 0, LOPE_MAX_COORDINATE);
}

static void measure(const actor *a, nav_target *targets, size_t count) {
  for (size_t i = 0; i < count; i++) targets[i].position = up_to_world(a->c, targets[i].position);
  nav_traveller traveller = nav_traveller_of(a);
  nav_measure(a->stage->nav, &traveller, targets, count);
}

static int view_path_length(lua_State *L) {
  const actor *a = view_actor(L, SEARCH_WORK);
  nav_target target = {check_target(L, 2), check_within(L)};
  measure(a, &target, 1);
  if (target.length < 0)
    lua_pushnil(L);
  else
    lua_pushnumber(L, target.length);
  return 1;
}

static int view_path_lengths(lua_State *L) {
  const actor *a = view_actor(L, SEARCH_WORK);
  if (!lua_istable(L, 2)) return sandbox_error(L, "c:path_lengths takes a list of places");
  size_t count = lua_rawlen(L, 2);
  double within = check_within(L);
  sandbox_charge(L, (int64_t)count * TARGET_WORK);
  nav_target *targets = lua_newuserdatauv(L, count * sizeof *targets, 0);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 2, (lua_Integer)i + 1);
    targets[i] = (nav_target){check_target(L, lua_gettop(L)), within};
    lua_pop(L, 1);
  }
  measure(a, targets, count);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    if (targets[i].length < 0)
      lua_pushboolean(L, false);
    else
      lua_pushnumber(L, targets[i].length);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int view_is_claimed(lua_State *L) {
  const actor *a = view_actor(L, CLAIM_WORK);
  const script *pack = a->script;
  const resolver_job *job = pack->resolving;
  if (!job) return sandbox_error(L, "c:is_claimed works only in the functions of rules.resolver");
  if (!lua_istable(L, 2)) return sandbox_error(L, "c:is_claimed takes one of the destination's points");
  lua_getfield(L, 2, "index");
  const nav_destination *to = job->destination;
  double index = view_check_number(L, lua_gettop(L), "a point's index", 1, (double)to->object->def.point_count);
  lua_pushboolean(L, to->is_claimed(to->world, a->id, to->id, (size_t)index - 1));
  return 1;
}

const luaL_Reg view_paths[] = {{"is_claimed", view_is_claimed},
                               {"path_length", view_path_length},
                               {"path_lengths", view_path_lengths},
                               {NULL, NULL}};
