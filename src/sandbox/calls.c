// The functions that a sandbox keeps, and the protected calls of them.
#include "sandbox/state.h"
#include "sandbox/vector.h"

#define NESTED_CALL_WORK 40

int sandbox_register(lua_State *L, int index, const char *label) {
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
  return (int)box->function_count;
}

int sandbox_function_count(const sandbox *box) { return (int)box->function_count; }

void sandbox_refuse_vector(lua_State *L, int function, const char *message) {
  sandbox_of(L)->functions[function - 1].vector_refusal = message;
}

const char *sandbox_message(const sandbox *box) { return box->message; }

// ---- Budgets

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

void sandbox_forget_runaways(sandbox *box) {
  for (size_t i = 0; i < box->function_count; i++) box->functions[i].runaways = 0;
}

// ---- Calls

static sandbox_result call_frame(sandbox *box, int64_t budget) {
  lua_State *L = box->L;
  const sandbox_frame *frame = box->frame;
  const sandbox_call_def *def = frame->def;
  box->work_left = budget;
  lua_pushcfunction(L, sandbox_handle_error);
  lua_rawgeti(L, LUA_REGISTRYINDEX, frame->function->reference);
  lua_pushlightuserdata(L, sandbox_token(frame, false));
  lua_pushnumber(L, def->number);
  int status = lua_pcall(L, 2, 2, -4);
  if (status == LUA_OK && !box->stopped && !(frame->function->vector_refusal && vector_test(L, -2))) {
    bool passed = lua_toboolean(L, -2);
    if (!passed && def->reason && lua_type(L, -1) == LUA_TSTRING) text_add(def->reason, "%s", lua_tostring(L, -1));
    lua_pop(L, 3);
    return passed ? SANDBOX_TRUE : SANDBOX_FALSE;
  }
  lua_pop(L, status == LUA_OK ? 3 : 2);
  sandbox_finish_message(box, status);
  if (box->work_left < budget - budget / 8) note_runaway(frame->function, def->tick, budget);
  sandbox_start_counting(box);
  return SANDBOX_FAILED;
}

static sandbox_result call_nested(sandbox *box, int64_t own) {
  int64_t callers = box->work_left, budget = nested_budget(own, callers, box->frame->depth);
  sandbox_result result = call_frame(box, budget);
  box->work_left = callers - (budget - larger(box->work_left, 0)) - NESTED_CALL_WORK;
  return result;
}

static sandbox_result call_outermost(sandbox *box, int64_t budget) {
  void *host_locale = os_locale_enter(box->locale);
  box->made_long_string = box->made_object = false;
  box->vectors.made = 0;
  box->growth_left = box->growth_allowed;
  sandbox_start_counting(box);
  sandbox_result result = call_frame(box, budget);
  vector_end_call(box);
  // Collecting wipes the stack, where a long string that was left behind would count against the next call.
  if (box->made_long_string) lua_gc(box->L, LUA_GCSTEP, 0);
  os_locale_leave(host_locale);
  return result;
}

sandbox_result sandbox_call(sandbox *box, const sandbox_call_def *def) {
  sandbox_frame *outer = box->frame;
  sandbox_frame frame = {def, &box->functions[def->function - 1], ++box->calls, outer ? outer->depth + 1 : 0};
  if (frame.function->hoarded || (outer && box->stopped)) return SANDBOX_SKIPPED;
  int64_t budget = budget_of(frame.function, def->tick);
  box->frame = &frame;
  sandbox_result result = (outer ? call_nested : call_outermost)(box, budget);
  box->frame = outer;
  if (!outer && box->heap.bytes > box->next_review) sandbox_review_heap(box);
  return result;
}
