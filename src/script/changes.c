// Says what a reload changed, from a hash of each declaration. No result of a tick depends on these hashes.
#include <string.h>

#include "base/digest.h"
#include "script/loader.h"

#define MOST_NAMED 6

#define MAX_DEPTH 8
#define MAX_HASHED_BYTES 8192 // of one string or function

// A declaration whose functions hold more values than this is known by their text alone.
#define MAX_UPVALUE_VISITS 400

typedef struct hasher {
  lua_State *L;
  int texts; // the stack index of the pack's files, by path
  int upvalue_depth, upvalue_visits;
  bool text_only;
  const char *source, *at; // a file's text, and the start of `line` in it
  int line;
} hasher;

static bool gave_up(const hasher *h) { return h->upvalue_visits > MAX_UPVALUE_VISITS; }

static uint64_t hash_top(hasher *h, int depth);

// A sum, since the order of keys differs from run to run.
static uint64_t hash_table(hasher *h, int depth) {
  uint64_t sum = 0;
  for (lua_pushnil(h->L); !gave_up(h) && lua_next(h->L, -2);) {
    uint64_t value = hash_top(h, depth + 1);
    lua_pop(h->L, 1);
    sum += digest_seal(digest_add(1, hash_top(h, depth + 1)), value);
  }
  return sum;
}

// Functions are mostly met near each other, so each search starts from the last.
static const char *find_line(hasher *h, const char *source, int line) {
  if (!h->at || h->source != source) {
    h->source = h->at = source;
    h->line = 1;
  }
  for (; h->line > line && h->at > source; h->line--)
    for (h->at--; h->at > source && h->at[-1] != '\n';) h->at--;
  for (const char *end; h->line < line && (end = strchr(h->at, '\n')); h->line++) h->at = end + 1;
  return h->at;
}

// Of the lines that a function is written on, without their spaces, so that moving it is no change.
static uint64_t hash_lines(const char *at, int count) {
  uint64_t hash = 1;
  for (const char *start = at; *at && count > 0 && at - start < MAX_HASHED_BYTES; at++) {
    if ((unsigned char)*at > ' ') hash = digest_add(hash, (unsigned char)*at);
    count -= *at == '\n';
  }
  return hash;
}

static uint64_t hash_function(hasher *h, int depth) {
  lua_State *L = h->L;
  lua_Debug info;
  lua_pushvalue(L, -1);
  lua_getinfo(L, ">S", &info);
  lua_getfield(L, h->texts, info.source + 1);
  if (!lua_istable(L, -1)) return 0;
  lua_getfield(L, -1, "text");
  const char *start = find_line(h, luaL_checkstring(L, -1), info.linedefined);
  uint64_t hash = hash_lines(start, info.lastlinedefined - info.linedefined + 1);
  lua_pop(L, 2);
  const char *name;
  h->upvalue_depth++;
  for (int i = 1; !h->text_only && (name = lua_getupvalue(L, -1, i)); i++) {
    if (strcmp(name, "_ENV") != 0) hash = digest_add(hash, hash_top(h, depth + 1));
    lua_pop(L, 1);
  }
  h->upvalue_depth--;
  return hash;
}

static uint64_t hash_top(hasher *h, int depth) {
  lua_State *L = h->L;
  h->upvalue_visits += h->upvalue_depth > 0;
  if (depth > MAX_DEPTH || gave_up(h)) return 0;
  luaL_checkstack(L, 6, NULL);
  int top = lua_gettop(L), type = lua_type(L, -1);
  uint64_t hash = digest_add(0, (uint64_t)type + 2);
  if (type == LUA_TBOOLEAN) {
    hash = digest_add(hash, (uint64_t)lua_toboolean(L, -1));
  } else if (type == LUA_TNUMBER) {
    hash = digest_number(hash, lua_tonumber(L, -1));
  } else if (type == LUA_TSTRING) {
    size_t size = lua_rawlen(L, -1);
    hash = digest_bytes(hash + size, lua_tostring(L, -1), size < MAX_HASHED_BYTES ? size : MAX_HASHED_BYTES);
  } else if (type == LUA_TTABLE) {
    hash = digest_add(hash, hash_table(h, depth));
  } else if (type == LUA_TFUNCTION) {
    hash = digest_add(hash, hash_function(h, depth));
  } else if (vector_test(L, -1)) {
    hash = digest_point(hash, *vector_test(L, -1));
  }
  lua_settop(L, top);
  return hash;
}

// Of its own fields, so that a change to the motor does not name every gait that inherits it.
static uint64_t hash_declaration(hasher *h) {
  lua_getfield(h->L, -1, "given");
  h->upvalue_visits = 0;
  h->text_only = false;
  uint64_t hash = hash_top(h, 0);
  if (gave_up(h)) {
    h->upvalue_visits = 0;
    h->text_only = true;
    hash = hash_top(h, 0);
  }
  lua_pop(h->L, 1);
  return hash;
}

void changes_digest(lua_State *L, loader *load) {
  script *loading = load->script;
  int pack = lua_gettop(L);
  lua_getfield(L, pack, "files");
  hasher h = {.L = L, .texts = lua_gettop(L)};
  lua_getfield(L, pack, "in_order");
  int count = (int)lua_rawlen(L, -1);
  loading->digests = loader_new(L, load, (size_t)count, sizeof *loading->digests);
  loading->digest_count = count;
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -1, i + 1);
    script_digest *digest = &loading->digests[i];
    digest->hash = hash_declaration(&h);
    lua_getfield(L, -1, "kind");
    digest->kind = loader_string(L, load, lua_tostring(L, -1));
    digest->name = lua_getfield(L, -2, "name") == LUA_TSTRING ? loader_string(L, load, lua_tostring(L, -1)) : "";
    lua_pop(L, 3);
  }
  lua_settop(L, pack);
}

static const script_digest *find_digest(const script *in, const script_digest *wanted) {
  int low = 0, high = in->digest_count;
  while (low < high) {
    int middle = (low + high) / 2, order = strcmp(wanted->kind, in->digests[middle].kind);
    if (order == 0) order = strcmp(wanted->name, in->digests[middle].name);
    if (order == 0) return &in->digests[middle];
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

// Lists the declarations of `these` that `others` lacks, or with `changed`, has differently. Gives their number.
static int list(text *out, const char *lead, const char *verb, const script *these, const script *others,
                bool changed) {
  int count = 0;
  for (int i = 0; i < these->digest_count; i++) {
    const script_digest *digest = &these->digests[i], *other = find_digest(others, digest);
    if (changed ? !other || other->hash == digest->hash : other != NULL) continue;
    if (++count > MOST_NAMED) continue;
    text_add(out, "%s%s %s", count == 1 ? lead : ",", count == 1 ? verb : "", digest->kind);
    if (*digest->name) text_add(out, " \"%s\"", digest->name);
  }
  if (count > MOST_NAMED) text_add(out, " and %d more", count - MOST_NAMED);
  return count;
}

void script_describe_changes(const script *before, const script *after, text *out) {
  int count = list(out, "", "added", after, before, false);
  count += list(out, count ? "; " : "", "changed", after, before, true);
  count += list(out, count ? "; " : "", "removed", before, after, false);
  if (count == 0) text_add(out, "no declaration changed");
}
