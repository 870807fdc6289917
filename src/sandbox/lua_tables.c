// What the private Lua calls in place of two functions of its own, whose answers follow from addresses and from when
// the collector ran. lua_config.h puts them there.
#include <ltable.h>
#include <ltm.h>
#include <stdbool.h>

// `#` steps over this many nils in a row, so that `{ a, nil, c }` and `{ ... }` have the length that they seem to.
#define LONGEST_HOLE 3

lua_Unsigned sandbox_length(Table *table);
const TValue *sandbox_collector_metamethod(Table *metatable, TMS event, TString *name);

static bool has(Table *table, lua_Unsigned index) {
  if (index <= table->alimit) return !isempty(&table->array[index - 1]);
  return !isdummy(table) && index <= LUA_MAXINTEGER && !isempty(luaH_getint(table, (lua_Integer)index));
}

static bool reaches(Table *table, lua_Unsigned index) {
  for (lua_Unsigned ahead = 0; ahead <= LONGEST_HOLE; ahead++)
    if (has(table, index + ahead)) return true;
  return false;
}

// Lua's own search starts from the size of the array part, and from where the last one ended. This one sees only which
// keys there are. As it never lowers `alimit`, that stays the array's size.
lua_Unsigned sandbox_length(Table *table) {
  lua_Unsigned within = 0, beyond = 1;
  for (; reaches(table, beyond); beyond *= 2) within = beyond;
  while (beyond - within > 1) {
    lua_Unsigned middle = within + (beyond - within) / 2;
    if (reaches(table, middle))
      within = middle;
    else
      beyond = middle;
  }
  return within;
}

// No table is weak, even if its metatable gains a `__mode` after `setmetatable` has looked.
const TValue *sandbox_collector_metamethod(Table *metatable, TMS event, TString *name) {
  return event == TM_MODE ? NULL : luaT_gettm(metatable, event, name);
}
