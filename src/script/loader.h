// One load of a pack: what its steps share. Every call that takes a `lua_State` may raise a Lua error.
#ifndef LOPE_SCRIPT_LOADER_H
#define LOPE_SCRIPT_LOADER_H

#include "sandbox/sandbox.h"
#include "sandbox/vector.h"
#include "script/script.h"

// The registry key of the `lope.Pack` of lua/lope/compile.lua: every declaration, with its file and line.
#define LOADER_PACK_KEY "lope.pack"

// Tells a changed declaration from one that is as it was.
typedef struct script_digest {
  const char *kind, *name; // the motor's name is empty
  uint64_t hash;
} script_digest;

// The library's own modules, compiled.
typedef struct script_code {
  char *bytes;
  size_t size, capacity;
} script_code;

struct script {
  sandbox *box;
  memory_arena arena;
  ruleset rules;
  script_code code;
  script_digest *digests; // in order of kind, then of name
  int digest_count;
  struct loader *loader; // NULL once it has loaded
  ruleset_function resolver;
  struct resolver_job *resolving; // while that runs
};

typedef struct loader {
  script *script;
  const script_def *def;
  script_sources *read;
  char *held;         // a file's bytes, kept here so that an error cannot leak them
  bool out_of_memory; // the host's allocator failed, outside Lua
  int files_asked, files_found;
  bool names_lookup, names_sweep, names_anchor; // in any of its files
} loader;

// Makes the script of a load that has its `def`, with the library's modules ready. Close it even after a failure; the
// script, which may be NULL, is then the caller's.
lope_status loader_open(loader *load, lope_error *error);
void loader_close(loader *load);

// Raises an error that the load reports as LOPE_OUT_OF_MEMORY.
int loader_no_memory(lua_State *L, loader *load);

// Zeroed room in the script's arena.
void *loader_new(lua_State *L, loader *load, size_t count, size_t size);
const char *loader_string(lua_State *L, loader *load, const char *string);

// In modules.c. Prepares the modules under lua/lope/, and pushes one of them, such as "lope.compile".
void modules_open(lua_State *L, loader *load);
void modules_require(lua_State *L, const char *name);
void modules_provide(lua_State *L, const char *name); // pops a module that is written in C

// In native.c. Pushes the module `lope.native`, which the others stand on.
void native_push(lua_State *L, script *loading);

// In declarations.c. Fills the script's rule set from the pack on top of the stack.
void declarations_read(lua_State *L, loader *load);

// In resolver.c. Keeps the resolver of the pack on top of the stack, if it has one.
void resolver_read(lua_State *L, loader *load);

// In changes.c. Fills the script's digests from the pack on top of the stack.
void changes_digest(lua_State *L, loader *load);

#endif
