// The inside of a sandbox, for its own files and for C functions that its Lua calls often.
#ifndef LOPE_SANDBOX_STATE_H
#define LOPE_SANDBOX_STATE_H

#include "base/os.h"
#include "sandbox/heap.h"
#include "sandbox/sandbox.h"

// Budgets, in Lua instructions or the C work that takes as long.
#define SANDBOX_LOAD_WORK 12000000
#define SANDBOX_CALL_WORK 2500000
#define SANDBOX_LEAST_CALL_WORK 10000
#define SANDBOX_OBJECT_WORK 8
#define SANDBOX_BYTES_FOR_WORK 4

typedef struct sandbox_function {
  const char *label;
  int reference; // in the registry
  int runaways;  // in `runaway_tick`
  uint64_t runaway_tick;
  const char *vector_refusal; // or NULL
  bool hoarded;               // it was stopped for keeping memory, and is not called again
} sandbox_function;

// A call in progress.
typedef struct sandbox_frame {
  const sandbox_call_def *def;
  sandbox_function *function;
  uintptr_t serial;
  int depth; // 0 unless another call set it off
} sandbox_frame;

// A light userdata that stands for one of two sides of the call's subject; the function is given side 0. It holds the
// call's serial, so it costs nothing, and goes stale with the call.
static inline void *sandbox_token(const sandbox_frame *frame, bool side) { return (void *)(frame->serial * 2 + side); }

typedef struct sandbox_vectors {
  const void *metatable;
  int reference;              // to that, in the registry
  struct GCObject *spare;     // a list of those that are out of the collector's sight
  unsigned spare_count, made; // `made` counts within a call
} sandbox_vectors;

struct sandbox {
  lua_State *L;
  int64_t work_left;
  sandbox_frame *frame; // the innermost; NULL while loading
  uintptr_t calls;
  unsigned hooks;      // since counting started
  const char *stopped; // why the running call must end, which no `pcall` may catch
  bool described;      // `message` holds the running call's error
  bool kept_long_string, made_long_string;
  bool made_object; // other than a vector, in the running call
  int long_paths;   // a reference in the registry
  sandbox_vectors vectors;

  sandbox_heap heap;
  size_t next_review;  // the heap's size at which to see how much of it is garbage
  int64_t growth_left; // bytes that this call may take while the heap is too full
  int64_t growth_allowed;

  sandbox_function *functions;
  size_t function_count, function_capacity;
  memory_arena labels;
  uint64_t load_random;
  const char *global_advice;
  os_locale *locale; // Lua orders strings and writes numbers by it, so a pack runs under the plain one
  char message[sizeof((lope_error *)0)->message];
};

static inline sandbox *sandbox_of(lua_State *L) { return *(sandbox **)lua_getextraspace(L); }

// ---- budget.c

// Lua's allocator, with the sandbox as `user`.
void *sandbox_allocate(void *user, void *block, size_t old_size, size_t size);

// Starts the count of instructions afresh, and forgets that a call was stopped.
void sandbox_start_counting(sandbox *box);

// Ends the running call, whatever protects it.
int sandbox_stop(lua_State *L);

// Collects the garbage, and if too much is left, looks out for the function that keeps it.
void sandbox_review_heap(sandbox *box);

// `sandbox_charge`, for inner loops.
static inline void sandbox_spend(sandbox *box, int64_t work) {
  box->work_left -= work;
  if (box->work_left < 0) sandbox_stop(box->L);
}

// ---- errors.c

// Remembers a path that is too long for Lua's own messages.
void sandbox_note_path(lua_State *L, const char *chunk_name);

// Sets `message` to the cause at the running line, with a traceback in a tick. Touches neither Lua's heap nor stack.
void sandbox_describe(sandbox *box, const char *cause);

// The message handler of every protected call.
int sandbox_handle_error(lua_State *L);

// Sets `message` after a call that ended with `status`, if it is not set yet.
void sandbox_finish_message(sandbox *box, int status);

#endif
