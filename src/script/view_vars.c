// `c.vars`, and the values for them that a request carries.
#include "sandbox/library/library.h"
#include "script/view.h"

int view_read_var(lua_State *L, const actor *a) {
  int var = view_check_name(L, a, 2, RULESET_VAR);
  lope_value value = vars_get(a, var);
  if (value.type == LOPE_VECTOR) value.vector = up_from_world(a->c, value.vector);
  bool integer = a->shape->vars[var].type == RULESET_VAR_INTEGER && fabs(value.number) <= 0x1p53;
  if (integer && value.number == floor(value.number))
    lua_pushinteger(L, (lua_Integer)value.number);
  else
    view_push_value(L, &value);
  return 1;
}

// A table may have any other keys, but not one that is nearly a holder's.
static void refuse_misspelt_holder(lua_State *L, int index, const char *what) {
  static const char *const KEYS[] = {"collider", "thing"};
  int count = library_push_keys(L, index);
  for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
    const char *meant =
        lua_rawgeti(L, -1, i) == LUA_TSTRING ? names_nearest((names){KEYS, 2}, lua_tostring(L, -1)) : NULL;
    if (meant) sandbox_error(L, "%s has no field \"%s\" (did you mean \"%s\"?)", what, lua_tostring(L, -1), meant);
  }
}

lope_thing view_check_holder(lua_State *L, const actor *a, int index, const char *what) {
  if (view_test_thing(L, index)) return *view_test_thing(L, index);
  if (!lua_istable(L, index)) sandbox_error(L, "%s must be a thing or a hit, not a %s", what, luaL_typename(L, index));
  if (lua_getfield(L, index, "thing") != LUA_TNIL) {
    const lope_thing *thing = view_test_thing(L, -1);
    if (thing) return *thing;
    sandbox_error(L, "the `thing` of %s must be a thing, not a %s", what, luaL_typename(L, -1));
  }
  if (lua_getfield(L, index, "collider") == LUA_TNIL) {
    refuse_misspelt_holder(L, index, what);
    return (lope_thing){0};
  }
  uint32_t collider = (uint32_t)view_check_number(L, lua_gettop(L), "a collider's id", 0, UINT32_MAX);
  if (!collide_find(a->stage->scene, collider)) sandbox_error(L, "the collider of %s is not in the world", what);
  return (lope_thing){LOPE_HANDLE_COLLIDER, collider};
}

// A thing, a hit, or any table with a `position`. False for any other value.
static bool tie_anchor(lua_State *L, const actor *a, int index, vars_entry *entry) {
  const lope_thing *thing = view_test_thing(L, index);
  if (!thing && (!lua_istable(L, index) || lua_getfield(L, index, "position") == LUA_TNIL)) return false;
  lope_vec3 place =
      thing ? view_look(L, a, *thing).position : view_check_world_place(L, a, lua_gettop(L), "an anchor's position");
  *entry = vars_anchor(a, entry->var, view_check_holder(L, a, index, "an anchor"), place);
  return true;
}

// The var's name is at `index`, and its value just above.
static vars_entry check_entry(lua_State *L, const actor *a, int index) {
  vars_entry entry = {.var = view_check_name(L, a, index, RULESET_VAR)};
  bool anchor = a->shape->vars[entry.var].type == RULESET_VAR_ANCHOR;
  if (anchor && tie_anchor(L, a, index + 1, &entry)) return entry;
  const char *name = ruleset_name(a->rules, RULESET_VAR, entry.var);
  lope_value value = view_check_value(L, index + 1, name);
  if (anchor && value.type == LOPE_VECTOR) view_check_place(L, index + 1, name);
  up_value_to_world(a->c, &value);
  char reason[256];
  text why = text_in(reason, sizeof reason);
  if (!vars_convert(a, entry.var, &value, &entry, &why)) sandbox_error(L, "%s", reason);
  return entry;
}

int view_write_var(lua_State *L, actor *a) {
  vars_entry entry = check_entry(L, a, 2);
  vars_swap(a, &entry);
  return 0;
}

void view_check_vars(lua_State *L, const actor *a, int index, vars_batch *batch) {
  batch->count = 0;
  if (lua_isnoneornil(L, index)) return;
  if (!lua_istable(L, index) || vector_test(L, index))
    sandbox_error(L, "a request's values go in a table, by the names of vars, as in { power = 2 }");
  int count = library_push_keys(L, index), keys = lua_gettop(L);
  if (count > VARS_MAX_BATCH) sandbox_error(L, "a request has %d values, and the limit is %d", count, VARS_MAX_BATCH);
  for (; batch->count < count; lua_settop(L, keys)) {
    lua_rawgeti(L, keys, batch->count + 1);
    lua_pushvalue(L, -1);
    lua_rawget(L, index);
    batch->list[batch->count++] = check_entry(L, a, keys + 1);
  }
}
