// Reads the names in a compiled chunk, through the private Lua's own structs.
#include <lstate.h>
#include <string.h>

#include "sandbox/sandbox.h"

static bool mentions(const Proto *function, const char *word) {
  for (int i = 0; i < function->sizek; i++)
    if (ttisstring(&function->k[i]) && strcmp(getstr(tsvalue(&function->k[i])), word) == 0) return true;
  for (int i = 0; i < function->sizep; i++)
    if (mentions(function->p[i], word)) return true;
  return false;
}

bool sandbox_mentions(lua_State *L, const char *word) {
  return mentions(((const LClosure *)lua_topointer(L, -1))->p, word);
}
