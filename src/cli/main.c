// The tool `lope`: a Lua 5.4 with the module built in, which hands its arguments to lua/commands/main.lua.
#include "base/embedded.h"
#include "base/os.h"
#include "bind/bind.h"
#include "cli/tool.h"

#include <lualib.h>
#include <stdlib.h>

// A signal handler can reach nothing but a global.
static lua_State *interruptible;

static void raise_interruption(lua_State *L, lua_Debug *place) {
  (void)place;
  lua_sethook(L, NULL, 0, 0);
  luaL_error(L, "interrupted!");
}

// Setting a hook is all that Lua allows here. A second Ctrl-C ends the process, wherever it is.
static void on_interrupt(int number) {
  (void)number;
  lua_sethook(interruptible, raise_interruption, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1);
}

// Finds `require "commands.plot.svg"` as the embedded lua/commands/plot/svg.lua.
static int search_embedded(lua_State *L) {
  const char *name = lua_pushfstring(L, "@lua/%s.lua", luaL_gsub(L, luaL_checkstring(L, 1), ".", "/"));
  const embedded_file *file = embedded_find(embedded_tool, embedded_tool_count, name + 1);
  if (!file) return 0;
  if (luaL_loadbufferx(L, file->bytes, file->size, name, "t") != LUA_OK) return lua_error(L);
  return 1;
}

static void add_modules(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_lope);
  lua_setfield(L, -2, "lope");
  lua_pushcfunction(L, tool_open);
  lua_setfield(L, -2, "lope.tool");
  // Ahead of the search path, so that no file in the current folder can stand in for a command.
  lua_getfield(L, -2, "searchers");
  for (lua_Integer i = luaL_len(L, -1); i >= 2; i--) {
    lua_rawgeti(L, -1, i);
    lua_rawseti(L, -2, i + 1);
  }
  lua_pushcfunction(L, search_embedded);
  lua_rawseti(L, -2, 2);
  lua_pop(L, 3);
}

static int run_command(lua_State *L) {
  char **words = lua_touserdata(L, 1);
  luaL_openlibs(L);
  add_modules(L);
  lua_newtable(L);
  for (int i = 0; words[i]; i++) {
    lua_pushstring(L, words[i]);
    lua_rawseti(L, -2, i);
  }
  lua_setglobal(L, "arg");
  lua_getglobal(L, "require");
  lua_pushliteral(L, "commands.main");
  lua_call(L, 1, 1);
  lua_getglobal(L, "arg");
  lua_call(L, 1, 1);
  return 1;
}

int main(int count, char **words) {
  (void)count;
  os_prepare_terminal();
  lua_State *L = luaL_newstate();
  if (!L) {
    (void)fputs("lope: not enough memory\n", stderr);
    return EXIT_FAILURE;
  }
  interruptible = L;
  os_on_interrupt(on_interrupt);
  lua_pushcfunction(L, run_command);
  lua_pushlightuserdata(L, (void *)words);
  int status = EXIT_FAILURE;
  if (lua_pcall(L, 1, 1, 0) == LUA_OK)
    status = (int)lua_tointeger(L, -1);
  else
    (void)fprintf(stderr, "lope: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "unknown error");
  os_on_interrupt(NULL);
  lua_close(L);
  return status;
}
