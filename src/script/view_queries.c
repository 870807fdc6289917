// The methods of `c` that consult the world or a chooser.
#include "base/vec.h"
#include "collide/water.h"
#include "motor/motor.h"
#include "sandbox/library/library.h"
#include "script/view.h"

#define RAY_WORK 200
#define HULL_WORK 800
#define SWEPT_METRE_WORK 200
#define ROW_WORK 4
#define EXPLAINED_ROW_WORK 100

#define LONGEST_SWEEP_METRES 1000
#define MOST_INPUTS 64

static int push_miss(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

// What a ray or a sweep meets. It refers to itself, so it stays where it was filled.
typedef struct query {
  solver_context context;
  collide_filter filter;
  const char *ignored[COLLIDE_FILTER_NAMES];
} query;

// To what the body passes through anyway, adds the tags of the list on top.
static void check_ignored(lua_State *L, const actor *a, query *q) {
  if (!lua_istable(L, -1)) sandbox_error(L, "`ignore` must be a list of tags, not a %s", luaL_typename(L, -1));
  q->filter = a->solver.filter ? *a->solver.filter : (collide_filter){0};
  int count = 0;
  for (int name = 0; q->filter.names && name < COLLIDE_FILTER_NAMES; name++)
    if (q->filter.mask >> name & 1) q->ignored[count++] = q->filter.names[name];
  for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
    if (count == COLLIDE_FILTER_NAMES) sandbox_error(L, "a query ignores at most %d tags", COLLIDE_FILTER_NAMES);
    q->ignored[count++] = ruleset_name(a->rules, RULESET_TAG, view_check_name(L, a, lua_gettop(L), RULESET_TAG));
  }
  lua_pop(L, 1);
  q->filter.names = q->ignored;
  q->filter.mask = count ? UINT64_MAX >> (64 - count) : 0;
  q->filter.key = 0;
  q->context.filter = &q->filter;
  q->context.cache = NULL;
}

static void check_characters(lua_State *L, const actor *a, query *q) {
  if (!lua_isboolean(L, -1)) sandbox_error(L, "`characters` must be true or false, not a %s", luaL_typename(L, -1));
  q->context.crowd = lua_toboolean(L, -1) ? a->solver.crowd : NULL;
  if (!lua_toboolean(L, -1) || a->solver.crowd) return;
  view_need_lookup(L, a);
  q->context.crowd = a->stage->lookup.solids(a->stage->lookup.world);
}

// The options are at index 4.
static void check_query(lua_State *L, const actor *a, bool meets_characters, query *q) {
  static const char *const options[] = {"characters", "ignore"};
  q->context = a->solver;
  if (!meets_characters) q->context.crowd = NULL;
  if (lua_isnoneornil(L, 4)) return;
  if (!lua_istable(L, 4)) sandbox_error(L, "a query's options go in a table, as in { characters = true }");
  for (int count = library_push_keys(L, 4), keys = lua_gettop(L); count > 0; count--, lua_settop(L, keys)) {
    lua_rawgeti(L, keys, count);
    const char *key = library_push_text(L, -1, NULL);
    int option = names_find((names){options, 2}, key);
    if (option == NAMES_NONE) sandbox_unknown(L, "option", (names){options, 2}, key);
    lua_getfield(L, 4, key);
    (option ? check_ignored : check_characters)(L, a, q);
  }
}

static void push_hit(lua_State *L, const actor *a, const solver_hit *hit, double distance) {
  lope_thing thing = {hit->collider ? LOPE_HANDLE_COLLIDER : LOPE_HANDLE_CHARACTER,
                      hit->collider ? hit->collider : hit->character};
  view_push_contact(L, a, hit->point, vec_widen(hit->normal), thing, hit->surface);
  view_set_number(L, "distance", distance);
}

// Only as far as the first collider, which the plain ray finds more quickly and exactly.
static bool cast_at_characters(lua_State *L, const query *q, lope_vec3 from, lope_vec3 delta, solver_hit *hit) {
  if (point_length(delta) > LONGEST_SWEEP_METRES)
    sandbox_error(L, "a ray that meets characters is at most %d m long", LONGEST_SWEEP_METRES);
  sandbox_charge(L, HULL_WORK + (int64_t)(point_length(delta) * SWEPT_METRE_WORK));
  solver_context context = q->context;
  context.cache = NULL;
  return solver_probe_sweep(&context, (solver_probe){from, 0, 0}, delta, hit) && !hit->collider;
}

static int view_raycast(lua_State *L) {
  const actor *a = view_actor(L, RAY_WORK);
  lope_vec3 from = view_check_place(L, 2, "a ray's start");
  lope_vec3 delta = view_check_vector(L, 3, "a ray's delta", LOPE_MAX_COORDINATE);
  if (lua_type(L, 4) == LUA_TNUMBER)
    sandbox_error(L, "a ray is as long as its delta: write c:raycast(from, way * length)");
  query q;
  check_query(L, a, false, &q);
  lope_hit hit;
  solver_hit other;
  bool found = solver_raycast(&q.context, from, delta, &hit);
  if (q.context.crowd && cast_at_characters(L, &q, from, found ? point_sub(hit.position, from) : delta, &other)) {
    push_hit(L, a, &other, point_length(point_sub(other.position, from)));
    return 1;
  }
  if (!found) return push_miss(L);
  view_push_contact(L, a, hit.position, hit.normal, (lope_thing){LOPE_HANDLE_COLLIDER, hit.collider.id}, hit.surface);
  view_set_number(L, "distance", hit.distance);
  return 1;
}

// The delta at index 2, once the sweep is paid for and known to end within the world's bounds.
static lope_vec3 check_sweep(lua_State *L, lope_vec3 from, const char *what) {
  lope_vec3 delta = view_check_vector(L, 2, what, LONGEST_SWEEP_METRES);
  sandbox_charge(L, (int64_t)(point_length(delta) * SWEPT_METRE_WORK));
  vector_push(L, point_add(from, delta));
  view_check_place(L, -1, "the end of the move");
  return delta;
}

static int view_sweep(lua_State *L) {
  const actor *a = view_actor(L, HULL_WORK);
  lua_settop(L, 4);
  lope_vec3 from = lua_isnil(L, 3) ? a->c->body.position : view_check_place(L, 3, "a sweep's start");
  lope_vec3 delta = check_sweep(L, from, "a sweep's delta");
  query q;
  check_query(L, a, true, &q);
  solver_hull hull = actor_hull(a);
  solver_hit hit;
  if (!solver_sweep(&q.context, &hull, from, vec_narrow(delta), &hit)) return push_miss(L);
  push_hit(L, a, &hit, hit.fraction * point_length(delta));
  view_set_vector(L, "feet", hit.position);
  return 1;
}

static int view_move(lua_State *L) {
  actor *a = view_actor(L, HULL_WORK);
  lope_vec3 from = a->c->body.position;
  motor_nudge(a, vec_narrow(check_sweep(L, from, "a move's delta")));
  vector_push(L, point_sub(a->c->body.position, from));
  return 1;
}

static int view_fits(lua_State *L) {
  const actor *a = view_actor(L, HULL_WORK);
  solver_hull hull = actor_hull(a);
  lua_pushboolean(L, solver_fits(&a->solver, &hull, view_check_place(L, 2, "the position")));
  return 1;
}

static int view_trace_water(lua_State *L) {
  const actor *a = view_actor(L, RAY_WORK);
  lope_vec3 from = view_check_world_place(L, a, 2, "a trace's start");
  lope_vec3 to = view_check_world_place(L, a, 3, "a trace's end"), at;
  bool started_inside;
  if (!collide_trace_water(a->stage->scene, from, to, &at, &started_inside)) return push_miss(L);
  view_push_from_world(L, a, at);
  lua_pushboolean(L, started_inside);
  return 2;
}

static int view_to_world(lua_State *L) {
  const actor *a = view_actor(L, ROW_WORK);
  vector_push(L, up_to_world(a->c, view_check_vector(L, 2, "what is turned", HUGE_VAL)));
  return 1;
}

static int view_from_world(lua_State *L) {
  const actor *a = view_actor(L, ROW_WORK);
  view_push_from_world(L, a, view_check_vector(L, 2, "what is turned", HUGE_VAL));
  return 1;
}

static void push_choice(lua_State *L, const choice *chosen) {
  lua_createtable(L, 0, chosen->output_count + 1);
  for (int i = 0; i < chosen->output_count; i++) {
    view_push_value(L, &chosen->outputs[i].value);
    lua_setfield(L, -2, chosen->outputs[i].name);
  }
  lua_pushstring(L, chosen->row);
  lua_setfield(L, -2, "name");
}

static int view_choose(lua_State *L) {
  const actor *a = view_actor(L, RAY_WORK);
  int chooser = view_check_name(L, a, 2, RULESET_CHOOSER);
  bool explain = lua_toboolean(L, 4);
  sandbox_charge(L, (int64_t)a->rules->choosers[chooser].row_count * (explain ? EXPLAINED_ROW_WORK : ROW_WORK));
  lope_field inputs[MOST_INPUTS];
  int input_count = view_check_fields(L, 3, "a chooser's table of inputs", inputs, MOST_INPUTS);
  char reason[2048];
  text why = text_in(reason, sizeof reason);
  choice chosen;
  if (choose_row(a, chooser, inputs, input_count, &chosen, explain ? &why : NULL))
    push_choice(L, &chosen);
  else
    lua_pushnil(L);
  if (explain) lua_pushstring(L, reason);
  return explain ? 2 : 1;
}

const luaL_Reg view_queries[] = {{"choose", view_choose},
                                 {"fits", view_fits},
                                 {"from_world", view_from_world},
                                 {"move", view_move},
                                 {"raycast", view_raycast},
                                 {"sweep", view_sweep},
                                 {"to_world", view_to_world},
                                 {"trace_water", view_trace_water},
                                 {NULL, NULL}};
