// `c.vars`, and the values for them that a request carries.
#include "sandbox/library/library.h"
#include "script/view.h"

int view_read_var(lua_State *L, const actor *a) {
  int var = view_check_name(L, a, 2, RULESET_VAR);
  lope_value value = vars_get(a, var);
  bool integer = a->shape->vars[var].type == RULESET_VAR_INTEGER && fabs(value.number) <= 0x1p53;
  if (integer && value.number == floor(value.number))
    lua_pushinteger(L, (lua_Integer)value.number);
  else
    view_push_value(L, &value);
  return 1;
}

// A hit, or any table with a `position`, which is on its `collider` if it has one. False for any other value.
static bool tie_anchor(lua_State *L, const actor *a, int index, vars_entry *entry) {
  if (!lua_istable(L, index) || lua_getfield(L, index, "position") == LUA_TNIL) return false;
  lope_vec3 place = view_check_place(L, lua_gettop(L), "an anchor's position");
  uint32_t collider = 0;
  if (lua_getfield(L, index, "collider") != LUA_TNIL) {
    collider = (uint32_t)view_check_number(L, lua_gettop(L), "an anchor's collider", 0, UINT32_MAX);
    if (!collide_find(a->stage->scene, collider)) sandbox_error(L, "the anchor's collider is not in the world");
  }
  *entry = vars_anchor(a, entry->var, collider, place);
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
