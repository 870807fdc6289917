// A private Lua state: its life, the chunks that it loads, and the protected calls into it.
#include <string.h>

#include "script/library.h"
#include "script/view.h"

#define NESTED_CALL_WORK 40
#define SOURCE_BYTE_WORK 2

static int furnish(lua_State *L) {
  lua_newtable(L);
  sandbox_of(L)->long_paths = luaL_ref(L, LUA_REGISTRYINDEX);
  library_open(L);
  vector_open(L);
  view_open(L);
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

// ---- Loading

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

void sandbox_load(lua_State *L, const char *path, const char *bytes, size_t size, bool internal) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  size_t skipped = size >= 3 && memcmp(bytes, byte_order_mark, 3) == 0 ? 3 : 0;
  if (size > skipped && bytes[skipped] == LUA_SIGNATURE[0]) {
    bool compiled = size - skipped > 1 && bytes[skipped + 1] == LUA_SIGNATURE[1];
    lua_pushfstring(L, "%s:1: %s, and a pack must be source text", path,
                    compiled ? "this is bytecode" : "this starts with a terminal's escape code");
    lua_error(L);
  }
  sandbox_charge(L, (int64_t)size / SOURCE_BYTE_WORK);
  const char *chunk_name = lua_pushfstring(L, "%c%s", internal ? '=' : '@', path);
  sandbox_note_path(L, chunk_name);
  if (luaL_loadbufferx(L, size ? bytes + skipped : "", size - skipped, chunk_name, "t") != LUA_OK) lua_error(L);
  lua_remove(L, -2);
}

ruleset_function sandbox_register(lua_State *L, int index, const char *label) {
  sandbox *box = sandbox_of(L);
  lua_pushvalue(L, index);
  sandbox_function added = {.reference = luaL_ref(L, LUA_REGISTRYINDEX)};
  added.label = memory_arena_string(&box->labels, label);
  if (!added.label || !memory_reserve(box->heap.memory, &box->functions, &box->function_capacity,
                                      box->function_count + 1, sizeof added)) {
    box->heap.host_failed = true;
    return luaL_error(L, "out of memory");
  }
  box->functions[box->function_count++] = added;
  return (ruleset_function)box->function_count;
}

int sandbox_function_count(const sandbox *box) { return (int)box->function_count; }

void sandbox_mark_motion(lua_State *L, ruleset_function function) {
  sandbox_of(L)->functions[function - 1].is_motion = true;
}

void sandbox_push_function(lua_State *L, ruleset_function function) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, sandbox_of(L)->functions[function - 1].reference);
}

void sandbox_freeze(lua_State *L) {
  library_freeze(L);
  // A rule's garbage dies young, and this mode sweeps it without visiting the whole pack. Entering it collects.
  lua_gc(L, LUA_GCGEN, 0, 0);
  sandbox_of(L)->next_review = (size_t)SANDBOX_LOAD_WORK * SANDBOX_BYTES_FOR_WORK;
}

// ---- Rule functions

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

// A function that runs away on a whole crowd gets a quarter as much each time, until the next tick.
static int64_t budget_of(sandbox_function *function, uint64_t tick) {
  if (function->runaway_tick != tick) function->runaways = 0;
  return larger(SANDBOX_CALL_WORK >> 2 * function->runaways, SANDBOX_LEAST_CALL_WORK);
}

// Half of what the caller has left, so that a runaway leaves it enough to go on. The least keeps a caller that is
// itself running away from getting an innocent function blamed.
static int64_t nested_budget(int64_t own, int64_t callers, int depth) {
  int64_t share = larger(callers / 2, SANDBOX_LEAST_CALL_WORK >> 2 * (depth - 1));
  return share < own ? share : own;
}

static void note_runaway(sandbox_function *function, uint64_t tick, int64_t budget) {
  function->runaway_tick = tick;
  if (budget > SANDBOX_LEAST_CALL_WORK) function->runaways++;
}

static ruleset_result call_frame(sandbox *box, ruleset_function number, int64_t budget, text *reason) {
  lua_State *L = box->L;
  const sandbox_frame *frame = box->frame;
  const actor_stage *stage = frame->actor->stage;
  box->work_left = budget;
  lua_pushcfunction(L, sandbox_handle_error);
  lua_rawgeti(L, LUA_REGISTRYINDEX, frame->function->reference);
  view_push(L, frame);
  lua_pushnumber(L, 1.0 / stage->tick_rate);
  int status = lua_pcall(L, 2, 2, -4);
  if (status == LUA_OK && !box->stopped && !(frame->function->is_motion && vector_test(L, -2))) {
    bool passed = lua_toboolean(L, -2);
    if (!passed && reason && lua_type(L, -1) == LUA_TSTRING) text_add(reason, "%s", lua_tostring(L, -1));
    lua_pop(L, 3);
    return passed ? RULESET_TRUE : RULESET_FALSE;
  }
  lua_pop(L, status == LUA_OK ? 3 : 2);
  sandbox_finish_message(box, status);
  if (box->work_left < budget - budget / 8) note_runaway(frame->function, stage->tick, budget);
  sandbox_start_counting(box);
  actor_report_error(frame->actor, number, box->message);
  return RULESET_ERROR;
}

static ruleset_result call_nested(sandbox *box, ruleset_function number, int64_t own, text *reason) {
  int64_t callers = box->work_left, budget = nested_budget(own, callers, box->frame->depth);
  ruleset_result result = call_frame(box, number, budget, reason);
  box->work_left = callers - (budget - larger(box->work_left, 0)) - NESTED_CALL_WORK;
  return result;
}

static ruleset_result call_outermost(sandbox *box, ruleset_function number, int64_t budget, text *reason) {
  void *host_locale = os_locale_enter(box->locale);
  box->made_long_string = false;
  box->growth_left = box->growth_allowed;
  sandbox_start_counting(box);
  ruleset_result result = call_frame(box, number, budget, reason);
  // Collecting wipes the stack, where a long string that was left behind would count against the next call.
  if (box->made_long_string) lua_gc(box->L, LUA_GCSTEP, 0);
  os_locale_leave(host_locale);
  return result;
}

ruleset_result sandbox_call(sandbox *box, actor *a, ruleset_function number, text *reason) {
  sandbox_frame *outer = box->frame;
  sandbox_frame frame = {a, &box->functions[number - 1], ++box->calls, outer ? outer->depth + 1 : 0};
  if (frame.function->hoarded || (outer && box->stopped)) return RULESET_ERROR;
  int64_t budget = budget_of(frame.function, a->stage->tick);
  box->frame = &frame;
  ruleset_result result = (outer ? call_nested : call_outermost)(box, number, budget, reason);
  box->frame = outer;
  if (!outer && box->heap.bytes > box->next_review) sandbox_review_heap(box);
  return result;
}
