// `c:probe_ledge()`: the ledge probe, for rules that take a ledge in their own way.
#include "motor/traversal.h"
#include "script/view.h"

#define PROBE_WORK 4000
#define PROBED_METRE_WORK 600
#define LONGEST_PROBE_METRES 100

// For a pack that has no traversal motion to take them from. They equal that motion's defaults.
static const motor_probe_settings plain_settings = {.rest_reach = 0.75f,
                                                    .full_reach = 3.5f,
                                                    .full_reach_speed = 5,
                                                    .max_height = 4,
                                                    .max_depth = 1.5f,
                                                    .floor_drop = 0.5f,
                                                    .min_facing = 0.42261826f};

// It holds no tables, so that it can be handed to `c:choose` as it is.
static void push_ledge(lua_State *L, const motor_stance *stance, const motor_ledge *ledge) {
  lope_field columns[MOTOR_LEDGE_COLUMNS];
  motor_ledge_columns(stance, ledge, columns);
  lua_createtable(L, 0, MOTOR_LEDGE_COLUMNS + 6);
  for (int i = 0; i < MOTOR_LEDGE_COLUMNS; i++) {
    view_push_value(L, &columns[i].value);
    lua_setfield(L, -2, columns[i].name);
  }
  view_set_vector(L, "position", ledge->front);
  view_set_vector(L, "normal", vec_widen(glms_vec3_negate(ledge->inward)));
  if (ledge->has_back) view_set_vector(L, "back", ledge->back);
  if (ledge->has_floor) view_set_vector(L, "floor", ledge->floor);
  if (ledge->has_stand) view_set_vector(L, "stand", ledge->stand);
  lua_pushinteger(L, ledge->collider);
  lua_setfield(L, -2, "collider");
}

static int view_probe_ledge(lua_State *L) {
  const actor *a = view_actor(L, PROBE_WORK);
  const motor_traversal_settings *traversal = motor_find_traversal(a->rules);
  motor_probe_settings settings = traversal ? traversal->probe : plain_settings;
  motor_stance stance = motor_stance_of(a);
  if (!lua_isnoneornil(L, 3)) {
    lope_vec3 from = view_check_place(L, 3, "a probe's start");
    if (point_length(point_sub(from, stance.body.position)) > 0)
      stance = motor_stance_at(a, from, stance.heading, stance.speed);
    stance.body.velocity = a->c->body.velocity;
  }
  if (!lua_isnoneornil(L, 2)) {
    vec3s delta = vec_flat(vec_narrow(view_check_vector(L, 2, "a probe's delta", LONGEST_PROBE_METRES)));
    settings.rest_reach = settings.full_reach = vec_flat_length(delta);
    stance.heading = glms_vec3_normalize(delta);
    stance.speed = glm_max(glms_vec3_dot(stance.body.velocity, stance.heading), 0);
  }
  sandbox_charge(L, (int64_t)(glm_max(settings.rest_reach, settings.full_reach) * PROBED_METRE_WORK));
  char reason[256];
  text why = text_in(reason, sizeof reason);
  motor_ledge ledge;
  if (motor_probe_ledge(&stance, &settings, &ledge, &why)) {
    push_ledge(L, &stance, &ledge);
    return 1;
  }
  lua_pushnil(L);
  lua_pushstring(L, reason);
  return 2;
}

const luaL_Reg view_ledge[] = {{"probe_ledge", view_probe_ledge}, {NULL, NULL}};
