// The private Lua state that a pack runs in: a deterministic library, and a budget of work and memory for every call.
// The calls that take a `lua_State` may raise a Lua error, so they belong inside `sandbox_run` or a rule function.
#ifndef LOPE_SCRIPT_SANDBOX_H
#define LOPE_SCRIPT_SANDBOX_H

#include <lauxlib.h>
#include <lua.h>

#include "ruleset/ruleset.h"

typedef struct sandbox sandbox;

// NULL when memory runs out. `memory` must outlive the sandbox.
sandbox *sandbox_create(const lope_allocator *memory);
void sandbox_destroy(sandbox *box);
size_t sandbox_bytes(const sandbox *box);
lua_State *sandbox_lua(const sandbox *box);

// Calls `body`, protected and with a fresh budget for loading, with `user` as a light userdata at index 1. Not
// re-entrant. An error is LOPE_BAD_RULES, or LOPE_OUT_OF_MEMORY when the host's allocator failed. A message with no
// "file:line:" in it gets that of the pack's innermost running line.
lope_status sandbox_run(sandbox *box, lua_CFunction body, void *user, lope_error *error);

// Pushes the function for a chunk of text, or raises its syntax error. Skips a byte-order mark and refuses bytecode.
// An `internal` chunk is the library's own: a place is looked for in its caller instead.
void sandbox_load(lua_State *L, const char *path, const char *bytes, size_t size, bool internal);

// The globals of every chunk. It has no `require`.
static inline void sandbox_push_environment(lua_State *L) { lua_pushglobaltable(L); }

// Pushes "file:line" of the pack's innermost running line, or nil, and returns 1.
int sandbox_push_place(lua_State *L);

// Raises "file:line: message" at that line.
int sandbox_error(lua_State *L, const char *format, ...) ERROR_FORMAT(2);

// Raises `unknown KIND "name"`, with the nearest known name.
int sandbox_unknown(lua_State *L, const char *kind, names known, const char *name);

// Counts work done in C, in units of one Lua instruction (about 5 ns), and raises when the budget is spent.
void sandbox_charge(lua_State *L, int64_t work);

// Gives the function at `index` the next number. `label`, such as `state "X": enter`, is copied and names it in errors.
ruleset_function sandbox_register(lua_State *L, int index, const char *label);
int sandbox_function_count(const sandbox *box);

// Makes it an error for the function to return a vector, which its author will have meant for the velocity.
void sandbox_mark_motion(lua_State *L, ruleset_function function);

// Pushes a registered function.
void sandbox_push_function(lua_State *L, ruleset_function function);

// Makes the table at `index` read-only, in place. `name` is for messages.
void sandbox_freeze_table(lua_State *L, int index, const char *name);

// Ends loading: freezes the globals and the library's tables, and collects the garbage.
void sandbox_freeze(lua_State *L);

// Does what `ruleset.call` describes.
ruleset_result sandbox_call(sandbox *box, struct actor *a, ruleset_function number, text *reason);

// ---- Vectors

void vector_push(lua_State *L, lope_vec3 value);

// The vector at `index`, or NULL for any other value. Never raises.
const lope_vec3 *vector_test(lua_State *L, int index);

// `rules.vec3`: from nothing, three numbers, a vector, `{ x, y, z }` or `{ x =, y =, z = }`.
int vector_new(lua_State *L);

#endif
