// Runs the modules under lua/lope/scene/, which turn a level file's nodes into things. They reach the world through the
// caller's calls alone, and only plain data passes either way.
#ifndef LOPE_SCRIPT_MAPPING_H
#define LOPE_SCRIPT_MAPPING_H

#include "base/data.h"
#include "script/script.h"

typedef struct mapping mapping;

// One function of the module `lope.scene.host`. On a failure Lua gets nil and the message. A list ends with {0}.
typedef struct mapping_call {
  const char *name;
  lope_status (*make)(void *user, const lope_data *given, mapping *run);
} mapping_call;

// Sets what the running call returns. It is a `lope_nodes_callback`.
lope_status mapping_answer(void *run, const lope_data *answer, lope_error *error);

// Zeroed room that lasts until the running call returns, or NULL.
void *mapping_room(mapping *run, size_t count, size_t size);

// `def` names the level. Calls `lope.scene.load` with `given`, and writes what it returns to `result`. The calls set
// `error` too.
lope_status mapping_run(const script_def *def, const mapping_call *calls, void *user, const lope_data *given,
                        data_writer *result, lope_error *error);

#endif
