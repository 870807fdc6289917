// What the modules under lua/lope/ need from C: a pack's files, and the order and spelling of names.
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/lookalikes.h"
#include "base/path.h"
#include "script/loader.h"

#define MAX_FILES 1024
#define FILE_WORK 5000

static loader *current_load(lua_State *L) {
  const script *owner = lua_touserdata(L, lua_upvalueindex(1));
  if (!owner->loader) luaL_error(L, "the pack has already loaded");
  return owner->loader;
}

// ---- Files ----------------------------------------------------------------------------------------------------------

// A file that needs no reader: a recorded one, or one inside the library. NULL when there is none.
static const char *stored_file(const loader *load, const char *path, bool built_in, size_t *size) {
  const script_sources *from = load->def->from;
  for (size_t i = 0; from && i < from->count; i++) {
    const script_source *source = &from->list[i];
    if (source->built_in != built_in || strcmp(source->path, path) != 0) continue;
    *size = source->size;
    return source->bytes;
  }
  const embedded_file *file = from ? NULL : embedded_find(embedded_core, embedded_core_count, path);
  *size = file ? file->size : 0;
  return file ? file->bytes : NULL;
}

// Leaves the file's bytes in `load->held`.
static lope_status fetch(loader *load, const char *path, bool built_in, size_t *size, lope_error *error) {
  const script_def *def = load->def;
  if (!built_in && !def->from) return file_read(def->memory, def->reader, path, &load->held, size, error);
  const char *bytes = stored_file(load, path, built_in, size);
  if (!bytes) return error_set(error, LOPE_BAD_FILE, "%s is missing", path);
  load->held = memory_new(def->memory, *size + 1, 1);
  if (!load->held) return error_no_memory(error);
  memcpy(load->held, bytes, *size);
  return LOPE_OK;
}

static bool note_read(loader *load, const char *path, size_t size, bool built_in) {
  for (size_t i = 0; load->read && i < load->read->count; i++)
    if (load->read->list[i].built_in == built_in && strcmp(load->read->list[i].path, path) == 0) return true;
  return !load->read || script_sources_add(load->read, load->def->memory, path, load->held, size, built_in);
}

// newer_text(path): a file inside the library, if this load has another release's copy of it; else nil.
static int native_newer_text(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  const embedded_file *file = embedded_find(embedded_core, embedded_core_count, path);
  size_t size = 0;
  const char *stored = stored_file(current_load(L), path, true, &size);
  if (!file || !stored || (size == file->size && memcmp(stored, file->bytes, size) == 0)) return 0;
  lua_pushlstring(L, file->bytes, file->size);
  return 1;
}

// read(path, built_in): the text as UTF-8, or nil and why not.
static int native_read(lua_State *L) {
  loader *load = current_load(L);
  const lope_allocator *memory = load->def->memory;
  const char *path = luaL_checkstring(L, 1);
  bool built_in = lua_toboolean(L, 2);
  if (++load->files_asked > MAX_FILES) return sandbox_error(L, "a pack may ask for at most %d files", MAX_FILES);
  sandbox_charge(L, FILE_WORK);
  memory_free(memory, load->held);
  load->held = NULL;

  size_t size = 0;
  lope_error error;
  lope_status status = fetch(load, path, built_in, &size, &error);
  if (status == LOPE_OUT_OF_MEMORY || !note_read(load, path, size, built_in)) return loader_no_memory(L, load);
  if (!status) status = encoding_to_utf8(memory, path, &load->held, &size, &error);
  if (status == LOPE_OUT_OF_MEMORY) return loader_no_memory(L, load);
  if (status) {
    lua_pushnil(L);
    lua_pushstring(L, error.message);
    return 2;
  }
  load->files_found++;
  lua_pushlstring(L, load->held, size);
  return 1;
}

// beside(file, name): the path of `name` from the folder of `file`, which keeps its spelling. The rest is simplified.
static int native_beside(lua_State *L) {
  const char *file = luaL_checkstring(L, 1), *name = luaL_checkstring(L, 2);
  size_t folder = path_base_length(file, name), size = strlen(name) + 1;
  sandbox_charge(L, (int64_t)(folder + size));
  char *path = lua_newuserdatauv(L, folder + size, 0);
  memcpy(path, file, folder);
  memcpy(path + folder, name, size);
  path_simplify(path, folder);
  lua_pushstring(L, path);
  return 1;
}

static int native_is_built_in(lua_State *L) {
  size_t size;
  lua_pushboolean(L, stored_file(current_load(L), luaL_checkstring(L, 1), true, &size) != NULL);
  return 1;
}

// built_in_files(): the path of every file inside the library.
static int native_built_in_files(lua_State *L) {
  lua_newtable(L);
  for (size_t i = 0; i < embedded_core_count; i++) {
    lua_pushstring(L, embedded_core[i].path);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

// load(text, path). It notes the words by which rules come to see other characters, so that other packs pay nothing.
static int native_load(lua_State *L) {
  size_t size;
  const char *source = luaL_checklstring(L, 1, &size);
  sandbox_load(L, luaL_checkstring(L, 2), source, size, false);
  loader *load = current_load(L);
  static const char *const ways_to_see[] = {"near", "nearest", "thing", "characters"};
  for (size_t i = 0; i < sizeof ways_to_see / sizeof *ways_to_see; i++)
    load->names_lookup |= sandbox_mentions(L, ways_to_see[i]);
  load->names_sweep |= sandbox_mentions(L, "sweep");
  load->names_anchor |= sandbox_mentions(L, "anchor");
  return 1;
}

// caller(): the path and line of the pack's innermost running line, or nothing.
static int native_caller(lua_State *L) {
  sandbox_push_place(L);
  const char *place = lua_tostring(L, -1), *colon = place ? strrchr(place, ':') : NULL;
  if (!colon) return 0;
  lua_pushlstring(L, place, (size_t)(colon - place));
  lua_pushinteger(L, strtol(colon + 1, NULL, 10));
  return 2;
}

// ---- Names ----------------------------------------------------------------------------------------------------------

static int by_name(const void *a, const void *b) { return strcmp(*(const char *const *)a, *(const char *const *)b); }

// sorted_keys(table): its string keys, in the order of `names`, whatever the locale.
static int native_sorted_keys(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  int count = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) count += lua_type(L, -2) == LUA_TSTRING;
  sandbox_charge(L, 20 * (int64_t)count);
  const char **keys = (const char **)lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
  int filled = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TSTRING) keys[filled++] = lua_tostring(L, -2);
  qsort((void *)keys, (size_t)count, sizeof *keys, by_name);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushstring(L, keys[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

// They last while the list and the userdata that this pushes do.
static names list_names(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  int count = (int)lua_rawlen(L, index);
  sandbox_charge(L, 100 * (int64_t)count);
  const char **list = (const char **)lua_newuserdatauv(L, (size_t)count * sizeof *list, 0);
  for (int i = 0; i < count; i++) {
    list[i] = lua_rawgeti(L, index, i + 1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 1);
  }
  return (names){list, count};
}

// nearest(name, list)
static int native_nearest(lua_State *L) {
  lua_pushstring(L, names_nearest(list_names(L, 2), luaL_checkstring(L, 1)));
  return 1;
}

// unknown(kind, name, list): the message for a name that is not in the list.
static int native_unknown(lua_State *L) {
  char buffer[1024];
  text message = text_in(buffer, sizeof buffer);
  names_explain_unknown(&message, luaL_checkstring(L, 1), list_names(L, 3), luaL_checkstring(L, 2));
  lua_pushstring(L, buffer);
  return 1;
}

// lookalike(name): the end of a message, which names a character that was pasted into it; or "".
static int native_lookalike(lua_State *L) {
  char buffer[512];
  text note = text_in(buffer, sizeof buffer);
  const char *name = luaL_checkstring(L, 1);
  sandbox_charge(L, (int64_t)lua_rawlen(L, 1));
  lookalike_note(&note, name);
  lua_pushstring(L, buffer);
  return 1;
}

// is_name(value, most_bytes): words with dots between them, and with no space, quote or control character.
static int native_is_name(lua_State *L) {
  size_t size = 0;
  const char *name = lua_type(L, 1) == LUA_TSTRING ? lua_tolstring(L, 1, &size) : NULL;
  bool good = size > 0 && size <= (size_t)lua_tointeger(L, 2) && name[0] != '.' && name[size - 1] != '.';
  for (size_t i = 0; good && i < size; i++) {
    unsigned char byte = (unsigned char)name[i];
    good = byte > ' ' && byte != '"' && byte != 127 && !(byte == '.' && name[i + 1] == '.');
  }
  lua_pushboolean(L, good);
  return 1;
}

// parent(name): all before the last dot, or nothing.
static int native_parent(lua_State *L) {
  const char *name = luaL_checkstring(L, 1), *dot = strrchr(name, '.');
  if (!dot) return 0;
  lua_pushlstring(L, name, (size_t)(dot - name));
  return 1;
}

// ---- Values ---------------------------------------------------------------------------------------------------------

// copy(value): a plain table's shallow copy, its number of keys, and how many are strings. Nothing for anything else.
static int native_copy(lua_State *L) {
  if (!lua_istable(L, 1) || lua_getmetatable(L, 1)) return 0;
  int count = 0, named = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    count++;
    named += lua_type(L, -2) == LUA_TSTRING;
  }
  sandbox_charge(L, 10 * (int64_t)count);
  lua_createtable(L, count - named, named);
  for (lua_pushnil(L); lua_next(L, 1); lua_rawset(L, -4)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_pushinteger(L, count);
  lua_pushinteger(L, named);
  return 3;
}

static int native_is_vector(lua_State *L) {
  lua_pushboolean(L, vector_test(L, 1) != NULL);
  return 1;
}

void native_push(lua_State *L, script *loading) {
  static const luaL_Reg calls[] = {{"read", native_read},
                                   {"newer_text", native_newer_text},
                                   {"beside", native_beside},
                                   {"is_built_in", native_is_built_in},
                                   {"built_in_files", native_built_in_files},
                                   {"load", native_load},
                                   {"caller", native_caller},
                                   {"sorted_keys", native_sorted_keys},
                                   {"nearest", native_nearest},
                                   {"unknown", native_unknown},
                                   {"lookalike", native_lookalike},
                                   {"is_name", native_is_name},
                                   {"parent", native_parent},
                                   {"copy", native_copy},
                                   {"is_vector", native_is_vector},
                                   {NULL, NULL}};
  lua_newtable(L);
  lua_pushlightuserdata(L, loading);
  luaL_setfuncs(L, calls, 1);
  lua_pushcfunction(L, vector_new);
  lua_setfield(L, -2, "vec3");
  lua_createtable(L, RULESET_SENSE_COUNT, 0);
  for (int sense = 0; sense < RULESET_SENSE_COUNT; sense++) {
    lua_pushstring(L, ruleset_sense_names[sense]);
    lua_rawseti(L, -2, sense + 1);
  }
  lua_setfield(L, -2, "senses");
}
