// Predictions, and targets for hands and feet.
#include "bind/bind.h"

// More than the library takes, so that it is the one to refuse.
#define MOST_PREDICTIONS 1000000u

int bind_character_predict(lua_State *L) {
  bind_self(L);
  double seconds = bind_number(L, 2, "seconds");
  uint32_t count = lua_isnoneornil(L, 3) ? 1 : bind_count(L, 3, "count");
  lope_prediction *list = bind_scratch(L, count < MOST_PREDICTIONS ? count : 1, sizeof *list);
  bind_check(L, lope_character_predict(bind_core(L), bind_character(L), seconds, list, sizeof *list, count));
  lua_createtable(L, (int)count, 0);
  for (uint32_t i = 0; i < count; i++) {
    lua_createtable(L, 0, 6);
    bind_set_prediction(L, &list[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

static void set_target(lua_State *L, const char *limb, const lope_limb_target *target) {
  if (!target->on) return;
  lua_createtable(L, 0, 4);
  bind_set_string(L, "on", target->on);
  bind_set_vector(L, "position", target->position);
  bind_set_vector(L, "normal", target->normal);
  bind_set_number(L, "weight", target->weight);
  lua_setfield(L, -2, limb);
}

int bind_character_limb_targets(lua_State *L) {
  bind_self(L);
  lope_limbs_def def;
  bind_read_limbs_def(L, 2, &def);
  lope_limb_targets targets;
  bind_check(L, lope_character_limb_targets(bind_core(L), bind_character(L), &def, &targets, sizeof targets));
  lua_createtable(L, 0, 4);
  set_target(L, "left_hand", &targets.left_hand);
  set_target(L, "right_hand", &targets.right_hand);
  set_target(L, "left_foot", &targets.left_foot);
  set_target(L, "right_foot", &targets.right_foot);
  return 1;
}
