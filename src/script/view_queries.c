// The methods of `c` that consult the world or a chooser.
#include "base/vec.h"
#include "collide/water.h"
#include "motor/motor.h"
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

static int view_raycast(lua_State *L) {
  const actor *a = view_actor(L, RAY_WORK);
  lope_vec3 from = view_check_place(L, 2, "a ray's start");
  lope_vec3 delta = view_check_vector(L, 3, "a ray's delta", LOPE_MAX_COORDINATE);
  if (!lua_isnoneornil(L, 4)) sandbox_error(L, "a ray is as long as its delta: write c:raycast(from, way * length)");
  lope_hit hit;
  if (!solver_raycast(&a->solver, from, delta, &hit)) return push_miss(L);
  view_push_contact(L, a, hit.position, hit.normal, hit.collider.id, hit.surface);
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
  lope_vec3 from = lua_isnoneornil(L, 3) ? a->c->body.position : view_check_place(L, 3, "a sweep's start");
  lope_vec3 delta = check_sweep(L, from, "a sweep's delta");
  solver_hull hull = actor_hull(a);
  solver_hit hit;
  if (!solver_sweep(&a->solver, &hull, from, vec_narrow(delta), &hit)) return push_miss(L);
  view_push_contact(L, a, hit.point, vec_widen(hit.normal), hit.collider, hit.surface);
  view_set_number(L, "distance", hit.fraction * point_length(delta));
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
  lope_vec3 from = view_check_place(L, 2, "a trace's start"), to = view_check_place(L, 3, "a trace's end"), at;
  bool started_inside;
  if (!collide_trace_water(a->stage->scene, from, to, &at, &started_inside)) return push_miss(L);
  vector_push(L, at);
  lua_pushboolean(L, started_inside);
  return 2;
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
                                 {"move", view_move},
                                 {"raycast", view_raycast},
                                 {"sweep", view_sweep},
                                 {"trace_water", view_trace_water},
                                 {NULL, NULL}};
