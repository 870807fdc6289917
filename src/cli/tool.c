// The Lua module "lope.tool". lua/types/tool.lua describes each function.
#include "cli/tool.h"

#include "base/embedded.h"
#include "base/os.h"
#include "lope.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdatomic.h>

#define MAX_SLEEP_SECONDS 1e9

// Returns as Lua's own `io` does.
static int push_outcome(lua_State *L, int cause, const char *path) {
  errno = cause;
  return luaL_fileresult(L, !cause, path);
}

static int is_terminal(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  lua_pushboolean(L, stream->closef && os_is_terminal(stream->f));
  return 1;
}

static int monotonic_clock(lua_State *L) {
  lua_pushnumber(L, os_seconds());
  return 1;
}

static int sleep_for(lua_State *L) {
  double seconds = luaL_checknumber(L, 1);
  luaL_argcheck(L, seconds <= MAX_SLEEP_SECONDS, 1, "out of range");
  if (seconds > 0) os_sleep(seconds);
  return 0;
}

static int ensure_folder(const char *path) {
  os_kind kind = os_path_kind(path);
  return kind == OS_MISSING ? os_make_folder(path) : kind == OS_FOLDER ? 0 : ENOTDIR;
}

static int make_folder(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  // ENOENT is passed over, since a path may start with a server's name, which is no folder.
  for (const char *slash = path; *slash && (slash = strpbrk(slash + 1, OS_SLASHES));) {
    const char *parent = lua_pushlstring(L, path, (size_t)(slash - path));
    int cause = ensure_folder(parent);
    if (cause && cause != ENOENT) return push_outcome(L, cause, parent);
    lua_pop(L, 1);
  }
  return push_outcome(L, ensure_folder(path), path);
}

static int change_folder(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  return push_outcome(L, os_change_folder(path), path);
}

static void append_name(void *user, const char *name) {
  lua_State *L = user;
  lua_pushstring(L, name);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int list_folder(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  lua_newtable(L);
  int cause = os_list_folder(path, append_name, L);
  if (cause) return push_outcome(L, cause, path);
  luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, false);
  lua_getfield(L, -1, "sort");
  lua_pushvalue(L, -3);
  lua_call(L, 1, 0);
  lua_pop(L, 1);
  return 1;
}

static int push_path(lua_State *L, int cause, const char *asked, const char *full) {
  if (cause) return push_outcome(L, cause, asked);
  lua_pushstring(L, full);
  return 1;
}

static int absolute_path(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  char full[OS_PATH_BYTES];
  return push_path(L, os_absolute_path(path, full), path, full);
}

static int executable(lua_State *L) {
  char full[OS_PATH_BYTES];
  return push_path(L, os_executable_path(full), "the running tool", full);
}

static int become(lua_State *L) {
  luaL_checkstring(L, 1);
  size_t count = (size_t)lua_gettop(L);
  char **words = lua_newuserdatauv(L, (count + 1) * sizeof *words, 0);
  for (size_t i = 0; i < count; i++) words[i] = (char *)(uintptr_t)luaL_checkstring(L, (int)i + 1);
  words[count] = NULL;
  (void)fflush(NULL);
  return push_outcome(L, os_become(words), words[0]);
}

// A signal handler can reach nothing but a global.
static atomic_bool was_interrupted;

static void note_interruption(int number) {
  (void)number;
  was_interrupted = true;
}

static int catch_interruption(lua_State *L) {
  (void)L;
  os_on_interrupt(note_interruption);
  return 0;
}

static int interrupted(lua_State *L) {
  lua_pushboolean(L, was_interrupted);
  return 1;
}

static int embedded(lua_State *L) {
  const embedded_file *file = embedded_find(embedded_tool, embedded_tool_count, luaL_checkstring(L, 1));
  if (file)
    lua_pushlstring(L, file->bytes, file->size);
  else
    lua_pushnil(L);
  return 1;
}

static int embedded_paths(lua_State *L) {
  size_t length = 0;
  const char *prefix = luaL_optlstring(L, 1, "", &length);
  lua_newtable(L);
  int listed = 0;
  for (size_t i = 0; i < embedded_tool_count; i++) {
    if (strncmp(embedded_tool[i].path, prefix, length) != 0) continue;
    lua_pushstring(L, embedded_tool[i].path);
    lua_rawseti(L, -2, ++listed);
  }
  return 1;
}

static int nearest_name(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  size_t count = lua_rawlen(L, 2);
  const char **known = lua_newuserdatauv(L, count * sizeof *known, 0);
  for (size_t i = 0; i < count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, 2, (lua_Integer)i + 1) == LUA_TSTRING, 2, "must list strings");
    known[i] = lua_tostring(L, -1);
    lua_pop(L, 1);
  }
  lua_pushstring(L, lope_nearest_name(name, known, count));
  return 1;
}

int tool_open(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"is_terminal", is_terminal},
      {"clock", monotonic_clock},
      {"sleep", sleep_for},
      {"make_folder", make_folder},
      {"change_folder", change_folder},
      {"list_folder", list_folder},
      {"absolute_path", absolute_path},
      {"executable", executable},
      {"embedded", embedded},
      {"embedded_paths", embedded_paths},
      {"nearest_name", nearest_name},
      {"become", become},
      {"catch_interruption", catch_interruption},
      {"interrupted", interrupted},
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
