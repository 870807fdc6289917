// The library's own Lua modules, under lua/lope/. Parsing them would be a fifth of a reload, so each script keeps what
// it compiled, and hands that on to the next.
#include <string.h>

#include "base/embedded.h"
#include "script/loader.h"

#define ENVIRONMENT_KEY "lope.environment"
#define MODULES_KEY "lope.modules"

// The code of each module follows one of these.
typedef struct module_header {
  const embedded_file *file;
  size_t size;
} module_header;

static int append(lua_State *L, const void *bytes, size_t size, void *user) {
  (void)L;
  script *owner = user;
  script_code *code = &owner->code;
  if (!memory_reserve(owner->arena.memory, &code->bytes, &code->capacity, code->size + size, 1)) return 1;
  if (size > 0) memcpy(code->bytes + code->size, bytes, size);
  code->size += size;
  return 0;
}

static bool load_compiled(lua_State *L, const script_code *code, const embedded_file *file) {
  module_header header;
  for (size_t at = 0; at < code->size; at += sizeof header + header.size) {
    memcpy(&header, code->bytes + at, sizeof header);
    if (header.file != file) continue;
    if (luaL_loadbufferx(L, code->bytes + at + sizeof header, header.size, file->path, "b") != LUA_OK) lua_error(L);
    return true;
  }
  return false;
}

static void load_source(lua_State *L, script *owner, const embedded_file *file) {
  sandbox_load(L, file->path, file->bytes, file->size, true);
  if (!owner->loader) return;
  size_t start = owner->code.size;
  module_header header = {.file = file};
  if (append(L, &header, sizeof header, owner) || lua_dump(L, append, owner, 0)) {
    owner->code.size = start;
    loader_no_memory(L, owner->loader);
    return;
  }
  header.size = owner->code.size - start - sizeof header;
  memcpy(owner->code.bytes + start, &header, sizeof header);
}

static int require_module(lua_State *L) {
  script *owner = lua_touserdata(L, lua_upvalueindex(1));
  const char *name = luaL_checkstring(L, 1);
  lua_settop(L, 1);
  lua_getfield(L, LUA_REGISTRYINDEX, MODULES_KEY);
  if (lua_getfield(L, 2, name) != LUA_TNIL) return 1;
  const char *path = lua_pushfstring(L, "lua/%s.lua", luaL_gsub(L, name, ".", "/"));
  const embedded_file *file = embedded_find(embedded_core, embedded_core_count, path);
  if (!file) return luaL_error(L, "the library has no module %s", name);
  if (!load_compiled(L, &owner->code, file)) load_source(L, owner, file);
  lua_getfield(L, LUA_REGISTRYINDEX, ENVIRONMENT_KEY);
  lua_setupvalue(L, -2, 1);
  lua_call(L, 0, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, 2, name);
  return 1;
}

void modules_require(lua_State *L, const char *name) {
  lua_getfield(L, LUA_REGISTRYINDEX, ENVIRONMENT_KEY);
  lua_getfield(L, -1, "require");
  lua_remove(L, -2);
  lua_pushstring(L, name);
  lua_call(L, 1, 1);
}

void modules_provide(lua_State *L, const char *name) {
  lua_getfield(L, LUA_REGISTRYINDEX, MODULES_KEY);
  lua_insert(L, -2);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

// The sandbox's `next` sorts. This one is quick, and no result of the library's may depend on its order.
static int unordered_next(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  if (lua_next(L, 1)) return 2;
  lua_pushnil(L);
  return 1;
}

// The modules have globals of their own, which a pack that reuses a name such as `type` does not disturb.
static void make_environment(lua_State *L, script *owner) {
  lua_createtable(L, 0, 32);
  sandbox_push_environment(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -5)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_pop(L, 1);
  lua_pushcfunction(L, unordered_next);
  lua_setfield(L, -2, "next");
  lua_pushlightuserdata(L, owner);
  lua_pushcclosure(L, require_module, 1);
  lua_setfield(L, -2, "require");
  lua_setfield(L, LUA_REGISTRYINDEX, ENVIRONMENT_KEY);
}

void modules_open(lua_State *L, loader *load) {
  const script *earlier = load->def->earlier;
  if (earlier && append(L, earlier->code.bytes, earlier->code.size, load->script)) loader_no_memory(L, load);
  make_environment(L, load->script);
  lua_newtable(L);
  lua_setfield(L, LUA_REGISTRYINDEX, MODULES_KEY);
  native_push(L, load->script);
  modules_provide(L, "lope.native");
}
