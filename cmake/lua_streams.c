// The standard streams under the names that the core's copy of Lua uses for them; see lua.cmake.
#include <stdio.h>

FILE *private_lua_stdin, *private_lua_stdout, *private_lua_stderr;

__attribute__((constructor)) static void copy_streams(void) {
  private_lua_stdin = stdin;
  private_lua_stdout = stdout;
  private_lua_stderr = stderr;
}
