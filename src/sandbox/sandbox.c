// A private Lua state: its life, and the chunks that it loads and runs.
#include "sandbox/library/library.h"
#include "sandbox/vector.h"

static int furnish(lua_State *L) {
  lua_newtable(L);
  sandbox_of(L)->long_paths = luaL_ref(L, LUA_REGISTRYINDEX);
  library_open(L);
  vector_open(L);
  return 0;
}

sandbox *sandbox_create(const lope_allocator *memory) {
  sandbox *box = memory_new(memory, 1, sizeof *box);
  if (!box) return NULL;
  box->heap.memory = box->labels.memory = memory;
  box->work_left = SANDBOX_LOAD_WORK;
  box->growth_allowed = -1;
  box->locale = os_locale_create();
  box->L = lua_newstate(sandbox_allocate, box);
  if (box->L) {
    *(sandbox **)lua_getextraspace(box->L) = box;
    lua_pushcfunction(box->L, furnish);
    if (lua_pcall(box->L, 0, 0, 0) == LUA_OK) return box;
  }
  sandbox_destroy(box);
  return NULL;
}

void sandbox_destroy(sandbox *box) {
  if (!box) return;
  const lope_allocator *memory = box->heap.memory;
  // A pack can have no finalizer, so `lua_close` would only free its objects one by one, for a tenth of a reload.
  sandbox_heap_free(&box->heap);
  memory_arena_free(&box->labels);
  memory_free(memory, box->functions);
  os_locale_destroy(box->locale);
  memory_free(memory, box);
}

size_t sandbox_bytes(const sandbox *box) { return box->heap.bytes; }
lua_State *sandbox_lua(const sandbox *box) { return box->L; }

lope_status sandbox_run(sandbox *box, lua_CFunction body, void *user, lope_error *error) {
  lua_State *L = box->L;
  int top = lua_gettop(L);
  void *host_locale = os_locale_enter(box->locale);
  box->work_left = SANDBOX_LOAD_WORK;
  box->heap.host_failed = false;
  sandbox_start_counting(box);
  lua_pushcfunction(L, sandbox_handle_error);
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, user);
  int status = lua_pcall(L, 1, 0, top + 1);
  bool failed = status != LUA_OK || box->stopped;
  if (failed) sandbox_finish_message(box, status);
  lua_settop(L, top);
  box->work_left = SANDBOX_LOAD_WORK;
  box->kept_long_string |= box->made_long_string;
  os_locale_leave(host_locale);
  if (!failed) return LOPE_OK;
  return box->heap.host_failed ? error_no_memory(error) : error_set(error, LOPE_BAD_RULES, "%s", box->message);
}

void sandbox_freeze(lua_State *L, const char *advice) {
  sandbox_of(L)->global_advice = advice;
  library_freeze(L);
  // A rule's garbage dies young, and this mode sweeps it without visiting the whole pack. Entering it collects.
  lua_gc(L, LUA_GCGEN, 0, 0);
  sandbox_of(L)->next_review = (size_t)SANDBOX_LOAD_WORK * SANDBOX_BYTES_FOR_WORK;
}
