// Resolving a destination, and the tasks that go to one.
#include "bind/bind.h"

#define BIND_TASK BIND_PREFIX "task"

// The core keeps only a character's last few results, and none of a character that is removed.
typedef struct bind_task {
  bind_handle handle; // its id is the serial
  lope_character character;
  lope_task_code last_known;
} bind_task;

static void to_radius(lua_State *L, int index, const char *what, void *field) {
  bind_to_double(L, index, what, field);
  if (*(double *)field < 0) bind_raise(L, "\"%s\" may not be negative", what);
}

static lope_destination_def read_destination(lua_State *L, int index) {
  static const bind_option fields[] = {
      {"acceptance_radius", to_radius, offsetof(lope_destination_def, acceptance_radius)},
      BIND_OPTION(lope_destination_def, component, string),
      BIND_OPTION(lope_destination_def, socket, string),
      {0},
  };
  lope_destination_def def;
  lope_destination_def_init(&def, sizeof def);
  def.object.id = bind_check_handle(L, index, "object", BIND_OBJECT);
  bind_options(L, index + 1, fields, &def);
  return def;
}

static void push_resolution(lua_State *L, const lope_resolution *resolution) {
  lua_createtable(L, 0, 7);
  bind_set_vector(L, "position", resolution->position);
  bind_set_number(L, "acceptance_radius", resolution->acceptance_radius);
  bind_set_boolean(L, "already_there", resolution->already_there);
  bind_set_boolean(L, "reachable", resolution->reachable);
  if (resolution->reachable) bind_set_number(L, "path_length", resolution->path_length);
  if (resolution->point >= 0) bind_set_integer(L, "point", (uint64_t)resolution->point + 1);
  lua_createtable(L, (int)resolution->point_count, 0);
  for (size_t i = 0; i < resolution->point_count; i++) {
    lua_createtable(L, 0, 1);
    bind_set_string(L, "rejected", resolution->points[i].rejected);
    if (!resolution->points[i].rejected) bind_set_number(L, "cost", resolution->points[i].cost);
    lua_rawseti(L, -2, (int)i + 1);
  }
  lua_setfield(L, -2, "points");
}

int bind_character_resolve(lua_State *L) {
  lope_character character = bind_character(L);
  lope_destination_def def = read_destination(L, 2);
  lope_snapshot alive;
  bind_check(L, lope_character_snapshot(bind_core(L), character, &alive, sizeof alive));
  lope_resolution resolution;
  lope_status status = lope_character_resolve(bind_core(L), character, &def, &resolution, sizeof resolution);
  if (status == LOPE_STALE_HANDLE || status == LOPE_UNKNOWN_NAME) {
    bind_failure(L, lope_task_code_name(LOPE_TASK_UNKNOWN_DESTINATION));
    lua_pushstring(L, lope_world_error(bind_pin(L))->message);
    return bind_unpin(L, 3);
  }
  if (bind_failed(L, status)) return 2;
  bind_pin(L);
  push_resolution(L, &resolution);
  return bind_unpin(L, 1);
}

static lope_task_code result_of(lope_world *core, bind_task *task) {
  lope_task_code code;
  if (lope_task_result(core, (lope_task){task->character, task->handle.id}, &code))
    code = task->last_known ? task->last_known : LOPE_TASK_CANCELLED;
  return task->last_known = code;
}

// Each character's latest task, by its id.
static void push_latest_tasks(lua_State *L) {
  bind_push_slot(L, BIND_SLOT_TASKS);
  if (lua_istable(L, -1)) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  bind_set_slot(L, BIND_SLOT_TASKS);
}

// Has the character's latest task remember its result, before the core forgets it.
static void retire_task(lua_State *L) {
  push_latest_tasks(L);
  lua_pushnumber(L, bind_self(L)->id);
  lua_rawget(L, -2);
  if (lua_isuserdata(L, -1)) result_of(bind_core(L), lua_touserdata(L, -1));
  lua_pushnumber(L, bind_self(L)->id);
  lua_pushnil(L);
  lua_rawset(L, -4);
  lua_pop(L, 2);
}

static int push_task(lua_State *L, lope_task started) {
  retire_task(L);
  bind_task *task = lua_newuserdata(L, sizeof *task);
  *task = (bind_task){{bind_self(L)->world, started.serial}, started.character, LOPE_TASK_RUNNING};
  luaL_getmetatable(L, BIND_TASK);
  lua_setmetatable(L, -2);
  lua_getuservalue(L, 1);
  lua_setuservalue(L, -2);
  push_latest_tasks(L);
  lua_pushnumber(L, started.character.id);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  return 1;
}

int bind_character_move_to(lua_State *L) {
  lope_character character = bind_character(L);
  lope_destination_def def = read_destination(L, 2);
  lope_task task;
  bind_check(L, lope_character_move_to(bind_core(L), character, &def, &task));
  return push_task(L, task);
}

int bind_character_escort(lua_State *L) {
  lope_character character = bind_character(L), other = {bind_check_handle(L, 2, "other", BIND_CHARACTER)};
  lope_destination_def def = read_destination(L, 3);
  lope_task task;
  bind_check(L, lope_character_escort(bind_core(L), character, other, &def, &task));
  return push_task(L, task);
}

int bind_task_result(lua_State *L) {
  lope_task_code code = result_of(bind_core(L), (bind_task *)bind_self(L));
  lua_pushstring(L, code ? lope_task_code_name(code) : NULL);
  return 1;
}

int bind_task_cancel(lua_State *L) {
  bind_task *task = (bind_task *)bind_self(L);
  if (result_of(bind_core(L), task)) return 0;
  return bind_check(L, lope_task_cancel(bind_core(L), (lope_task){task->character, task->handle.id}));
}

int bind_character_remove(lua_State *L) {
  retire_task(L);
  return bind_removed(L, lope_character_remove(bind_core(L), bind_character(L)));
}
