// Runs the modules under lua/lope/check/ on a pack, and hands on what they find.
#include "script/check.h"

#include "script/loader.h"

#define MAX_VALUES 16

// A finding is a list, as lua/lope/check/report.lua makes it.
enum { FINDING_TYPE = 1, FINDING_KIND, FINDING_FILE, FINDING_LINE, FINDING_MESSAGE, FINDING_VALUES };

typedef struct session {
  const char *module;
  const char *name, *first_error; // for a pack that does not load; otherwise NULL
  bool with_maps;
  const char *failure; // of the last job
  int findings;        // a reference, once they are all there
} session;

// ---- lope.check.inspect

typedef struct dump {
  luaL_Buffer buffer;
  bool started;
} dump;

// The buffer starts only now, because it goes on top of the stack, where lua_dump first wants the function.
static int add_to_dump(lua_State *L, const void *bytes, size_t size, void *user) {
  dump *out = user;
  if (!out->started) luaL_buffinit(L, &out->buffer);
  out->started = true;
  luaL_addlstring(&out->buffer, bytes, size);
  return 0;
}

static int inspect_dump(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_settop(L, 1);
  dump out = {.started = false};
  if (lua_dump(L, add_to_dump, &out, 0)) return 0;
  luaL_pushresult(&out.buffer);
  return 1;
}

static int inspect_upvalue(lua_State *L) {
  if (!lua_getupvalue(L, 1, (int)luaL_checkinteger(L, 2))) lua_pushnil(L);
  return 1;
}

static int inspect_metatable(lua_State *L) {
  if (!lua_getmetatable(L, 1)) lua_pushnil(L);
  return 1;
}

static void provide_inspect(lua_State *L) {
  static const luaL_Reg calls[] = {
      {"dump", inspect_dump}, {"upvalue", inspect_upvalue}, {"metatable", inspect_metatable}, {NULL, NULL}};
  lua_newtable(L);
  luaL_setfuncs(L, calls, 0);
  sandbox_push_environment(L);
  lua_setfield(L, -2, "globals");
  modules_provide(L, "lope.check.inspect");
}

// ---- Jobs

static int start(lua_State *L) {
  const session *check = lua_touserdata(L, 1);
  provide_inspect(L);
  modules_require(L, check->module);
  if (check->first_error) {
    lua_pushstring(L, check->name);
    lua_pushstring(L, check->first_error);
  } else {
    lua_getfield(L, LUA_REGISTRYINDEX, LOADER_PACK_KEY);
    lua_pushboolean(L, check->with_maps);
  }
  lua_call(L, 2, 0);
  return 0;
}

static void push_report_call(lua_State *L, const char *name) {
  modules_require(L, "lope.check.report");
  lua_getfield(L, -1, name);
}

// Gives the findings once no job is left.
static int take_job(lua_State *L) {
  session *check = lua_touserdata(L, 1);
  push_report_call(L, "take_job");
  lua_pushstring(L, check->failure);
  lua_call(L, 1, 1);
  if (lua_istable(L, -1)) check->findings = luaL_ref(L, LUA_REGISTRYINDEX);
  return 0;
}

static int run_job(lua_State *L) {
  push_report_call(L, "run_job");
  lua_call(L, 0, 0);
  return 0;
}

// A job that fails is only noted, so one intricate declaration does not cost the findings of the others.
static lope_status run_jobs(sandbox *box, session *check, lope_error *error) {
  lope_error failure;
  lope_status status = sandbox_run(box, start, check, error);
  while (!status) {
    status = sandbox_run(box, take_job, check, error);
    check->failure = NULL;
    if (status || check->findings) break;
    lope_status outcome = sandbox_run(box, run_job, check, &failure);
    if (outcome == LOPE_OUT_OF_MEMORY) return error_no_memory(error);
    if (outcome) check->failure = failure.message;
  }
  return status;
}

// ---- Handing on. It is outside any protected call, so nothing here may allocate.

// Of the list on top, which keeps a string alive.
static lope_value item(lua_State *L, int index) {
  lope_value value = {LOPE_NIL};
  int type = lua_rawgeti(L, -1, index);
  if (type == LUA_TSTRING) value = (lope_value){LOPE_STRING, .string = lua_tostring(L, -1)};
  if (type == LUA_TNUMBER) value = (lope_value){LOPE_NUMBER, .number = lua_tonumber(L, -1)};
  lua_pop(L, 1);
  return value;
}

static lope_finding read_finding(lua_State *L, lope_field *values) {
  lope_finding finding = {.type = (lope_finding_type)item(L, FINDING_TYPE).number,
                          .kind = item(L, FINDING_KIND).string,
                          .file = item(L, FINDING_FILE).string,
                          .line = (uint32_t)item(L, FINDING_LINE).number,
                          .message = item(L, FINDING_MESSAGE).string,
                          .values = values};
  lua_rawgeti(L, -1, FINDING_VALUES);
  for (int at = 1; finding.value_count < MAX_VALUES && item(L, at).type == LOPE_STRING; at += 2)
    values[finding.value_count++] = (lope_field){item(L, at).string, item(L, at + 1)};
  lua_pop(L, 1);
  return finding;
}

static lope_status hand_on(lua_State *L, int findings, check_listener listener, lope_error *error) {
  lope_status status = LOPE_OK;
  int top = lua_gettop(L);
  bool wanted = true;
  lua_rawgeti(L, LUA_REGISTRYINDEX, findings);
  for (int i = 1; wanted && lua_rawgeti(L, top + 1, i) == LUA_TTABLE; i++) {
    lope_field values[MAX_VALUES];
    lope_finding finding = read_finding(L, values);
    if (finding.type == LOPE_FINDING_FAULT && !status)
      status = error_set(error, LOPE_BAD_RULES, "%s:%u: %s", finding.file, (unsigned)finding.line, finding.message);
    wanted = listener.callback && listener.callback(listener.user, &finding);
    lua_pop(L, 1);
  }
  lua_settop(L, top);
  return status;
}

// A failure of the check itself must not pass for a fault of the pack.
static lope_status examine(script *subject, session check, check_listener listener, lope_error *error) {
  lope_status status = run_jobs(subject->box, &check, error);
  if (subject->loader && subject->loader->out_of_memory) return error_no_memory(error);
  if (status == LOPE_BAD_RULES) return error_set(error, LOPE_OVER_LIMIT, "the pack is too large to check");
  return status ? status : hand_on(sandbox_lua(subject->box), check.findings, listener, error);
}

static lope_status gather_load_errors(const script_def *def, const char *first, check_listener listener,
                                      lope_error *error) {
  loader load = {.def = def};
  lope_status status = loader_open(&load, error);
  if (!status) status = examine(load.script, (session){"lope.check.loading", def->name, first}, listener, error);
  loader_close(&load);
  script_destroy(load.script);
  return status;
}

lope_status check_pack(const script_def *def, bool with_maps, check_listener listener, lope_error *error) {
  script *loaded;
  lope_error first;
  lope_status status = script_load(def, &loaded, NULL, &first);
  if (status == LOPE_BAD_RULES) return gather_load_errors(def, first.message, listener, error);
  if (status) return error_set(error, status, "%s", first.message);
  status = examine(loaded, (session){"lope.check.pack", .with_maps = with_maps}, listener, error);
  script_destroy(loaded);
  return status;
}

lope_status check_list_settings(const script_def *def, check_listener listener, lope_error *error) {
  script *loaded;
  lope_status status = script_load(def, &loaded, NULL, error);
  if (!status) status = examine(loaded, (session){"lope.check.settings"}, listener, error);
  script_destroy(loaded);
  return status;
}
