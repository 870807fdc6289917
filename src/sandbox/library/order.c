// `pairs`, `next` and `table.sort`, in an order that no hash, address or clock decides.
#include <string.h>

#include "sandbox/library/library.h"

#define KEY_WORK 4
#define COMPARISON_WORK 3
#define COMPARED_BYTES_FOR_WORK 32

// ---- A stable merge sort of the numbers from 0 to count - 1

typedef bool comes_before(lua_State *L, const void *items, int a, int b);

// Returns whichever half of `room`, which holds twice `count`, ends up sorted.
static const int *sort_indices(lua_State *L, int *room, int count, comes_before *before, const void *items) {
  int *from = room, *to = room + count;
  for (int i = 0; i < count; i++) from[i] = i;
  for (int run = 1; run < count; run *= 2) {
    for (int start = 0; start < count; start += 2 * run) {
      int middle = start + run < count ? start + run : count, end = middle + run < count ? middle + run : count;
      for (int left = start, right = middle, i = start; i < end; i++) {
        bool take_right = left == middle || (right < end && before(L, items, from[right], from[left]));
        to[i] = take_right ? from[right++] : from[left++];
      }
    }
    int *merged = to;
    to = from;
    from = merged;
  }
  return from;
}

// ---- The order of keys

// The keys of a list come first, so that `next` can step through one without a search.
typedef enum key_rank { KEY_POSITIVE, KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN } key_rank;

typedef struct key {
  key_rank rank;
  size_t length;
  union {
    lua_Integer integer;
    lua_Number number;
    const char *string;
  };
} key;

static key key_at(lua_State *L, int index) {
  key found = {.rank = KEY_STRING};
  switch (lua_type(L, index)) {
  case LUA_TSTRING: found.string = lua_tolstring(L, index, &found.length); return found;
  case LUA_TBOOLEAN: return (key){KEY_BOOLEAN, .integer = lua_toboolean(L, index)};
  case LUA_TNUMBER:
    if (!lua_isinteger(L, index)) return (key){KEY_FLOAT, .number = lua_tonumber(L, index)};
    found.integer = lua_tointeger(L, index);
    found.rank = found.integer > 0 ? KEY_POSITIVE : KEY_INTEGER;
    return found;
  default:
    sandbox_error(L, "cannot go through a table that has a table, function or vector as a key: such keys have no "
                     "repeatable order (keep them in a list too)");
    return found;
  }
}

static bool key_before(const key *a, const key *b) {
  if (a->rank != b->rank) return a->rank < b->rank;
  if (a->rank == KEY_FLOAT) return a->number < b->number;
  if (a->rank != KEY_STRING) return a->integer < b->integer;
  int order = memcmp(a->string, b->string, a->length < b->length ? a->length : b->length);
  return order ? order < 0 : a->length < b->length;
}

static bool listed_key_before(lua_State *L, const void *items, int a, int b) {
  (void)L;
  return key_before((const key *)items + a, (const key *)items + b);
}

// Counts the keys, and what it takes to compare each once. Work is charged from these sums, because the number of
// comparisons that is really made depends on the order of the hashes.
static int count_keys(lua_State *L, int table, int64_t *work) {
  int count = 0;
  *work = 0;
  for (lua_pushnil(L); lua_next(L, table); count++) {
    lua_pop(L, 1);
    *work += 1 + (lua_type(L, -1) == LUA_TSTRING ? (int64_t)lua_rawlen(L, -1) / COMPARED_BYTES_FOR_WORK : 0);
  }
  return count;
}

int library_push_keys(lua_State *L, int index) {
  int table = lua_absindex(L, index), rounds = 0;
  int64_t work;
  int count = count_keys(L, table, &work);
  while (count >> rounds) rounds++;
  sandbox_charge(L, work * (4 * KEY_WORK + 2 * rounds));
  lua_createtable(L, count, 0);
  if (count == 0) return 0;
  key *keys = lua_newuserdatauv(L, (size_t)count * (sizeof *keys + 2 * sizeof(int)), 0);
  lua_createtable(L, count, 0);
  int found = 0;
  for (lua_pushnil(L); found < count && lua_next(L, table);) {
    keys[found++] = key_at(L, -2);
    lua_copy(L, -2, -1);
    lua_rawseti(L, -3, found);
  }
  if (found == count) lua_pop(L, 1);
  const int *order = sort_indices(L, (int *)(keys + count), found, listed_key_before, keys);
  for (int i = 0; i < found; i++) {
    lua_rawgeti(L, -1, order[i] + 1);
    lua_rawseti(L, -4, i + 1);
  }
  lua_pop(L, 2);
  return found;
}

// Pushes the key and value that follow in a list, if they are there.
static bool push_next_in_list(lua_State *L) {
  lua_Integer last = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 0;
  if (last == LUA_MAXINTEGER || (last <= 0 && !lua_isnil(L, 2))) return false;
  lua_pushinteger(L, last + 1);
  if (lua_rawgeti(L, 1, last + 1) != LUA_TNIL) return true;
  lua_pop(L, 2);
  return false;
}

int library_next(lua_State *L) {
  lua_settop(L, 2);
  library_thaw(L, 1);
  luaL_checktype(L, 1, LUA_TTABLE);
  sandbox_charge(L, KEY_WORK);
  if (push_next_in_list(L)) return 2;
  bool from_start = lua_isnil(L, 2);
  key last = from_start ? (key){0} : key_at(L, 2), best = {0};
  int64_t work = 0;
  lua_pushnil(L); // the best so far, at index 3
  for (lua_pushnil(L); lua_next(L, 1);) {
    lua_pop(L, 1);
    key candidate = key_at(L, 4);
    work += KEY_WORK + (int64_t)candidate.length / COMPARED_BYTES_FOR_WORK;
    if ((from_start || key_before(&last, &candidate)) && (lua_isnil(L, 3) || key_before(&candidate, &best))) {
      best = candidate;
      lua_copy(L, 4, 3);
    }
  }
  sandbox_charge(L, work);
  if (lua_isnil(L, 3)) return 1;
  lua_pushvalue(L, 3);
  lua_rawget(L, 1);
  return 2;
}

// Its upvalues are the table, its keys, and how many of them have been visited.
static int step_pairs(lua_State *L) {
  for (lua_Integer at = lua_tointeger(L, lua_upvalueindex(3)) + 1;; at++) {
    sandbox_spend(sandbox_of(L), KEY_WORK);
    if (lua_rawgeti(L, lua_upvalueindex(2), at) == LUA_TNIL) return 1;
    lua_pushvalue(L, -1);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
      lua_pushinteger(L, at);
      lua_replace(L, lua_upvalueindex(3));
      return 2;
    }
    lua_pop(L, 2); // cleared since the loop began
  }
}

int library_pairs(lua_State *L) {
  luaL_checkany(L, 1);
  lua_settop(L, 1);
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
    lua_insert(L, 1);
    lua_call(L, 1, 3);
    return 3;
  }
  lua_pushvalue(L, 1);
  library_thaw(L, 2);
  luaL_argexpected(L, lua_istable(L, 2), 1, "table");
  library_push_keys(L, 2);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, step_pairs, 3);
  lua_insert(L, 1);
  lua_pushnil(L);
  return 3;
}

// ---- table.sort

enum { SORTED_LIST = 1, SORT_FUNCTION, SORT_COPY };

static bool value_before(lua_State *L, const void *items, int a, int b) {
  (void)items;
  lua_pushvalue(L, SORT_FUNCTION);
  size_t length = lua_rawgeti(L, SORT_COPY, a + 1) == LUA_TSTRING ? lua_rawlen(L, -1) : 0;
  lua_rawgeti(L, SORT_COPY, b + 1);
  sandbox_spend(sandbox_of(L), 2 * COMPARISON_WORK + (int64_t)length / COMPARED_BYTES_FOR_WORK);
  bool plain = lua_isnil(L, SORT_FUNCTION);
  if (!plain) lua_call(L, 2, 1);
  bool before = plain ? lua_compare(L, -2, -1, LUA_OPLT) : lua_toboolean(L, -1);
  lua_pop(L, plain ? 3 : 1);
  return before;
}

int library_sort(lua_State *L) {
  luaL_checktype(L, SORTED_LIST, LUA_TTABLE);
  if (!lua_isnoneornil(L, SORT_FUNCTION)) luaL_checktype(L, SORT_FUNCTION, LUA_TFUNCTION);
  lua_settop(L, SORT_FUNCTION);
  lua_Integer length = luaL_len(L, SORTED_LIST);
  if (length < 2) return 0;
  sandbox_charge(L, length);
  int count = (int)length;
  sandbox_charge(L, length * KEY_WORK);
  lua_createtable(L, count, 0);
  for (int i = 1; i <= count; i++) {
    lua_geti(L, SORTED_LIST, i);
    lua_rawseti(L, SORT_COPY, i);
  }
  int *room = lua_newuserdatauv(L, 2 * (size_t)count * sizeof *room, 0);
  const int *order = sort_indices(L, room, count, value_before, NULL);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, SORT_COPY, order[i] + 1);
    lua_seti(L, SORTED_LIST, i + 1);
  }
  return 0;
}
