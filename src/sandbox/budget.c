// Stops a runaway by counting its work, never its time, so that it stops at the same place on every machine.
// A hook counts instructions, the allocator counts what they make, and the library's functions count for themselves.
#include <lobject.h>

#include "sandbox/state.h"

#define HOOK_INSTRUCTIONS 250

// Lua's own limit comes only after 45 MB of stack. Measuring the depth walks it, so that is not done at every hook.
#define MOST_DEPTH 10000
#define HOOKS_FOR_DEPTH 16

// Lua shares equal strings of up to 40 bytes, and names that C pushes again, so whether making one allocates depends on
// when the collector last ran. They are counted only while loading, where the state has no past.
#define COUNTED_STRING_BYTES 128
#define SHORT_STRING_WORK 40

// A large table's hash part is a multiple of this. Filling one misses the processor's cache at every key.
#define HASH_PART_BYTES (24 * 512)

#define LONG_STRING_BYTES 2048
#define MANY_ARGUMENTS 32

#define MOST_KEPT_BYTES ((size_t)64 << 20)
#define HARMLESS_GROWTH_BYTES 4096

static const char too_much_work[] = "stopped: too much work or memory in one call (an endless loop?)";
static const char too_deep[] = "stopped: stack overflow (endless recursion?)";
static const char too_much_kept[] = "stopped until the next reload: the rules keep too much memory between calls";

// ---- Instructions that take longer than one

// Each `...` copies them all.
static int64_t argument_weight(lua_State *L, const lua_Debug *frame) {
  int count = MANY_ARGUMENTS;
  for (; lua_getlocal(L, frame, -count); count *= 2) lua_pop(L, 1);
  return count / MANY_ARGUMENTS - 1;
}

// A comparison reads as far as the shorter of two strings. One string alone can only be compared with itself.
static int64_t string_weight(lua_State *L, const lua_Debug *frame) {
  size_t longest = 0, second = 0;
  const void *longest_string = NULL;
  for (int slot = 1; lua_getlocal(L, frame, slot); slot++) {
    const void *string = lua_topointer(L, -1);
    size_t length = lua_type(L, -1) == LUA_TSTRING && string != longest_string ? lua_rawlen(L, -1) : 0;
    lua_pop(L, 1);
    if (length > longest) {
      second = longest;
      longest = length;
      longest_string = string;
    } else if (length > second) {
      second = length;
    }
  }
  return (int64_t)(second / LONG_STRING_BYTES + longest / LONG_STRING_BYTES / 4);
}

static void doom(sandbox *box, const char *cause);

static void count_instructions(lua_State *L, lua_Debug *frame) {
  sandbox *box = sandbox_of(L);
  lua_Debug deepest;
  if (!box->stopped && ++box->hooks % HOOKS_FOR_DEPTH == 0 && lua_getstack(L, MOST_DEPTH, &deepest))
    doom(box, too_deep);
  if (box->stopped) sandbox_stop(L);
  int64_t weight = 1 + argument_weight(L, frame);
  if (box->kept_long_string || box->made_long_string) weight += string_weight(L, frame);
  sandbox_spend(box, weight * HOOK_INSTRUCTIONS);
}

// ---- Stopping

void sandbox_start_counting(sandbox *box) {
  box->hooks = 0;
  box->stopped = NULL;
  box->described = false;
  lua_sethook(box->L, count_instructions, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
}

// From here on every instruction raises, so a `__close` method gets nowhere either.
static void doom(sandbox *box, const char *cause) {
  if (box->stopped) return;
  box->stopped = cause;
  box->described = false;
  box->work_left = -1;
  lua_sethook(box->L, count_instructions, LUA_MASKCOUNT, 1);
}

static void stop_here(sandbox *box) {
  doom(box, too_much_work);
  if (!box->described) sandbox_describe(box, box->stopped);
}

int sandbox_stop(lua_State *L) {
  stop_here(sandbox_of(L));
  lua_pushboolean(L, false);
  return lua_error(L);
}

void sandbox_charge(lua_State *L, int64_t work) {
  sandbox_spend(sandbox_of(L), work < 0 || work > SANDBOX_LOAD_WORK ? SANDBOX_LOAD_WORK + 1 : work);
}

void sandbox_renew(lua_State *L) {
  if (!sandbox_of(L)->stopped) sandbox_of(L)->work_left = SANDBOX_LOAD_WORK;
}

// ---- Memory

// One call's budget bounds what it can take. Only a rule that keeps things from call to call can fill the heap.
void sandbox_review_heap(sandbox *box) {
  lua_gc(box->L, LUA_GCCOLLECT);
  size_t kept = box->heap.bytes;
  box->next_review = (kept > MOST_KEPT_BYTES ? kept : MOST_KEPT_BYTES) + MOST_KEPT_BYTES / 4;
  box->growth_allowed = kept <= MOST_KEPT_BYTES ? -1 : kept <= 2 * MOST_KEPT_BYTES ? HARMLESS_GROWTH_BYTES : 0;
}

static void watch_growth(sandbox *box, size_t bytes) {
  box->growth_left -= (int64_t)bytes;
  if (box->growth_left >= 0 || box->stopped) return;
  doom(box, too_much_kept);
  box->frame->function->hoarded = true;
  box->growth_allowed = -1;
}

// One instruction can join strings into a huge one, so that is refused before it exists.
static bool afford_string(sandbox *box, size_t size) {
  if (size >= LONG_STRING_BYTES) box->made_long_string = true;
  box->work_left -= (int64_t)(size / SANDBOX_BYTES_FOR_WORK);
  if (box->work_left >= 0 || size < LONG_STRING_BYTES) return true;
  stop_here(box); // a failed allocation calls no message handler
  return false;
}

// `type` is Lua's tag for a new object, and LUA_TNIL for any other new block.
static bool afford_block(sandbox *box, size_t type, size_t size) {
  if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA) box->work_left -= SANDBOX_OBJECT_WORK;
  if (type == LUA_TNIL && size % HASH_PART_BYTES == 0) box->work_left -= (int64_t)size / 2;
  if (type != LUA_TSTRING) return true;
  if (!box->frame) box->work_left -= SHORT_STRING_WORK;
  size_t length = size - offsetof(TString, contents); // the head is smaller on a 32-bit machine
  return length < COUNTED_STRING_BYTES || afford_string(box, length);
}

static void *allocate_slowly(sandbox *box, void *block, size_t old_size, size_t size) {
  if (!block && size && !afford_block(box, old_size, size)) return NULL;
  bool is_vector = !block && old_size == LUA_TUSERDATA;
  box->made_object |= !block && !is_vector;
  if (!block) old_size = 0;
  if (box->growth_allowed >= 0 && box->frame && size > old_size && !is_vector) watch_growth(box, size - old_size);
  return sandbox_heap_resize(&box->heap, block, old_size, size);
}

// With no block, `old_size` says what Lua is making.
void *sandbox_allocate(void *user, void *block, size_t old_size, size_t size) {
  sandbox *box = user;
  if (size == 0 && block && old_size <= SANDBOX_HEAP_SMALL_BYTES) {
    sandbox_heap_recycle(&box->heap, block, old_size);
    return NULL;
  }
  void *reused = !block && old_size == LUA_TUSERDATA ? sandbox_heap_reuse(&box->heap, size) : NULL;
  if (!reused) return allocate_slowly(box, block, old_size, size);
  box->work_left -= SANDBOX_OBJECT_WORK;
  return reused;
}
