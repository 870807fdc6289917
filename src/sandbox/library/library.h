// The standard library that rules get: Lua's own where it is deterministic and bounded, and a replacement elsewhere.
#ifndef LOPE_SANDBOX_LIBRARY_LIBRARY_H
#define LOPE_SANDBOX_LIBRARY_LIBRARY_H

#include "sandbox/state.h"

// What writing a number as text costs.
#define LIBRARY_NUMBER_TEXT_WORK 60

// ---- globals.c

void library_open(lua_State *L);
void library_freeze(lua_State *L);

// Replaces a frozen table at `index` with the table that holds its fields. False for any other value.
bool library_thaw(lua_State *L, int index);

// Charges for the arguments from `first` on, and for the length of those that are strings.
void library_charge_arguments(lua_State *L, int first);

// Takes fields out of the table on top. The list ends with NULL.
void library_remove(lua_State *L, const char *const *fields);

// Pushes a metatable that rules cannot reach: `getmetatable` and Lua's messages give its name.
void library_new_metatable(lua_State *L, const char *name);

// Raises that the key at index 2 is not among those of the table at `known`.
int library_unknown_key(lua_State *L, const char *kind, int known);

// ---- base.c

// As luaL_tolstring, but with no address in it.
const char *library_push_text(lua_State *L, int index, size_t *length);

// ---- order.c

// Pushes a list of the table's keys in the order of `pairs`, and returns their number.
int library_push_keys(lua_State *L, int index);
int library_next(lua_State *L);
int library_pairs(lua_State *L);
int library_sort(lua_State *L);

// ---- match.c

int library_find(lua_State *L);
int library_match(lua_State *L);
int library_gmatch(lua_State *L);
int library_gsub(lua_State *L);

// ---- Each of these replaces functions in Lua's own table, which is on top of the stack.

void library_replace_base(lua_State *L);
void library_replace_math(lua_State *L);
void library_replace_string(lua_State *L);
void library_replace_table(lua_State *L);

#endif
