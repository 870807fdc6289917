// `c`: what a rule function sees of its character. These calls check a rule's arguments and hand them to the core,
// and raise only when no frame of the core's is on the C stack above them.
#ifndef LOPE_SCRIPT_VIEW_H
#define LOPE_SCRIPT_VIEW_H

#include "character/character.h"
#include "sandbox/state.h"
#include "sandbox/vector.h"

// ---- view.c

// `c` and `c.vars` are the two sides of a call's token. This gives them their members, and makes `print` an event.
void view_open(lua_State *L);

// How every method begins: the actor behind the `c` at index 1, once `work` is charged.
actor *view_actor(lua_State *L, int64_t work);

// ---- view_values.c. `what` names the value in an error.

// The index of the name at `index` among those of its kind.
int view_check_name(lua_State *L, const actor *a, int index, ruleset_kind kind);
double view_check_number(lua_State *L, int index, const char *what, double low, double high);
uint32_t view_check_ticks(lua_State *L, const actor *a, int index, const char *what);

// A vector that is at most `most` long.
lope_vec3 view_check_vector(lua_State *L, int index, const char *what, double most);

// A vector within the world's bounds.
lope_vec3 view_check_place(lua_State *L, int index, const char *what);

// A string in the result lasts as long as the Lua value.
lope_value view_check_value(lua_State *L, int index, const char *what);
void view_push_value(lua_State *L, const lope_value *value);

// Reads a table of named values, or nil for none, in order of name. Returns their number.
int view_check_fields(lua_State *L, int index, const char *what, lope_field *fields, int capacity);

// Pushes a list of both sets of tags, which also answers `tags["Surface"]`.
void view_push_tags(lua_State *L, lope_tags own, lope_tags more);

// Pushes a table with a place on a thing, its normal, and the tags there. The thing is a collider or a character.
void view_push_contact(lua_State *L, const actor *a, lope_vec3 position, lope_vec3 normal, lope_thing thing,
                       uint32_t surface);

// A place or a direction of the world's, as the actor's rules see it. All else here is in the character's frame.
static inline void view_push_from_world(lua_State *L, const actor *a, lope_vec3 v) {
  vector_push(L, up_from_world(a->c, v));
}

// A rule's place, turned into the world.
static inline lope_vec3 view_check_world_place(lua_State *L, const actor *a, int index, const char *what) {
  return up_to_world(a->c, view_check_place(L, index, what));
}

// Sets a field of the table on top.
void view_set_number(lua_State *L, const char *field, double number);
void view_set_vector(lua_State *L, const char *field, lope_vec3 vector);

void view_open_values(lua_State *L);

// ---- view_things.c

void view_open_things(lua_State *L);
void view_push_thing(lua_State *L, lope_thing thing);

// NULL for any other value.
const lope_thing *view_test_thing(lua_State *L, int index);

// These raise when the thing is gone, and when the pack's text has not told lope that it looks at other characters.
lookup_view view_look(lua_State *L, const actor *a, lope_thing thing);
void view_need_lookup(lua_State *L, const actor *a);

// ---- view_vars.c

// A thing, or what a hit or another table says that it is on. The id is 0 when the table names nothing.
lope_thing view_check_holder(lua_State *L, const actor *a, int index, const char *what);

// The var's name is at index 2, and its new value at 3.
int view_read_var(lua_State *L, const actor *a);
int view_write_var(lua_State *L, actor *a);

// Reads a table of values by the names of vars, or nil for none.
void view_check_vars(lua_State *L, const actor *a, int index, vars_batch *batch);

// ---- The methods. A file lists its own, ending with a NULL name; `method_lists` in view.c names each list, and
// lua/lope/view_schema.lua describes each method.

extern const luaL_Reg view_actions[], view_drawing[], view_ledge[], view_paths[], view_queries[], view_things[];

#endif
