// `lope.check_rules` and `c:list_rules`: findings as a list of flat tables.
#include "bind/bind.h"

static int append_finding(lua_State *L) {
  static const char *const type_names[] = {"fault", "note", "map_cell", "setting"};
  const lope_finding *finding = *(const lope_finding **)lua_touserdata(L, 2);
  bind_push_slot(L, BIND_SLOT_RESULT);
  lua_newtable(L);
  bind_set_fields(L, finding->values, finding->value_count);
  bind_set_string(L, "type", type_names[finding->type]);
  bind_set_string(L, "kind", finding->kind);
  bind_set_string(L, "file", finding->file);
  bind_set_integer(L, "line", finding->line);
  bind_set_string(L, "message", finding->message);
  lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
  return 0;
}

static bool on_finding(void *world, const lope_finding *finding) {
  return bind_guarded(world, append_finding, (void *)&finding);
}

// Leaves the list on top.
static void start_list(lua_State *L) {
  lua_newtable(L);
  lua_pushvalue(L, -1);
  bind_set_slot(L, BIND_SLOT_RESULT);
}

// This call has no world, so an empty `bind_world` holds its callbacks.
int bind_check_rules(lua_State *L) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_check_def, rules, string),
      BIND_OPTION(lope_check_def, maps, boolean),
      {"read", bind_to_reader, offsetof(lope_check_def, reader)},
      {0},
  };
  lua_settop(L, 1);
  bind_world *carrier = bind_insert_world(L);
  lope_check_def def;
  lope_check_def_init(&def, sizeof def);
  bind_options(L, 2, fields, &def);
  start_list(L);
  lope_error error;
  lope_status status = lope_rules_check(&def, on_finding, carrier, &error);
  bind_settle(L, carrier);
  return status == LOPE_OK || status == LOPE_BAD_RULES ? 1 : bind_failure(L, error.message);
}

int bind_character_list_rules(lua_State *L) {
  lope_world *core = bind_core(L);
  start_list(L);
  bind_check(L, lope_character_list_rules(core, bind_character(L), on_finding, bind_self(L)->world));
  return 1;
}
