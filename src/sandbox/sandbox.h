// A private Lua state for code that users write: a deterministic library, and a budget of work and memory for every
// call. Create one, `sandbox_run` its chunks and read what they return. To call its functions later, register them.
// The calls that take a `lua_State` may raise a Lua error, so they belong inside `sandbox_run` or `sandbox_call`.
#ifndef LOPE_SANDBOX_SANDBOX_H
#define LOPE_SANDBOX_SANDBOX_H

#include <lauxlib.h>
#include <lua.h>

#include "base/memory.h"
#include "base/names.h"

typedef struct sandbox sandbox;

// NULL when memory runs out. `memory` must outlive the sandbox.
sandbox *sandbox_create(const lope_allocator *memory);
void sandbox_destroy(sandbox *box);
size_t sandbox_bytes(const sandbox *box);
lua_State *sandbox_lua(const sandbox *box);

// Calls `body`, protected and with a fresh budget for loading, with `user` as a light userdata at index 1. Not
// re-entrant. An error is LOPE_BAD_RULES, or LOPE_OUT_OF_MEMORY when the host's allocator failed. A message with no
// "file:line:" in it gets that of the user's innermost running line.
lope_status sandbox_run(sandbox *box, lua_CFunction body, void *user, lope_error *error);

// Pushes the function for a chunk of text, or raises its syntax error. Skips a byte-order mark and refuses bytecode.
// An `internal` chunk is the library's own: a place is looked for in its caller instead.
void sandbox_load(lua_State *L, const char *path, const char *bytes, size_t size, bool internal);

// Whether the chunk that `sandbox_load` has just pushed has the word as a string, or as the name of a field or method.
bool sandbox_mentions(lua_State *L, const char *word);

// The globals of every chunk. It has no `require`.
static inline void sandbox_push_environment(lua_State *L) { lua_pushglobaltable(L); }

// Pushes "file:line" of the user's innermost running line, or nil, and returns 1.
int sandbox_push_place(lua_State *L);

// Raises "file:line: message" at that line.
int sandbox_error(lua_State *L, const char *format, ...) ERROR_FORMAT(2);

// Raises `unknown KIND "name"`, with the nearest known name.
int sandbox_unknown(lua_State *L, const char *kind, names known, const char *name);

// Counts work done in C, in units of one Lua instruction (about 5 ns), and raises when the budget is spent.
void sandbox_charge(lua_State *L, int64_t work);

// Gives a load a fresh budget, for the library's own Lua when its work follows the size of a file.
void sandbox_renew(lua_State *L);

// Makes the table at `index` read-only, in place. `name` is for messages.
void sandbox_freeze_table(lua_State *L, int index, const char *name);

// Ends loading: freezes the globals and the library's tables, and collects the garbage. `advice`, which must outlive
// the sandbox, ends the message for a write to a global.
void sandbox_freeze(lua_State *L, const char *advice);

// ---- calls.c

// Gives the function at `index` the next number, from 1. `label`, such as `state "X": enter`, is copied and names it in
// errors.
int sandbox_register(lua_State *L, int index, const char *label);
int sandbox_function_count(const sandbox *box);

// Makes it an error for the function to return a vector. `message` must outlive the sandbox.
void sandbox_refuse_vector(lua_State *L, int function, const char *message);

// One call of a registered function. It gets two arguments: a token for the subject, and the number.
typedef struct sandbox_call_def {
  int function;
  void *subject;
  double number;
  uint64_t *random; // the stream that `math.random` draws on
  uint64_t tick;    // a function that runs away gets less each time, until this changes
  text *reason;     // or NULL; a string that follows a false result is added to it
} sandbox_call_def;

typedef enum sandbox_result {
  SANDBOX_FALSE,
  SANDBOX_TRUE,
  SANDBOX_FAILED,  // `sandbox_message` says why
  SANDBOX_SKIPPED, // for an earlier failure
} sandbox_result;

// A C function that the sandbox is running may call this too, and then shares its budget.
sandbox_result sandbox_call(sandbox *box, const sandbox_call_def *def);
const char *sandbox_message(const sandbox *box);
void sandbox_forget_runaways(sandbox *box);

#endif
