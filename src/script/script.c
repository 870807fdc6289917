// Loads a pack: runs lua/lope/compile.lua on it in a fresh sandbox, and reads the result into a rule set.
#include <string.h>

#include "script/loader.h"
#include "script/view.h"

int loader_no_memory(lua_State *L, loader *load) {
  load->out_of_memory = true;
  return luaL_error(L, "out of memory");
}

void *loader_new(lua_State *L, loader *load, size_t count, size_t size) {
  void *block = memory_arena_new(&load->script->arena, count, size);
  if (!block) loader_no_memory(L, load);
  return block;
}

const char *loader_string(lua_State *L, loader *load, const char *string) {
  const char *copy = memory_arena_string(&load->script->arena, string);
  if (!copy) loader_no_memory(L, load);
  return copy;
}

static ruleset_result call_rule(actor *a, ruleset_function function, text *reason) {
  sandbox *box = ((script *)a->script)->box;
  sandbox_call_def call = {function, a, 1.0 / a->stage->tick_rate, &a->c->random, a->stage->tick, reason};
  sandbox_result result = sandbox_call(box, &call);
  if (result == SANDBOX_FAILED) actor_report_error(a, function, sandbox_message(box));
  return result == SANDBOX_TRUE ? RULESET_TRUE : result == SANDBOX_FALSE ? RULESET_FALSE : RULESET_ERROR;
}

static void push_member(lua_State *L, const char *module, const char *name) {
  modules_require(L, module);
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
}

static int open_modules(lua_State *L) {
  loader *load = lua_touserdata(L, 1);
  view_open(L);
  modules_open(L, load);
  modules_require(L, "lope.rules");
  sandbox_push_environment(L);
  push_member(L, "lope.packs", "require");
  lua_setfield(L, -2, "require");
  return 0;
}

static int run_files(lua_State *L) {
  loader *load = lua_touserdata(L, 1);
  push_member(L, "lope.packs", "load");
  lua_pushstring(L, load->def->name);
  lua_call(L, 1, 1);
  lua_setfield(L, LUA_REGISTRYINDEX, LOADER_PACK_KEY);
  return 0;
}

static int compile(lua_State *L) {
  modules_require(L, "lope.compile");
  lua_getfield(L, LUA_REGISTRYINDEX, LOADER_PACK_KEY);
  lua_call(L, 1, 1);
  lua_setfield(L, LUA_REGISTRYINDEX, LOADER_PACK_KEY);
  return 0;
}

static int read_rules(lua_State *L) {
  loader *load = lua_touserdata(L, 1);
  ruleset *rules = &load->script->rules;
  rules->tick_rate = load->def->tick_rate;
  rules->call = call_rule;
  rules->sees = load->names_lookup || (load->names_sweep && load->names_anchor); // a sweep may hit one to anchor on
  lua_getfield(L, LUA_REGISTRYINDEX, LOADER_PACK_KEY);
  declarations_read(L, load);
  changes_digest(L, load);
  resolver_read(L, load);
  rules->function_count = sandbox_function_count(load->script->box);
  if (!ruleset_finish(rules, &load->script->arena)) return loader_no_memory(L, load);
  character_lay_out(&rules->shape);
  modules_require(L, "lope.rules");
  sandbox_freeze_table(L, lua_gettop(L), "rules");
  sandbox_freeze(L, "in a tick (make it `local`, or declare it in rules.vars to keep it for each character)");
  return 0;
}

// Each step has a budget of its own, so the pack's is not spent on the library's work.
static lope_status run_steps(loader *load, lope_error *error) {
  static const lua_CFunction steps[] = {run_files, compile, read_rules};
  lope_status status = LOPE_OK;
  for (size_t i = 0; i < sizeof steps / sizeof *steps && !status && !load->out_of_memory; i++)
    status = sandbox_run(load->script->box, steps[i], load, error);
  if (load->out_of_memory) return error_no_memory(error);
  // The defaults are the first file, and the pack itself the second.
  if (status != LOPE_BAD_RULES || load->files_found > 1) return status;
  if (error) error->status = LOPE_BAD_FILE;
  return LOPE_BAD_FILE;
}

lope_status loader_open(loader *load, lope_error *error) {
  const lope_allocator *memory = load->def->memory;
  load->script = memory_new(memory, 1, sizeof *load->script);
  if (!load->script) return error_no_memory(error);
  *load->script = (script){.box = sandbox_create(memory), .arena = {.memory = memory}, .loader = load};
  if (!load->script->box) return error_no_memory(error);
  lope_status status = sandbox_run(load->script->box, open_modules, load, error);
  return load->out_of_memory ? error_no_memory(error) : status;
}

void loader_close(loader *load) {
  if (load->script) load->script->loader = NULL;
  memory_free(load->def->memory, load->held);
}

lope_status script_load(const script_def *def, script **loaded, script_sources *read, lope_error *error) {
  loader load = {.def = def, .read = read};
  lope_status status = loader_open(&load, error);
  if (!status) status = run_steps(&load, error);
  loader_close(&load);
  if (status) script_destroy(load.script);
  *loaded = status ? NULL : load.script;
  return status;
}

void script_destroy(script *loaded) {
  if (!loaded) return;
  if (loaded->box) sandbox_destroy(loaded->box);
  const lope_allocator *memory = loaded->arena.memory;
  memory_arena_free(&loaded->arena);
  memory_free(memory, loaded->code.bytes);
  memory_free(memory, loaded);
}

const ruleset *script_rules(const script *loaded) { return &loaded->rules; }

void script_set_moves(script *loaded, struct nav_moves *moves) { loaded->rules.moves = moves; }

size_t script_bytes(const script *loaded) { return sandbox_bytes(loaded->box); }

void script_forget_failures(script *loaded) {
  memset(loaded->rules.noticed, 0, ((size_t)loaded->rules.function_count + 1) * sizeof *loaded->rules.noticed);
  sandbox_forget_runaways(loaded->box);
}
