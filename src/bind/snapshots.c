// Reading a character as it was last published: one getter for each part, which makes no garbage, or all as a table.
#include "bind/bind.h"

// The core keeps the hull in floats. To the micrometre, a pack's 1.8 comes back as the same Lua number.
static double as_written(double metres) { return (double)(int64_t)(metres * 1e6 + 0.5) / 1e6; }

static lope_snapshot snapshot_of_self(lua_State *L) {
  lope_snapshot snapshot;
  lope_status status = lope_character_snapshot(bind_core(L), bind_character(L), &snapshot, sizeof snapshot);
  if (status) bind_check(L, status);
  snapshot.radius = as_written(snapshot.radius);
  snapshot.height = as_written(snapshot.height);
  snapshot.eye_height = as_written(snapshot.eye_height);
  return snapshot;
}

// Each of these is both a getter and a field of `c:snapshot()`.
#define SNAPSHOT_VECTORS(X) X(position) X(render_position) X(velocity)
#define SNAPSHOT_SCALARS(X)                                                                                            \
  X(grounded, boolean)                                                                                                 \
  X(crouched, boolean)                                                                                                 \
  X(enabled, boolean)                                                                                                  \
  X(facing, number)                                                                                                    \
  X(planar_speed, number)                                                                                              \
  X(radius, number)                                                                                                    \
  X(height, number)                                                                                                    \
  X(eye_height, number)                                                                                                \
  X(immersion, number)                                                                                                 \
  X(motion, string)                                                                                                    \
  X(state, string)                                                                                                     \
  X(gait, string)                                                                                                      \
  X(queued_gait, string)

#define DEFINE_VECTOR_GETTER(name)                                                                                     \
  static int character_##name(lua_State *L) { return bind_push_xyz(L, snapshot_of_self(L).name); }
#define DEFINE_SCALAR_GETTER(name, type)                                                                               \
  static int character_##name(lua_State *L) {                                                                          \
    lua_push##type(L, snapshot_of_self(L).name);                                                                       \
    return 1;                                                                                                          \
  }

SNAPSHOT_VECTORS(DEFINE_VECTOR_GETTER)
SNAPSHOT_SCALARS(DEFINE_SCALAR_GETTER)

static int character_ground(lua_State *L) {
  lope_snapshot snapshot = snapshot_of_self(L);
  bind_push_handle(L, BIND_COLLIDER, snapshot.ground.id);
  return snapshot.ground.id ? 1 + bind_push_xyz(L, snapshot.ground_normal) : 1;
}

static int character_view(lua_State *L) {
  lope_command command = snapshot_of_self(L).command;
  lua_pushnumber(L, (double)command.yaw);
  lua_pushnumber(L, (double)command.pitch);
  return 2;
}

static lope_animation animation_of_self(lua_State *L) {
  lope_animation animation;
  bind_check(L, lope_character_animation(bind_core(L), bind_character(L), &animation, sizeof animation));
  return animation;
}

static int character_animation(lua_State *L) {
  bind_pin(L);
  lope_animation animation = animation_of_self(L);
  lua_pushstring(L, animation.clip);
  lua_pushnumber(L, animation.phase);
  lua_pushstring(L, animation.overlay);
  return bind_unpin(L, 3);
}

static void set_ground(lua_State *L, lope_world *core, const lope_snapshot *snapshot) {
  if (!snapshot->ground.id) return;
  bind_set_handle(L, "ground", BIND_COLLIDER, snapshot->ground.id);
  bind_set_vector(L, "ground_normal", snapshot->ground_normal);
  lope_collider_info info;
  bool removed = lope_collider_get(core, snapshot->ground, &info, sizeof info) != LOPE_OK;
  bind_push_strings(L, removed ? NULL : info.tags, removed ? 0 : info.tag_count);
  lua_setfield(L, -2, "ground_tags");
}

static void set_animation(lua_State *L) {
  lope_animation animation = animation_of_self(L);
  lua_createtable(L, 0, 3);
  bind_set_string(L, "clip", animation.clip);
  bind_set_number(L, "phase", animation.phase);
  bind_set_string(L, "overlay", animation.overlay);
  lua_setfield(L, -2, "animation");
}

#define SET_VECTOR(name) bind_set_vector(L, #name, snapshot.name);
#define SET_SCALAR(name, type) bind_set_##type(L, #name, snapshot.name);

static int character_snapshot(lua_State *L) {
  lope_world *core = bind_pin(L);
  lope_snapshot snapshot = snapshot_of_self(L);
  lua_newtable(L);
  SNAPSHOT_VECTORS(SET_VECTOR)
  SNAPSHOT_SCALARS(SET_SCALAR)
  set_ground(L, core, &snapshot);
  set_animation(L);
  bind_push_command(L, &snapshot.command);
  lua_setfield(L, -2, "command");
  return bind_unpin(L, 1);
}

#define LIST_VECTOR(name) {#name, character_##name},
#define LIST_SCALAR(name, type) LIST_VECTOR(name)

void bind_open_snapshots(lua_State *L) {
  static const luaL_Reg getters[] = {SNAPSHOT_VECTORS(LIST_VECTOR) SNAPSHOT_SCALARS(LIST_SCALAR){0}};
  static const luaL_Reg methods[] = {
      {"ground", character_ground},
      {"view", character_view},
      {"animation", character_animation},
      {"snapshot", character_snapshot},
      {0},
  };
  bind_methods(L, BIND_CHARACTER, getters);
  bind_methods(L, BIND_CHARACTER, methods);
}
