// Reading a character as it was last published, where one field of the snapshot is not enough.
#include "bind/bind.h"

static lope_snapshot snapshot_of_self(lua_State *L) {
  lope_snapshot snapshot;
  lope_status status = lope_character_snapshot(bind_core(L), bind_character(L), &snapshot, sizeof snapshot);
  if (status) bind_check(L, status);
  return snapshot;
}

int bind_character_ground(lua_State *L) {
  lope_snapshot snapshot = snapshot_of_self(L);
  bind_push_handle(L, BIND_COLLIDER, snapshot.ground.id);
  return snapshot.ground.id ? 1 + bind_push_xyz(L, snapshot.ground_normal) : 1;
}

int bind_character_view(lua_State *L) {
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

int bind_character_animation(lua_State *L) {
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
  lope_tags tags;
  bind_check(L, lope_character_ground_tags(core, bind_character(L), &tags));
  bind_set_tags(L, "ground_tags", tags);
}

static void set_animation(lua_State *L) {
  lope_animation animation = animation_of_self(L);
  lua_createtable(L, 0, 3);
  bind_set_string(L, "clip", animation.clip);
  bind_set_number(L, "phase", animation.phase);
  bind_set_string(L, "overlay", animation.overlay);
  lua_setfield(L, -2, "animation");
}

int bind_character_snapshot(lua_State *L) {
  lope_world *core = bind_pin(L);
  lope_snapshot snapshot = snapshot_of_self(L);
  lua_newtable(L);
  bind_set_snapshot(L, &snapshot);
  set_ground(L, core, &snapshot);
  set_animation(L);
  bind_push_command(L, &snapshot.command);
  lua_setfield(L, -2, "command");
  return bind_unpin(L, 1);
}
