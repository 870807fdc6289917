// The Lua module "lope.tool". lua/types/tool.lua describes each function.
#include "cli/tool.h"

#include "base/embedded.h"
#include "lope.h"

#include <dirent.h>
#include <errno.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#define NANOSECONDS_PER_SECOND 1e9
#define MAX_SLEEP_SECONDS 1e9

static int is_terminal(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  lua_pushboolean(L, stream->closef && isatty(fileno(stream->f)));
  return 1;
}

static int monotonic_clock(lua_State *L) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS_PER_SECOND);
  return 1;
}

// A signal ends it early, so that Ctrl-C is not kept waiting.
static int sleep_for(lua_State *L) {
  double seconds = luaL_checknumber(L, 1);
  luaL_argcheck(L, seconds <= MAX_SLEEP_SECONDS, 1, "out of range");
  if (seconds <= 0) return 0;
  struct timespec length = {.tv_sec = (time_t)seconds};
  length.tv_nsec = (long)((seconds - (double)length.tv_sec) * NANOSECONDS_PER_SECOND);
  nanosleep(&length, NULL);
  return 0;
}

static bool ensure_folder(const char *path) {
  struct stat facts;
  if (stat(path, &facts) != 0) return mkdir(path, 0777) == 0;
  errno = ENOTDIR;
  return S_ISDIR(facts.st_mode);
}

static int make_folder(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  for (const char *slash = *path ? strchr(path + 1, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
    const char *parent = lua_pushlstring(L, path, (size_t)(slash - path));
    if (!ensure_folder(parent)) return luaL_fileresult(L, false, parent);
    lua_pop(L, 1);
  }
  return luaL_fileresult(L, ensure_folder(path), path);
}

static int change_folder(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  return luaL_fileresult(L, chdir(path) == 0, path);
}

static int list_folder(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  struct dirent **entries = NULL;
  int count = scandir(path, &entries, NULL, alphasort);
  if (count < 0) return luaL_fileresult(L, false, path);
  lua_newtable(L);
  for (int i = 0, listed = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
      lua_pushstring(L, name);
      lua_rawseti(L, -2, ++listed);
    }
    free(entries[i]);
  }
  free((void *)entries);
  return 1;
}

static int push_absolute_path(lua_State *L, const char *path) {
  char resolved[PATH_MAX];
  if (!realpath(path, resolved)) return luaL_fileresult(L, false, path);
  lua_pushstring(L, resolved);
  return 1;
}

static int absolute_path(lua_State *L) { return push_absolute_path(L, luaL_checkstring(L, 1)); }

static int executable(lua_State *L) {
  char path[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
  _NSGetExecutablePath(path, &(uint32_t){sizeof path});
#endif
  return push_absolute_path(L, path);
}

static int become(lua_State *L) {
  luaL_checkstring(L, 1);
  size_t count = (size_t)lua_gettop(L);
  char **words = lua_newuserdatauv(L, (count + 1) * sizeof *words, 0);
  for (size_t i = 0; i < count; i++) words[i] = (char *)(uintptr_t)luaL_checkstring(L, (int)i + 1);
  words[count] = NULL;
  (void)fflush(NULL);
  execvp(words[0], words);
  return luaL_fileresult(L, false, words[0]);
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
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
