// Scenes, and the nodes of a level file.
#include <math.h>

#include "bind/bind.h"

// ---- Nodes

// A whole number becomes an integer, so that it prints as it was written.
static void push_number(lua_State *L, double number) {
  if (number == floor(number) && fabs(number) <= INT32_MAX)
    lua_pushinteger(L, (lua_Integer)number);
  else
    lua_pushnumber(L, number);
}

static void push_data(lua_State *L, const lope_data *data) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  bool keyed = data->type == LOPE_DATA_TABLE;
  switch (data->type) {
  case LOPE_DATA_BOOLEAN: lua_pushboolean(L, data->boolean); return;
  case LOPE_DATA_NUMBER: push_number(L, data->number); return;
  case LOPE_DATA_STRING: lua_pushstring(L, data->string); return;
  case LOPE_DATA_BYTES: lua_pushlstring(L, data->string, data->count); return;
  default: lua_createtable(L, keyed ? 0 : (int)data->count, keyed ? (int)data->count : 0);
  }
  for (size_t i = 0; i < data->count; i++) {
    if (data->type == LOPE_DATA_NUMBERS)
      push_number(L, data->numbers[i]);
    else
      push_data(L, &data->items[i]);
    if (keyed)
      lua_setfield(L, -2, data->items[i].key);
    else
      lua_rawseti(L, -2, (int)i + 1);
  }
}

static int keep_nodes(lua_State *L) {
  push_data(L, *(const lope_data **)lua_touserdata(L, 2));
  bind_set_slot(L, BIND_SLOT_FINDINGS);
  return 0;
}

static lope_status on_nodes(void *carrier, const lope_data *file, lope_error *error) {
  (void)error;
  bind_guarded(carrier, keep_nodes, (void *)&file);
  return LOPE_OK;
}

static void check_scale(lua_State *L, double scale) {
  if (scale <= 0) bind_raise(L, "\"scale\" must be above 0 (got %g)", scale);
}

typedef struct nodes_options {
  lope_level_def def;
  int read; // a stack index
} nodes_options;

// A world with no core carries the callbacks.
int bind_read_nodes(lua_State *L) {
  static const bind_option fields[] = {
      {"scale", bind_to_double, offsetof(nodes_options, def.scale)},
      {"up", bind_to_up_axis, offsetof(nodes_options, def.up)},
      BIND_OPTION(nodes_options, read, index),
      {0},
  };
  lua_settop(L, 2);
  bind_world *carrier = bind_insert_world(L);
  nodes_options options = {0};
  lope_level_def_init(&options.def, sizeof options.def);
  options.def.path = bind_string(L, 2, "path");
  bind_options(L, 3, fields, &options);
  check_scale(L, options.def.scale);
  if (options.read) options.def.reader = bind_take_reader(L, carrier, options.read);
  lope_error error;
  lope_status status = lope_level_read_nodes(&options.def, on_nodes, carrier, &error);
  bind_settle(L, carrier);
  if (status) return bind_failure(L, error.message);
  bind_push_slot(L, BIND_SLOT_FINDINGS);
  return 1;
}
